//! GPUs and a CPU kernel side by side.
//!
//! A thread offers each job to the GPUs first, and plays it on its own core only if they all have
//! enough waiting. So the CPU kernel gets just the time that feeding the GPUs and extending their
//! games leaves over, and nothing has to be estimated. A core plays forks far too slowly to help, so
//! for those a thread waits, as long as any GPU works.

use std::{
    collections::{HashSet, VecDeque},
    fmt,
    sync::{Arc, Condvar, Mutex, MutexGuard},
    time::{Duration, Instant},
};

use bmn_engine::{Batch, Cpu, Kernel, KernelError, Pass, Played};
use bmn_rules::Length;

use super::warnings::Warnings;

/// A job this many times slower than on one core adds less than feeding it may cost. The software
/// adapter, which is that slow, took up to a third off a hunt.
const FUTILE: f64 = 12.0;
/// How long a kernel is left alone after two such jobs in a row. One may only be a shader's compiling.
const REST: Duration = Duration::from_secs(2);

/// A GPU kernel, and how it has done lately.
struct Slot {
    device: usize,
    kernel: Box<dyn Kernel>,
    was_futile: bool,
    rests_until: Option<Instant>,
}

/// The GPU kernels that no thread is using, and the deals played so far.
pub struct SharedGpus {
    state: Mutex<State>,
    /// Tells of a kernel that is put back, or dropped.
    changed: Condvar,
}

struct State {
    idle: VecDeque<Slot>,
    devices: HashSet<usize>,
    on_gpus: u64,
    on_cpu: u64,
    /// The devices that have failed, and in how many jobs.
    dropped: HashSet<usize>,
    faults: u64,
    warnings: Warnings,
}

impl SharedGpus {
    /// Takes each kernel with the number of its device.
    pub fn new(
        gpus: impl Iterator<Item = (usize, Box<dyn Kernel>)>,
        warnings: Warnings,
    ) -> Arc<SharedGpus> {
        let slot = |(device, kernel)| Slot { device, kernel, was_futile: false, rests_until: None };
        let idle: VecDeque<_> = gpus.map(slot).collect();
        let (devices, dropped) = (idle.iter().map(|gpu| gpu.device).collect(), HashSet::new());
        let state = State { idle, devices, on_gpus: 0, on_cpu: 0, dropped, faults: 0, warnings };
        Arc::new(SharedGpus { state: Mutex::new(state), changed: Condvar::new() })
    }

    /// A kernel that is neither in use nor resting.
    fn take(&self) -> Option<Slot> {
        let (idle, now) = (&mut self.state().idle, Instant::now());
        idle.remove(idle.iter().position(|gpu| gpu.rests_until.is_none_or(|end| end <= now))?)
    }

    /// The next kernel that is not in use, unless every device has failed.
    fn wait_for_one(&self) -> Option<Slot> {
        let all_are_busy = |it: &mut State| it.idle.is_empty() && it.dropped != it.devices;
        let state = self.changed.wait_while(self.state(), all_are_busy);
        state.expect("nothing panics while it holds the state").idle.pop_front()
    }

    fn put_back(&self, gpu: Slot) {
        let mut state = self.state();
        if !state.dropped.contains(&gpu.device) {
            state.idle.push_back(gpu);
        }
        self.changed.notify_all();
    }

    /// How many jobs have failed on a GPU.
    pub fn faults(&self) -> u64 {
        self.state().faults
    }

    pub fn has_dropped(&self, device: usize) -> bool {
        self.state().dropped.contains(&device)
    }

    /// The part of the deals so far that the GPUs played.
    pub fn gpu_share(&self) -> Option<f64> {
        let State { on_gpus, on_cpu, .. } = *self.state();
        (on_gpus + on_cpu > 0).then(|| on_gpus as f64 / (on_gpus + on_cpu) as f64)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("nothing panics while it holds the state")
    }
}

impl State {
    fn drop_device(&mut self, device: usize, cause: &KernelError) {
        self.faults += 1;
        self.idle.retain(|gpu| gpu.device != device);
        if self.dropped.insert(device) {
            self.warnings
                .add(format!("{cause}. The run goes on without it, and redoes its work in hand"));
        }
    }
}

impl fmt::Debug for SharedGpus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SharedGpus")
    }
}

/// One thread's kernel.
pub struct SharedKernel {
    shared: Arc<SharedGpus>,
    cpu: Cpu,
    /// The GPU kernel that is taken for the next job.
    gpu: Option<Slot>,
    /// Deals a second in this thread's last job on the CPU.
    cpu_rate: Option<f64>,
    /// Set after a job on a GPU that was slower than that. Another thread then takes the GPU, so
    /// that no one unit falls far behind and holds up the merging of the rest.
    yields: bool,
}

impl SharedKernel {
    pub fn new(shared: Arc<SharedGpus>, cpu: Cpu) -> SharedKernel {
        SharedKernel { shared, cpu, gpu: None, cpu_rate: None, yields: false }
    }

    fn chosen(&mut self) -> &mut dyn Kernel {
        match &mut self.gpu {
            Some(gpu) => &mut *gpu.kernel,
            None => &mut self.cpu,
        }
    }
}

impl Drop for SharedKernel {
    fn drop(&mut self) {
        if let Some(gpu) = self.gpu.take() {
            self.shared.put_back(gpu);
        }
    }
}

impl Kernel for SharedKernel {
    fn job_size(&mut self, pass: Pass) -> u32 {
        if self.gpu.is_none() && pass == Pass::Fork {
            self.gpu = self.shared.wait_for_one();
        } else if self.gpu.is_none() && !self.yields {
            self.gpu = self.shared.take();
        }
        self.chosen().job_size(pass)
    }

    fn play(
        &mut self,
        pass: Pass,
        job: &[(Batch<'_>, Length)],
    ) -> Result<Vec<Played>, KernelError> {
        let games: u64 = job.iter().map(|(batch, _)| u64::from(batch.count)).sum();
        let start = Instant::now();
        let played = self.chosen().play(pass, job);
        let rate = games as f64 / start.elapsed().as_secs_f64();
        if let Some(mut gpu) = self.gpu.take() {
            let is_futile = self.cpu_rate.is_some_and(|cpu_rate| FUTILE * rate < cpu_rate);
            gpu.rests_until = (is_futile && gpu.was_futile).then(|| Instant::now() + REST);
            gpu.was_futile = is_futile;
            match &played {
                Ok(_) => self.shared.state().on_gpus += games,
                Err(cause) => self.shared.state().drop_device(gpu.device, cause),
            }
            self.shared.put_back(gpu);
            self.yields = self.cpu_rate.is_none_or(|cpu_rate| rate < cpu_rate);
        } else {
            self.shared.state().on_cpu += games;
            (self.cpu_rate, self.yields) = (Some(rate), false);
        }
        played
    }

    fn cpu(&self) -> Cpu {
        self.cpu
    }
}

#[cfg(test)]
mod tests {
    use bmn_engine::{Deals, Source};
    use bmn_rules::Deck;

    use super::*;

    /// A GPU that is known by its job size, and sets nothing aside.
    struct StandIn;
    const ON_GPU: u32 = 7;

    impl Kernel for StandIn {
        fn job_size(&mut self, _: Pass) -> u32 {
            ON_GPU
        }

        fn play(&mut self, _: Pass, _: &[(Batch<'_>, Length)]) -> Result<Vec<Played>, KernelError> {
            std::thread::sleep(Duration::from_millis(1));
            Ok(vec![Played::default()])
        }
    }

    fn two_threads_and_one_gpu() -> [SharedKernel; 2] {
        let shared =
            SharedGpus::new([(0, Box::new(StandIn) as _)].into_iter(), Warnings::default());
        [(); 2].map(|()| SharedKernel::new(shared.clone(), Cpu::best()))
    }

    fn plays_on_gpu(thread: &mut SharedKernel) -> bool {
        let deals = Deals::new(Deck::STANDARD, Source::Crossed { seed: 1 }).unwrap();
        let chose_gpu = thread.job_size(Pass::Sift) == ON_GPU;
        let set_aside = thread.sift(Batch { deals: &deals, first: 0, count: 5 }, 0).unwrap();
        assert_eq!(set_aside.is_empty(), chose_gpu);
        chose_gpu
    }

    #[test]
    fn the_cpu_plays_only_while_a_faster_gpu_is_busy() {
        let [mut one, mut other] = two_threads_and_one_gpu();
        one.cpu_rate = Some(0.0);
        assert_eq!(one.job_size(Pass::Sift), ON_GPU);
        assert!(!plays_on_gpu(&mut other));
        assert!((0..3).all(|_| plays_on_gpu(&mut one)));
        assert_eq!(one.shared.gpu_share(), Some(0.75));
    }

    #[test]
    fn a_far_slower_gpu_rests_after_its_second_job() {
        let [mut one, _] = two_threads_and_one_gpu();
        let deals = Deals::new(Deck::STANDARD, Source::Crossed { seed: 1 }).unwrap();
        let rests = [(); 2].map(|()| {
            (one.cpu_rate, one.yields) = (Some(f64::MAX), false);
            assert_eq!(one.job_size(Pass::Sift), ON_GPU);
            let batch = Batch { deals: &deals, first: 0, count: 5 };
            one.sift(batch, 0).unwrap();
            one.shared.state().idle[0].rests_until.is_some()
        });
        assert_eq!(rests, [false, true]);
        one.shared.state().idle[0].rests_until = Some(Instant::now() + 1000 * REST);
        one.yields = false;
        assert!(!plays_on_gpu(&mut one));
    }

    #[test]
    fn forks_wait_for_a_gpu() {
        let [mut one, mut other] = two_threads_and_one_gpu();
        assert_eq!(one.job_size(Pass::Fork), ON_GPU);
        let waiting = std::thread::spawn(move || other.job_size(Pass::Fork));
        std::thread::sleep(Duration::from_millis(20));
        drop(one);
        assert_eq!(waiting.join().unwrap(), ON_GPU);
    }

    #[test]
    fn a_gpu_that_is_not_known_to_be_faster_passes_from_thread_to_thread() {
        let [mut one, mut other] = two_threads_and_one_gpu();
        assert!(plays_on_gpu(&mut one));
        assert!(!plays_on_gpu(&mut one));
        assert!(plays_on_gpu(&mut other));
    }
}

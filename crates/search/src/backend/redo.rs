//! Doing a unit again when a GPU fails in the middle of it.

use std::ops::Range;

use super::Backend;
use crate::{Error, Halt, Search, Worker};

impl Backend {
    /// A worker for thread number `thread`, which outlasts any GPU that has the CPU beside it.
    pub(crate) fn worker<'a, S: Search>(
        &'a self,
        search: &'a S,
        thread: usize,
    ) -> Result<impl Worker<S::Findings>, Error> {
        let hire = move || search.worker(self.open(thread)?);
        Ok(Redoing { backend: self, worker: hire()?, hire })
    }
}

struct Redoing<'a, F, H> {
    backend: &'a Backend,
    worker: Box<dyn Worker<F> + 'a>,
    hire: H,
}

impl<'a, F, H: Fn() -> Result<Box<dyn Worker<F> + 'a>, Error>> Worker<F> for Redoing<'a, F, H> {
    fn work(&mut self, items: Range<u128>, halt: Halt) -> Result<(u128, F), Error> {
        Ok(self.work_together(&[items], halt)?.swap_remove(0))
    }

    fn appetite(&mut self) -> u32 {
        self.worker.appetite()
    }

    /// A GPU that fails may have played wrongly just before, and for any thread. So every unit that
    /// was in hand at the time starts again.
    fn work_together(
        &mut self,
        units: &[Range<u128>],
        halt: Halt,
    ) -> Result<Vec<(u128, F)>, Error> {
        let faults = || self.backend.rack.as_ref().map(|rack| rack.faults());
        loop {
            let before = faults();
            let worked = self.worker.work_together(units, halt);
            if faults() == before {
                return worked;
            }
            self.worker = (self.hire)()?;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{
        Arc,
        atomic::{AtomicU32, Ordering::Relaxed},
    };

    use bmn_engine::{Batch, Cpu, Kernel, KernelError, Pass, Played};
    use bmn_rules::{Deck, Length};

    use super::*;
    use crate::{Hunt, Stats, complete, search::to_json};

    /// A GPU that plays as the CPU does, until it has no jobs left. The last one it only pretends
    /// to play, if it `lies`.
    #[derive(Clone)]
    struct Failing {
        jobs_left: Arc<AtomicU32>,
        lies: bool,
    }

    impl Failing {
        fn after(jobs: u32, lies: bool) -> Failing {
            Failing { jobs_left: Arc::new(jobs.into()), lies }
        }
    }

    impl Kernel for Failing {
        fn job_size(&mut self, _: Pass) -> u32 {
            20_000
        }

        fn play(
            &mut self,
            pass: Pass,
            job: &[(Batch<'_>, Length)],
        ) -> Result<Vec<Played>, KernelError> {
            match self.jobs_left.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)) {
                Ok(1) if self.lies => Ok(vec![Played::default(); job.len()]),
                Ok(_) => Cpu::best().play(pass, job),
                Err(_) => Err(KernelError("the GPU was lost".to_owned())),
            }
        }
    }

    fn beside_the_cpu(gpus: &[Failing]) -> Backend {
        let kernels = gpus.iter().cloned().enumerate().cycle().take(3 * gpus.len());
        Backend::from(Cpu::best()).beside(kernels.map(|(device, gpu)| (device, Box::new(gpu) as _)))
    }

    fn outlasts(search: impl Search, gpus: &[Failing], threads: usize) {
        let backend = beside_the_cpu(gpus);
        let found = complete(search.clone(), &backend, threads).unwrap().findings;
        let alone = complete(search, &Cpu::best().into(), 1).unwrap().findings;
        assert_eq!(to_json(&found), to_json(&alone));
        let warnings = backend.warnings().list();
        assert_eq!(warnings.len(), gpus.len(), "{warnings:?}");
        assert!(warnings[0].starts_with("the GPU was lost"));
    }

    #[test]
    fn a_run_outlasts_its_gpus_and_loses_nothing() {
        let games = Some(2_000_000);
        let hunt = Hunt { games, ..Hunt::new(Deck::STANDARD, 1).unwrap() };
        let stats = Stats { games, ..Stats::new(Deck::STANDARD, 1).unwrap() };
        let forks = Hunt { games: Some(200_000), ..hunt.clone().of_forks().unwrap() };
        for threads in [1, 5] {
            let gpus = || [0, 2].map(|jobs| Failing::after(jobs, false));
            outlasts(hunt.clone(), &gpus(), threads);
            outlasts(stats.clone(), &gpus(), threads);
            outlasts(forks.clone(), &gpus(), threads);
        }
    }

    #[test]
    fn what_a_gpu_played_in_the_unit_where_it_failed_is_not_trusted() {
        let hunt = Hunt { threshold: 150, ..Hunt::new(Deck::STANDARD, 1).unwrap() };
        let work = |backend: &Backend| {
            let worked = backend.worker(&hunt, 0).unwrap().work(0..1 << 20, crate::NEVER);
            worked.unwrap().1
        };
        let backend = beside_the_cpu(&[Failing::after(1, true)]);
        assert_eq!(work(&backend), work(&Cpu::best().into()));
        assert_eq!(backend.warnings().list().len(), 1);
    }
}

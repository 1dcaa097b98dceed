//! Opening a run and working on it, with news for its monitor.

use std::time::{Duration, Instant};

use bmn_runner::{
    Backend, Choose, Gpus, Locks, Run, Setting, Shard, Warnings, cores, option_for, option_with,
};

use crate::{
    Error, Monitor, Work,
    events::{Event, Listener, Start},
    plans::Plan,
};

const PROGRESS_EVERY: Duration = Duration::from_millis(100);
/// How long GPUs are watched for idleness. It outlasts the start of a hunt, when every game is looked at.
const IDLE_WINDOW: Duration = Duration::from_secs(3);

impl Work {
    /// Works until the run is done, the time is up or the call is cancelled. It gives the run, and what
    /// stopped it if that was a failure or a cancellation.
    pub(crate) fn drive<S: Plan>(
        &self,
        options: &impl Choose<Search = S>,
    ) -> Result<(Run<S>, Option<Error>), Error> {
        let backend = self.backend()?;
        let mut news = News::new(&self.monitor, backend.warnings());
        news.warnings();
        let mut run = self.open(options, &backend)?;
        let backend = backend.suited_to(run.search());
        let threads = self.threads_on(&backend)?;
        if let Some(mut listener) = self.monitor.listener() {
            let start = self.start(&run, &backend, threads)?;
            listener.begin(&start, S::so_far(&run)).map_err(Error::bad_input)?;
        }
        let stop = self.stop();
        let worked = run.work(&backend, threads, &stop, |run| news.progress(run, &backend));
        let is_cancelled = stop.is_interrupted() && !run.is_finished();
        news.end(&mut run, &backend, is_cancelled);
        run.close();
        let stopped = worked.err().or(is_cancelled.then_some(bmn_runner::Error::Cancelled));
        Ok((run, stopped.map(Error::from)))
    }

    fn open<S: Plan>(
        &self,
        options: &impl Choose<Search = S>,
        backend: &Backend,
    ) -> Result<Run<S>, Error> {
        let gpus = Gpus::Here(backend, self.threads_on(backend)?);
        let setting = Setting { is_timed: self.time.is_some(), gpus };
        let choose = |stored: Option<&S>| options.choose(stored, setting);
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        Ok(match &self.dir {
            Some(dir) => Run::open(dir, shard, Locks::ignored_if(self.ignore_locks), choose)?,
            None => Run::new(choose(None)?, shard),
        })
    }

    fn start<S: Plan>(
        &self,
        run: &Run<S>,
        backend: &Backend,
        threads: usize,
    ) -> Result<Start, Error> {
        let shard = self.shard.map(|shard| ("shard", shard.to_string()));
        let options = run.search().identity().into_iter().chain(shard);
        let [gpus, cpu] = backend.parts();
        Ok(Start {
            command: S::COMMAND,
            options: options
                .map(|(name, value)| option_with(&option_for(name), ' ', &value))
                .collect(),
            deck: run.search().deck(),
            shard: run.shard(),
            can_pool: !S::NEEDS_COUNTS,
            about: S::about(
                run,
                backend,
                self.threads_asked()?.unwrap_or(usize::MAX).min(cores()),
            )?,
            kernel: backend.name(),
            threads,
            gpus: backend.devices().collect(),
            cpu_beside: gpus.and(cpu).map(|cpu| cpu.name()),
            done: run.done(),
            share: run.share(),
            is_finished: run.is_finished(),
        })
    }
}

/// What a monitor has been told of a run.
struct News<'a> {
    monitor: &'a Monitor,
    warnings: Warnings,
    warned: usize,
    was_held_up: bool,
    next_progress: Instant,
    /// When the window on the GPUs began, and their busy time then.
    window: Option<(Instant, Duration)>,
    has_advised: bool,
}

impl News<'_> {
    fn new(monitor: &Monitor, warnings: Warnings) -> News<'_> {
        let next_progress = Instant::now();
        News {
            monitor,
            warnings,
            warned: 0,
            was_held_up: false,
            next_progress,
            window: None,
            has_advised: false,
        }
    }

    fn warnings(&mut self) {
        let Some(mut listener) = self.monitor.listener() else { return };
        for warning in &self.warnings.list()[self.warned..] {
            listener.hear(Event::Warning(warning));
            self.warned += 1;
        }
    }

    fn count<S: Plan>(&self, run: &Run<S>) {
        let mut shown = self.monitor.shown();
        (shown.done, shown.total) = (run.done(), run.share());
        shown.longest = S::longest(run.findings());
    }

    fn progress<S: Plan>(&mut self, run: &mut Run<S>, backend: &Backend) {
        self.count(run);
        if Instant::now() < self.next_progress {
            return;
        }
        self.next_progress = Instant::now() + PROGRESS_EVERY;
        self.warnings();
        let Some(mut listener) = self.monitor.listener() else { return };
        if !std::mem::replace(&mut self.was_held_up, run.is_held_up()) && self.was_held_up {
            let why = "another program holds a file of the run, so saving waits until it lets go";
            listener.hear(Event::Warning(why));
        }
        save_if_asked(run, &mut **listener);
        if let Some(advice) = self.busy_share(backend).and_then(|busy| S::advice(run, busy)) {
            self.has_advised = true;
            listener.hear(advice);
        }
        listener.hear(Event::Progress(run.done(), S::so_far(run)));
    }

    /// The share of the time for which the GPUs had work, at the end of each window.
    fn busy_share(&mut self, backend: &Backend) -> Option<f64> {
        let now = (Instant::now(), backend.gpu_busy_time().filter(|_| !self.has_advised)?);
        let (start, busy_before) = *self.window.get_or_insert(now);
        self.window.take_if(|_| now.0 - start >= IDLE_WINDOW)?;
        Some(now.1.saturating_sub(busy_before).div_duration_f64(now.0 - start))
    }

    fn end<S: Plan>(mut self, run: &mut Run<S>, backend: &Backend, is_cancelled: bool) {
        self.count(run);
        self.warnings();
        let Some(mut listener) = self.monitor.listener() else { return };
        save_if_asked(run, &mut **listener);
        let (gpu_share, is_finished) = (backend.gpu_share(), run.is_finished());
        listener.hear(Event::End { so_far: S::so_far(run), gpu_share, is_finished, is_cancelled });
    }
}

fn save_if_asked<S: Plan>(run: &mut Run<S>, listener: &mut dyn Listener) {
    let place = if run.is_finished() { None } else { listener.place_to_save() };
    let begun = place.map(|dir| run.save_in(&dir)).map(Ok);
    if let Some(saving) = run.take_save_failure().map(|cause| Err(cause.to_string())).or(begun) {
        listener.hear(Event::Saving(saving));
    }
}

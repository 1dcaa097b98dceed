//! What a search says on stderr while it runs.

mod autosave;
mod hunt;
mod meter;
mod start;

use std::path::PathBuf;

use autosave::Autosave;
use bmn_core::unstable::{About, Event, Listener, SoFar, Start, words};
use hunt::HuntNews;
use meter::Meter;

use crate::{output::note, run_args::RunArgs};

/// Shows the events of one search.
pub struct Console {
    args: RunArgs,
    /// A forecast's trial is not a hunt of the user's, so its finds go unannounced.
    is_trial: bool,
    running: Option<Running>,
}

struct Running {
    meter: Meter,
    autosave: Autosave,
    hunt: Option<HuntNews>,
}

impl Console {
    pub fn new(args: &RunArgs) -> Console {
        Console { args: args.clone(), is_trial: false, running: None }
    }

    pub fn of_trial(args: &RunArgs) -> Console {
        Console { is_trial: true, ..Console::new(args) }
    }
}

impl Listener for Console {
    fn begin(&mut self, start: &Start, so_far: SoFar) -> Result<(), String> {
        if !self.is_trial {
            start::advise(start, &self.args)?;
        }
        start::announce(start);
        let autosave = Autosave::new(start, self.args.dir.is_none() && !self.args.no_save);
        let hunt = match start.about {
            About::Hunt { seed, .. } if !self.is_trial => {
                Some(HuntNews::since(so_far, start.deck, seed, self.args.dir.is_some()))
            }
            _ => None,
        };
        self.running = Some(Running { meter: Meter::new(start, self.args.time), autosave, hunt });
        Ok(())
    }

    fn hear(&mut self, event: Event) {
        match (event, &mut self.running) {
            (Event::Warning(warning), None) => note(format_args!("warning: {warning}")),
            (_, None) => {}
            (Event::Warning(it), Some(run)) => run.meter.announce(format_args!("warning: {it}")),
            (Event::Saving(saving), Some(run)) => run.autosave.announce(saving, &run.meter),
            (Event::IdleGpu { .. }, _) if self.is_trial => {}
            (Event::IdleGpu { share, option, value }, Some(run)) => run.meter.announce(format_args!(
                "the GPU is idle {:.0}% of the time, while the CPU extends games: a run with {option} {value} or higher would play more",
                100.0 * share,
            )),
            (Event::Progress(done, so_far), Some(run)) => {
                let news = run.news(so_far);
                run.meter.show(done, &news);
            }
            (Event::End { so_far, gpu_share, is_finished, is_cancelled }, Some(run)) => {
                run.news(so_far);
                run.meter.clear();
                if let Some(share) = gpu_share {
                    note(format_args!("GPUs played {:.0}% of the {}s", 100.0 * share, run.meter.noun));
                }
                if is_cancelled {
                    let resume = if self.args.dir.is_some() { "; the same command resumes" } else { "" };
                    note(format_args!("interrupted{resume}"));
                }
                run.autosave.directions(is_finished).into_iter().for_each(note);
            }
        }
    }

    fn place_to_save(&mut self) -> Option<PathBuf> {
        let Running { autosave, meter, .. } = self.running.as_mut()?;
        autosave.place_if_due(meter)
    }
}

impl Running {
    /// Announces what is new, and gives the end of the progress line.
    fn news(&mut self, so_far: SoFar) -> String {
        match so_far {
            SoFar::Hunt(found) => {
                self.hunt.as_mut().map(|hunt| hunt.news(found, &self.meter)).unwrap_or_default()
            }
            SoFar::Games { most_tricks, endless } => {
                format!("longest {most_tricks} tricks, {} endless", words::exact(endless))
            }
            SoFar::Cycles(cycles) => {
                format!("{} from any split", words::counted(cycles as u64, "cycle"))
            }
            SoFar::Loops { longest_period: None, .. } => "no cycle yet".to_owned(),
            SoFar::Loops { fair_cycles, is_capped, longest_period: Some(tricks) } => {
                let (at_least, fair) =
                    (words::at_least(is_capped), words::counted(fair_cycles as u64, "cycle"));
                format!("{at_least}{fair} with a fair deal, longest period {tricks} tricks")
            }
        }
    }
}

//! Saving a search that was given no directory, once it has done enough to be missed.

use std::{
    env, fs, io,
    path::{self, Path, PathBuf},
    time::{Duration, Instant, SystemTime},
};

use bmn_search::{Links, Run, Search, Shard};

use super::Meter;
use crate::{cli, human};

/// A shorter search costs little to run again, and would only litter the folder.
const DELAY: Duration = Duration::from_secs(30);
/// Names a folder to use in place of the system's one for a user's data.
const FOLDER_VARIABLE: &str = "BMN_DATA_DIR";

pub enum Autosave {
    Off,
    Due(Instant),
    On(PathBuf),
}

impl Autosave {
    pub fn after_a_while() -> Autosave {
        Autosave::Due(Instant::now() + DELAY)
    }

    /// Starts saving when that is due, and says where, or why not.
    pub fn watch<S: Search>(&mut self, run: &mut Run<S>, meter: &Meter) {
        let is_due = matches!(self, Autosave::Due(time) if *time <= Instant::now());
        let begun = (is_due && !run.is_finished()).then(|| {
            let dir = new_dir(run.search())?;
            run.save_in(&dir);
            *self = Autosave::On(dir);
            Ok(())
        });
        match run.take_save_failure().map(|cause| Err(io::Error::other(cause))).or(begun) {
            None => {}
            Some(Ok(())) => self.directions(run).into_iter().for_each(|it| meter.announce(it)),
            Some(Err(cause)) => {
                *self = Autosave::Off;
                meter.announce(format_args!(
                    "warning: this run goes on unsaved: {cause}. --dir or {FOLDER_VARIABLE} names another place"
                ));
            }
        }
    }

    /// Where the run is saved, if it is, and what can be done with it.
    pub fn directions<S: Search>(&self, run: &Run<S>) -> Option<String> {
        let Autosave::On(dir) = self else { return None };
        let (bmn, quoted_dir) = (program(), quoted(dir));
        let mut lines = vec![format!("this run is saved in {}", dir.display())];
        lines.extend(
            (!run.is_finished())
                .then(|| format!("  to resume it: {}", resume::<S>(dir, run.shard()))),
        );
        let name = dir.file_name()?.display();
        lines.push(format!(
            "  to pack it: {bmn} report {quoted_dir} --pack {}-{name}.bmn",
            S::COMMAND
        ));
        if !S::NEEDS_COUNTS {
            lines.push(format!(
                "  to pool it with your others, and any packs that you name: {bmn} report {}",
                quoted(dir.parent()?)
            ));
        }
        Some(lines.join("\n"))
    }
}

/// A reminder of the runs like this one that saved themselves. Their directions may have gone with
/// the window that showed them.
pub fn reminder<S: Search>(search: &S) -> Option<String> {
    let folder = folder_for(search).ok()?;
    let runs: Vec<_> =
        bmn_search::runs_under(&folder, Links::Skipped).into_iter().flatten().collect();
    let newest = runs.last()?;
    let count = human::counted(runs.len() as u64, "earlier run");
    let mut text = format!("starting afresh, beside {count} in {}", folder.display());
    if let Ok(Some(1)) = bmn_search::shard_count(newest) {
        text += &format!("\n  to resume the newest instead: {}", resume::<S>(newest, Shard::WHOLE));
    }
    Some(text)
}

fn resume<S: Search>(dir: &Path, shard: Shard) -> String {
    let shard = if shard == Shard::WHOLE { String::new() } else { format!(" --shard {shard}") };
    format!("{} {} --dir {}{shard}", program(), S::COMMAND, quoted(dir))
}

/// Each command has a folder for each deck, so that a folder can be pooled whole.
fn folder_for<S: Search>(search: &S) -> io::Result<PathBuf> {
    let named = env::var_os(FOLDER_VARIABLE).filter(|it| !it.is_empty()).map(PathBuf::from);
    let data = named.or_else(|| Some(dirs::data_local_dir()?.join("bmn")));
    let data = data.ok_or_else(|| io::Error::other("this user has no folder for data"))?;
    let deck =
        search.identity().into_iter().find(|(name, _)| *name == "deck").unwrap_or_default().1;
    path::absolute(data.join(format!("{}-{}", S::COMMAND, deck.replace(',', "-"))))
}

/// A directory that is named after the time, so that the newest sorts last.
fn new_dir(search: &impl Search) -> io::Result<PathBuf> {
    let folder = folder_for(search)?;
    let time = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    let prefix = time.replace(':', "").replace(['T', 'Z'], "-");
    fs::create_dir_all(&folder)
        .and_then(|()| tempfile::Builder::new().prefix(&prefix).rand_bytes(3).tempdir_in(&folder))
        .map(tempfile::TempDir::keep)
        .map_err(|cause| io::Error::other(format!("{}: {cause}", folder.display())))
}

/// What starts this program from any working directory. After `cargo run`, that is not `bmn`.
fn program() -> String {
    let is_on_path = |own: &PathBuf| {
        let folders = env::var_os("PATH").unwrap_or_default();
        env::split_paths(&folders).any(|folder| own.parent() == Some(&folder))
    };
    cli::program().ok().filter(|own| !is_on_path(own)).map_or("bmn".to_owned(), |own| quoted(&own))
}

fn quoted(path: &Path) -> String {
    let text = path.to_string_lossy();
    match shlex::try_quote(&text) {
        Ok(quoted) if cfg!(unix) => quoted.into_owned(),
        _ if text.contains(|it: char| !it.is_alphanumeric() && !r"\/:.-_".contains(it)) => {
            format!("\"{text}\"")
        }
        _ => text.into_owned(),
    }
}

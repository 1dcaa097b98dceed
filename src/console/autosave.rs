//! Saving a search that was given no directory, once it has done enough to be missed.

use std::{
    env, fs, io,
    path::{self, Path, PathBuf},
    time::{Duration, Instant, SystemTime},
};

use bmn_core::{
    Shard,
    unstable::{
        Start,
        stored::{Links, runs_under, shard_count},
        words,
    },
};

use super::meter::Meter;
use crate::{cli, output::note};

/// A shorter search costs little to run again, and would only litter the folder.
const DELAY: Duration = Duration::from_secs(30);
/// Names a folder to use in place of the system's one for a user's data.
const FOLDER_VARIABLE: &str = "BMN_DATA_DIR";

pub struct Autosave {
    run: Start,
    due: Option<Instant>,
    dir: Option<PathBuf>,
}

impl Autosave {
    pub fn new(run: &Start, is_wanted: bool) -> Autosave {
        is_wanted.then(|| reminder(run)).flatten().into_iter().for_each(note);
        Autosave { run: run.clone(), due: is_wanted.then(|| Instant::now() + DELAY), dir: None }
    }

    /// A new directory, once it is time to start saving.
    pub fn place_if_due(&mut self, meter: &Meter) -> Option<PathBuf> {
        self.due.take_if(|due| *due <= Instant::now())?;
        match new_dir(&self.run) {
            Ok(dir) => self.dir = Some(dir),
            Err(cause) => self.announce(Err(cause.to_string()), meter),
        }
        self.dir.clone()
    }

    /// Says where saving has begun, or why it has ended.
    pub fn announce(&mut self, saving: Result<(), String>, meter: &Meter) {
        if let Err(cause) = saving {
            self.dir = None;
            meter.announce(format_args!(
                "warning: this run goes on unsaved: {cause}. --dir or {FOLDER_VARIABLE} names another place"
            ));
        }
        self.directions(false).into_iter().for_each(|it| meter.announce(it));
    }

    /// Where the run is saved, if it is, and what can be done with it.
    pub fn directions(&self, is_finished: bool) -> Option<String> {
        let (Start { command, shard, can_pool, .. }, dir) = (&self.run, self.dir.as_ref()?);
        let (bmn, name) = (program(), dir.file_name()?.display());
        let mut lines = vec![format!("this run is saved in {}", dir.display())];
        if !is_finished {
            lines.push(format!("  to resume it: {}", resume(command, dir, *shard)));
        }
        lines.push(format!(
            "  to pack it: {bmn} report {} --pack {command}-{name}.bmn",
            quoted(dir)
        ));
        if *can_pool {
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
fn reminder(run: &Start) -> Option<String> {
    let folder = folder_for(run).ok()?;
    let runs: Vec<_> = runs_under(&folder, Links::Skipped).into_iter().flatten().collect();
    let newest = runs.last()?;
    let count = words::counted(runs.len() as u64, "earlier run");
    let mut text = format!("starting afresh, beside {count} in {}", folder.display());
    if let Ok(Some(1)) = shard_count(newest) {
        text += &format!(
            "\n  to resume the newest instead: {}",
            resume(run.command, newest, Shard::WHOLE)
        );
    }
    Some(text)
}

fn resume(command: &str, dir: &Path, shard: Shard) -> String {
    let shard = if shard == Shard::WHOLE { String::new() } else { format!(" --shard {shard}") };
    format!("{} {command} --dir {}{shard}", program(), quoted(dir))
}

/// Each command has a folder for each deck, so that a folder can be pooled whole.
fn folder_for(Start { command, deck, .. }: &Start) -> io::Result<PathBuf> {
    let named = env::var_os(FOLDER_VARIABLE).filter(|it| !it.is_empty()).map(PathBuf::from);
    let data = named.or_else(|| Some(dirs::data_local_dir()?.join("bmn")));
    let data = data.ok_or_else(|| io::Error::other("this user has no folder for data"))?;
    path::absolute(data.join(format!("{command}-{deck}").replace(',', "-")))
}

/// A directory that is named after the time, so that the newest sorts last.
fn new_dir(run: &Start) -> io::Result<PathBuf> {
    let folder = folder_for(run)?;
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

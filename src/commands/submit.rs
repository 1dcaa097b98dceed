//! `bmn submit`: a long run as a Slurm job array, with a merge job after it.

mod job;
mod script;
mod slurm;

use std::{
    fs::{self, File, TryLockError},
    path::{self, Path},
};

use anyhow::Context;
use bmn_core::unstable::words;
use bmn_core::{
    Shard,
    unstable::{
        Array,
        stored::{Locks, shard_count},
    },
};
use serde::Serialize;

use self::{
    script::{LOGS, Script},
    slurm::Queue,
};
use super::Long;
use crate::{
    exit::{Status, bad_input},
    output::{Output, note},
    values,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    options: Options,
    #[command(subcommand)]
    command: Long<Passed>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Submitting")]
pub struct Options {
    /// How many tasks share the run [default: as many as it has already]
    #[arg(long, global = true, value_name = "N", value_parser = values::count_up_to::<{ Shard::MAX_COUNT as usize }>)]
    shards: Option<usize>,
    #[command(flatten)]
    passed: Passed,
    /// Run at most this many tasks of each array at once
    #[arg(long, global = true, value_name = "N", value_parser = values::positive)]
    max_running: Option<u64>,
    /// Put each task back in the queue just before Slurm's time limit
    #[arg(long, global = true)]
    renew: bool,
    /// Print the script that submits the jobs, and change nothing
    #[arg(long, global = true)]
    dry_run: bool,
}

/// These may stand on both sides of the command's name. As global options, one side's would be lost.
#[derive(clap::Args)]
#[command(next_help_heading = "Submitting")]
pub struct Passed {
    /// Pass an option on, as in --sbatch=--partition=gpu; may be repeated
    #[arg(long, value_name = "OPTION", allow_hyphen_values = true, value_parser = slurm::option)]
    sbatch: Vec<String>,
    /// Pass an option on for the merge job, which then gets none of --sbatch's
    #[arg(long, value_name = "OPTION", allow_hyphen_values = true, value_parser = slurm::option)]
    merge_sbatch: Vec<String>,
}

#[derive(Serialize)]
struct Submitted {
    shards: u32,
    /// The shards that were given a task now.
    submitted: usize,
    /// The unfinished shards that had one already.
    queued: usize,
    arrays: Vec<u64>,
    merge_job: Option<u64>,
}

impl Options {
    fn and(mut self, more: Passed) -> Options {
        self.passed.sbatch.extend(more.sbatch);
        self.passed.merge_sbatch.extend(more.merge_sbatch);
        self
    }
}

pub fn run(Args { options, command }: Args, out: &mut Output) -> anyhow::Result<Status> {
    let (job, passed) = command.job()?;
    let (options, dir) = (&options.and(passed), job.array_dir()?);
    let shards = shards(dir, options.shards)?;
    let has_gpus = job.has_gpus(&options.passed.sbatch);
    let array = Array { request: &job.request, shards, is_timed: job.run.time.is_some(), has_gpus };
    slurm::check_one_cluster()?;
    let has_slurm = slurm::is_installed();
    if !has_slurm && !options.dry_run {
        return Err(bad_input(
            "there is no `sbatch` on the PATH: run this where Slurm jobs are submitted, or print the script with --dry-run",
        ));
    }
    let array_size = if has_slurm { slurm::array_size()? } else { slurm::USUAL_ARRAY_SIZE };

    let _one_at_a_time = if options.dry_run {
        None
    } else {
        array.prepare(dir)?;
        Some(lock(dir, job.run.ignore_locks)?)
    };
    let dir = &dir.canonicalize().or_else(|_| path::absolute(dir))?;
    let name = slurm::job_name(array.command(), dir);
    // The queue comes first, so that a task which ends meanwhile is seen in its journal.
    let queue = if has_slurm { Queue::of(&name)? } else { Queue::default() };
    let left = array.tasks(dir)?;
    let (queued, tasks): (Vec<u32>, Vec<u32>) = left
        .shards
        .iter()
        .map(|shard| shard.index())
        .partition(|index| queue.shards.contains(index));
    let mut submitted = Submitted {
        shards,
        submitted: tasks.len(),
        queued: queued.len(),
        arrays: Vec::new(),
        merge_job: None,
    };

    if !tasks.is_empty() || (!queued.is_empty() && !queue.has_merge_job) {
        let args = job.task_args(array.command(), left, !options.dry_run);
        note(format_args!("each task runs {}", args.join(" ")));
        let script = Script { options, dir, name: &name, shards, args, threads: job.run.threads };
        let script = script.text(&tasks, array_size, &queue.arrays)?;
        if options.dry_run {
            let object = serde_json::json!({ "script": script });
            out.result(&object, |text| text.write_all(script.as_bytes()))?;
            return Ok(Status::Done);
        }
        submitted.arrays = slurm::submit(&script)?;
        submitted.merge_job = submitted.arrays.pop();
    } else if options.dry_run {
        note("every shard is finished or in the queue, so there is nothing to submit");
        return Ok(Status::Done);
    }
    out.result(&submitted, |text| text.write_all(submitted.text(dir).as_bytes()))?;
    Ok(Status::Done)
}

fn shards(dir: &Path, asked: Option<usize>) -> anyhow::Result<u32> {
    match (asked, shard_count(dir)?) {
        (Some(asked), Some(stored)) if asked != stored as usize => Err(bad_input(format!(
            "the run in {} is split into {stored}, not {asked}: leave --shards out to resume, or choose another --dir",
            dir.display()
        ))),
        (_, Some(stored)) => Ok(stored),
        (Some(asked), None) => Ok(asked as u32),
        (None, None) => Err(bad_input("a new run needs --shards N, its number of tasks")),
    }
}

/// Waits for any other submission of the run to end.
fn lock(dir: &Path, ignore_locks: bool) -> anyhow::Result<File> {
    let path = dir.join(LOGS).join("submit.lock");
    let lock = fs::create_dir_all(dir.join(LOGS)).and_then(|()| File::create(&path));
    let take = |lock: File| match lock.try_lock().map_err(Locks::refusal) {
        Err(TryLockError::Error(cause)) if !ignore_locks => Err(Locks::lacking(cause)),
        Err(TryLockError::WouldBlock) if !ignore_locks => {
            note(
                "waiting for another submission of this run. If there is none, as when NFS keeps the lock of a machine that died, give --ignore-locks",
            );
            lock.lock().map(|()| lock)
        }
        _ => Ok(lock),
    };
    lock.and_then(take).with_context(|| path.display().to_string())
}

impl Submitted {
    fn text(&self, dir: &Path) -> String {
        let Submitted { shards, submitted, queued, arrays, merge_job } = self;
        let finished = *shards as usize - submitted - queued;
        let mut text = format!(
            "{}: {submitted} submitted, {queued} in the queue already, {finished} finished.\n",
            words::counted(*shards, "shard")
        );
        for array in arrays {
            text +=
                &format!("Job {array} is an array, which logs to {}.\n", dir.join(LOGS).display());
        }
        if let Some(job) = merge_job {
            text += &format!(
                "Job {job} merges the shards into {}.\n",
                dir.join("report.txt").display()
            );
        }
        text + "`bmn report` on the directory shows the results so far.\n"
    }
}

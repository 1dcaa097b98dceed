//! `bmn submit` against stand-ins for Slurm's commands. `.ci/slurm` uses the real ones.

#![cfg(unix)]

use std::{env, fs, os::unix::fs::PermissionsExt, process::Command};

use crate::common::{Ran, Scratch, json, run, timeless};
use serde_json::{Value, json};

/// Keeps each job's arguments and script under its number, and refuses the number in `refuse`.
const SBATCH: &str = r#"job=$(($(cat "$FAKE/last") + 1))
[ "$job" != "$(cat "$FAKE/refuse")" ] || { echo "sbatch: error: over the limit" >&2; exit 1; }
echo "$job" >"$FAKE/last"
printf '%s\0' "$@" >"$FAKE/$job.args"
cat >"$FAKE/$job.sh"
echo "$job;cluster""#;

const CENSUS: &str = "census --deck 10,2,2,2,0";

struct Cluster(Scratch);

impl Cluster {
    fn new() -> Cluster {
        let scratch = Scratch::new();
        fs::create_dir(scratch.path("bin")).unwrap();
        for (name, body) in [
            ("sbatch", SBATCH),
            ("squeue", r#"[ -z "$SQUEUE_STATES" ] && cat "$FAKE/queue""#),
            ("scontrol", r#"cat "$FAKE/config""#),
        ] {
            // A file that this process wrote could still be open in a child, and so refuse to run.
            scratch.write("source", format!("#!/bin/sh\n{body}\n"));
            let path = scratch.path("bin").join(name);
            run(Command::new("cp").arg(scratch.path("source")).arg(&path)).exits(0);
            fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
        }
        for (name, text) in [("last", "0"), ("refuse", ""), ("queue", ""), ("config", "")] {
            scratch.write(name, text);
        }
        Cluster(scratch)
    }

    fn run(&self, command: &mut Command) -> Ran {
        let path = format!("{}:{}", self.0.path("bin").display(), env::var("PATH").unwrap());
        command.env("PATH", path).env("FAKE", self.0.path("")).env("SQUEUE_STATES", "running");
        run(command.current_dir(self.0.path("")))
    }

    fn submit(&self, line: &str) -> Ran {
        self.run(&mut self.0.command(&format!("submit --json {line}")))
    }

    fn args(&self, job: u32) -> Vec<String> {
        self.0.read(&format!("{job}.args")).split_terminator('\0').map(str::to_owned).collect()
    }

    /// The value of an option that sbatch got. The last one counts.
    fn option(&self, job: u32, name: &str) -> Option<String> {
        let mut args = self.args(job).into_iter().rev();
        args.find_map(|arg| Some(arg.strip_prefix(&format!("--{name}="))?.to_owned()))
    }

    fn start(&self, job: u32, index: u32) -> Ran {
        let mut task = Command::new("sh");
        task.arg(format!("{job}.sh")).env("SLURM_JOB_ID", job.to_string());
        self.run(task.env("SLURM_ARRAY_TASK_ID", index.to_string())).exits(0)
    }

    fn report(&self, dir: &str) -> Value {
        timeless(serde_json::from_str(&self.0.read(&format!("{dir}/report.json"))).unwrap())
    }
}

#[test]
fn more_shards_than_an_array_holds_give_the_single_answer() {
    for config in
        ["MaxArraySize   = 2", "MaxArraySize = 9\nSchedulerParameters = max_array_tasks=2,defer"]
    {
        let cluster = Cluster::new();
        cluster.0.write("config", config);
        let submitted = cluster.submit(&format!("--shards 5 {CENSUS} --dir run")).exits(0).object();
        assert_eq!((&submitted["arrays"], &submitted["merge_job"]), (&json!([1, 2, 3]), &json!(4)));
        assert_eq!([1, 2, 3].map(|job| cluster.option(job, "array").unwrap()), ["0-1", "0-1", "0"]);
        assert_eq!(cluster.option(4, "dependency").unwrap(), "afterany:1:2:3");
        for (job, index) in [(1, 0), (1, 1), (2, 0), (2, 1), (3, 0), (4, 0)] {
            cluster.start(job, index);
        }
        assert_eq!(cluster.report("run"), json(CENSUS));
        assert!(cluster.0.read("run/report.txt").contains("no shard is missing"));
    }
}

#[test]
fn a_census_of_all_cycles_is_split_like_any_other() {
    let (cluster, census) = (Cluster::new(), "census --deck 17,4,0,0,0 --all-cycles");
    cluster.submit(&format!("--shards 2 {census} --dir run")).exits(0);
    for (job, index) in [(1, 0), (1, 1), (2, 0)] {
        cluster.start(job, index);
    }
    assert_eq!(cluster.report("run"), json(census));
}

#[test]
fn a_search_for_loops_is_split_like_any_other() {
    let (cluster, loops) = (Cluster::new(), "loops --deck 12,2,2,0,0 --seed 1 --units 4");
    cluster.submit(&format!("--shards 2 {loops} --dir run")).exits(0);
    for (job, index) in [(1, 0), (1, 1), (2, 0)] {
        cluster.start(job, index);
    }
    let (report, alone) = (cluster.report("run"), json(loops));
    assert!(report["cycles"].as_u64() > Some(0));
    for field in ["units", "cycles", "found", "longest_period"] {
        assert_eq!(report[field], alone[field], "{field}");
    }
    cluster.0.bmn("verify run --recompute 4").exits(0);
    let from = report["longest_period"]["deal"].as_str().unwrap();
    cluster.submit(&format!("loops --dir run --from={from}")).exits(2).notes("has no --from");
}

#[test]
fn paths_and_options_stay_text() {
    let text = "-it's \"a\" 100%j \\ $(touch slipped) `touch slipped` é\nEND\n#SBATCH --hold\n";
    for renew in ["", "--renew"] {
        let (cluster, comment) = (Cluster::new(), format!("--comment={text}"));
        let mut submit = cluster.0.command(&format!("submit --shards 1 {renew} {CENSUS} --sbatch"));
        cluster.run(submit.arg(&comment).arg(format!("--dir={text}"))).exits(0);
        for job in [1, 2] {
            assert!(cluster.args(job).contains(&comment));
            let dir = cluster.0.path(text).canonicalize().unwrap();
            assert_eq!(cluster.option(job, "chdir").unwrap(), dir.to_str().unwrap());
            cluster.start(job, 0);
        }
        assert_eq!(cluster.report(text)["complete"], true);
        assert!(
            !cluster.0.path("slipped").exists() && !cluster.0.path(text).join("slipped").exists()
        );
    }
}

#[test]
fn options_reach_the_jobs_that_they_are_for() {
    let cluster = Cluster::new();
    let before = "--sbatch=--gpus=1 --merge-sbatch=--partition=small --max-running 2";
    let hunt = "hunt --games 1e5 --threads 3 --kernel scalar --devices none --time 90m --dir run";
    cluster.submit(&format!("{before} {hunt} --shards 4 --sbatch --time=5")).exits(0);
    let options = |job| {
        ["gpus", "time", "partition", "cpus-per-task", "array"]
            .map(|name| cluster.option(job, name).unwrap_or_default())
    };
    assert_eq!(options(1), ["1", "5", "", "3", "0-3%2"]);
    assert_eq!(options(2), ["", "", "small", "", ""]);
    assert!(cluster.0.read("1.sh").contains("--devices=none"));
    let manifest: Value = serde_json::from_str(&cluster.0.read("run/manifest.json")).unwrap();
    let task = cluster.start(1, 3).notes("--shard 3/4: scalar kernel, 3 threads");
    task.notes(&format!("--seed {}", manifest["parameters"]["seed"]));
}

#[test]
fn submitting_again_leaves_out_what_is_finished_or_queued() {
    let cluster = Cluster::new();
    cluster.0.write("config", "MaxArraySize = 4");
    cluster.submit("--shards 7 stats --games 1e5 --dir run").exits(0);
    cluster.start(1, 1);
    let [second, merge] = [2, 3].map(|job| cluster.option(job, "job-name").unwrap());
    cluster.0.write(
        "queue",
        format!("2 1 {second}\n3 N/A {merge}\n77 0 bmn-stats-0-0\n78 N/A my job\n"),
    );

    let again = cluster.submit("stats --dir ./run/").exits(0).object();
    assert_eq!((&again["submitted"], &again["queued"]), (&json!(5), &json!(1)));
    assert_eq!([4, 5].map(|job| cluster.option(job, "array").unwrap()), ["0,2-3", "0,2"]);
    assert_eq!(cluster.option(6, "dependency").unwrap(), "afterany:2:4:5");

    for (job, index) in [(4, 0), (4, 2), (4, 3), (5, 0), (5, 2)] {
        cluster.start(job, index);
    }
    assert_eq!(cluster.submit("stats --dir run").exits(0).object()["merge_job"], Value::Null);
    cluster.start(2, 1);
    cluster.0.write("queue", "");
    assert_eq!(cluster.submit("stats --dir run").exits(0).object()["submitted"], 0);
    assert_eq!(cluster.submit("stats --dir run --games 2e5").exits(0).object()["submitted"], 7);
    // A task of the first submission works to the new total.
    cluster.start(1, 0).notes("resuming after");
}

#[test]
fn a_hunt_that_has_its_game_is_not_submitted_again() {
    let cluster = Cluster::new();
    cluster.submit("--shards 3 hunt --until-tricks 100 --dir run").exits(0);
    cluster.start(1, 0);
    assert_eq!(cluster.submit("hunt --dir run").exits(0).object()["submitted"], 0);
}

#[test]
fn a_refusal_by_sbatch_is_passed_on_and_can_be_made_good() {
    let cluster = Cluster::new();
    let line = format!("--shards 1 {CENSUS} --dir run");
    cluster.0.write("refuse", "1");
    cluster.submit(&line).exits(1).notes("over the limit").notes("nothing was submitted");
    cluster.0.write("refuse", "2");
    cluster.submit(&line).exits(1).notes("sbatch took job 1, then refused one");
    cluster.0.write("refuse", "");
    cluster.0.write("queue", format!("1 0 {}\n", cluster.option(1, "job-name").unwrap()));
    assert_eq!(cluster.submit(&line).exits(0).object()["arrays"], json!([]));
    assert_eq!(cluster.option(2, "dependency").unwrap(), "afterany:1");
}

#[test]
fn without_sbatch_the_script_can_only_be_printed() {
    let cluster = Cluster::new();
    let hunt = "hunt --games 1e5 --by cards --until-tricks 900 --keep 3";
    let line = format!("submit --shards 2 {hunt} --dir run");
    run(cluster.0.command(&line).env("PATH", "/nowhere")).exits(2).notes("no `sbatch`");
    let printed = run(cluster.0.command(&line).arg("--dry-run").env("PATH", "/nowhere")).exits(0);
    assert!(!cluster.0.path("run").exists());

    cluster.0.write("printed.sh", printed.stdout);
    assert_eq!(cluster.run(Command::new("sh").arg("printed.sh")).exits(0).stdout, "1\n2\n");
    for (job, index) in [(1, 0), (1, 1), (2, 0)] {
        cluster.start(job, index);
    }
    let report = cluster.report("run");
    assert_eq!(report["best"], json(&format!("{hunt} --seed {}", report["seed"]))["best"]);
    assert_eq!(report["games"], 100_000);
}

#[test]
fn a_request_that_cannot_work_submits_nothing() {
    let cluster = Cluster::new();
    cluster.0.json("hunt --seed 7 --games 1000 --dir old --shard 0/2");
    for (line, cause) in [
        ("--shards 2 hunt", "give --dir"),
        ("hunt --dir run", "needs --shards"),
        ("--shards 2 census --dir run", "needs a deck"),
        ("--shards 2 hunt --dir run --shard 0/2", "give --shards N instead"),
        ("--shards 2 hunt --dir run --svg plot.svg", "to `bmn report`"),
        ("--shards 2 --sbatch=--arr=0-9 hunt --dir run", "--array cannot be passed on"),
        ("--shards 2 --sbatch=gpu hunt --dir run", "one long option"),
        ("--shards 3 hunt --dir old", "split into 2, not 3"),
        ("hunt --dir old --seed 8", "has --seed 7"),
    ] {
        cluster.submit(line).exits(2).notes(cause);
    }
    assert!(cluster.0.read("last") == "0" && !cluster.0.path("run").exists());
}

#[test]
fn the_jobs_of_a_run_go_to_one_cluster() {
    let (cluster, line) = (Cluster::new(), format!("submit --shards 2 {CENSUS} --dir run"));
    cluster.0.write("printed.sh", cluster.run(cluster.0.command(&line).arg("--dry-run")).stdout);
    let with = |name, value| cluster.run(cluster.0.command(&line).env(name, value));
    for several in ["a,b", "all"] {
        with("SLURM_CLUSTERS", several).exits(2).notes("different clusters");
        let mut printed = Command::new("sh");
        cluster.run(printed.arg("printed.sh").env("SLURM_CLUSTERS", several)).exits(2);
    }
    with("SBATCH_CLUSTERS", "a").exits(2).notes("name one cluster in SLURM_CLUSTERS");
    assert!(cluster.0.read("last") == "0" && !cluster.0.path("run").exists());
    with("SLURM_CLUSTERS", "a").exits(0).prints("2 submitted");
}

#[test]
fn locks_are_ignored_by_the_submission_and_its_tasks_on_request() {
    let cluster = Cluster::new();
    fs::create_dir_all(cluster.0.path("run/slurm")).unwrap();
    let dead = ["run/slurm/submit.lock", "run/shard-0-of-1.lock"];
    let dead = dead.map(|name| fs::File::create(cluster.0.path(name)).unwrap());
    dead.iter().for_each(|lock| lock.lock().unwrap());
    cluster.submit(&format!("--shards 1 {CENSUS} --dir run --ignore-locks")).exits(0);
    cluster.start(1, 0);
    assert_eq!(cluster.0.json("report run"), json(CENSUS));
}

#[test]
fn a_hunt_whose_tasks_will_have_gpus_plays_forks() {
    for (options, has_forks) in [
        ("--sbatch=--gpus=1 hunt", true),
        ("--sbatch=--gres=gpu:a100:2 hunt", true),
        ("hunt --kernel gpu", true),
        ("hunt --strategy forks", true),
        ("hunt", false),
        ("--sbatch=--gpus=1 hunt --devices none", false),
        ("--sbatch=--gpus=1 hunt --seed 1 --games 1e9", false),
        ("--sbatch=--gpus=1 hunt --deck 20,5,5,5,5", false),
    ] {
        let cluster = Cluster::new();
        let ran = cluster.submit(&format!("--shards 2 {options} --dir run")).exits(0);
        assert_eq!(ran.stderr.contains("--strategy=forks"), has_forks, "{options}");
        assert_eq!(cluster.0.read("run/manifest.json").contains("forks"), has_forks);
    }
}

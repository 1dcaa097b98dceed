//! The long commands on a GPU, or on a software adapter, against the same commands on the CPU.

use std::{io::Write, thread};

use crate::common::{Running, Scratch, bmn, command, json, run};
use bmn_runner::{Backend, complete};
use bmn_searches::hunt::HuntPlan;
use serde_json::Value;

/// With `BMN_EXPECT_GPU` set, a test fails rather than skip.
fn has_gpu() -> bool {
    let tried = bmn("stats --games 1 --kernel gpu");
    if tried.status != Some(2) {
        tried.exits(0);
        return true;
    }
    let why = tried.notes("the gpu kernel cannot run").stderr;
    assert!(std::env::var_os("BMN_EXPECT_GPU").is_none(), "{why}");
    // This goes past the test harness, which hides `eprintln!`.
    let line =
        format!("SKIPPED {}: no GPU adapter\n", thread::current().name().unwrap_or_default());
    std::io::stderr().write_all(line.as_bytes()).unwrap();
    false
}

fn findings(mut object: Value) -> Value {
    object
        .as_object_mut()
        .unwrap()
        .retain(|key, _| !["kernel", "threads", "seconds"].contains(&&**key));
    object
}

#[track_caller]
fn same_on_both(line: &str) -> Value {
    let on_gpu =
        bmn(&format!("--json {line} --kernel gpu")).exits(0).notes(": gpu kernel").notes("GPU 0: ");
    assert_eq!(
        findings(on_gpu.object()),
        findings(json(&format!("{line} --kernel scalar"))),
        "{line}"
    );
    on_gpu.object()
}

#[test]
fn a_hunt_finds_what_the_cpu_finds() {
    if has_gpu() {
        assert_eq!(same_on_both("hunt --games 1e6 --seed 1")["kernel"], "gpu");
        same_on_both(
            "hunt --games 1e5 --seed 2 --deck 40,5,5,5,5 --threshold 150 --by cards --shard 1/3",
        );
        let looping = same_on_both("hunt --games 1e4 --seed 3 --deck 10,2,0,0,0");
        assert_ne!(looping["endless"][0], Value::Null);
    }
}

#[test]
fn a_large_deck_is_left_to_the_cpu() {
    if has_gpu() {
        let scratch = Scratch::new();
        scratch.bmn("hunt --deck 46,4,4,4,4 --kernel gpu").exits(2).notes("at most 60 cards");
        scratch.bmn("hunt --deck 46,4,4,4,4 --games 1e4 --dir run").exits(0);
        assert_eq!(scratch.json("verify run --recompute 1 --kernel gpu")["failed"], 0);
    }
}

#[test]
fn forks_are_the_scalar_kernels() {
    if has_gpu() {
        let hunt = same_on_both("hunt --strategy forks --games 5e5 --seed 1");
        assert_eq!((&hunt["kernel"], &hunt["strategy"]), (&"gpu".into(), &"forks".into()));
        same_on_both("hunt --strategy forks --games 2e5 --seed 2 --deck camicia --shard 1/3");
        let looping = same_on_both("hunt --strategy forks --games 3e4 --seed 3 --deck 12,2,2,0,0");
        assert_ne!(looping["endless"][0], Value::Null);
    }
}

#[test]
fn auto_takes_forks_only_where_they_can_gain() {
    if has_gpu() {
        let strategy =
            |options| json(&format!("hunt --kernel gpu --games 1 {options}"))["strategy"].take();
        // On the 36-card deck a fork is worth so many deals that no noise in the timing could hide it.
        assert_eq!(strategy("--deck jass"), "forks");
        for options in ["--deck jass --seed 1", "--deck 20,5,5,5,5", "--deck 12,2,2,0,0"] {
            assert_eq!(strategy(options), "deals", "{options}");
        }
    }
}

#[test]
fn stats_are_the_cpus() {
    if has_gpu() {
        assert_eq!(same_on_both("stats --games 2e5 --seed 1")["games"], 200_000);
        same_on_both("stats --games 2e4 --seed 2 --deck 20,8,8,8,8");
    }
}

#[test]
fn a_census_is_the_cpus() {
    if has_gpu() {
        assert_eq!(same_on_both("census --deck 10,2,0,0,0")["endless"], 11);
        assert_eq!(same_on_both("census --deck 12,2,1,1,0")["deals"], 21_840);
        same_on_both("census --deck 2,15,1,1,1");
        same_on_both("census --deck 10,2,1,1,0 --rules contest");
        same_on_both("census --deck 10,2,1,1,0 --rules last-card");
    }
}

#[test]
fn the_gpu_and_the_cpu_share_a_hunt() {
    if has_gpu() {
        let hunt =
            HuntPlan { games: Some(3_000_000), ..HuntPlan::new(bmn::Deck::STANDARD, 1).unwrap() };
        let both = Backend::named("gpu", &Default::default()).unwrap().with_cpu();
        let [Some(_), Some(cpu)] = both.parts() else { panic!("{both:?} is not both") };
        let shared = complete(hunt.clone(), &both, both.threads(Some(2), 2)).unwrap();
        assert_eq!(shared.findings, complete(hunt, &cpu, 2).unwrap().findings);
        let share = both.gpu_share().unwrap();
        assert!(0.0 < share && share < 1.0, "{share}");
    }
}

#[test]
fn a_run_moves_between_the_gpu_and_the_cpu() {
    if has_gpu() {
        let scratch = Scratch::new();
        scratch.json("hunt --dir run --games 1e5 --seed 1 --kernel gpu");
        let resumed = scratch.json("hunt --dir run --games 2e5 --kernel scalar");
        assert_eq!(findings(resumed), findings(json("hunt --games 2e5 --seed 1 --kernel scalar")));
        scratch.bmn("verify run --recompute 16 --kernel gpu").exits(0);
    }
}

#[test]
fn bench_lists_each_device_with_the_shared_signature() {
    if has_gpu() {
        let rows = bmn("--json bench --time 10ms").exits(0).objects();
        let (scalar, gpu) = (&rows[0], &rows[rows.len() - 1]);
        assert_eq!((&gpu["kernel"], &gpu["signature"]), (&"gpu".into(), &scalar["signature"]));
        assert_eq!(gpu["forks"]["signature"], scalar["forks"]["signature"]);
        assert!(
            gpu["forks"]["worth_per_second"].as_f64() > gpu["forks"]["games_per_second"].as_f64()
        );
        assert!(gpu["device"].is_string() && gpu["device_games_per_second"].as_f64() > Some(0.0));
    }
}

#[test]
fn auto_takes_hardware_but_never_software() {
    if has_gpu() {
        let is_software = bmn("stats --games 1 --kernel gpu").stderr.contains(", software]");
        assert_eq!(json("hunt --games 1")["kernel"] != "gpu", is_software);
    }
}

#[test]
fn a_hunt_that_leaves_the_gpu_idle_is_advised() {
    if has_gpu() {
        Running::start(&mut command(
            "hunt --kernel gpu --strategy deals --threshold 1 --threads 1",
        ))
        .until(|hunt| hunt.stderr().contains("extends games: a run with --threshold"));
    }
}

#[test]
fn with_no_driver_gpu_is_refused_and_auto_names_only_idle_cards() {
    // No build has this back end.
    let without = |line| run(command(line).env("WGPU_BACKEND", "gl"));
    without("hunt --games 10 --kernel gpu").exits(2).notes("the gpu kernel cannot run: ");
    let auto = without("stats --games 10").exits(0).notes(" kernel, ");
    let lines = auto.stderr.lines().filter(|line| !line.contains(" is left idle, "));
    assert_eq!(lines.count(), 1, "{}", auto.stderr);
}

#[test]
fn devices_are_picked_by_number() {
    if has_gpu() {
        bmn("stats --games 1 --kernel gpu --devices 0").exits(0).notes("GPU 0: ");
        bmn("stats --games 1 --kernel gpu --devices 0,99").exits(2).notes("no GPU 99: GPU 0 is ");
        let rows = bmn("--json bench --time 1ms --devices none").exits(0).objects();
        assert!(rows.iter().all(|row| row["kernel"] != "gpu"));
    }
    assert_ne!(json("hunt --games 1 --devices none")["kernel"], "gpu");
    bmn("hunt --games 1 --devices first").exits(2).notes("names no devices");
    bmn("hunt --games 1 --devices 0 --kernel scalar").exits(2).notes("it uses no GPU");
}

#[cfg(feature = "gpu")]
#[test]
fn a_job_plays_only_on_what_it_was_given_and_says_what_it_cannot_use() {
    let in_job = |line: &str, variables: &[(&str, &str)]| {
        let mut job = command(&format!("--json hunt --games 1 {line}"));
        for name in ["SLURM_GPUS_ON_NODE", "SLURM_JOB_GPUS", "SLURM_STEP_GPUS"] {
            job.env_remove(name);
        }
        run(job
            .env("SLURM_JOB_ID", "7")
            .env("SLURMD_NODENAME", "n1")
            .envs(variables.iter().copied()))
    };
    assert_ne!(in_job("", &[]).exits(0).object()["kernel"], "gpu");
    in_job("--kernel gpu", &[]).exits(2).notes("Slurm gave this job no GPU");
    if has_gpu() {
        in_job("--kernel gpu --devices all", &[]).exits(0).notes("GPU 0: ");
    }
    let slice = [("SLURM_GPUS_ON_NODE", "1"), ("CUDA_VISIBLE_DEVICES", "MIG-5c89852c")];
    in_job("", &slice).exits(0).notes("warning: ").notes("ask for a whole GPU");
    in_job("--kernel gpu", &slice).exits(2).notes("ask for a whole GPU");
}

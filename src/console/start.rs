//! What is said before a search starts.

use bmn_core::unstable::{About, Start, words};

use crate::{output::note, run_args::RunArgs};

/// What the search counts.
pub fn noun(start: &Start) -> &'static str {
    match start.about {
        About::Hunt { .. } | About::Stats { .. } => "game",
        About::Census { settled_positions: Some(_), .. } => "position",
        About::Census { .. } => "deal",
        About::Loops { .. } => "unit",
    }
}

/// Says what to expect, and refuses years of work that nothing would keep or end.
pub fn advise(start: &Start, args: &RunArgs) -> Result<(), String> {
    let say_if = |is_so: bool, what: &str| is_so.then_some(what).into_iter().for_each(note);
    let say_if_endless = |has_goal: bool| {
        say_if(!has_goal && args.time.is_none(), "there is no limit, so this goes on until Ctrl-C")
    };
    match start.about {
        About::Hunt { plays_forks, has_goal, .. } => {
            say_if_endless(has_goal);
            let advice =
                "with no GPU, scalar code plays the forks: a hunt of deals would find more here";
            say_if(plays_forks && start.gpus.is_empty(), advice);
        }
        About::Loops { has_goal } => {
            let odd = "the deck has an odd number of cards, so no loop can have a fair deal";
            say_if(start.deck.size() % 2 == 1, odd);
            say_if_endless(has_goal);
        }
        About::Stats { passed_limit: None } => {}
        About::Stats { passed_limit: Some(cards) } => note(format_args!(
            "the kernels play the usual game for two players with at most {cards} cards, so the plain simulator plays these, which is slower"
        )),
        About::Census { fair_deals, settled_positions, seconds_left } => {
            let mut items = words::counted(fair_deals, "fair deal");
            if let Some(positions) = settled_positions {
                items += &format!(" and {} to play", words::counted(positions, "settled position"));
            }
            let left = start.share.unwrap_or(0) - u128::from(start.done);
            if left != fair_deals + settled_positions.unwrap_or(0) {
                items += &format!(", {} of them left here", words::exact(left));
            }
            let time = words::time(seconds_left);
            note(format_args!("the deck {} has {items}; estimated time: {time}", start.deck));
            if seconds_left >= words::YEAR {
                let advice = "that would take years here: use `bmn hunt` to search the deck, or split the census over machines with --shard I/N";
                if let RunArgs { time: None, dir: None, shard: None, .. } = args {
                    return Err(format!("{advice}. To start anyway, give --dir or --time"));
                }
                note(format_args!("warning: {advice}"));
            }
        }
    }
    Ok(())
}

/// Says which run it is, what it plays on, and where it resumes.
pub fn announce(start: &Start) {
    let Start { command, options, kernel, threads, gpus, done, .. } = start;
    let (options, count) = (options.join(" "), words::counted(*threads as u64, "thread"));
    note(format_args!("{command} {options}: {kernel} kernel, {count}"));
    for (turn, (number, device)) in gpus.iter().enumerate() {
        let unused = if turn < *threads { "" } else { ", unused for want of threads" };
        note(format_args!("GPU {number}: {device}{unused}"));
    }
    if let Some(cpu) = start.cpu_beside {
        note(format_args!("the {cpu} kernel plays too, on the cores left over"));
    }
    if *done > 0 && start.is_finished {
        note("the saved run has already reached its goal");
    } else if *done > 0 {
        note(format_args!("resuming after {}", words::counted(*done, noun(start))));
    }
}

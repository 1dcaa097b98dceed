//! The manual's deals, pasted into each shell that `BMN_SHELLS` names, or else the system's own.

use std::{env, fs, path::Path, process::Command};

use crate::common::{BMN, Scratch, run};

/// Each line of the manual that gives a deal to `play`, `family` or `loops --explain`.
fn lines_with_deals() -> Vec<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|page| page.is_file()).chain([root.join("README.md")]);
    let text: String = pages.map(|page| fs::read_to_string(page).unwrap()).collect();
    let has_deal = |line: &&str| {
        let rest =
            ["bmn play ", "bmn family ", "bmn loops --explain "].map(|it| line.strip_prefix(it));
        let deal = rest.into_iter().flatten().flat_map(str::split_whitespace).next();
        deal.is_some_and(|deal| bmn::read_deal(deal.trim_matches(['"', '\''])).is_ok())
    };
    let lines = text.lines().map(|line| line.trim_start_matches("$ "));
    lines.filter(has_deal).map(str::to_owned).collect()
}

#[test]
fn the_manuals_deals_paste_into_the_shell() {
    let (scratch, mut lines) = (Scratch::new(), lines_with_deals());
    assert!(lines.len() >= 5, "{lines:?}");
    lines.push("bmn census --deck 8,2,0,0,0 --json".to_owned());
    let path = env::var_os("PATH").unwrap();
    let path =
        [Path::new(BMN).parent().unwrap().to_owned()].into_iter().chain(env::split_paths(&path));
    let path = env::join_paths(path).unwrap();
    let shells = env::var("BMN_SHELLS").unwrap_or(if cfg!(windows) { "cmd" } else { "sh" }.into());
    for line in lines {
        let meant = run(scratch.command("").args(&shlex::split(&line).unwrap()[1..])).exits(0);
        for shell in shells.split(',') {
            let (script, options, text): (_, &[&str], _) = match shell {
                "cmd" => ("line.bat", &["/q", "/c"], format!("{line}\r\n")),
                "sh" => ("line.sh", &[], line.clone()),
                _ => (
                    "line.ps1",
                    &["-NoProfile", "-ExecutionPolicy", "Bypass", "-File"],
                    line.clone(),
                ),
            };
            scratch.write(script, text);
            let mut pasted = Command::new(shell);
            pasted.args(options).arg(script).env("PATH", &path).current_dir(scratch.path(""));
            let pasted = run(&mut pasted).exits(0);
            assert!(pasted.stdout.lines().eq(meant.stdout.lines()), "{shell}: {line}: {pasted:?}");
        }
    }
}

//! Running the `bmn` binary as a user does.

#[cfg(windows)]
mod console;

use std::{
    fs,
    path::{MAIN_SEPARATOR, Path},
    process::{Child, Command, ExitStatus, Stdio},
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;
use tempfile::{NamedTempFile, TempDir};

pub const BMN: &str = env!("CARGO_BIN_EXE_bmn");

/// Long enough for any machine, since only a failing test waits it out.
const PATIENCE: Duration = Duration::from_secs(300);

/// How a command ended, and what it printed.
#[derive(Debug)]
pub struct Ran {
    /// None if a signal ended it.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// A `/` in `text` also stands for the system's separator in a path.
fn has(output: &str, text: &str) -> bool {
    output.contains(text) || output.replace(MAIN_SEPARATOR, "/").contains(text)
}

impl Ran {
    /// Asserts the exit status.
    #[track_caller]
    pub fn exits(self, status: i32) -> Ran {
        assert_eq!(self.status, Some(status), "{}", self.stderr);
        self
    }

    /// Asserts that stderr has `text`.
    #[track_caller]
    pub fn notes(self, text: &str) -> Ran {
        assert!(has(&self.stderr, text), "no {text:?} in:\n{}", self.stderr);
        self
    }

    /// Asserts that stdout has `text`.
    #[track_caller]
    pub fn prints(self, text: &str) -> Ran {
        assert!(has(&self.stdout, text), "no {text:?} in:\n{}", self.stdout);
        self
    }

    /// The one JSON object on stdout.
    #[track_caller]
    pub fn object(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|cause| panic!("{cause}: {self:?}"))
    }

    /// The JSON object on each line of stdout.
    pub fn objects(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// `bmn` with the words of `line` as its arguments. Add any that hold spaces with `arg`.
pub fn command(line: &str) -> Command {
    let mut command = Command::new(BMN);
    // On a slow machine a test's search may save itself, which must not be among the user's own.
    command.args(line.split_whitespace()).env("BMN_DATA_DIR", env!("CARGO_TARGET_TMPDIR"));
    command
}

/// Runs `bmn` to its end.
pub fn bmn(line: &str) -> Ran {
    run(&mut command(line))
}

/// The object that `bmn --json` prints, which must exit with 0.
#[track_caller]
pub fn json(line: &str) -> Value {
    bmn(&format!("--json {line}")).exits(0).object()
}

/// An object without what a report says of the moment, so that two can be compared.
pub fn timeless(mut object: Value) -> Value {
    object.as_object_mut().unwrap().retain(|name, _| name != "running" && name != "last_saved");
    object
}

/// Runs any command to its end.
pub fn run(command: &mut Command) -> Ran {
    Running::start(command).wait()
}

/// Waits for a condition.
#[track_caller]
pub fn wait_until(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "the condition never came to hold");
        thread::sleep(Duration::from_millis(5));
    }
}

/// A process that is still going. Dropping it kills it.
pub struct Running {
    child: Child,
    stdout: NamedTempFile,
    stderr: NamedTempFile,
}

impl Running {
    pub fn start(command: &mut Command) -> Running {
        let [stdout, stderr] = [(); 2].map(|()| NamedTempFile::new().unwrap());
        command.stdin(Stdio::null()).stdout(stdout.reopen().unwrap());
        let child = command.stderr(stderr.reopen().unwrap()).spawn().unwrap();
        Running { child, stdout, stderr }
    }

    /// What it has written to stderr so far.
    pub fn stderr(&self) -> String {
        String::from_utf8_lossy(&fs::read(&self.stderr).unwrap()).into_owned()
    }

    /// Waits for a condition, which must come to hold while the process runs.
    #[track_caller]
    pub fn until(mut self, mut holds: impl FnMut(&Running) -> bool) -> Running {
        wait_until(|| self.ended().is_some() || holds(&self));
        assert!(self.ended().is_none(), "it ended early: {}", self.stderr());
        self
    }

    /// Sends a signal, named as in `INT`, and waits for the end.
    #[cfg(unix)]
    pub fn signal(self, name: &str) -> Ran {
        self.send(name);
        self.wait()
    }

    #[cfg(unix)]
    pub fn send(&self, name: &str) {
        let pid = self.child.id().to_string();
        run(Command::new("sh").args(["-c", r#"kill -s "$0" "$1""#, name, &pid])).exits(0);
    }

    /// Presses Ctrl-C for `INT`, closes the console for `TERM`, or kills, and waits for the end.
    #[cfg(windows)]
    pub fn signal(mut self, name: &str) -> Ran {
        console::signal(&mut self.child, name);
        self.wait()
    }

    pub fn wait(mut self) -> Ran {
        wait_until(|| self.ended().is_some());
        Ran {
            status: self.ended().and_then(|status| status.code()),
            stdout: fs::read_to_string(&self.stdout).unwrap(),
            stderr: self.stderr(),
        }
    }

    fn ended(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// An empty directory in which commands run, so that they can name their files briefly.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Scratch {
        Scratch(TempDir::new().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::write(self.path(name), text).unwrap();
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = command(line);
        command.current_dir(&self.0).env("BMN_DATA_DIR", self.path("data"));
        command
    }

    pub fn start(&self, line: &str) -> Running {
        Running::start(&mut self.command(line))
    }

    pub fn bmn(&self, line: &str) -> Ran {
        self.start(line).wait()
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        timeless(self.bmn(&format!("--json {line}")).exits(0).object())
    }
}

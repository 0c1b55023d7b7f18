//! The real binary, driven as a script would drive it.

mod bench;
mod command_line;
mod convert;
mod engine;
mod faults;
mod files;
mod fixtures;
mod json;
mod kills;
mod kriegspiel;
#[cfg(target_os = "linux")]
mod limits;
mod matches;
mod opening;
#[cfg(unix)]
mod outside;
mod plain;
mod post;
mod review;
mod solve;

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Output, Stdio};

use serde_json::Value;

const BOARDROOM: &str = env!("CARGO_BIN_EXE_boardroom");

/// A working folder with a Boardroom home of its own.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Desk {
        Desk(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
    }

    fn copy_fixture(&self, name: &str, to: &str) {
        std::fs::write(self.path(to), std::fs::read(fixture(name)).unwrap()).unwrap();
    }

    fn autosaves(&self) -> usize {
        std::fs::read_dir(self.path("home/games")).map_or(0, Iterator::count)
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BOARDROOM);
        command.args(shell_words::split(arguments).unwrap()).current_dir(self.0.path());
        command.env("BOARDROOM_HOME", self.path("home")).env_remove("CLICOLOR_FORCE");
        command
    }

    fn run(&self, arguments: &str, input: impl Into<Vec<u8>>) -> Output {
        assert_cmd::Command::from_std(self.command(arguments)).write_stdin(input).output().unwrap()
    }

    /// All that is printed under a `ulimit`, by a run that must not crash.
    #[cfg(unix)]
    fn run_within(&self, limit: &str, arguments: &str, input: &str) -> String {
        let script = format!("trap '' XFSZ; ulimit {limit}; exec \"$0\" {arguments} 2>&1");
        let mut shell = assert_cmd::Command::new("sh");
        shell
            .args(["-c", &script, BOARDROOM])
            .current_dir(self.0.path())
            .env("BOARDROOM_HOME", "home");
        let output = shell.write_stdin(input).output().unwrap();
        let said = String::from_utf8(output.stdout).unwrap();
        assert!(matches!(output.status.code(), Some(0 | 1)), "{arguments}: {said}");
        said
    }

    /// The standard output of a run that must succeed. `;` parts the lines of input.
    fn output(&self, arguments: &str, input: &str) -> String {
        let output = self.run(arguments, input.replace("; ", "\n"));
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn json(&self, arguments: &str, input: &str) -> Vec<Value> {
        let output = self.output(&format!("{arguments} --json"), input);
        output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn last(&self, arguments: &str, input: &str) -> Value {
        self.json(arguments, input).pop().unwrap()
    }

    fn start(&self, arguments: &str) -> Conversation {
        let mut command = self.command(arguments);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Conversation { output: BufReader::new(child.stdout.take().unwrap()), child }
    }
}

/// A running program, which is killed when dropped.
struct Conversation {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Conversation {
    /// Sends lines parted by `;`, and gives what is printed up to the line that holds `awaited`.
    fn ask(&mut self, lines: &str, awaited: &str) -> String {
        writeln!(self.child.stdin.as_mut().unwrap(), "{}", lines.replace("; ", "\n")).unwrap();
        let mut text = String::new();
        while !text.contains(awaited) {
            assert_ne!(self.output.read_line(&mut text).unwrap(), 0, "no {awaited} in {text}");
        }
        text
    }
}

impl Drop for Conversation {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn fixture(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "fixtures", "format-1", name].iter().collect()
}

#[track_caller]
fn assert_has(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "no {part:?} in {text}");
}

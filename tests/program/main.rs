//! The real binary, driven as a script would drive it.

#[cfg(unix)]
mod analysts;
mod annotating;
mod bench;
mod by_ear;
mod club;
mod command_line;
mod compressed;
mod convert;
mod download;
mod encodings;
mod engine;
mod explorer;
mod faults;
mod files;
mod fixtures;
mod hosting;
mod json;
mod kills;
mod kriegspiel;
#[cfg(target_os = "linux")]
mod layers;
mod learning;
mod lichess;
mod lichess_site;
mod limits;
mod matches;
mod mending;
mod no_referee;
mod open_post;
mod opening;
mod othello_files;
#[cfg(unix)]
mod outside;
mod plain;
mod playing_on;
mod post;
mod replacing;
mod review;
mod rulings;
#[cfg(unix)]
mod signals;
mod solve;
mod ssh;
mod stand_in;
mod tournaments;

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

    fn write(&self, name: &str, text: &(impl AsRef<[u8]> + ?Sized)) {
        std::fs::write(self.path(name), text).unwrap();
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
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
        // No test reaches a real site: with no stand-in the address is empty, which is refused.
        let site = std::fs::read_to_string(self.path(stand_in::ADDRESS_FILE)).unwrap_or_default();
        command.env("BOARDROOM_LICHESS_URL", &site).env("BOARDROOM_CHESSCOM_URL", site);
        command
    }

    fn run(&self, arguments: &str, input: impl Into<Vec<u8>>) -> Output {
        assert_cmd::Command::from_std(self.command(arguments)).write_stdin(input).output().unwrap()
    }

    /// The exit status, standard output and standard error.
    fn said(&self, arguments: &str, input: impl Into<Vec<u8>>) -> (i32, String, String) {
        let output = self.run(arguments, input);
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        (output.status.code().unwrap(), out, err)
    }

    /// The standard error of a run that must be refused.
    #[track_caller]
    fn refusal(&self, arguments: &str) -> String {
        let (status, _, err) = self.said(arguments, "");
        assert_eq!(status, 1, "{arguments}: {err}");
        err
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
        Conversation::with(self.command(arguments))
    }
}

/// A running program, which is killed when dropped.
struct Conversation {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Conversation {
    fn with(mut command: Command) -> Conversation {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Conversation { output: BufReader::new(child.stdout.take().unwrap()), child }
    }

    /// Sends lines parted by `;`, and gives what is printed up to the line that holds `awaited`.
    fn ask(&mut self, lines: &str, awaited: &str) -> String {
        writeln!(self.child.stdin.as_mut().unwrap(), "{}", lines.replace("; ", "\n")).unwrap();
        let mut text = String::new();
        while !text.contains(awaited) {
            assert_ne!(self.output.read_line(&mut text).unwrap(), 0, "no {awaited} in {text}");
        }
        text
    }

    fn object(&mut self) -> Value {
        let mut line = String::new();
        self.output.read_line(&mut line).unwrap();
        serde_json::from_str(&line).expect(&line)
    }

    /// Sends lines parted by `;` to a program that speaks JSON, and gives the last reply.
    fn reply(&mut self, lines: &str) -> Value {
        let mut replies = Vec::from_iter(lines.split("; ").map(|line| {
            writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
            self.object()
        }));
        replies.pop().unwrap()
    }
}

impl Drop for Conversation {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The games of a file that must be read whole, as JSON has them, and the warnings.
#[track_caller]
fn games_in(file: impl Into<Vec<u8>>) -> (Vec<Value>, String) {
    let (status, out, err) = Desk::new().said("convert - --to json", file);
    assert_eq!(status, 0, "{err}");
    (out.lines().map(|line| serde_json::from_str(line).unwrap()).collect(), err)
}

/// The moves of a game, or the history of a state, on one line.
fn moves_of(game: &Value) -> String {
    let moves = game.get("history").unwrap_or(&game["moves"]).as_array().unwrap();
    Vec::from_iter(moves.iter().map(|it| it.as_str().unwrap())).join(" ")
}

/// The last game of a PGN text without its tags, on one line.
fn movetext(pgn: &str) -> String {
    Vec::from_iter(pgn.rsplit("]\n\n").next().unwrap().split_whitespace()).join(" ")
}

fn fixture(name: &str) -> PathBuf {
    fixtures_of(1).join(name)
}

fn fixtures_of(format: u8) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "fixtures", &format!("format-{format}")].iter().collect()
}

#[track_caller]
fn assert_has(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "no {part:?} in {text}");
}

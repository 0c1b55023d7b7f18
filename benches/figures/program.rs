use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

pub const BOARDROOM: &str = env!("CARGO_BIN_EXE_boardroom");

/// A program to talk to line by line. It is killed when dropped.
pub struct Program {
    child: Child,
    output: BufReader<ChildStdout>,
    _home: tempfile::TempDir,
}

impl Program {
    pub fn start(path: impl AsRef<OsStr>, arguments: &[&str]) -> Program {
        Program::start_at(path, arguments, tempfile::tempdir().unwrap())
    }

    pub fn start_at(
        path: impl AsRef<OsStr>,
        arguments: &[&str],
        home: tempfile::TempDir,
    ) -> Program {
        let path = std::path::absolute(path.as_ref()).unwrap();
        let mut command = Command::new(&path);
        command.args(arguments).env("BOARDROOM_HOME", home.path());
        // Some peers look for their data beside themselves.
        command.current_dir(path.parent().unwrap()).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child =
            command.spawn().unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        Program { output: BufReader::new(child.stdout.take().unwrap()), child, _home: home }
    }

    pub fn send(&mut self, lines: &str) -> &mut Program {
        self.child.stdin.as_mut().unwrap().write_all(format!("{lines}\n").as_bytes()).unwrap();
        self
    }

    /// The lines up to the first that holds `text`, that one included.
    pub fn until(&mut self, text: &str) -> Vec<String> {
        let mut lines = Vec::new();
        for line in (&mut self.output).lines() {
            lines.push(line.unwrap());
            if lines[lines.len() - 1].contains(text) {
                return lines;
            }
        }
        panic!("the program ended without saying {text}: {lines:?}");
    }

    pub fn line_with(&mut self, text: &str) -> String {
        self.until(text).pop().unwrap()
    }

    pub fn peak_memory(&self) -> Option<f64> {
        peak_memory_of(&self.child)
    }
}

/// The most memory that it has held, in megabytes, where the system says.
pub fn peak_memory_of(child: &Child) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
    Some(number_after(&status, "VmHWM:") * 1024.0 / 1e6)
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub fn number_after(text: &str, word: &str) -> f64 {
    text.split_whitespace().skip_while(|&it| it != word).nth(1).unwrap().parse().unwrap()
}

/// What a run of Boardroom prints.
pub fn boardroom(arguments: &[&str]) -> String {
    let output = Command::new(BOARDROOM).args(arguments).stderr(Stdio::inherit()).output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}

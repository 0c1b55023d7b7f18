//! A child process that cannot block us, and is ended when dropped. On Unix so is whatever it has
//! started, and on Linux it also dies if we are killed.

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
// These sleep at once. Crossbeam's first yield the processor, which makes a move late on a busy machine.
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::Log;
use crate::lines::read_line;
use crate::paths::expanded;
use crate::rules::{Refusal, refuse};
use crate::search::Signals;
use crate::table::OutsideEngine;
use crate::text::MAX_LINE_BYTES;

/// An engine that floods is held up after this many unread lines.
const BACKLOG: usize = 64;
const POLL: Duration = Duration::from_millis(2);
/// How long an engine gets to leave by itself.
const FAREWELL: Duration = Duration::from_millis(200);

/// So many lines of what an engine writes to standard error are kept, and so much of each.
const COMPLAINTS: (usize, usize) = (3, 200);

/// How long to wait for an engine.
#[derive(Clone, Copy)]
pub struct Wait<'a> {
    since: Instant,
    limit: Duration,
    signals: &'a Signals,
}

impl Wait<'_> {
    pub fn at_most(limit: Duration, signals: &Signals) -> Wait<'_> {
        Wait { since: Instant::now(), limit, signals }
    }
}

pub struct Process {
    /// Absent only where the replies are recorded ones.
    child: Option<Child>,
    to_engine: Sender<String>,
    from_engine: Receiver<String>,
    complaints: Complaints,
    pub log: Option<Log>,
}

/// The last lines of an engine's standard error, which say why it failed.
#[derive(Default)]
struct Complaints {
    lines: Arc<Mutex<VecDeque<String>>>,
    /// Closes once the engine has said all.
    end: Option<Receiver<()>>,
}

impl Complaints {
    fn of(stream: impl Read + Send + 'static) -> Complaints {
        let (lines, (is_open, end)) = (Arc::<Mutex<VecDeque<String>>>::default(), sync_channel(0));
        let kept = Arc::clone(&lines);
        std::thread::spawn(move || {
            let (mut stream, _is_open) = (BufReader::new(stream), is_open);
            while let Ok(Some(line)) = read_line(&mut stream) {
                let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
                let line = line[..line.floor_char_boundary(COMPLAINTS.1)].trim();
                kept.extend((!line.is_empty()).then(|| line.to_owned()));
                if kept.len() > COMPLAINTS.0 {
                    kept.pop_front();
                }
            }
        });
        Complaints { lines, end: Some(end) }
    }
}

/// A word of an engine's command or settings, with a leading `~` read as a shell would.
pub fn with_home(word: &str) -> String {
    expanded(Path::new(word)).to_string_lossy().into_owned()
}

impl Process {
    pub fn start(engine: &OutsideEngine) -> Result<Process, Refusal> {
        // Windows finds a script only by its whole name.
        let program = with_home(&engine.program);
        let mut command = Command::new(which::which(&program).unwrap_or_else(|_| program.into()));
        command
            .args(engine.arguments.iter().map(|word| with_home(word)))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        confine(&mut command);
        let cannot_run =
            |error| Refusal::from_io(error).within(format_args!("cannot run {}", engine.program));
        let mut child = command.spawn().map_err(cannot_run)?;

        let ((to_engine, outbox), (inbox, from_engine)) =
            (channel::<String>(), sync_channel(BACKLOG));
        if let Some((mut stdin, stdout)) = child.stdin.take().zip(child.stdout.take()) {
            std::thread::spawn(move || {
                outbox.iter().try_for_each(|line| stdin.write_all(line.as_bytes()))
            });
            std::thread::spawn(move || {
                let mut stdout = BufReader::new(stdout);
                while let Ok(Some(line)) = read_line(&mut stdout)
                    && inbox.send(line).is_ok()
                {}
            });
        }
        let complaints = child.stderr.take().map(Complaints::of).unwrap_or_default();
        Ok(Process { child: Some(child), to_engine, from_engine, complaints, log: None })
    }

    /// An engine that says these things whatever it is asked, and then quits.
    #[cfg(any(test, fuzzing))]
    pub fn reciting(mut replies: &[u8]) -> Process {
        let (inbox, from_engine) = channel();
        while let Ok(Some(line)) = read_line(&mut replies) {
            let _ = inbox.send(line);
        }
        Process {
            child: None,
            to_engine: channel().0,
            from_engine,
            complaints: Complaints::default(),
            log: None,
        }
    }

    /// A fault, with the last that the engine wrote to standard error.
    pub fn explained(&self, fault: Refusal) -> Refusal {
        /// An engine that has just died may have words still on their way.
        const LAST_WORDS: Duration = Duration::from_millis(50);
        let _ = self.complaints.end.as_ref().map(|end| end.recv_timeout(LAST_WORDS));
        let lines = self.complaints.lines.lock().unwrap_or_else(PoisonError::into_inner);
        match Vec::from_iter(lines.iter().map(String::as_str)).join(" / ") {
            words if words.is_empty() => fault,
            words => Refusal::new(format_args!("{fault}; it said: {words}")),
        }
    }

    /// If the engine is gone, the next [`Process::receive`] says so.
    pub fn send(&self, line: impl Display) {
        let text = format!("{line}\n");
        self.log.iter().for_each(|log| log.note("<-", &text));
        let _ = self.to_engine.send(text);
    }

    /// The engine's next line.
    pub fn receive(&mut self, wait: Wait) -> Result<String, Refusal> {
        loop {
            if wait.signals.is_stopped() {
                refuse!("it was interrupted");
            }
            if wait.since.elapsed() > wait.limit {
                refuse!("it hung: no answer in {:.1} seconds", wait.limit.as_secs_f64());
            }
            match self.from_engine.recv_timeout(POLL) {
                Ok(line) if line.len() > MAX_LINE_BYTES => {
                    refuse!("it sent a line past the limit of {} MiB", MAX_LINE_BYTES >> 20);
                }
                Ok(line) => {
                    self.log.iter().for_each(|log| log.note("->", &line));
                    return Ok(line);
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => refuse!("it crashed or quit"),
            }
        }
    }

    /// Skips lines until `pick` makes something of one.
    pub fn expect<T>(
        &mut self,
        wait: Wait,
        mut pick: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, Refusal> {
        loop {
            if let Some(picked) = pick(self.receive(wait)?.trim()) {
                return Ok(picked);
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let Some(mut child) = self.child.take() else { return };
        self.send("quit");
        // Its output closes when it leaves. It is not reaped before the kill, so that its number
        // cannot have gone to another process.
        let _ = self.expect(Wait::at_most(FAREWELL, &Signals::default()), |_| None::<()>);
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&child), Signal::KILL);
        }
        let _ = child.kill();
        let _ = child.wait();
    }
}

/// Gives the engine a process group of its own, so that whatever it starts can be ended with it.
#[cfg(unix)]
fn confine(command: &mut Command) {
    use std::os::unix::process::CommandExt;
    command.process_group(0);
    #[cfg(target_os = "linux")]
    // SAFETY: the closure makes one system call, and neither allocates nor takes a lock.
    unsafe {
        use rustix::process::{Signal, set_parent_process_death_signal};
        command.pre_exec(|| Ok(set_parent_process_death_signal(Some(Signal::KILL))?));
    }
}

#[cfg(not(unix))]
fn confine(_: &mut Command) {}

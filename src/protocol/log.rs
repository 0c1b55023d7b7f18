//! A record of all that is said to and by outside engines.

use std::fs::File;
use std::io::Write;
use std::sync::Arc;
use std::time::Instant;

use crate::text::printable;

#[derive(Clone)]
pub struct Log {
    /// Opened for appending, so that each line lands whole.
    file: Arc<File>,
    began: Instant,
    speaker: String,
}

impl Log {
    /// The first line of each run's part.
    pub const HEADING: &str = "Boardroom protocol log";

    pub fn new(mut file: File) -> std::io::Result<Log> {
        writeln!(file, "{}", Log::HEADING)?;
        Ok(Log { file: file.into(), began: Instant::now(), speaker: String::new() })
    }

    pub fn of(&self, speaker: String) -> Log {
        Log { speaker, ..self.clone() }
    }

    /// A full disk costs the log, and not the games.
    pub(super) fn note(&self, arrow: &str, text: &str) {
        let seconds = self.began.elapsed().as_secs_f64();
        let line = |line| format!("{seconds:.3} {} {arrow} {}\n", self.speaker, printable(line));
        let _ = (&*self.file).write_all(String::from_iter(text.lines().map(line)).as_bytes());
    }
}

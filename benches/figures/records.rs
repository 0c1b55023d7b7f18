//! How quickly a database is checked and listed, and in how much memory.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use tempfile::NamedTempFile;

use crate::program::{BOARDROOM, Program, peak_memory_of};

const RUNS: usize = 3;

/// Whole copies of a file, as few as hold `wanted` games.
struct Database {
    file: NamedTempFile,
    games: usize,
}

impl Database {
    fn of(sample: &Path, wanted: usize) -> Database {
        let games = conversion(sample).output().unwrap().stdout.lines().count();
        let (mut file, copies) = (NamedTempFile::new().unwrap(), wanted.div_ceil(games));
        let text = [std::fs::read(sample).unwrap(), b"\n".to_vec()].concat();
        (0..copies).for_each(|_| file.write_all(&text).unwrap());
        Database { file, games: copies * games }
    }

    fn path(&self) -> &str {
        self.file.path().to_str().unwrap()
    }

    /// Read while the last games are still to come, since a process that has ended says nothing.
    fn peak_memory(&self) -> Option<f64> {
        let mut child = conversion(self.file.path()).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let early = lines.by_ref().take(self.games - 500).count();
        let peak = peak_memory_of(&child);
        assert_eq!(early + lines.count(), self.games);
        assert!(child.wait().unwrap().success());
        peak
    }
}

fn conversion(file: &Path) -> Command {
    let mut command = Command::new(BOARDROOM);
    command.arg("convert").arg(file).args(["--to", "json"]).stderr(Stdio::null());
    command
}

fn best_seconds(mut run: impl FnMut()) -> f64 {
    let timed = |_| {
        let began = Instant::now();
        run();
        began.elapsed().as_secs_f64()
    };
    (0..RUNS).map(timed).fold(f64::INFINITY, f64::min)
}

fn seconds_of(command: &mut Command) -> f64 {
    command.stdout(Stdio::null()).stderr(Stdio::null());
    best_seconds(|| assert!(command.status().unwrap().success()))
}

pub fn measure(sample: &Path, pgn_extract: Option<&Path>) {
    let [small, large] = [5_000, 50_000].map(|games| Database::of(sample, games));
    let [small_time, large_time] =
        [&small, &large].map(|it| seconds_of(&mut conversion(it.file.path())));
    println!("convert --to json, {} games: {large_time:.2} s", large.games);
    if let Some(program) = pgn_extract {
        let theirs = seconds_of(Command::new(program).args(["-s", "-r", large.path()]));
        println!("pgn-extract -s -r: {theirs:.2} s, ratio {:.1}", theirs / large_time);
    }
    let growth = large.games as f64 / small.games as f64;
    println!("{growth:.1} times the games take {:.1} times as long", large_time / small_time);
    if let (Some(less), Some(more)) = (small.peak_memory(), large.peak_memory()) {
        println!(
            "peak memory: {less:.1} MB for {} games, {more:.1} MB for {}",
            small.games, large.games
        );
    }

    let database = Database::of(sample, 100_000);
    let (whole, mut memory) = (format!("has {} games:", database.games), None);
    let time = best_seconds(|| {
        let mut table = Program::start(BOARDROOM, &["open", database.path(), "--plain"]);
        table.send("games").until(&whole);
        memory = table.peak_memory();
    });
    let memory = memory.map_or(String::new(), |peak| format!(", {peak:.0} MB"));
    println!("the whole list of {} games: {time:.2} s{memory}", database.games);
}

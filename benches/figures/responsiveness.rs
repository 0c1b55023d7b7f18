//! How quickly the program starts and stops, and how much memory a game takes.

use std::time::{Duration, Instant};

use crate::GAMES;
use crate::program::{BOARDROOM, Program};

const SAMPLES: usize = 20;

pub fn measure() {
    let first_board = worst_of(|game| {
        let began = Instant::now();
        Program::start(BOARDROOM, &["play", game, "--plain"]).until(" to move");
        began.elapsed()
    });
    println!("first board: {first_board}");

    // Through the table, so that the time includes its waiting for the search to end.
    let stop = worst_of(|game| {
        let mut table = Program::start(
            BOARDROOM,
            &["play", game, "--white", "5", "--black", "5", "--move-time", "1h"],
        );
        table.until(" to move");
        std::thread::sleep(Duration::from_millis(100));
        let began = Instant::now();
        table.send("new").until("New game");
        began.elapsed()
    });
    println!("stopping a search: {stop}");

    let peaks = GAMES.iter().filter_map(|game| {
        let arguments = ["play", game, "--white", "5", "--black", "5", "--move-time", "50ms"];
        let mut table = Program::start(BOARDROOM, &arguments);
        table.until("Game over");
        table.peak_memory()
    });
    if let Some(peak) = peaks.reduce(f64::max) {
        println!("peak memory over a whole game at level 5: {peak:.0} MB");
    }
    editing();
}

fn editing() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let variation = format!("({}) ", "Nf3 Nf6 Ng1 Ng8 ".repeat(25));
    std::fs::write(&file, format!("1. e4 {} e5 *", variation.repeat(1000))).unwrap();
    let mut table = Program::start(BOARDROOM, &["open", file.path().to_str().unwrap(), "--json"]);
    table.send("edit on\ngoto start\nvariation 700").until("In a variation");
    let table = std::cell::RefCell::new(table);
    let time = |line: &str, reply| {
        let began = Instant::now();
        table.borrow_mut().send(line).until(reply);
        began.elapsed()
    };
    let edit = worst_of(|game| time(&format!("comment {game}"), "Commented"));
    println!("an edit among 100,000 moves: {edit}");
    println!("a step among them: {}", worst_of(|_| time("next", "ok").max(time("back", "ok"))));
}

fn worst_of(sample: impl Fn(&str) -> Duration) -> String {
    let mut times: Vec<Duration> = GAMES.repeat(SAMPLES).into_iter().map(sample).collect();
    times.sort();
    format!(
        "median {:.1?}, worst {:.1?} of {}",
        times[times.len() / 2],
        times[times.len() - 1],
        times.len()
    )
}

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

    // Through the table, so that the time includes its waiting for the thread to end.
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

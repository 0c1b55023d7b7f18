//! A game of 100 moves by post with no referee, between two Boardroom folders.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand::seq::SliceRandom;
use serde_json::Value;

use crate::program::BOARDROOM;

const MOVES: usize = 100;

/// Runs the program in one side's folder, and gives its last state and how long it took.
fn run(folder: &Path, side: &str, arguments: &[&str], script: &str) -> (Value, Duration) {
    let mut command = Command::new(BOARDROOM);
    command.args(arguments).arg("--json").current_dir(folder).env("BOARDROOM_HOME", side);
    let began = Instant::now();
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(script.as_bytes()).unwrap();
    let output = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    (serde_json::from_str(output.lines().last().unwrap()).unwrap(), began.elapsed())
}

pub fn measure() {
    for rules in ["classic", "wild16", "rand"] {
        // Random games that end too soon are played again.
        let line = (0..).find_map(|seed| game(rules, seed)).unwrap();
        println!("by post, {rules}: {line}");
    }
}

fn game(rules: &str, seed: u64) -> Option<String> {
    let (folder, mut rng) = (tempfile::tempdir().unwrap(), rand_pcg::Pcg64::seed_from_u64(seed));
    let open = |side: &str, script: &str| {
        run(folder.path(), side, &["open", "game"], &format!("password {side}\n{script}"))
    };
    run(
        folder.path(),
        "black",
        &["play", "kriegspiel", "--post", "game", "--rules", rules],
        "password black",
    );
    let (mut sides, mut turns, mut largest) =
        (["white", "black"].into_iter().cycle(), Vec::new(), 0);
    let last = loop {
        let side = sides.next()?;
        let (state, _) = open(side, "");
        let mut tries = Vec::from_iter(state["moves"].as_array()?.iter().filter_map(Value::as_str));
        if !state["result"].is_null() {
            return None;
        } else if state["history"].as_array()?.len() == MOVES {
            break side;
        } else if !tries.is_empty() {
            tries.shuffle(&mut rng);
            turns.push(open(side, &tries[..tries.len().min(16)].join(", ")).1);
            largest = largest.max(folder.path().join("game.ksg").metadata().ok()?.len());
        }
    };
    open(last, "resign");
    let (state, audit) = open(sides.next()?, "");
    assert_eq!(state["audit"], "verified");
    turns.sort();
    let (median, longest) = (turns[turns.len() / 2], turns[turns.len() - 1]);
    Some(format!(
        "a turn with its password {median:.2?}, at most {longest:.2?}; file {largest} bytes; audit {audit:.1?}"
    ))
}

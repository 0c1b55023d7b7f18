//! The program killed at random moments while it writes. `BOARDROOM_KILLS` asks for a longer run.

use std::io::{BufRead, Read};
use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::Value;

use crate::Desk;

const MOVES: [&str; 8] = ["e2e4", "e7e5", "g1f3", "b8c6", "f1c4", "f8c5", "d2d3", "d7d6"];

/// Each of the three tests makes a third of the kills.
fn rounds() -> impl Iterator<Item = (Desk, Pcg64)> {
    let kills = std::env::var("BOARDROOM_KILLS").map_or(24, |it| it.parse::<u64>().unwrap());
    (0..kills.div_ceil(3)).map(|seed| (Desk::new(), Pcg64::seed_from_u64(seed)))
}

/// Kills the program part of the way through a random one of the lines, and tells how many it had answered.
fn kill_during(desk: &Desk, arguments: &str, lines: &[String], rng: &mut Pcg64) -> usize {
    let mut program = desk.start(&format!("{arguments} --json"));
    program.ask(&lines.join("; "), "\n");
    let (mut replies, mut since, mut pace) =
        (String::new(), Instant::now(), Duration::from_millis(1));
    for _ in 0..rng.random_range(0..lines.len()) {
        program.output.read_line(&mut replies).unwrap();
        (pace, since) = (since.elapsed(), Instant::now());
    }
    std::thread::sleep(pace.mul_f64(rng.random()));
    program.child.kill().unwrap();
    program.output.read_to_string(&mut replies).unwrap();
    assert!(!replies.contains("\"ok\":false"), "{replies}");
    replies.matches('\n').count()
}

#[track_caller]
fn assert_before_or_after(found: usize, answered: usize) {
    assert!(found == answered || found == answered + 1, "{found} kept of {answered} answered");
}

fn moves_in(state: &Value) -> usize {
    let history = state["history"].as_array().unwrap();
    assert_eq!(history[..], MOVES[..history.len()]);
    history.len()
}

/// Every automatic save has to open. A kill may leave a temporary file, which is never listed.
fn automatic_saves(desk: &Desk) -> Vec<Value> {
    let files = std::fs::read_dir(desk.path("home/games")).into_iter().flatten();
    let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
    names
        .filter(|name| !name.starts_with('.'))
        .map(|name| desk.last(&format!("open home/games/{name}"), ""))
        .collect()
}

#[test]
fn a_save_and_the_automatic_save_are_as_before_or_after() {
    for (desk, mut rng) in rounds() {
        desk.json("play chess --black human", "e4; save a.pgn");
        let lines =
            Vec::from_iter(MOVES[1..].iter().flat_map(|&mv| [mv, "save a.pgn"].map(String::from)));
        let answered = kill_during(&desk, "continue", &lines, &mut rng);
        assert_before_or_after(moves_in(&desk.last("open a.pgn", "")), 1 + answered / 2);
        assert!(automatic_saves(&desk).iter().all(|state| moves_in(state) > 0));
        assert_before_or_after(moves_in(&desk.last("continue", "")), 1 + answered.div_ceil(2));
    }
}

#[test]
fn a_sealed_automatic_save_and_its_new_key_are_as_before_or_after() {
    for (desk, mut rng) in rounds() {
        let answered =
            kill_during(&desk, "play kriegspiel --black human", &MOVES.map(String::from), &mut rng);
        let plies = |state: &Value| {
            2 * state["history"].as_array().unwrap().len() + usize::from(state["turn"] == "black")
        };
        assert_before_or_after(automatic_saves(&desk).iter().map(plies).sum(), answered);
    }
}

#[test]
fn a_turn_by_post_is_as_before_or_after() {
    const GUESSES: [&str; 4] = ["a8", "b8", "c8", "d8"];
    for (desk, mut rng) in rounds() {
        desk.copy_fixture("post-white-to-move.ksg", "Don.ksg");
        let guesses = GUESSES.map(|square| format!("guess {square} rook"));
        let lines = [&["password white".to_owned()], &guesses[..], &["a3".to_owned()]].concat();
        let answered = kill_during(&desk, "open Don", &lines, &mut rng);

        let states = desk.json("open Don", "password white; password black");
        let done = if states[0]["stage"] == "white-to-move" {
            assert_eq!(states[1]["ok"], true);
            1 + GUESSES.iter().filter(|&square| states[1]["guesses"][square] == "rook").count()
        } else {
            assert_eq!(states[2]["ok"], true);
            lines.len()
        };
        assert_before_or_after(done, answered);
    }
}

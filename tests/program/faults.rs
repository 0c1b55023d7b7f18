//! What the world does to a running program: a full disk, no home, a second copy, a wrong clock.

use std::fs::File;
use std::time::{Duration, SystemTime};

use serde_json::json;

use crate::{Desk, assert_has};

const PEOPLE: &str = "play chess --black human";

#[test]
fn with_no_home_to_write_to_play_goes_on_and_the_moves_are_not_lost() {
    let desk = Desk::new();
    desk.write("home", "a file where the folder should be");
    let output = desk.run(PEOPLE, "e4\ne5\n");
    let (said, warned) =
        (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
    assert_eq!(warned.matches("not being saved automatically").count(), 1);
    desk.write("copied.pgn", said.split_once("copy this into a file:").unwrap().1);
    assert_eq!(desk.last("open copied.pgn", "")["history"], json!(["e2e4", "e7e5"]));

    let said = desk.output(PEOPLE, "e4; e5; save a.pgn");
    assert!(!said.contains("boardroom continue") && !said.contains("could not be saved"));
    assert_has(desk.read("a.pgn"), "1. e4 e5");
    let said = desk.output("play kriegspiel --black human", "e4");
    assert!(said.contains("could not be saved") && !said.contains("1. e4"));
}

/// A limit on the size of files fails a write as a full disk does.
#[cfg(unix)]
#[test]
fn on_a_full_disk_each_write_is_refused_and_the_old_file_is_whole() {
    let desk = Desk::new();
    desk.write("a.pgn", "1. e4 *");
    desk.write("b.pgn", "1. d4 *");
    desk.copy_fixture("post-white-to-move.ksg", "Don.ksg");
    let sealed = desk.read("Don.ksg");
    for (arguments, input, complaint) in [
        (PEOPLE, "e4\ne5\nsave a.pgn\n", "cannot save to a.pgn"),
        ("open Don", "password white\n", "cannot write Don.ksg"),
        ("open -", "1. e4 *", "no temporary copy can be kept"),
        ("convert b.pgn --to pgn --out a.pgn --force", "", "cannot write to a.pgn"),
        ("review b.pgn --move-time 1ms --out a.pgn --force", "", "a.pgn"),
        ("match chess 1 1 --games 1 --out a.pgn", "", "cannot write to a.pgn"),
    ] {
        assert_has(
            desk.run_within("-f 0", arguments, input),
            &format!("{complaint}: file too large"),
        );
        assert_eq!((&*desk.read("a.pgn"), &desk.read("Don.ksg")), ("1. e4 *", &sealed));
    }
    assert_eq!((desk.autosaves(), std::fs::read_dir(desk.path("")).unwrap().count()), (0, 4));
}

#[cfg(unix)]
#[test]
fn of_two_copies_that_write_one_file_at_once_one_is_refused() {
    for _ in 0..10 {
        let desk = Desk::new();
        let mut copies = ["e4", "d4"].map(|mv| {
            let mut copy = desk.start(&format!("{PEOPLE} --json"));
            copy.ask(mv, "\"turn\":\"black\"");
            copy
        });
        copies.iter_mut().for_each(|copy| drop(copy.ask("save a.pgn", "")));
        let replies = copies.each_mut().map(|copy| copy.ask("", "a.pgn"));
        let winner = replies.iter().position(|reply| reply.contains("Saved")).unwrap();
        assert_has(&replies[1 - winner], "holds another game");
        assert_has(desk.read("a.pgn"), ["1. e4", "1. d4"][winner]);
    }
}

#[test]
fn after_the_clock_has_gone_back_the_last_game_is_still_the_one_continued() {
    let desk = Desk::new();
    desk.json(PEOPLE, "e4");
    let earlier = std::fs::read_dir(desk.path("home/games")).unwrap().next().unwrap().unwrap();
    let next_year = SystemTime::now() + Duration::from_hours(365 * 24);
    File::options().write(true).open(earlier.path()).unwrap().set_modified(next_year).unwrap();
    assert_eq!(desk.last("continue", "")["history"], json!(["e2e4"]));
    desk.json(PEOPLE, "d4; d5");
    assert_eq!(desk.last("continue", "")["history"], json!(["d2d4", "d7d5"]));
}

#[test]
fn a_damaged_automatic_save_does_not_hide_the_one_before() {
    let desk = Desk::new();
    desk.json(PEOPLE, "e4");
    desk.write("home/games/z.pgn", "");
    let state = desk.last("continue", "");
    assert_has(&state["messages"], "z.pgn: it holds no game");
    assert_eq!(state["history"], json!(["e2e4"]));
}

#[test]
fn a_damaged_sealed_file_is_written_over_only_on_request() {
    let desk = Desk::new();
    desk.copy_fixture("post-over.ksg", "a.ksg");
    desk.write("a.ksg", &desk.read("a.ksg")[..300]);
    let states = desk.json("play kriegspiel", "a3; save a.ksg; overwrite a.ksg; load a.ksg");
    assert_has(&states[2]["error"], "holds a sealed game");
    assert_eq!(states[4]["history"], json!(["a2a3"]));
}

#[cfg(unix)]
#[test]
fn a_link_is_never_replaced() {
    let desk = Desk::new();
    std::os::unix::fs::symlink("target.pgn", desk.path("link.pgn")).unwrap();
    assert_has(&desk.last(PEOPLE, "e4; save link.pgn")["error"], "a link to nothing");
    desk.write("target.pgn", "");
    desk.json(PEOPLE, "e4; save link.pgn");
    assert!(desk.path("link.pgn").is_symlink() && desk.read("target.pgn").contains("1. e4"));
}

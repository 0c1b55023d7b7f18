//! Input past each limit, with the program's memory capped at 200 MB.

use crate::compressed::streams;
use crate::{Desk, assert_has};

const CAP: &str = "-v 195000";
const MEBIBYTE: usize = 1 << 20;

fn filled(start: &str, piece: &str, bytes: usize) -> String {
    start.to_owned() + &piece.repeat(bytes / piece.len())
}

#[test]
fn a_file_past_a_limit_is_refused_by_its_name() {
    let too_long = |start, piece| (filled(start, piece, 17 * MEBIBYTE), "16 MiB");
    for (text, limit) in [
        too_long("1. e4 {", "x"),
        too_long("[Event \"", "x"),
        too_long("1. e4 ", "{a}"),
        too_long("1. e4 ", "(d4)"),
        too_long("1. e4 ", "$1 "),
        too_long("(;GM[Othello]", "B[f5]"),
        too_long("", "f5"),
        too_long("4k3/8/8/8/8/8/8/4K2R w K - ", "c0 a; "),
        too_long("-----BEGIN BOARDROOM SEALED GAME-----\n", "A"),
        (filled("1. e4 ", "(d4)", 15 * MEBIBYTE), "500000 moves and notes"),
        (filled("", "f5", 15 * MEBIBYTE), "20000 plies"),
        ("Nf3 Nf6 Ng1 Ng8 ".repeat(5_001), "20000 plies"),
        (filled("1. e4 ", "(1. d4 ", 4 * MEBIBYTE), "256"),
        (filled("", "[Tag \"x\"]\n", MEBIBYTE), "1000 tags"),
    ] {
        let desk = Desk::new();
        desk.write("big", &text);
        for arguments in ["open big", "convert big --to pgn"] {
            assert_has(desk.run_within(CAP, arguments, ""), &format!("past the limit of {limit}"));
        }
    }
}

#[test]
fn a_line_past_the_limit_is_refused_and_the_next_is_read() {
    let (desk, line) = (Desk::new(), "x".repeat(210 * MEBIBYTE));
    for (arguments, next, answer) in
        [("play chess --json", "e4", "\"e2e4\",\""), ("engine chess", "isready", "readyok")]
    {
        let said = desk.run_within(CAP, arguments, &format!("{line}\n{next}\n"));
        assert_has(said.split_once("past the limit of 1 MiB").unwrap().1, answer);
    }
}

#[test]
fn a_small_file_that_unpacks_to_gigabytes_meets_the_limits_on_one_game() {
    let long_line = "a word ".repeat(200) + "\n";
    for (start, piece) in [
        ("1. e4 {", "x"),
        ("", " "),
        ("", "\n"),
        ("", "a word\n"),
        ("", &long_line),
        ("", "e4 "),
        ("1. e4 ", "+ "),
        ("", "[Tag \"x\"]\n"),
    ] {
        let (desk, first) = (Desk::new(), streams(filled(start, piece, 99).as_bytes()));
        for (first, more) in first.iter().zip(streams(filled("", piece, MEBIBYTE).as_bytes())) {
            desk.write("bomb", &[first.clone(), more.repeat(2_048)].concat());
            let said = desk.run_within(CAP, "convert bomb --to pgn", "");
            assert!(said.contains("past the limit") && said.contains("is not read"), "{said}");
        }
    }
}

#[test]
fn a_compressed_file_is_given_up_at_its_second_game_past_a_limit() {
    let desk = Desk::new();
    let games =
        filled("[Event \"a\"] 1. e4 {", "x", 17 * MEBIBYTE) + "} *\n[Event \"b\"] 1. d4 *\n";
    desk.write("bomb", &zstd::encode_all(games.as_bytes(), 1).unwrap().repeat(200));
    let (_, out, err) = desk.said("convert bomb --to json", "");
    assert_eq!((out.lines().count(), err.matches("past the limit").count()), (1, 2));
    assert_has(
        err,
        "game 3: the game is past the limit of 16 MiB, and the rest of the file is not read",
    );
}

#[test]
fn a_sealed_file_past_the_limit_is_refused_unread() {
    let desk = Desk::new();
    // Reading this would refuse it as something other than text.
    std::fs::File::create(desk.path("a.ksg")).unwrap().set_len(18 << 20).unwrap();
    for command in ["open a.ksg", "convert a.ksg --to pgn", "review a.ksg"] {
        assert_has(desk.refusal(command), "past the limit of 16 MiB");
    }
}

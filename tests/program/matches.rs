//! Matches between levels, and with Boardroom itself as an outside engine.

use serde_json::json;

use crate::{BOARDROOM, Desk};

#[test]
fn openings_are_paired_and_a_seed_repeats_the_match() {
    let desk = Desk::new();
    desk.write(
        "book.epd",
        "# one line\nrnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - id \"e4\";\n",
    );
    let run = "match chess 2 random --games 4 --concurrency 2 --seed 1 --openings book.epd --out games.pgn";
    let result = desk.last(run, "");
    assert_eq!(
        (&result["games"], &result["wins"], &result["forfeits"]),
        (&json!(4), &json!(4), &json!(0))
    );
    assert!(result["elo"].as_f64() > Some(0.0) && result["margin"].as_f64() > Some(0.0));
    let games = desk.read("games.pgn");
    assert_eq!(
        (games.matches("[White \"Level 2\"]").count(), games.matches("4P3").count()),
        (2, 4)
    );

    assert_eq!(desk.last(run, ""), result);
    assert_eq!(desk.last("open games.pgn --game 8", "")["reason"], "checkmate");
}

#[test]
fn a_sequential_test_stops_as_soon_as_it_is_decided() {
    let desk = Desk::new();
    for (players, verdict) in [("2 random", "passed"), ("random 2", "failed")] {
        let result = desk.last(&format!("match reversi {players} --sprt -10,50 --seed 1"), "");
        assert!(result["sprt"] == verdict && result["games"].as_u64() < Some(60), "{result}");
    }
}

#[test]
fn each_protocol_plays_whole_games_both_ways() {
    for (game, protocol) in [
        ("chess --chess960 random", "uci"),
        ("losers --teleport c4,f5", "uci"),
        ("ataxx --layout cross", "uai"),
        ("reversi", "gtp"),
        ("reversi", "nboard"),
    ] {
        let name = game.split(' ').next().unwrap();
        let engine = format!("\"{protocol}:'{BOARDROOM}' engine {name} --level 2\"");
        let result =
            Desk::new().last(&format!("match {game} {engine} random --games 4 --seed 1"), "");
        assert_eq!(
            (&result["games"], &result["forfeits"]),
            (&json!(4), &json!(0)),
            "{protocol} {game}"
        );
    }
}

#[test]
fn openings_may_be_games_or_lists_of_moves_and_a_bad_one_is_skipped() {
    for (game, book, starts) in [
        (
            "chess",
            "[Event \"a\"]\n1. e4 c5 1/2-1/2\n\n[Event \"b\"]\n1. e5 *\n[Event \"c\"]\n1. d4\nd5 *",
            ["1. e4 c5", "1. d4 d5"],
        ),
        ("chess", "e2e4 c7c5\ne2e4 e2e4\nd2d4 d7d5\n", ["1. e4 c5", "1. d4 d5"]),
        (
            "losers --teleport c4,f5",
            "1. c4 a6 2. f6\n1. Ke3\n1. a3 h6",
            ["1. c4 a6 2. f6", "1. a3 h6"],
        ),
        (
            "reversi",
            "f5d6c3d3c4f4c5b3\nf5f5f5\nc4 e3\n",
            ["1. f5 d6 2. c3 d3 3. c4 f4 4. c5 b3", "1. c4 e3"],
        ),
    ] {
        let desk = Desk::new();
        desk.write("book", book);
        let (status, _, err) = desk
            .said(&format!("match {game} 1 1 --games 4 --seed 1 --openings book --out a.pgn"), "");
        assert_eq!((status, err.matches("this opening is skipped").count()), (0, 1), "{err}");
        let games = desk.read("a.pgn").replace(" {[%step new]}", "");
        assert_eq!(starts.map(|start| games.matches(start).count()), [2, 2], "{games}");
    }
    let desk = Desk::new();
    desk.write("book", "1. e5");
    crate::assert_has(desk.refusal("match chess 1 1 --openings book"), "it holds no opening");
}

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

//! How games end, through the whole program.

use serde_json::{Value, json};

use crate::{BOARDROOM, Desk, assert_has, games_in};

fn ending(game: &str, position: &str, script: &str) -> Value {
    let arguments = format!("play {game} --white human --black human --position '{position}'");
    let state = Desk::new().last(&arguments, script);
    assert_eq!(state["error"], Value::Null);
    state["result"].clone()
}

#[test]
fn with_no_move_the_rule_set_decides_who_wins_at_antichess() {
    for (position, suicide) in [
        ("8/8/p7/8/P7/P7/8/8 b", "black"),
        ("8/8/p7/8/P7/8/8/8 b", "draw"),
        ("8/p7/p7/8/P7/8/8/8 b", "white"),
    ] {
        for (variant, winner) in
            [("Suicide", suicide), ("Giveaway", "white"), ("Antichess", "white")]
        {
            assert_eq!(ending(&format!("antichess --rules {variant}"), position, "a6a5"), winner);
            let (games, _) =
                games_in(format!("[Variant \"{variant}\"][FEN \"{position}\"] 1... a6a5"));
            assert_eq!(games[0]["result"], winner);
        }
    }
}

#[test]
fn giveaway_has_castling_even_through_an_attack_and_among_other_kings() {
    let moves = |rules: &str, script: &str| {
        let position = "--position '5r2/7p/8/8/8/8/7P/R3K2R w KQ'";
        let state = Desk::new()
            .last(&format!("play antichess --black human --rules {rules} {position}"), script);
        state["moves"].to_string()
    };
    assert!(moves("giveaway", "").contains("e1g1") && !moves("suicide", "").contains("e1g1"));
    assert!(!moves("giveaway", "Kd1; h6; Ke1; h5").contains("e1g1"));
    assert!(!moves("giveaway", "Rb1; h6; Ra1; h5").contains("e1c1"));

    let desk = Desk::new();
    let two_kings =
        "play antichess --black human --rules giveaway --position '8/p7/8/8/8/8/8/K3K2R w K'";
    let state = desk.last(two_kings, "Kb1; a6; O-O; save a; load a");
    assert_eq!(state["position"], "8/8/p7/8/8/8/8/1K3RK1 b - - 1 2");
    assert_eq!(state["options"], json!({"rules": "giveaway"}));
    assert_has(desk.read("a"), "[Variant \"Giveaway\"]");
}

#[test]
fn the_rule_sets_are_variants_over_uci() {
    let desk = Desk::new();
    let script = "uci; setoption name UCI_Variant value giveaway; position fen 8/p7/8/8/8/8/8/4K2R w K; go perft 1";
    let replies = desk.output("engine chess", script);
    assert_has(&replies, "var antichess var suicide var giveaway var losers");
    assert_has(&replies, "e1g1: 1");
    let engine = format!("\"uci:'{BOARDROOM}' engine chess --level 1\"");
    let result =
        desk.last(&format!("match antichess --rules giveaway {engine} 1 --games 4 --seed 1"), "");
    assert_eq!((&result["games"], &result["forfeits"]), (&json!(4), &json!(0)));
}

#[test]
fn bishops_that_can_never_meet_draw_despite_blocked_pawns() {
    for (position, result) in [
        ("8/6b1/8/p7/P7/8/8/1B6 w", json!("draw")),
        ("8/6b1/8/8/p7/P7/8/1B6 w", Value::Null),
        ("8/p5b1/8/8/P7/8/8/1B6 w", Value::Null),
        ("8/5b2/8/p7/P7/8/8/1B6 w", Value::Null),
    ] {
        assert_eq!(ending("antichess", position, ""), result, "{position}");
    }
}

/// White is to move in each, with whether Black could ever give mate.
const HOPES: [(&str, bool); 7] = [
    ("4k3/8/8/8/8/8/8/3QK3 w", false),
    ("4k3/4p3/8/8/8/8/8/3QK3 w", true),
    ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w", false),
    ("1b2k3/8/8/p1p1p1p1/P1P1P1P1/8/8/1B2K3 w", false),
    ("2b1k3/8/8/p1p1p1p1/P1P1P1P1/8/8/2B1K3 w", true),
    ("4k3/8/8/p1p1p3/P1P1P3/8/8/4K3 w", true),
    // White's only move takes Black's last piece.
    ("1k6/8/8/8/8/8/6q1/R6K w", false),
];

#[test]
fn resigning_is_a_draw_if_the_opponent_could_never_mate() {
    for (position, can_mate) in HOPES {
        let result = if can_mate { "black" } else { "draw" };
        assert_eq!(ending("chess", position, "resign"), result, "{position}");
    }
}

#[test]
fn a_flag_is_a_draw_where_no_mate_is_possible() {
    let desk = Desk::new();
    let mut game = desk.start(&format!("play chess --black human --position '{}'", HOPES[2].0));
    assert_has(game.ask("Kd1; Kd8; time white 1ms", "ran out of time"), "Draw by timeout");
}

#[test]
fn a_resignation_that_draws_is_signed_by_post() {
    let desk = Desk::new();
    let start = format!("play kriegspiel --post Don --position '{}'", HOPES[0].0);
    desk.json(&start, "password black; password white; resign");
    let state = desk.last("open Don", "password black");
    assert_eq!((&state["stage"], &state["result"]), (&json!("over"), &json!("draw")));
}

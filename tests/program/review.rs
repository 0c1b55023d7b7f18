//! Only moves that allow or give a forced end are judged here, since any evaluation agrees on those.

use serde_json::{Value, json};

use crate::{Desk, assert_has};

const SCHOLARS_MATE: &str = "e4; e5; Qh5; Nc6; Bc4; Nf6; Qxf7";
const RECORD: &str = r#"[White "Ann"] [Black "Bob"] [Result "1-0"]
1. e4 {[%eval 0.31] Best by test} (1. d4 d5) e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0
"#;
const REVIEW: &str = "review a.pgn --move-time 1ms";

fn desk_with(record: &str) -> Desk {
    let desk = Desk::new();
    desk.write("a.pgn", record);
    desk
}

fn column(rows: &[Value], field: &str) -> Value {
    rows.iter().map(|row| row[field].clone()).collect()
}

#[test]
fn each_move_gets_a_row_and_a_move_that_allows_mate_is_a_blunder() {
    let desk = desk_with(RECORD);
    let rows = desk.json(REVIEW, "");
    assert_eq!(column(&rows, "ply"), json!([1, 2, 3, 4, 5, 6, 7]));
    assert_eq!((&rows[5]["move"], &rows[5]["judgement"]), (&json!("g8f6"), &json!("blunder")));
    let before = desk.last("play chess --black human", "e4; e5; Qh5; Nc6; Bc4");
    assert!(before["moves"].as_array().unwrap().contains(&rows[5]["best"]));
    assert_ne!(rows[5]["best"], "g8f6");
    let mate = json!({"ply": 7, "move": "h5f7", "best": "h5f7", "loss": 0.0, "judgement": null});
    assert_eq!(rows[6], mate);
}

#[test]
fn the_report_has_a_graph_accuracies_and_each_fault_with_its_lines() {
    let desk = desk_with(RECORD);
    let text = desk.output(REVIEW, "");
    for part in [
        "Chess: Ann (White) against Bob (Black). White wins by checkmate.",
        "White 100% |",
        "White: accuracy ",
        "3... Nf6?? is a blunder: Black's chances fall from ",
        "to 0%.\n    Better: 3... ",
        "It allows: 4. Qxf7#",
    ] {
        assert_has(&text, part);
    }
    assert_eq!((desk.read("a.pgn").as_str(), desk.autosaves()), (RECORD, 0));
}

#[test]
fn the_annotated_game_keeps_its_own_notes_and_a_second_review_replaces_the_first() {
    let desk = desk_with(RECORD);
    desk.output(&format!("{REVIEW} --out b.pgn"), "");
    desk.output("review b.pgn --move-time 1ms --out c.pgn", "");
    for name in ["b.pgn", "c.pgn"] {
        let text = desk.read(name).replace('\n', " ");
        for part in ["[%eval 0.31] Best by test", "(1. d4 d5)", "[%eval #1]", "[BlackAccuracy \""] {
            assert_has(&text, part);
        }
        let (_, blunder) = text.split_once("Nf6 $4 ").expect(&text);
        assert_eq!(blunder.matches("This is a blunder").count(), 1, "{text}");
        assert_has(blunder, "(3... ");
        assert!(!text.contains("program"), "two people played it: {text}");
    }
}

#[test]
fn every_open_game_is_reviewed_and_written_back_as_the_same_game() {
    let passing = "e6; f6; c4; c5; c6; d6; g7; f4; g4; g6; e7; h8; h6; g5; g8; f8";
    let steps = ["step"; 10].join("; ");
    for (start, script) in [
        ("chess --chess960 7 --white random --black random", &*steps),
        ("antichess --black human", "e3; b5; Bxb5; teleport c4 f5; Bb7; Bxd7"),
        ("losers --teleport c4,f5 --white random --black random", &steps),
        ("ataxx --white random --black random", &steps),
        ("reversi --white human", passing),
    ] {
        let desk = Desk::new();
        let game = desk.last(&format!("play {start} --seed 1"), &format!("{script}; save a.pgn"));
        let rows = desk.json(&format!("{REVIEW} --out b.pgn"), "");
        assert_eq!(column(&rows, "move"), game["history"], "{start}");
        for row in &rows {
            let loss = row["loss"].as_f64().unwrap();
            assert!((0.0..=1.0).contains(&loss) && row["judgement"].is_null() == (loss < 0.05));
            assert!(row["move"] != row["best"] || loss == 0.0, "{row}");
        }
        let again = desk.last("open b.pgn --white human --black human", "");
        assert_eq!((&again["history"], &again["position"]), (&game["history"], &game["position"]));
    }
}

#[test]
fn any_format_is_reviewed_from_a_file_or_a_pipe() {
    let (desk, passing) = (desk_with(&RECORD.repeat(2)), "E6F6C4C5C6D6G7F4G4G6E7H8H6G5G8F8");
    let rows = desk.json("review - --move-time 1ms", passing);
    let pass = json!({"ply": 17, "move": "pass", "best": "pass", "loss": 0.0, "judgement": null, "discs": 0, "exact": false});
    assert_eq!(rows[16], pass);
    let annotated = desk.output("review - --move-time 1ms --out -", passing);
    assert_has(&annotated, "[Annotator \"Boardroom\"]");
    assert_eq!(
        serde_json::from_str::<Value>(&desk.output("convert - --to json", &annotated)).unwrap()["moves"],
        column(&rows, "move")
    );

    let warning = |options: &str| desk.run(&format!("{REVIEW} {options}"), "").stderr;
    assert_has(String::from_utf8(warning("")).unwrap(), "a.pgn holds several games");
    assert_eq!(warning("--game 2"), b"");
}

#[test]
fn analyse_takes_a_position_as_people_have_it() {
    let desk = Desk::new();
    let analyse = |game: &str, text: &str| format!("analyse {game} --depth 2 --position '{text}'");
    let last_square = format!("{}O- X; H8:+64;", "X".repeat(62));
    for (game, text, best) in [
        ("chess", "7k/8/6K1/8/8/8/8/R7 w - - bm Ra8#; id \"1\";", "a1a8"),
        ("chess", "1. f3 e5 2. g4", "d8h4"),
        ("antichess", "e3 b5", "f1b5"),
        ("reversi", &last_square, "h8"),
    ] {
        assert_eq!(desk.last(&analyse(game, text), "")["move"], best, "{text}");
    }
    for (game, text, cause) in [
        ("chess", "8/8 w", "a position has 8 rows"),
        ("chess", "1. e4 e5 2. Ke3", "cannot reach e3"),
        ("chess", "1. f3 e5 2. g4 Qh4", "nothing to analyse"),
        ("chess", "[Variant \"Antichess\"] 1. e3", "a game of Antichess, not of Chess"),
    ] {
        let output = desk.run(&analyse(game, text), "");
        assert_eq!(output.status.code(), Some(1), "{text}");
        assert_has(String::from_utf8(output.stderr).unwrap(), cause);
    }
}

#[test]
fn what_cannot_be_reviewed_is_refused_and_no_file_is_harmed() {
    let desk = desk_with(&RECORD.repeat(2));
    desk.json("play kriegspiel --black human", "e4; resign; save blind.pgn");
    desk.json("play chess", "save empty.pgn");
    for (arguments, cause) in [
        ("review missing.pgn", "cannot open missing.pgn"),
        ("review a.pgn --game 3", "only 2 games"),
        ("review a.pgn --out ./a.pgn", "it is the file being read"),
        ("review a.pgn --move-time 1ms --out nowhere/b.pgn", "cannot write to nowhere/b.pgn"),
        ("review a.pgn --json --out -", "cannot share standard output"),
        ("review blind.pgn --out b.pgn", "adds nothing to its record"),
        ("review empty.pgn", "nothing to review"),
    ] {
        let output = desk.run(arguments, "");
        assert_eq!(output.status.code(), Some(1), "{arguments}");
        assert_has(String::from_utf8(output.stderr).unwrap(), cause);
    }
    assert_eq!(desk.read("a.pgn"), RECORD.repeat(2));
}

#[test]
fn review_is_offered_at_the_end_and_can_be_typed() {
    let (desk, script) = (Desk::new(), format!("{SCHOLARS_MATE}; review"));
    let text = desk.output("play chess --black human", &script);
    assert_has(text.split_once("Type review").unwrap().1, "3... Nf6?? is a blunder");
    let mut states = desk.json("play chess --black human", &script);
    let (reviewed, before) = (states.pop().unwrap(), states.pop().unwrap());
    assert_eq!(reviewed["review"][5]["judgement"], "blunder");
    assert_eq!((before.get("review"), &before["position"]), (None, &reviewed["position"]));
}

#[test]
fn analyse_can_be_typed_and_scores_each_playable_square() {
    let desk = Desk::new();
    let state = desk.last("play chess --position '7k/8/6K1/8/8/8/8/R7 w'", "analyse");
    assert_eq!((&state["analysis"][0]["move"], &state["history"]), (&json!("a1a8"), &json!([])));
    let text = desk.output("play reversi", "analyse");
    let squares = text.split_once("By square, for Black:").unwrap().1;
    ["c4", "d3", "e6", "f5"].into_iter().for_each(|square| assert_has(squares, square));
}

#[test]
fn a_blind_game_is_never_opened_to_the_engine() {
    let states = Desk::new().json("play kriegspiel", "a3; review; analyse");
    assert_has(&states[2]["error"], "once its board is shown");
    assert_has(&states[3]["error"], "only in games with nothing hidden");
}

#[test]
fn analysis_is_shown_for_white_whoever_is_to_move() {
    let desk = Desk::new();
    for turn in ["w", "b"] {
        let command =
            format!("analyse chess --depth 3 --position 'r3k3/pppp4/8/8/8/8/PPPP4/R2QK3 {turn}'");
        assert!(desk.output(&command, "").trim_start().starts_with('+'));
        assert_eq!(desk.last(&command, "")["score"].as_i64() > Some(0), turn == "w");
    }
    assert_has(
        desk.output("analyse chess --depth 3 --position '1. f3 e5 2. g4'", ""),
        "Black wins in 1",
    );
}

#[test]
fn a_move_that_throws_discs_away_has_a_loss_though_the_winner_is_the_same() {
    let desk = Desk::new();
    // The 1977 world championship's first game, in which ply 49 gives discs away in a lost ending.
    desk.write("a", "f5d6c3f3f4d3c4g6f6e6c5c6d7d8e7g5e3d2g4h3f7b5h5g3b4b6c8b8c7e8f8g8h4h6e2d1c1a3a6a5e1f2g7c2a4h8a2b7f1b3b1b2h7a7a8a1g1g2h2h1");
    let rows = desk.json("review a --move-time 30ms", "");
    assert!(
        rows[48]["move"] != rows[48]["best"] && rows[48]["loss"].as_f64() > Some(0.0),
        "{}",
        rows[48]
    );
}

use serde_json::{Value, json};

use crate::{Desk, assert_has, movetext};

const MIXED: &str =
    "[White \"Ann\"]\n1. e4 {hi} (1. d4) e5 1-0\n\n[White \"Bo\"]\n1. e4 e4 *\n\nf5d6c3\n";

#[test]
fn a_bad_game_is_placed_and_the_others_are_written() {
    let desk = Desk::new();
    desk.write("games.txt", MIXED);
    let (status, out, err) = desk.said("convert games.txt --to json", "");
    let games: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    let first = json!({"game": "chess", "tags": {"White": "Ann"}, "start": start, "moves": ["e2e4", "e7e5"], "result": "white"});
    assert_eq!(
        (status, games.len(), &games[0], &games[1]["game"]),
        (1, 2, &first, &json!("reversi"))
    );
    assert_has(&err, "games.txt: line 5, game 2: move 1... \"e4\"");
    assert_has(&err, "JSON cannot hold the comments of 1 game or the variations of 1 game");
    assert_has(&err, "converted 2 of 3 games");
    assert_eq!(desk.said("convert - --to json", MIXED).1, out);
}

#[test]
fn what_a_format_cannot_hold_is_said() {
    let (desk, game) = (Desk::new(), "[Event \"Cup\"][Black \"A [B]\"] f5! {good} d6 0-1");
    let (status, out, err) = desk.said("convert - --to ggf", game);
    assert_has(out, "PB[A (B)]TY[8]RE[-64]BO[8 -------- -------- -------- ---O*--- ---*O---");
    assert_has(
        err,
        "GGF cannot hold the tags (Black, Event) of 1 game, the comments of 1 game or the glyphs",
    );
    assert_eq!((status, desk.said("convert - --to transcript", game).1), (0, "f5d6\n".to_owned()));
    assert_eq!(desk.said("convert - --to pgn", game).2, "");
    assert_has(
        desk.said("convert - --to ggf", "e4").2,
        "line 1, game 1: Chess cannot be written as GGF",
    );
}

#[test]
fn the_output_file_is_replaced_whole_or_not_at_all() {
    let desk = Desk::new();
    desk.write("a.pgn", "e2e4");
    desk.write("b.txt", "old");
    assert_has(
        desk.said("convert a.pgn --to pgn --out ./a.pgn", "").2,
        "it is the file being read",
    );
    assert_eq!(desk.said("convert a.pgn --to ggf --out b.txt --force", "").0, 1);
    assert_eq!((desk.read("a.pgn"), desk.read("b.txt")), ("e2e4".to_owned(), "old".to_owned()));
    assert_eq!(
        desk.said("convert a.pgn --to pgn --out b.txt --force", ""),
        (0, String::new(), String::new())
    );
    assert_eq!(movetext(&desk.read("b.txt")), "1. e4 *");
}

#[test]
fn each_limit_is_refused_by_name() {
    let desk = Desk::new();
    let long = "a".repeat(17 << 20);
    for (text, limit) in [
        (format!("1. e4 {{{long}}} *"), "16 MiB"),
        (format!("[Event \"{long}\"] *"), "16 MiB"),
        (format!("(;GM[Othello]PB[{long}];)"), "16 MiB"),
        ("Nf3 Nf6 Ng1 Ng8 ".repeat(5_001), "20000 plies"),
        (format!("e4 {}{}", "(d4 ".repeat(257), ")".repeat(257)), "limit of 256"),
    ] {
        desk.write("big", &text);
        for command in ["convert big --to json", "open big", "open big --json"] {
            let (status, _, err) = desk.said(command, "");
            assert_eq!(status, 1);
            assert_has(err, limit);
        }
    }
    for text in
        ["Nf3 Nf6 Ng1 Ng8 ".repeat(5_000), format!("e4 {}{}", "(d4 ".repeat(256), ")".repeat(256))]
    {
        assert_eq!(desk.said("convert - --to pgn", text).0, 0);
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let text = "\x1b[2J title\n[White \"\x1b[2J\u{9b}\u{202e}\"][A\x07 \"b\"]\n*\n[Black \"\x1b\u{9b}\"] f5 {\x1b[2J\u{9b}} *";
    for target in ["pgn", "ggf", "json", "transcript"] {
        let (_, out, err) = Desk::new().said(&format!("convert - --to {target}"), text);
        assert!(!out.is_empty() && !(out + &err).contains(['\x1b', '\x07', '\u{9b}', '\u{202e}']));
    }
}

#[test]
fn a_sealed_game_stays_sealed() {
    let desk = Desk::new();
    desk.json("play kriegspiel", "e4; save a");
    let (status, out, err) = desk.said("convert a.ksg --to pgn", "");
    assert_eq!((status, &*out), (1, ""));
    assert_has(err, "a sealed game that is not over");
}

#[test]
fn any_format_opens_at_the_table_and_save_does_not_replace_it() {
    let desk = Desk::new();
    desk.write("a", "(;GM[Othello]B[f5]W[d6];)");
    let state = desk.last("open a", "save a");
    assert_eq!((&state["game"], &state["history"]), (&json!("reversi"), &json!(["f5", "d6"])));
    assert_has(&state["error"], "a holds GGF");
    assert_has(&desk.last("open a", "load -")["error"], "not an ordinary file");
    assert_eq!(desk.last("open - --game 2", "f5d6; c4e3")["history"], json!(["c4", "e3"]));
}

#[test]
fn the_games_of_a_long_file_keep_their_order() {
    let game = |number| {
        let roster = "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]";
        format!(
            "{roster}\n[Round \"{number}\"]\n[White \"?\"]\n[Black \"?\"]\n[Result \"*\"]\n\n1. e4 *\n"
        )
    };
    let text = Vec::from_iter((0..3_000).map(game)).join("\n");
    assert_eq!(
        Desk::new().said("convert - --to pgn", text.as_str()),
        (0, text.clone(), String::new())
    );
}

#[test]
fn pgn_is_written_in_the_export_form() {
    let (desk, words) =
        (Desk::new(), "a long comment with [%clk 0:01:00] in it, 100 % so ".repeat(9));
    let game = format!("[ECO \"C20\"][Black \"Bo\"][Result \"½-½\"] 1. e4 {{{words}}} e5");
    let pgn = desk.output("convert - --to pgn", &game);
    let roster = "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White \"?\"]\n\
        [Black \"Bo\"]\n[Result \"1/2-1/2\"]\n[ECO \"C20\"]\n\n";
    let moves = pgn.strip_prefix(roster).expect(&pgn);
    assert!(moves.lines().all(|line| line.len() < 80 && !line.starts_with(['[', '%'])), "{moves}");
    assert_eq!(moves.matches("[%clk 0:01:00]").count(), 9);
    assert_eq!(movetext(&pgn), format!("1. e4 {{{}}} 1... e5 1/2-1/2", words.trim()));
    assert_eq!(desk.output("convert - --to pgn", &pgn), pgn);
}

#[test]
fn a_save_has_the_standards_termination_and_time_control() {
    let desk = Desk::new();
    let people = "play chess --black human --clock 5d3";
    desk.json(people, "e4; resign; save a.pgn; undo; save b.pgn");
    assert_has(desk.read("a.pgn"), "[Termination \"normal\"]");
    assert_has(desk.read("a.pgn"), "[TimeControl \"300\"]");
    assert!(!desk.read("b.pgn").contains("Termination"));
    assert_has(desk.last("open a.pgn", "undo; save c.pgn")["ok"].to_string(), "true");
    assert_has(desk.read("c.pgn"), "[BoardroomClock \"300d3\"]");

    let old = "[TimeControl \"300d3\"][BoardroomFormat \"1\"][BoardroomClock \"300d3\"] 1. e4 {[%end 1-0 timeout]} 1-0";
    let converted = desk.output("convert - --to pgn", old);
    assert_has(&converted, "[TimeControl \"300\"]");
    assert_has(&converted, "[Termination \"time forfeit\"]");
}

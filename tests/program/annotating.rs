//! The study board by typed commands, and saving its game back into the file that it came from.

use encoding_rs::WINDOWS_1252;
use serde_json::json;

use crate::{Desk, assert_has, moves_of, movetext};

const BEFORE: &str = "My games, with ragged   spacing\n\n[White \"René Müller\"]\n1.d4   d5 {très  bien, à côté} 1-0\n\n\n";
const GAME: &str = "[White \"Ann\"]\n[Result \"0-1\"]\n[PlyCount \"2\"]\n[Round \"3\"]\n\n1. e4 {[%cal Ge7e5][%csl Rd4]} e5 0-1";
const AFTER: &str = "  \n\n%a note\n[White \"Bad\"]\n1. e5 *";
const EDITS: &str = "edit on; back; c5; glyph !?; comment Déjà vu.; save db.pgn";
const EDITED: &str = "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"3\"]\n[White \"Ann\"]\n[Black \"?\"]\n[Result \"0-1\"]\n[PlyCount \"2\"]\n\n1. e4 {[%cal Ge7e5][%csl Rd4]} 1... e5 (1... c5 $5 {Déjà vu.}) 0-1";

fn database(game: &str) -> String {
    [BEFORE, game, AFTER].concat()
}

#[test]
fn one_game_of_a_database_is_saved_in_place_however_the_file_is_written() {
    let forms: [fn(String) -> Vec<u8>; 6] = [
        String::into_bytes,
        |text| text.replace('\n', "\r\n").into_bytes(),
        |text| format!("\u{feff}{text}").into_bytes(),
        |text| WINDOWS_1252.encode(&text).0.into_owned(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| {
            format!("\u{feff}{}", text.replace('\n', "\r\n"))
                .encode_utf16()
                .flat_map(u16::to_be_bytes)
                .collect()
        },
    ];
    for (index, form) in forms.into_iter().enumerate() {
        let desk = Desk::new();
        desk.write("db.pgn", &form(database(GAME)));
        let saved = desk.last("open db.pgn --game 2", EDITS);
        assert_eq!(saved["messages"], json!(["Saved to db.pgn, as game 2."]), "{index}: {saved}");
        assert_eq!(desk.bytes("db.pgn"), form(database(EDITED)), "{index}");
    }
}

#[test]
fn a_game_is_saved_again_and_again_and_the_list_keeps_up() {
    let desk = Desk::new();
    desk.write("db.pgn", &database(GAME));
    let replies = desk.json("open db.pgn --game 2", &format!("games; {EDITS}; tag Black Bea; promote; Nf3; save copy.pgn; save db.pgn; games bea; game 1"));
    assert!(replies.iter().all(|it| it["ok"] == true), "{replies:?}");
    assert_eq!(replies[replies.len() - 2]["games"][0]["number"], 2);
    assert_eq!(desk.read("db.pgn"), database(desk.read("copy.pgn").trim_end()));
    assert_has(desk.read("copy.pgn"), "[PlyCount \"3\"]");
}

#[test]
fn a_letter_that_the_file_cannot_hold_is_refused() {
    let (desk, held) = (Desk::new(), WINDOWS_1252.encode(&database(GAME)).0.into_owned());
    desk.write("db.pgn", &held);
    assert_has(
        &desk.last("open db.pgn --game 2", "comment Таль; save db.pgn")["error"],
        "windows-1252",
    );
    assert_eq!(desk.bytes("db.pgn"), held);
}

#[test]
fn a_game_is_found_after_others_have_changed_but_never_written_over_a_change_of_its_own() {
    let desk = Desk::new();
    desk.write("db.pgn", &database(GAME));
    let mut program = desk.start("open db.pgn --game 2 --json");
    program.ask("comment Mine.", "Commented");
    desk.write("db.pgn", &format!("1. c4 *\n\n{}", database(GAME)));
    program.ask("save db.pgn", "as game 3");
    let theirs = desk.read("db.pgn").replace("Mine.", "Theirs.");
    desk.write("db.pgn", &theirs);
    program.ask("glyph !; save db.pgn", "several games");
    assert_eq!(desk.read("db.pgn"), theirs);
}

#[test]
fn edits_survive_a_kill_and_still_go_back_to_their_place() {
    let desk = Desk::new();
    desk.write("db.pgn", &database(GAME));
    desk.start("open db.pgn --game 2 --json")
        .ask(EDITS.trim_end_matches("; save db.pgn"), "Commented");
    assert_eq!((desk.read("db.pgn"), desk.autosaves()), (database(GAME), 1));
    let resumed = desk.last("continue", "save db.pgn");
    assert_eq!((moves_of(&resumed), &resumed["editing"]), ("e2e4 c7c5".to_owned(), &json!(true)));
    assert_eq!(desk.read("db.pgn"), database(EDITED));
}

#[test]
fn only_looking_leaves_no_file() {
    let desk = Desk::new();
    desk.write("a.pgn", GAME);
    let replies = desk.json("open a.pgn", "edit on; goto start; e4; edit off");
    let marks = json!([{"colour": "green", "from": "e7", "to": "e5"}, {"colour": "red", "from": null, "to": "d4"}]);
    assert_eq!((&replies[3]["annotation"]["marks"], desk.autosaves()), (&marks, 0));
    assert_has(
        desk.output("open a.pgn", "goto 1"),
        "Marked: a green arrow from e7 to e5 and d4 in red.",
    );
}

#[test]
fn a_position_a_game_and_the_computers_line_are_given_to_a_script() {
    let desk = Desk::new();
    let replies = desk.json(
        "play chess --position '7k/8/6K1/8/8/8/8/R7 w - - 0 1'",
        "edit on; Rb1; back; line; copy position; copy game",
    );
    assert_eq!(replies[5]["copied"], "7k/8/6K1/8/8/8/8/R7 w - - 0 1");
    assert_eq!(movetext(replies[6]["copied"].as_str().unwrap()), "1. Rb1 (1. Ra8# {[%eval #0]}) *");
}

#[test]
fn a_game_of_a_hundred_thousand_moves_is_edited_and_saved_whole() {
    let desk = Desk::new();
    let variation = format!("({}) ", "Nf3 Nf6 Ng1 Ng8 ".repeat(25));
    desk.write("a.pgn", &format!("1. e4 {} e5 *", variation.repeat(1000)));
    assert_eq!(
        desk.last("open a.pgn", "edit on; goto start; variation 700; next 50; delete; save a.pgn")
            ["ok"],
        true
    );
    assert_eq!(desk.read("a.pgn").matches('N').count(), 100_000 - 50);
}

#[test]
fn a_game_keeps_its_neighbours_on_its_line_and_its_twin() {
    let desk = Desk::new();
    desk.write("a.pgn", "1. e4 e5 1-0 1. d4 d5 0-1 1. c4 c5 *");
    desk.last("open a.pgn --game 2", "comment a; save a.pgn; comment b; save a.pgn");
    assert_eq!(
        Vec::from_iter(crate::games_in(desk.bytes("a.pgn")).0.iter().map(moves_of)),
        ["e2e4 e7e5", "d2d4 d7d5", "c2c4 c7c5"]
    );

    let twin = format!("{GAME}\n\n");
    desk.write("db.pgn", &twin.repeat(2));
    let mut program = desk.start("open db.pgn --game 2 --json");
    program.ask("comment one; save db.pgn", "as game 2");
    desk.write("db.pgn", &format!("1. c4 *\n\n{}", desk.read("db.pgn")));
    program.ask("comment two; save db.pgn", "as game 3");
    assert_has(desk.read("db.pgn"), &twin);
}

#[test]
fn a_game_with_moves_that_cannot_be_read_is_not_replaced() {
    let (desk, text) = (Desk::new(), database("[White \"Ann\"] 1. d4 d5 2. Ke3 Nf6 1-0"));
    desk.write("db.pgn", &text);
    assert_has(
        &desk.last("open db.pgn --game 2", "comment x; save db.pgn")["error"],
        "would be lost",
    );
    assert_eq!(desk.read("db.pgn"), text);
}

#[test]
fn edits_that_are_left_behind_keep_a_file_of_their_own() {
    let desk = Desk::new();
    desk.write("db.pgn", &database(GAME));
    assert_has(
        &desk.last("open db.pgn --game 2", "comment Left.; game 1")["messages"],
        "edits were not saved",
    );
    desk.last("open db.pgn --game 2", "back; comment Strayed.; c5");
    let saves = desk
        .path("home/games")
        .read_dir()
        .unwrap()
        .map(|it| std::fs::read_to_string(it.unwrap().path()).unwrap());
    assert_eq!(
        saves.filter(|it| it.contains("Strayed.") && it.contains("BoardroomOrigins \"2:")).count(),
        1
    );
}

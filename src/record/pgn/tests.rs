use std::io::Read;

use super::*;
use crate::record::{ReadError, Record};

const CLEAN: &str = "[White \"Réti\"]\n\n1. e4 {café} e5 2. Nf3 $1 (2. f4 d5) 2... Nc6 1-0\n";

fn read(bytes: impl AsRef<[u8]>) -> Vec<Result<Record, ReadError>> {
    Reader::new(bytes.as_ref()).collect()
}

fn only_game(bytes: impl AsRef<[u8]>) -> Record {
    let [game] = read(bytes).try_into().expect("one game");
    game.unwrap()
}

fn moves(record: &Record) -> String {
    record.main_line.plies.iter().map(|ply| ply.text.as_str()).collect::<Vec<_>>().join(" ")
}

fn fault(bytes: impl AsRef<[u8]>) -> String {
    read(bytes).remove(0).unwrap_err().to_string()
}

#[test]
fn a_clean_game_is_written_as_it_was_read() {
    let written = write(&only_game(CLEAN), Numbering::default());
    let expected =
        CLEAN.replace("} e5", "} 1... e5").replace("]\n", "]\n[Black \"?\"]\n[Result \"1-0\"]\n");
    assert!(written.ends_with(&expected), "{written}");
}

#[test]
fn every_common_encoding_and_line_end_reads_alike() {
    let wide =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let marked = format!("\u{feff}{CLEAN}");
    let forms: [Vec<u8>; 7] = [
        marked.clone().into(),
        CLEAN.chars().map(|c| c as u8).collect(),
        wide(&marked, u16::to_le_bytes),
        wide(&marked, u16::to_be_bytes),
        wide(CLEAN, u16::to_le_bytes),
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.replace('\n', "\r").into(),
    ];
    for form in forms {
        assert_eq!(only_game(form), only_game(CLEAN));
    }
}

#[test]
fn pasted_text_reads_like_the_clean_file() {
    let pasted = " [White “Réti”] 1.e4{café}e5\u{a0}2.Nf3! (2.f4 d5)2…Nc6 1–0";
    assert_eq!(only_game(pasted), only_game(CLEAN));
}

#[test]
fn tags_and_the_result_may_be_missing() {
    let game = only_game("{first} 1. ♘f3 0-0 2. 0000 (2. -- Z0)");
    assert_eq!(moves(&game), "♘f3 0-0 0000");
    assert_eq!(game.main_line.comments, ["first"]);
    assert_eq!(game.main_line.plies[2].notes.variations[0].plies.len(), 2);
    assert_eq!(game.result, None);
}

#[test]
fn games_need_no_blank_line_between_them() {
    let games = read(
        "[Event \"a\"] 1. e4 *[Event \"b\"]\n1. d4\n[Event \"c\"]\n[Event \"d\"] c4 1-0 f4 f5\n1. g3",
    );
    let games: Vec<String> = games.iter().map(|game| moves(game.as_ref().unwrap())).collect();
    assert_eq!(games, ["e4", "d4", "", "c4", "f4 f5", "g3"]);
}

#[test]
fn quotes_brackets_and_braces_survive() {
    let mut game = only_game("1. e4 ; a {brace} and \"quotes\"\ne5");
    for name in ["a \"] [b \"c\" {d}", "ends with \\", "\\\"", "]", "[Zoë] [“a”] b"] {
        game.tags.set("White", name);
        let again = only_game(write(&game, Numbering::default()));
        assert_eq!((again.tags.get("White"), &again.main_line), (Some(name), &game.main_line));
    }
}

#[test]
fn unescaped_quotes_and_backslashes_are_kept() {
    let game = only_game("[White \"A \"Ace\" [B]\"]\n[Site \"C:\\games\\\"]\n*");
    assert_eq!(game.tags.get("White"), Some("A \"Ace\" [B]"));
    assert_eq!(game.tags.get("site"), Some("C:\\games\\"));
}

#[test]
fn a_bad_game_names_its_line_and_hides_no_other() {
    let games = read("[Event \"a\"]\r\n1. e4\r\n(1. d4 *\r\n[Event \"b\"]\r\n1. c4 *");
    assert_eq!(
        games[0].clone().unwrap_err().to_string(),
        "line 3, game 1: a variation is never closed"
    );
    assert_eq!(moves(games[1].as_ref().unwrap()), "c4");
    assert_eq!(fault("e4 {oh"), "line 1, game 1: a comment is never closed");
    assert!(fault("e4 [see Réti] e5").contains("stands among the moves"));
    assert!(fault("[12]").contains("is not a tag"));
}

#[test]
fn each_limit_is_refused_by_name() {
    assert!(fault("e4 ".repeat(20_001)).contains("20000 plies"));
    assert_eq!(only_game("e4 ".repeat(20_000)).main_line.plies.len(), 20_000);
    assert!(fault("e4 (".repeat(257)).contains("limit of 256"));
    let endless = Reader::new(b"{".chain(std::io::repeat(b'a')));
    let faults: Vec<String> = endless.map(|game| game.unwrap_err().cause).collect();
    assert_eq!(faults, ["the game is past the limit of 16 MiB"]);
}

#[test]
fn moves_and_results_read_as_books_print_them() {
    let printed = only_game("1. e4, e5± 2. Nf3+- ($142 2. f4 —) 2. ... exd4e.p. (=) ½ – ½\n");
    let clean = only_game("e4 e5 $16 Nf3 $18 (f4 $142 --) exd4 {(=)} 1/2-1/2");
    assert_eq!(printed, clean);
    assert_eq!(
        only_game("[White\u{a0}“A”] 1.\u{a0}e4\u{a0}e5 2… 1–0"),
        only_game("[White \"A\"] e4 e5 1-0")
    );
}

#[test]
fn a_game_reads_alike_however_much_text_follows_it() {
    let game = "1. e4 e5 2.Nf3+ {a} Nc6 (2... f5d6 e8(Q)) 3. Bb5!? N a6 4. Ba41-0";
    assert_eq!(only_game(game.to_owned() + &" ".repeat(999)), only_game(game));
}

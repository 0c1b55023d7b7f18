//! Plain lines with the board off.

use crate::{Desk, assert_has};

#[test]
fn with_the_board_off_everything_is_a_sentence() {
    let text = Desk::new().output(
        "play chess --black human",
        "board off; e4; d5; Bb5; last; rank 5; file e; attackers d5; rank 9; moves",
    );
    let said = text.split_once("the board is off").unwrap().1;
    for line in [
        "White: bishop from f1 to b5, check.\n",
        "Black to move, in check.\nWhite: bishop from f1 to b5, check.\n",
        "Rank 5: white bishop on b5, black pawn on d5.\n",
        "File e: white king on e1, white pawn on e4, black pawn on e7, black king on e8.\n",
        "White attacks d5 with the pawn on e4. Black defends d5 with the queen on d8.\n",
        "\"9\" is no rank",
        "knight to c6,",
    ] {
        assert_has(said, line);
    }
    assert!(!said.contains("a  b  c"), "{said}");
}

fn desk_without_a_board() -> Desk {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("home")).unwrap();
    desk.write("home/settings.toml", "board = false\n");
    desk
}

#[test]
fn moves_are_typed_in_words_and_the_history_tells_what_each_did() {
    let text = desk_without_a_board()
        .output("play losers --teleport c4,f5 --black human", "pawn to c4; knight to f6; history");
    assert_has(&text, "Move 1, pawn from c2 to c4, teleported to f5.\nKnight from g8 to f6.\n");
}

#[test]
fn it_can_be_a_setting_and_tells_a_blind_player_nothing_hidden() {
    let desk = desk_without_a_board();
    let text = desk.output("play reversi --white human", "f5; board");
    assert_has(&text, "Black: disc on f5, turning e5.\n");
    assert_has(
        &text,
        "White's disc is on d4. Black's discs are on d5, e4, e5 and f5. Black has 4, White 1.",
    );
    assert!(!text.contains("a  b  c"), "{text}");
    let blind = desk.output("play kriegspiel --seed 1", "e4; rank 8; attackers e6; board");
    assert_has(&blind, "Rank 8: you see nothing.\nYou see nothing that bears on e6.\n");
    assert!(!blind.contains("Black's"), "{blind}");
}

#[test]
fn a_review_can_be_heard() {
    let text = Desk::new().output("review - --plain --move-time 10ms", "1. f3 e5 2. g4 Qh4#");
    assert_has(&text, "It allows: move 2, queen to h4 mate.");
    assert!(!text.contains('|'), "{text}");
}

#[test]
fn teleports_are_told_at_the_start_and_a_result_once() {
    let text = desk_without_a_board().output("play losers --teleport c4,f5", "resign");
    let first = text.lines().next().unwrap();
    assert!(first.contains("Level 2, rated 1140.") && first.contains("c4 and f5"), "{text}");
    assert_eq!(text.matches("by resignation").count(), 1, "{text}");
}

//! Only moves that allow or give a forced end are judged here, since any evaluation agrees on those.

use crate::terminal::*;

const END: &str = "\x1b[F";

/// The finished review of the scholar's mate, at the blunder that allowed it.
fn review(launch: &Launch) -> Terminal {
    let mut game = launch.run("play chess --black human");
    game.keys("e4\re5\rQh5\rNc6\rBc4\rNf6\rQxf7\r").see("Review?").click_on("o review");
    game.see("The game has").keys(END).see("4. Qxf7# is the best move");
    game.keys(UP).see("3... Nf6?? is a blunder").see("It allows: 4. Qxf7#");
    game
}

#[test]
fn a_review_jumps_from_fault_to_fault_and_leaves_the_game_as_it_was() {
    for size in [(80, 24), (160, 50)] {
        let mut game = review(&Launch { size, ..USUAL });
        game.keys("n").see("There is no fault after");
        game.keys(LEFT).see("3. Bc4").see_no("is a blunder: Black").keys("n").see("Nf6?? is a");
        game.keys("w").see("w White's").keys(LEFT).keys("n").see("There is no fault of");
        game.keys(ESC).see("Rematch?").keys("u").see("Took back Qxf7#");
    }
}

#[test]
fn a_fault_is_tried_again_unseen_until_a_good_move_is_found() {
    let mut game = review(&USUAL);
    game.keys("t").see("Find a better move").see_no("Better:").see_marks("f6", "   ");
    game.click("g8 f6").see("That is the move that was played");
    game.keys("a6\r").see("No: 3... a6??").see("It allows: 4. Qxf7#");
    game.keys("Ke6\r").see("cannot reach e6");
    let text = game.keys("i").see("Better: 3... ").text();
    let better = text.split_once("Better: 3... ").unwrap().1.split_whitespace().next().unwrap();
    game.keys(&format!("{better}\r")).see("Yes, that is the best move");
    game.keys("\r").see("There is no fault after").see("t try again");
}

#[test]
fn a_click_on_the_graph_goes_to_that_move() {
    let mut game = review(&USUAL);
    let text = game.text();
    let (y, row) = text.lines().enumerate().find(|(_, row)| row.contains('▲')).unwrap();
    let x = row.chars().position(|it| it == '▲').unwrap();
    game.keys(END).see("is the best move").click_at((x as u16, y as u16 - 1)).see("Nf6?? is a");
}

#[test]
fn each_page_keeps_its_words_in_any_window() {
    let mut game = review(&USUAL);
    for (keys, words) in [("", "Nf6??"), ("t", "better"), (&format!("{ESC}x+++++++"), "Qxf7#")] {
        // The page before has the words too, and a key that races a resize can be held back.
        let is_turned = |it: &Terminal| it.text().contains("Find a better move") == (keys == "t");
        game.keys(keys).until("the next page", is_turned).see(words);
        for size in [(40, 16), (46, 16), (41, 30), (62, 17), (64, 19), (200, 16), (80, 24)] {
            let seen = game.catch_up().raw.len();
            let is_wiped = |it: &Terminal| it.raw[seen..].windows(4).any(|it| it == b"\x1b[2J");
            game.resize(size).until("a fresh screen", is_wiped).see(words);
        }
    }
}

#[test]
fn a_review_is_saved_as_pgn_and_never_over_another_file() {
    let home = tempfile::tempdir().unwrap();
    let mut game = review(&Launch { home: Some(home.path()), ..USUAL });
    let taken = home.path().join("chess-review-1.pgn");
    game.keys("s").see("chess-review-1.pgn");
    std::fs::write(&taken, "mine").unwrap();
    game.keys("\r").see("holds something else").keys("2\r").see("Saved to");
    assert_eq!(std::fs::read_to_string(taken).unwrap(), "mine");
    let saved = std::fs::read_to_string(home.path().join("chess-review-1.pgn2")).unwrap();
    assert!(saved.contains("$4") && !saved.contains("BoardroomSeed"), "{saved}");
}

#[test]
fn analysis_follows_the_moves_that_are_tried_and_the_game_does_not() {
    let mut game = USUAL.run("play chess --position 6k1/5ppp/8/8/8/8/8/R3K3_w");
    game.keys("x").see("White to move").see("White wins in 1").see("1. Ra8#");
    game.keys("Kd2\r").see("Black to move").see_no("Ra8#").keys(",").see("1. Ra8#");
    game.keys("i").see("White wins by checkmate").see_marks("a8", " ♜ ");
    game.keys(ESC).see("Your move").see_marks("a1", " ♜ ").see_no("u undo");
}

#[test]
fn each_playable_square_gets_a_score() {
    let has_score = |game: &Terminal, square: &str| game.marks(square).contains(char::is_numeric);
    for (name, playable, others) in
        [("reversi", "c4 d3 e6 f5", "c3 f4 a1"), ("ataxx", "b7 b6 a6 c5 f1 e3", "d4 b1")]
    {
        let mut game = USUAL.run(&format!("play {name}"));
        game.keys("x").until("scores", |it| playable.split(' ').all(|at| has_score(it, at)));
        assert!(!others.split(' ').any(|at| has_score(&game, at)), "{}", game.text());
    }
}

#[test]
fn the_lines_have_the_sign_of_the_squares_when_black_is_ahead() {
    let mut game = USUAL.run("play ataxx --position xxxx3/xxxx3/xxxx3/7/7/5oo/5oo_x");
    let is_lead = |row: &str| {
        row.split_once(" 1. ").is_some_and(|(start, _)| {
            start.split_whitespace().last().is_some_and(|score| score.starts_with('+'))
        })
    };
    game.keys("x").until("a line with Black's lead", |it| it.text().lines().any(is_lead));
}

#[test]
fn a_position_from_the_editor_is_analysed() {
    let mut game = USUAL.run("play chess --position 6k1/5ppp/8/8/8/8/8/R3K3_w");
    game.keys(ESC).click_on("Another game").click_on("Edit this position").click_on("e analyse");
    game.see("1. Ra8#").keys(ESC).see("c clear");
}

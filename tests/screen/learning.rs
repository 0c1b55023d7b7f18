//! Getting better, from the main menu.

use crate::terminal::{DOWN, ESC, LEFT, Launch, RIGHT, USUAL};

const GAMES: &str = "[White \"Ann\"]\n[Black \"Bob\"]\n[Result \"0-1\"]\n\n1. e4 e5 2. Qh5 Nc6 3. Qxe5+ Nxe5 0-1\n\n\
                     [White \"Cy\"]\n[Black \"Ann\"]\n[Result \"1-0\"]\n\n1. e4 c5 1-0\n";

#[test]
fn a_file_is_browsed_to_reviewed_practised_and_explored() {
    let home = tempfile::tempdir().unwrap();
    std::fs::create_dir(home.path().join("exports")).unwrap();
    std::fs::write(home.path().join("exports/mine.pgn"), GAMES).unwrap();
    let mut terminal = Launch { home: Some(home.path()), ..USUAL }.run("");
    terminal
        .click_on("Get better")
        .click_on("Review all")
        .click_on("exports/")
        .click_on("mine.pgn");
    terminal.see("Your name in these games").keys("\r").see("Ann at chess: 2 games").keys("\r");
    terminal
        .see("Qxe5+. Find a better move")
        .keys("Qxe5\r")
        .see("Missed")
        .keys("s")
        .see("The solution");
    terminal
        .keys(ESC)
        .see("Ann at chess")
        .keys(ESC)
        .click_on("Your progress")
        .see("Accuracy:")
        .keys(ESC);

    terminal
        .click_on("Explore games")
        .keys("exports\r")
        .see("2 games")
        .keys(RIGHT)
        .see("B00 King's Pawn Game")
        .see("Cy - Ann");
    terminal
        .keys("p")
        .see("Whose games")
        .keys("\r")
        .see("Games of Ann")
        .keys("w")
        .see("as White")
        .see("1 game")
        .see_no("Cy - Ann");
    terminal
        .keys(DOWN)
        .keys("\r")
        .see("White: Ann")
        .see("1. e4")
        .keys(ESC)
        .see("Explorer")
        .keys(LEFT)
        .see_no("B00");
}

#[test]
fn a_puzzle_is_solved_with_the_mouse() {
    let home = tempfile::tempdir().unwrap();
    let row =
        "x,3r2k1/p4ppp/8/8/8/8/4RPPP/4R1K1 b - - 0 1,a7a6 e2e8 d8e8 e1e8,1200,80,90,100,mate,,";
    std::fs::write(home.path().join("p.csv"), row).unwrap();
    let mut terminal = Launch { home: Some(home.path()), ..USUAL }.run("puzzles --from p.csv");
    terminal.see("You are White").click("e2 e8").see("Rxe8").click("e1 e8").see("1 of 1 solved");
    terminal.keys("\r").see("There are no more puzzles");
}

#[test]
fn a_rated_opponent_resigns_a_lost_game_and_the_bar_unrates_one() {
    let mut terminal = USUAL.run(
        "play chess --black elo:2200 --quick --seed 1 --position 7k/p7/P7/8/8/8/2PPP3/1R2K3_w",
    );
    for mv in ["c3", "d3", "e3"] {
        terminal.see("Your move").keys(&format!("{mv}\r")).see(&format!(". {}{mv}", " "));
    }
    terminal.see("resignation");
    USUAL.run("play chess --black elo:800").see("rated").keys("w").see_no("rated");
}

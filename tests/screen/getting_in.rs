use crate::terminal::*;

#[test]
fn enter_twice_starts_a_game_against_the_computer() {
    let mut program = USUAL.run("");
    program.see("New game").see_no("Continue").keys("\r\r").see("Your move").see("Elo 650");
    program.keys("e4\r").see("Black: ").see("Your move");
}

#[test]
fn the_form_remembers_and_a_game_can_be_continued_or_picked() {
    let home = tempfile::tempdir().unwrap();
    let launch = Launch { home: Some(home.path()), ..USUAL };
    let mut program = launch.run("");
    program.click_on("New game").see("Chess960").keys(RIGHT).see("Rule set");
    program.keys(RIGHT).see("Teleports");
    program.keys(&format!("{DOWN}{RIGHT}{DOWN}soon\r")).see("\"soon\" is not a time");
    program.keys(&format!("\r20+5\r{DOWN}{LEFT}")).see("a3,h6").click_on("Start");
    program.see("White to move").see("20:00").see_marks("h6", " ◎ ").keys("e3\r").see("e2 to e3");
    program.keys("\x03").ends_tidily().see("boardroom continue");

    let mut program = launch.run("");
    program.see("Antichess, move 1").click_on("New game").see("a friend").see("20+5").see("a3,h6");
    program.keys(ESC).click_on("Saved games").see("just now").see("Black to move").see("◎");
    program.keys(ESC).click_on("Continue").see("u undo").see_marks("e3", " ♙ ");
}

#[test]
fn a_save_that_cannot_be_read_says_why() {
    let home = tempfile::tempdir().unwrap();
    std::fs::create_dir(home.path().join("games")).unwrap();
    std::fs::write(home.path().join("games/torn.pgn"), "1. e4 e4").unwrap();
    std::fs::write(home.path().join("mine.pgn"), "1. d4 Nf6").unwrap();
    let mut program = Launch { home: Some(home.path()), ..USUAL }.run("");
    program.click_on("Saved games").see("Cannot open").keys("\rominx\r").see("no such file");
    program.keys("\x7f\r").see("Nf6");
}

#[test]
fn each_game_has_its_guide() {
    let mut program = USUAL.run("");
    program.click_on("How to play").keys("rev\r").see("How to play Reversi").see("corner");
    program.keys(ESC).see_no("corner").keys("\x7f\x7f\x7flos\r").see("Teleports: Two squares");
}

#[test]
fn the_editor_says_what_is_wrong_and_plays_what_is_right() {
    let mut program = USUAL.run("");
    program.click_on("Set up a position").keys("los\r").see("castling allowed");
    program.keys("c").see("White needs exactly one king").click("a1").see("Black needs");
    program
        .keys("u")
        .see("White needs")
        .keys("\x1b[200~7k/7p/8/8/8/8/P7/K7 w\x1b[201~")
        .see("P7/K7");
    program.keys("\x1b[Z").see("Tab Teleport").click("c4").see("exactly two squares");
    program.click("f5").drag("a2", "b2").keys("s").see("1P6/K7 b").keys("\r").see("Play from this");
    program
        .keys(&format!("{RIGHT}\r"))
        .see("Black to move")
        .see_marks("b2", " ♙ ")
        .see_marks("f5", " ◎ ");

    let mut ataxx = USUAL.run("play ataxx --white human");
    ataxx.keys("b6\r").keys(ESC).click_on("Another game").click_on("Edit this").see("x5o/1x5/7/7");
    ataxx.keys("\x1b[Z").see("Tab Gap").click("d4").see("x5o/1x5/7/3-3/");
}

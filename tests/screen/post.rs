//! An open game by post, as a person meets it.

use crate::terminal::{ESC, Launch, USUAL};

#[test]
fn the_board_is_shown_at_once_and_a_move_asks_for_its_signature() {
    let home = tempfile::tempdir().unwrap();
    let launch = Launch { home: Some(home.path()), ..USUAL };
    let mut game = launch.run("play chess --post Don");
    game.see("Black: choose").keys("b\rb\r").see("White: choose").keys("w\rw\r");
    game.see("White is let in").click("e2 e4").see("Send Don.ksg to Black");
    drop(game);

    let mut game = launch.run("open Don");
    game.see("takes Black's password").see("e4");
    assert!(game.square("a1").0 > game.square("h1").0, "the board is turned for Black");
    game.keys("c5\r").see("Black: type your password to sign").keys(ESC).see("Nothing was signed");
    game.keys("e5\r").see("to sign").keys("w\r").see("not Black's password").keys("b\r");
    game.see("Send Don.ksg").see("e5").see_no("c5");

    let mut game = launch.spawn("open Don --plain");
    game.see("a move takes White's password").keys("Nf3\r").see("White: type your password");
    game.await_no_echo().keys("w\r").see("White plays Nf3").see("Send Don.ksg to Black");
}

#[test]
fn the_form_starts_any_game_by_post() {
    let home = tempfile::tempdir().unwrap();
    let settings = "[new_game]\ngame = \"reversi\"\nopponent = \"post\"\n";
    std::fs::write(home.path().join("settings.toml"), settings).unwrap();
    let mut game = Launch { home: Some(home.path()), ..USUAL }.run("");
    game.click_on("New game").see("a friend, by post").see_no("Clock").keys("\r");
    game.see("Name the file").keys("Don\r").see("Black: choose").keys("b\rb\r");
    game.see("Black is let in").keys("f5\r").see("White: choose").see("Send Don.ksg");
    assert!(std::fs::read_to_string(home.path().join("Don.ksg")).unwrap().starts_with("Reversi"));
}

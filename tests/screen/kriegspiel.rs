use crate::terminal::{Launch, UP, USUAL};

#[test]
fn the_screen_is_blank_between_two_players_and_shows_each_their_own() {
    let mut game = USUAL.run("play kriegspiel --black human");
    game.see("Black: choose a password").keys("s3cret\r").see("type it again").see_no("s3cret");
    game.keys("s3cret\r").see("White: choose a password").keys("\r");
    game.keys("e4\r").see("Legal move").see("hand over").keys("\r");
    game.see("Black: type your password").see_no("e4").keys("guess\r").see("not Black's password");
    game.keys("s3cret\r").see("Black to move").see_no("e4");
}

#[test]
fn a_guess_is_shown_and_the_end_shows_everything() {
    let mut game = USUAL.run("play kriegspiel");
    game.keys(":guess e5 knight\r").see_marks("e5", " n ").see_marks("e8", "   ");
    game.keys(":resign\r").see("Black wins").see_marks("e5", "   ");
    assert_ne!(game.marks("e8"), "   ");
    game.keys("t").see("As White saw it").see_marks("e8", "   ");
}

#[test]
fn an_empty_password_leaves_and_says_whom_to_send_the_file_to() {
    let home = tempfile::tempdir().unwrap();
    let launch = Launch { home: Some(home.path()), ..USUAL };
    let mut game =
        launch.run(&format!("play kriegspiel --post {}", home.path().join("Don").display()));
    game.see("Black: choose a password").keys("b\r").see("again").keys("b\r");
    game.see("White: choose a password").keys("\r").ends_tidily().see("White, who is to choose");
}

#[test]
fn the_log_and_the_tries_refused_this_turn_stay_in_sight() {
    let mut game = USUAL.run("play kriegspiel --position 7k/8/8/8/p1p5/P1P5/8/7K_w");
    game.keys("a4\rc4\r")
        .see("3 tries left. Refused: a4 and")
        .keys(":guess a4 pawn\r")
        .see("You guess");
    game.see("Refused: a4 and").see("1. a4     Illegal move").see("1. c4     Illegal move");
    game.keys("Kg1\r").see_no("Refused").see("1. Kg1").see("1. c4     Illegal move");
}

#[test]
fn a_typed_password_is_never_shown_or_recalled() {
    for start in [":password", "password"] {
        let mut game = USUAL.run("play kriegspiel");
        game.keys(&format!("{start} ЖЖЖ")).see("password ***").keys("\r").see("type it again");
        game.keys("ЖЖЖ\r")
            .see("Your move")
            .see_no("Paused")
            .keys(&format!(":{UP}"))
            .see(":password");
        assert!(!String::from_utf8_lossy(&game.raw).contains('Ж'));
    }
}

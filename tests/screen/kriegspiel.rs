use crate::terminal::{DOWN, Launch, RIGHT, Terminal, UP, USUAL};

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
    game.keys(":resign\r")
        .see("Resign for White?")
        .keys("y\r")
        .see("Black wins")
        .see_marks("e5", "   ");
    assert_ne!(game.marks("e8"), "   ");
    game.keys("t").see("As White saw it").see_marks("e8", "  =");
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
fn a_game_by_post_starts_from_the_menu() {
    let home = tempfile::tempdir().unwrap();
    let launch = Launch { home: Some(home.path()), ..USUAL };
    std::fs::write(home.path().join("Taken.ksg"), "mine").unwrap();
    let mut program = launch.run("");
    program.click_on("New game").see("Clock").keys(&format!("{RIGHT}{DOWN}{RIGHT}{RIGHT}"));
    program.see("a friend, by post").see_no("Clock").keys("\r").see("Name the file");
    program.keys("Taken\r").see("already exists").keys("2\r").see("Black: choose a password");
    program.keys("\r").ends_tidily().see("Taken2.ksg");
    assert_eq!(std::fs::read_to_string(home.path().join("Taken.ksg")).unwrap(), "mine");
    launch.run("open Taken2").see("Black: choose a password");
    launch
        .run("")
        .click_on("New game")
        .see("by post")
        .keys(&format!("{DOWN}{RIGHT}"))
        .see("on trust")
        .keys(&format!("{UP}{RIGHT}"))
        .see("the computer")
        .see("Clock");
}

#[test]
fn the_log_and_the_tries_refused_this_turn_stay_in_sight() {
    let mut game = USUAL.run("play kriegspiel --position 7k/8/8/8/p1p5/P1P5/8/7K_w");
    game.keys("a4\rc4\r").see("Refused: a4 and c4.").keys(":guess a4 pawn\r").see("You guess");
    game.see("Refused: a4 and c4.").see("1. a4     Illegal move").see("1. c4     Illegal move");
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

#[test]
fn enter_after_the_last_move_leads_to_the_replay_with_every_try() {
    let mut game = USUAL.run("play kriegspiel --black human --position 7k/8/6K1/8/p7/P7/8/1R6_w");
    game.see("Black: choose").keys("\r").see("White: choose").keys("\r");
    game.keys("a4\rRb8\r").see("Home replay").keys("\r\r").see("Looking back: 0 of 2");
    game.keys(".").see("1. a4     Illegal move").see_hinted("a3").see_marks("h8", " ♚ ");
    game.keys("tt")
        .see("As Black saw it")
        .see_marks("a3", "   ")
        .keys(".")
        .see("1. ?      Illegal move");
    assert!(game.square("a1").0 > game.square("h1").0, "the board is turned for Black");
}

#[test]
fn on_a_large_board_a_guess_is_the_shadow_of_a_piece() {
    let mut game = Launch { size: (160, 50), ..USUAL }.run("play kriegspiel");
    let middle = |game: &Terminal, square| game.cell(game.square(square)).bgcolor();
    let bare = middle(&game, "a8");
    game.keys(":guess a8 rook\r").until("a shadow", |it| middle(it, "a8") != bare);
    let shadow = middle(&game, "a8");
    game.keys(":resign\r").see("Resign for White?").keys("y\r").see("Black wins");
    assert_ne!(middle(&game, "a8"), shadow, "a real rook looks otherwise");
}

#[test]
fn with_no_referee_tries_are_numbered_put_in_order_and_sent() {
    let home = tempfile::tempdir().unwrap();
    let launch = Launch { home: Some(home.path()), ..USUAL };
    let mut game = launch.run("play kriegspiel --post Don --position 4k3/8/8/4p3/4P3/8/8/4K1N1_w");
    game.keys("b\rb\r").see("White: choose").keys("w\rw\r").see("type a try");
    game.keys("e5\r").see("1 e5").see("None is sure").keys("e5\r").see("it is in the list");
    game.keys("Nh3\rNf3\r").see("2 Nh3  3 Nf3").see_marks("f3", "3  ").see_hinted("f3");
    game.keys("-").see("2 Nf3  3 Nh3").keys("]\x7f").see_no("Nh3").see_marks("h3", "   ");
    game.keys("y").see("Send these tries?").keys("y\r").see("hand over").keys("\r");
    game.see("Black: type your password").see_no("Nf3").keys("b\r").see("Illegal move");
    game.keys(":resign\r").see("Resign for Black?").keys("y\r").see("once both have").keys("\r");
    game.see("White: type your password")
        .keys("w\r")
        .see("audit has verified")
        .see_marks("e8", " ♚ ");
    game.keys("y").see("Black: choose a password").see("Don-2.ksg");
}

#[test]
fn plain_mode_asks_before_resigning_and_before_sending_a_list_that_may_fail() {
    let mut game =
        USUAL.spawn("play kriegspiel --plain --post Don --position 4k3/8/8/4p3/4P3/8/8/4K1N1_w");
    for (prompt, password) in [("Black: choose", "b\r"), ("White: choose", "w\r")] {
        game.see(prompt).await_no_echo().keys(password);
        game.until("it again", |it| it.text().trim_end().ends_with("again:"))
            .await_no_echo()
            .keys(password);
    }
    game.see("Tries left")
        .keys("resign\r")
        .see("Resign for White?")
        .keys("no\r")
        .see("Nothing was done");
    game.keys("e5\r").see("Send them?").keys("yes\r").see("Your tries: e5.");
}

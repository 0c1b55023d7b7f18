//! Plain mode, where it behaves otherwise for a person than for a script.

use crate::terminal::*;

#[test]
fn the_next_player_finds_nothing_on_the_screen_above_it_or_typed_ahead() {
    let mut game = USUAL.spawn("play kriegspiel --black human --plain");
    game.see("Black: choose").keys("\r").see("White: choose").keys("\r").see(">");
    game.keys("e4\rh5\r").see("Press Enter to hide the board").keys("\r");
    game.see("Black: press Enter when");
    assert_eq!(game.text().trim(), "Black: press Enter when only you can see the screen.");
    let raw = String::from_utf8_lossy(&game.raw);
    assert!(raw.rfind("\x1b[3J") > raw.rfind("e4"), "the scrollback is cleared");
    game.keys("\r").see(">").keys(&format!("{UP}{UP}a6\r")).see("Black tries a6. Referee: Legal");
    assert!(!game.text().contains("e4") && !game.text().contains("h5"));
}

#[test]
fn each_line_of_a_paste_is_carried_out_and_a_review_does_not_hold_the_prompt() {
    let mut game = Launch { size: (80, 200), ..USUAL }.spawn("play chess --black human --plain");
    game.see(">").keys("f3\re5\rg4\rreview\ranalyse\rhistory\r").see("1. f3 e5 2. g4");
    game.see("2. g4?? is a blunder").see("wins in 1  2... Qh4#").keys("quit\r").ends_tidily();
}

#[test]
fn a_password_on_the_line_is_shown_as_stars() {
    let mut game = USUAL.spawn("play kriegspiel --plain");
    game.see(">").keys("password ЖЖЖ").see("password ***").keys("\r").see("Type it again");
    assert!(!String::from_utf8_lossy(&game.raw).contains('Ж'));
}

#[test]
fn without_line_editing_a_password_is_not_taken_for_a_move() {
    let mut game = Launch { environment: &[("TERM", "dumb")], ..USUAL }.spawn("play kriegspiel");
    game.see("Type help").keys("password\r").see("Choose a password").await_no_echo();
    game.keys("hunter2\r").see("Type it again").await_no_echo();
    game.keys("hunter2\r").see("The password is set").keys("quit\r").ends_tidily();
    assert!(!game.text().contains("unter2"));
}

#[test]
fn a_signal_ends_the_program_at_a_password_prompt() {
    let mut game = USUAL.spawn("play kriegspiel --black human --plain");
    game.see("Black: choose").await_no_echo();
    game.signal(rustix::process::Signal::TERM).ends_tidily();
}

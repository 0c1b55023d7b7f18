//! Terminals that show pictures.

use std::collections::BTreeMap;

use crate::terminal::*;

pub const KITTY: &str = "\x1b_Gi=1;OK\x1b\\\x1bP>|kitty(0.40)\x1b\\\x1b[6;20;10t\x1b[?62;c";
pub const XTERM: &str = "\x1bP>|XTerm(379)\x1b\\\x1b[6;20;10t\x1b[?63;1;2;4c";
const ITERM: &str = "\x1bP>|iTerm2 3.5\x1b\\\x1b[?64;4c";
const TMUX: &str = "\x1bP>|tmux 3.4\x1b\\\x1b[6;20;10t\x1b[?1;2;4c";
const SIXEL: &str = "\x1bP0;1q";

fn count(terminal: &Terminal, start: &str) -> usize {
    String::from_utf8_lossy(&terminal.raw).matches(start).count()
}

/// The width in cells of each picture that kitty would be holding.
fn held(terminal: &Terminal) -> Vec<u16> {
    let (raw, mut ids) = (String::from_utf8_lossy(&terminal.raw), BTreeMap::new());
    for order in raw.split("\x1b_G").skip(1) {
        let keys = Vec::from_iter(order.split([';', '\x1b']).next().unwrap().split(','));
        let number = |key| keys.iter().find_map(|it| it.strip_prefix(key)?.parse::<u16>().ok());
        match keys[..] {
            ["a=T", ..] => assert!(ids.insert(number("i="), number("c=")).is_none()),
            ["a=d", "d=I", ..] => assert!(ids.remove(&number("i=")).is_some()),
            ["a=d", "d=A", ..] => ids.clear(),
            _ => {}
        }
    }
    ids.into_values().flatten().collect()
}

#[test]
fn each_protocol_gets_the_board_and_then_only_the_squares_that_change() {
    for (answers, start) in [(KITTY, "\x1b_Ga=T"), (XTERM, SIXEL), (ITERM, "\x1b]1337;File=")] {
        let home = with_settings("animation = false");
        let launch = Launch { size: (100, 30), answers, home: Some(home.path()), ..USUAL };
        let mut game = launch.run("play chess --black human");
        game.until("a picture for each square", |it| count(it, start) == 64);
        game.click("e2 e4").see("e2 to e4").keys(":").see("Tab complete");
        // The pawn and its two targets, as it is picked up and as it is put down.
        assert_eq!(count(&game, start), 64 + 3 + 3, "{answers:?}");
    }
}

#[test]
fn kitty_is_left_with_nothing_that_is_not_on_the_screen() {
    let mut game = Launch { size: (100, 30), answers: KITTY, ..USUAL }.run("play ataxx");
    game.until("the board", |it| held(it) == [8; 49]);
    game.resize((120, 40)).until("a larger board", |it| held(it) == [10; 49]);
    game.resize((30, 10)).see("window larger");
    assert!(held(&game).is_empty());
    game.resize((100, 30)).until("the board again", |it| held(it) == [8; 49]);
    assert!(held(game.keys("\x03").ends_tidily()).is_empty());
}

#[test]
fn a_multiplexer_and_a_person_who_wants_none_get_no_pictures() {
    for (answers, settings) in [(TMUX, ""), (XTERM, "pieces = 'shapes'")] {
        let home = with_settings(settings);
        let mut game =
            Launch { answers, home: Some(home.path()), ..USUAL }.run("play chess --black human");
        game.keys("e4\r").see("e2 to e4").see_marks("e4", " ♙ ");
        assert_eq!(count(&game, SIXEL), 0);
    }
}

#[test]
fn a_late_answer_counts_and_types_nothing() {
    let mut game = Launch { answers: "", ..USUAL }.run("play chess --black human");
    game.keys("e")
        .keys(XTERM)
        .keys("4\r")
        .see("e2 to e4")
        .until("pictures", |it| count(it, SIXEL) >= 64);
}

#[test]
fn a_window_that_comes_to_the_front_is_repainted_and_not_asked_about_its_focus_again() {
    let mut game = Launch { answers: XTERM, ..USUAL }.run("play chess");
    game.until("the board", |it| count(it, SIXEL) == 64).keys("\x1b[I");
    game.until("the board again", |it| count(it, SIXEL) == 128);
    // Some terminals answer that with their focus, which would never end.
    assert_eq!(count(&game, "\x1b[?1004h"), 1);
}

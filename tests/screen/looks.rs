use vt100::Color;

use crate::terminal::*;

const TWO_PEOPLE: &str = "--white human --black human";
const WHITE: Color = Color::Rgb(0xff, 0xfd, 0xf6);
const BLACK: Color = Color::Rgb(0x17, 0x14, 0x0f);

/// The screen as it looks. Much of a figure is background colour, which plain text would lose.
fn picture(terminal: &Terminal) -> String {
    let (rows, columns) = terminal.screen().size();
    let look = |cell: &vt100::Cell| {
        let shown = cell.contents().chars().next().unwrap_or(' ');
        match (cell.bgcolor(), shown) {
            (WHITE, ' ') => '░',
            (BLACK, ' ') => '█',
            (WHITE | BLACK, '▖') => '▜',
            (WHITE | BLACK, '▗') => '▛',
            (WHITE | BLACK, '▁'..='▇') => '▀',
            // The seams between squares.
            (_, '▄') if ![WHITE, BLACK].contains(&cell.fgcolor()) => ' ',
            _ => shown,
        }
    };
    let row = |y| String::from_iter((0..columns.get()).map(|x| look(terminal.cell((x, y)))));
    (0..rows.get()).map(|y| row(y).trim_end().to_owned() + "\n").collect()
}

#[test]
fn each_game_at_two_sizes() {
    for (game, options, moves, last) in [
        ("chess", "", "e4 e5 Nf3 d6 Bb5", "Bb5+"),
        ("antichess", "--teleport c4,f5", "e3 b5", "must capture"),
        ("losers", "--teleport a3,h6", "e4 d5", "must capture"),
        ("ataxx", "--layout pillars", "b6 f6 b6d5 e6", "turning"),
        ("reversi", "", "f5 d6 c3 d3 c4", "disc on c4"),
    ] {
        for size @ (columns, rows) in [(80, 24), (160, 50)] {
            let mut terminal =
                Launch { size, ..USUAL }.run(&format!("play {game} {options} {TWO_PEOPLE}"));
            terminal.keys(&(moves.replace(' ', "\r") + "\rv"));
            terminal.until("the last move, flipped", |it| {
                it.text().contains(last) && it.square("a1").0 > it.square("b1").0
            });
            terminal.keys("v").until("the board", |it| it.square("a1").0 < it.square("b1").0);
            insta::assert_snapshot!(format!("{game}-{columns}x{rows}"), picture(&terminal));
        }
    }
}

#[test]
fn the_sides_keep_their_colours_on_any_background_and_no_pawn_is_an_emoji() {
    let accents = [false, true].map(|is_light| {
        let terminal = Launch { is_light, ..USUAL }.run("play chess");
        let ink = |name| terminal.cell(terminal.square(name)).fgcolor();
        assert_eq!(["e1", "e2", "e7", "e8"].map(ink), [WHITE, WHITE, BLACK, BLACK]);
        assert!(!terminal.text().contains('\u{265f}'));
        assert_eq!(terminal.cell((0, 0)).bgcolor(), Color::Default);
        terminal.cell((terminal.square("a1").0, terminal.square("a1").1 + 2)).fgcolor()
    });
    assert_ne!(accents[0], accents[1], "the text suits the background");
}

#[test]
fn a_terminal_gets_only_the_colours_that_it_has() {
    for (term, has_indexed) in [("xterm-256color", true), ("xterm", false)] {
        let environment = &[("TERM", term), ("COLORTERM", "")];
        let terminal = Launch { environment, ..USUAL }.run("play chess");
        let raw = String::from_utf8_lossy(&terminal.raw);
        assert_eq!((raw.contains("38;2;"), raw.contains("38;5;")), (false, has_indexed));
        let ground = |name| terminal.cell(terminal.square(name)).bgcolor();
        assert_ne!(ground("a3"), ground("a4"));
    }
}

#[test]
fn every_cue_shows_with_no_colour_and_no_unicode() {
    let bare = Launch { environment: &[("NO_COLOR", "1"), ("LANG", "C")], ..USUAL };
    let position = "--position 4k3/8/8/8/1b6/8/R2P4/4K3_b --teleport c5,f5";
    let mut losers = bare.run(&format!("play losers {position} {TWO_PEOPLE}"));
    losers.see_marks("b4", " b!").see_marks("c5", " @ ");
    losers.click("b4").see_marks("b4", ">b<").see_marks("d2", "(P)");
    losers
        .keys("Bxd2")
        .see("Tab complete")
        .keys("\r")
        .see_marks("e1", " K+")
        .see_marks("b4", "  *");
    losers.keys(UP).see_marks("e2", "[ ]").keys("Rxd2").see_marks("a2", " R?");
    assert!(losers.raw.is_ascii());
    assert!(!String::from_utf8_lossy(&losers.raw).contains("38;"));

    let mut reversi = bare.run(&format!("play reversi {TWO_PEOPLE}"));
    reversi.see_marks("f5", " . ").keys("f5\r").see_marks("e5", " X~").see_marks("f5", " X*");
    bare.run("play ataxx --layout centre").see_marks("d4", "###");
}

#[test]
fn a_window_that_is_too_small_says_so_and_takes_no_moves() {
    let mut terminal = USUAL.run(&format!("play chess {TWO_PEOPLE}"));
    terminal.resize((30, 10)).see("Please make the window larger");
    let frames = terminal.frames;
    terminal.keys("e4\r").until("three frames", |it| it.frames >= frames + 3);
    terminal.resize((40, 16)).see("White to move").keys("d4\r").see("d2 to d4");
}

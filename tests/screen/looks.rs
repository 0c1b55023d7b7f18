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
            let home = with_settings("animation = false");
            let mut terminal = Launch { size, home: Some(home.path()), ..USUAL }
                .run(&format!("play {game} {options} {TWO_PEOPLE}"));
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
    let launch =
        |answers| Launch { environment: &[("TERM", "xterm"), ("COLORTERM", "")], answers, ..USUAL };
    let mut mute = launch("").spawn("play chess");
    mute.see("Your move");
    assert!(!mute.has_sent("38;") && !mute.has_sent("\x1b_G"));
    assert_eq!(["a3", "a4"].map(|name| mute.marks(name)), ["   ", "░░░"]);

    let modest = launch(USUAL.answers).run("play chess");
    assert!(modest.has_sent("38;5;") && !modest.has_sent("38;2;"));
    assert_ne!(
        modest.cell(modest.square("a3")).bgcolor(),
        modest.cell(modest.square("a4")).bgcolor()
    );
    launch("\x1bP>|XTerm(379)\x1b\\\x1b[?64c")
        .run("play chess")
        .until("24 bits", |it| it.has_sent("38;2;"));
}

#[test]
fn in_the_usual_window_the_board_fills_the_height_and_takes_clicks() {
    let mut game = Launch { size: (80, 24), ..USUAL }.run(&format!("play chess {TWO_PEOPLE}"));
    assert_eq!(["a8", "h1"].map(|name| game.square(name)), [(5, 0), (47, 21)]);
    game.click("g1 f3").see("g1 to f3").click_on("u undo").see("r redo");
}

#[test]
fn a_piece_slides_unless_that_is_turned_off() {
    for animation in [true, false] {
        let home = with_settings(&format!("animation = {animation}"));
        let launch = Launch { size: (100, 30), home: Some(home.path()), ..USUAL };
        let mut game =
            launch.run(&format!("play chess --position 7k/8/8/8/8/8/8/R6K_w {TWO_PEOPLE}"));
        let has_rook = |it: &Terminal, name| it.cell(it.square(name)).bgcolor() == WHITE;
        game.keys("Ra7\r").see("a1 to a7").until("its arrival", |it| has_rook(it, "a7"));
        // Each frame is looked at, however many came at once.
        let (mut replay, (x, y)) = (
            vt100::Parser::new(30.try_into().unwrap(), 100.try_into().unwrap(), 0),
            game.square("a1"),
        );
        let has_not_left =
            String::from_utf8_lossy(&game.raw).split_inclusive("\x1b[?2026l").any(|frame| {
                replay.process(frame.as_bytes());
                let screen = replay.screen();
                screen.contents().contains("a1 to a7")
                    && (y - 12..=y).any(|y| screen.cell(y, x).unwrap().bgcolor() == WHITE)
            });
        assert_eq!(has_not_left, animation);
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
    terminal.keys("e4\r");
    // A resize may draw more than once, so one frame does not show that the keys have been read.
    for _ in 0..3 {
        let frames = terminal.frames;
        terminal.keys("\x0c").until("a redraw", |it| it.frames > frames);
    }
    terminal.resize((40, 16)).see("White to move").keys("d4\r").see("d2 to d4");
}

#[test]
fn a_square_that_can_be_played_has_a_dot_at_every_size() {
    for rows in [24, 31, 38, 45, 52] {
        let game = Launch { size: (2 * rows + 40, rows), ..USUAL }.run("play ataxx");
        let is_blank = |square| {
            let (x, y) = game.square(square);
            let cell = game.cell((x, y));
            cell.contents().trim().is_empty() && cell.bgcolor() == game.cell((x - 2, y)).bgcolor()
        };
        assert!(!is_blank("b6") && is_blank("d4"), "{}", game.text());
    }
}

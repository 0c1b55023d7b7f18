//! What is quicker to prove in the process. `tests/screen` drives the real program.

mod two_screens;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::board::Frame;
use super::look::{Abilities, Look};
use super::surface::Surface;
use crate::games::REGISTRY;
use crate::rules::{Draft, Grant, Scene, Setup, Viewer};
use crate::store::settings::{Colours, Settings};

#[test]
fn in_any_window_the_board_is_square_clear_of_the_panel_and_true_to_clicks() {
    let sizes = (40..200).step_by(7).flat_map(|x| (16..70).step_by(3).map(move |y| (x, y)));
    let kinds = [(Colours::True, true), (Colours::Sixteen, false), (Colours::None, true)];
    let looks = kinds.map(|(colours, has_unicode)| {
        Look::new(&Settings::default(), Abilities { colours, has_unicode, ..Abilities::default() })
    });
    for (turn, (width, height)) in sizes.enumerate() {
        let (whole, flipped) = (Rect::new(0, 0, width, height), turn % 2 == 1);
        let game = REGISTRY[turn % REGISTRY.len()].rulebook.start(&Setup::default()).unwrap();
        let (scene, mut buffer) = (game.view(Viewer::Omniscient).scene(), Buffer::empty(whole));
        for look in &looks {
            let frame = Frame::new(&Surface::new(&mut buffer, look), &scene, flipped, 3).unwrap();
            let (board, squares) = (frame.board.area(), frame.board.squares());
            assert_eq!(squares.width / 2, squares.height - squares.height % u16::from(scene.size));
            let parts = [board, frame.gutter, frame.panel, frame.footer];
            for (index, part) in parts.iter().enumerate() {
                assert_eq!(whole.intersection(*part), *part);
                assert!(parts[..index].iter().all(|other| !other.intersects(*part)), "{whole}");
            }
            for spot in Scene::spots(scene.size) {
                assert_eq!(frame.board.spots_at(frame.board.body(spot).as_position()), [spot]);
            }
        }
    }
}

#[test]
fn every_start_that_is_offered_survives_the_editor() {
    for rulebook in REGISTRY.iter().map(|kind| kind.rulebook) {
        let Some(editing) = &rulebook.editing else { continue };
        let view = |setup: &Setup| rulebook.start(setup).unwrap().view(Viewer::Omniscient);
        let redrawn = |setup: &Setup| {
            let (scene, turn) = (view(setup).scene(), view(setup).turn());
            view(&editing.setup(&Draft { scene, turn, origin: None, grant: Grant::Allowed }))
        };
        assert_eq!(redrawn(&Setup::default()).setup(), view(&Setup::default()).setup());
        for option in rulebook.options {
            for setup in option.suggestions.iter().map(|&it| Setup::default().with(option.name, it))
            {
                assert_eq!(redrawn(&setup).scene(), view(&setup).scene(), "{setup:?}");
            }
        }
    }
}

/// The program has no way to be made to panic, so this test runs itself in a terminal and does.
#[cfg(unix)]
#[test]
fn a_panic_gives_the_terminal_back_before_it_is_reported() {
    const IS_CHILD: &str = "BOARDROOM_TEST_PANIC";
    if std::env::var_os(IS_CHILD).is_some() {
        let terminal = super::Tty::take().unwrap();
        std::mem::forget(terminal);
        panic!("on purpose");
    }
    let pty = portable_pty::native_pty_system().openpty(Default::default()).unwrap();
    let usual_mode = pty.master.get_termios();
    let mut command = portable_pty::CommandBuilder::new(std::env::current_exe().unwrap());
    command.args(["--nocapture", "a_panic_gives_the_terminal_back"]);
    command.env(IS_CHILD, "1");
    command.env("RUST_BACKTRACE", "0");
    let mut child = pty.slave.spawn_command(command).unwrap();
    drop(pty.slave);
    let mut output = Vec::new();
    let _ = pty.master.try_clone_reader().unwrap().read_to_end(&mut output);
    assert!(!child.wait().unwrap().success());

    let mut parser = vt100::Parser::default();
    parser.process(&output);
    assert!(String::from_utf8_lossy(&output).contains("\x1b[?1049h"));
    assert!(parser.screen().contents().contains("on purpose"));
    assert!(!parser.screen().alternate_screen());
    assert_eq!(parser.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    assert_eq!(pty.master.get_termios(), usual_mode);
}

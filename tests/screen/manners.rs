use std::fs;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use rustix::process::Signal;

use crate::terminal::*;

#[test]
fn however_it_is_ended_the_terminal_is_restored_and_the_game_saved() {
    for signal in [None, Some(Signal::TERM), Some(Signal::INT), Some(Signal::HUP)] {
        let home = tempfile::tempdir().unwrap();
        let launch = Launch { home: Some(home.path()), ..USUAL };
        let mut game = launch.run("play chess --black 5 --move-time 1h");
        assert!(!game.keys("a3\r").see("Black is thinking").is_restored());
        match signal {
            Some(signal) => game.signal(signal).ends_tidily(),
            None => game.keys("\x03").ends_tidily(),
        };
        launch.run("continue").see_marks("a3", " ♙ ");
    }
}

#[test]
fn a_move_is_saved_once_it_is_shown_with_no_further_key() {
    let home = tempfile::tempdir().unwrap();
    let launch = Launch { home: Some(home.path()), ..USUAL };
    let mut game = launch.run("play chess --black human");
    game.keys("a3\r").see("a2 to a3");
    let is_saved = |_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        let mut files = std::fs::read_dir(home.path().join("games")).into_iter().flatten();
        files.any(|it| it.unwrap().path().extension().is_some_and(|it| it == "pgn"))
    };
    assert!((0..3_000).any(is_saved));
    game.signal(Signal::KILL);
    launch.run("continue").see_marks("a3", " ♙ ");
}

#[test]
fn suspending_gives_the_terminal_back_for_the_while() {
    let mut game = USUAL.run("play chess --black human");
    game.keys("\x1a").until("the shell's screen", |it| !it.screen().alternate_screen());
    let pid = rustix::process::Pid::from_raw(game.pid() as i32);
    let (_, status) =
        rustix::process::waitpid(pid, rustix::process::WaitOptions::UNTRACED).unwrap().unwrap();
    assert!(status.stopped());
    game.until("the usual modes", Terminal::is_restored);
    game.signal(Signal::CONT).see("White to move").click("e2 e4").see("e2 to e4");
}

#[test]
fn settings_are_kept_and_a_bad_file_does_not_stop_play() {
    let home = tempfile::tempdir().unwrap();
    let (launch, file) =
        (Launch { home: Some(home.path()), ..USUAL }, home.path().join("settings.toml"));
    launch.run("").click_on("Settings").keys(&format!("{DOWN}{DOWN}{DOWN}{LEFT}")).see("letters");
    launch.run("play chess").see_marks("e1", " K ");

    fs::write(&file, "theme = dark").unwrap();
    let mut game = launch.run("play chess --black human");
    game.see("Some settings are left").keys("e4\r").see("e2 to e4");
    game.keys("w").see("will not be remembered");
    assert_eq!(fs::read_to_string(&file).unwrap(), "theme = dark");

    fs::write(&file, "theme = 'dark'").unwrap();
    fs::set_permissions(&file, std::os::unix::fs::PermissionsExt::from_mode(0o444)).unwrap();
    launch.run("").click_on("New game").keys("\r").see("read-only").keys("e4\r").see("u undo");
}

#[test]
fn no_keys_clicks_or_window_sizes_make_it_panic() {
    const STEPS: usize = 1000;
    let named =
        [UP, DOWN, LEFT, RIGHT, ESC, ESC, "\r", "\r", "\r", "\t", "\t", " ", "\x7f", "\x1b[H"];
    let others = ["\x1b[5~", "\x1b[6~", "\x1b[Z", "\x17", "é", "棋", "\x1b[200~e4 \t棋\x1b[201~"];
    // With no slash and no tilde, whatever gets saved stays in the test's own folder.
    let letters: Vec<char> = "abcdefghijklmnopqrstuvwxyzNKQ0123456789:?,.+-".chars().collect();
    let starts =
        ["", "play chess --clock 1+0", "play losers", "play ataxx", "play reversi --black 1"];
    let environments = [&[][..], &[("NO_COLOR", "1")], &[("LANG", "C")]];
    for (seed, arguments) in starts.into_iter().enumerate() {
        let mut rng = Pcg64::seed_from_u64(seed as u64);
        let answers = if seed == 3 { crate::pictures::XTERM } else { USUAL.answers };
        let mut launch = Launch { environment: environments[seed % 3], answers, ..USUAL };
        let mut program = launch.run(arguments);
        for step in 0..STEPS {
            let (frames, before) = (program.frames, launch.size);
            let place = (rng.random_range(0..before.0 + 2), rng.random_range(0..before.1 + 2));
            let is_cramped = before.0 < 40 || before.1 < 16;
            match rng.random_range(0..if is_cramped { 8 } else { 100 }) {
                choice @ 0..6 => {
                    let least = if choice == 0 { (1, 1) } else { (40, 16) };
                    let mut pick = |least: u16, spread| {
                        least + rng.random_range(0..spread) * rng.random_range(1..6)
                    };
                    launch.size =
                        if step % 7 == 0 { least } else { (pick(least.0, 30), pick(least.1, 12)) };
                    program.resize(launch.size)
                }
                6..30 => {
                    let kinds =
                        [(0, 'M'), (0, 'M'), (0, 'm'), (2, 'M'), (32, 'M'), (35, 'M'), (64, 'M')];
                    let &(button, end) = kinds.choose(&mut rng).unwrap();
                    program.keys(&mouse(button, place, end))
                }
                30..75 => program.keys(named.choose(&mut rng).unwrap()),
                75..80 => program.keys(others.choose(&mut rng).unwrap()),
                _ => program.keys(&letters.choose(&mut rng).unwrap().to_string()),
            };
            // Ctrl-L has a frame drawn even if nothing has changed.
            if program
                .keys("\x0c")
                .until("a frame", |it| it.frames > frames || it.has_ended())
                .has_ended()
            {
                program.ends_tidily();
                launch.size = USUAL.size;
                program = launch.run(arguments);
            }
        }
        // A key could be taken together with an Esc or a resize that is still on its way.
        program.signal(Signal::TERM).ends_tidily();
    }
}

#[test]
fn when_the_terminal_is_closed_the_program_ends_with_the_game_saved() {
    use std::io::{Read, Write};
    for (mode, thinking) in [("--seed=1", "thinking"), ("--plain", "a2 to a3")] {
        let home = tempfile::tempdir().unwrap();
        let pty =
            portable_pty::native_pty_system().openpty(portable_pty::PtySize::default()).unwrap();
        let mut command = portable_pty::CommandBuilder::new(env!("CARGO_BIN_EXE_boardroom"));
        command.args(["play", "chess", "--black=5", "--move-time=1h", mode]);
        command.env("BOARDROOM_HOME", home.path());
        command.env("TERM", "xterm");
        let mut child = pty.slave.spawn_command(command).unwrap();
        let (mut screen, mut keyboard) =
            (pty.master.try_clone_reader().unwrap(), pty.master.take_writer().unwrap());
        let mut await_text = |text: &str| {
            let (mut seen, mut byte) = (Vec::new(), [0]);
            while !seen.ends_with(text.as_bytes()) {
                screen.read_exact(&mut byte).unwrap();
                seen.extend(byte);
            }
        };
        await_text("move");
        keyboard.write_all(b"a3\r").unwrap();
        await_text(thinking);
        drop((pty, screen, keyboard));
        child.wait().unwrap();
        Launch { home: Some(home.path()), ..USUAL }.run("continue").see_marks("a3", " ♙ ");
    }
}

#[test]
fn keys_that_arrive_during_a_redraw_are_not_echoed_or_eaten() {
    let mut game = USUAL.run("play chess");
    for _ in 0..300 {
        let frames = game.frames;
        game.keys("\x0c\x1b[200~Ж\x1b[201~\x7f")
            .keys("\x1b[29~\x7f")
            .until("a frame", |it| it.frames > frames);
    }
    game.keys("\x15e4\r").see("1.  e4");
    assert!(!String::from_utf8_lossy(&game.raw).contains("^["));
}

#[test]
fn no_key_is_late_or_lost_around_a_resize() {
    let mut game = USUAL.run("play chess --black human");
    let mut typed = "zz".to_owned();
    game.keys(":zz").see("zz");
    for (turn, key) in ('a'..='t').enumerate() {
        typed.push(key);
        game.resize((80 + turn as u16 % 2, 23)).keys(&key.to_string()).see(&typed);
    }
}

//! A long run, and the signals that should and should not end it.

use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::{BOARDROOM, Desk, assert_has};

fn endless_match(desk: &Desk, prelude: &str) -> Child {
    let script =
        format!("{prelude} exec \"$0\" match ataxx random random --games 1000000 --out games.pgn");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, BOARDROOM]).current_dir(desk.path(""));
    shell.env("BOARDROOM_HOME", "home").stdout(Stdio::piped()).spawn().unwrap()
}

/// Returns once more games have been played, which a match that has ended never does.
fn await_games(desk: &Desk, run: &mut Child) {
    let played = || {
        std::fs::read_to_string(desk.path("games.pgn"))
            .unwrap_or_default()
            .matches("[Event ")
            .count()
    };
    let enough = played() + 20;
    while played() < enough {
        assert_eq!(run.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
}

fn ended_by(signal: Signal, run: Child) -> Option<i32> {
    kill_process(Pid::from_child(&run), signal).unwrap();
    let output = run.wait_with_output().unwrap();
    assert_has(String::from_utf8(output.stdout).unwrap(), "Elo");
    output.status.code()
}

#[test]
fn an_interrupted_match_gives_its_result_and_a_status_that_says_so() {
    for (signal, status) in [(Signal::INT, 130), (Signal::TERM, 143)] {
        let desk = Desk::new();
        let mut run = endless_match(&desk, "");
        await_games(&desk, &mut run);
        assert_eq!(ended_by(signal, run), Some(status));
    }
}

#[test]
fn an_ignored_hang_up_stays_ignored() {
    let desk = Desk::new();
    let mut run = endless_match(&desk, "trap '' HUP;");
    await_games(&desk, &mut run);
    kill_process(Pid::from_child(&run), Signal::HUP).unwrap();
    await_games(&desk, &mut run);
    assert_eq!(ended_by(Signal::TERM, run), Some(143));
}

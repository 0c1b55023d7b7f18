//! Outside engines, as shell scripts that misbehave.

use serde_json::json;

use crate::{Desk, assert_has};

/// A UCI engine that logs what it hears, and does `on_go` when asked to move.
fn scripted_engine(desk: &Desk, on_go: &str) -> &'static str {
    let script = format!(
        "echo started $1 >> log
         while read -r line; do
           echo \"$line\" >> log
           case $line in
             uci) echo ' option name Book File type string default'; echo 'option name Hash type spin default 1 min 1 max 8'; echo uciok ;;
             isready) echo readyok ;;
             go*) {on_go} ;;
           esac
         done"
    );
    desk.write("engine.sh", &script);
    "\"uci:'Book File=x' sh engine.sh 'an argument'\""
}

fn is_running(pid: &str) -> bool {
    if cfg!(target_os = "linux") {
        return std::fs::read_to_string(format!("/proc/{pid}/stat"))
            .is_ok_and(|it| !it.contains(") Z "));
    }
    let state = std::process::Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap();
    state.stdout.trim_ascii().first().is_some_and(|&letter| letter != b'Z')
}

#[test]
fn an_engine_that_breaks_down_forfeits_with_the_reason_and_leaves_no_process() {
    let faults = [
        ("echo no network file >&2; exit 3", "it crashed or quit; it said: no network file"),
        ("echo bestmove a1a1", "its move \"a1a1\" is illegal"),
        ("sleep 1000 & echo $! > pid; wait", "it hung"),
        ("yes info", "it hung"),
    ];
    let check = |(on_go, reason)| {
        let desk = Desk::new();
        let engine = scripted_engine(&desk, on_go);
        let output =
            desk.run(&format!("match chess {engine} 1 --games 1 --move-time 1ms --json"), "");
        assert_has(String::from_utf8(output.stderr).unwrap(), reason);
        assert_has(String::from_utf8(output.stdout).unwrap(), "\"forfeits\":1,\"games\":1");
        if let Ok(pid) = std::fs::read_to_string(desk.path("pid")) {
            // A killed process dies when it next runs, and is a zombie until something reaps it.
            let is_gone = |_| {
                std::thread::sleep(std::time::Duration::from_millis(20));
                !is_running(pid.trim())
            };
            assert!((0..1_000).any(is_gone), "process {pid} lives on");
        }
    };
    // Each hang takes seconds to be called one.
    std::thread::scope(|scope| {
        faults.into_iter().for_each(|it| drop(scope.spawn(move || check(it))));
    });
}

#[test]
fn a_seated_engine_is_one_process_that_is_given_the_whole_game() {
    let desk = Desk::new();
    let reply = "[ -z \"$moved\" ] && moved=a7a6 || moved=h7h6
                 echo '  info depth 1 score cp 3'; printf best; sleep 0.05; echo \"move $moved\"";
    let engine = scripted_engine(&desk, reply);
    let state =
        desk.last(&format!("play chess --black {engine} --clock 1+2"), "e4; d4; save a.pgn");
    assert_eq!(state["history"], json!(["e2e4", "a7a6", "d2d4", "h7h6"]));
    let log = desk.read("log");
    assert_eq!(log.matches("started an argument").count(), 1);
    assert_has(&log, "setoption name Book File value x\n");
    assert_has(&log, "0 1 moves e2e4 a7a6 d2d4\ngo wtime ");
    assert!(!desk.read("a.pgn").contains("engine.sh"));
}

#[test]
fn a_seated_engine_that_fails_pauses_the_game() {
    let desk = Desk::new();
    let engine = scripted_engine(&desk, "exit");
    let states = desk.json(&format!("play chess --black {engine}"), "e4; level black 1; unpause");
    assert_has(&states[1]["messages"], "it crashed or quit");
    assert_eq!((&states[1]["paused"], &states[3]["turn"]), (&json!(true), &json!("white")));
}

#[test]
fn an_engine_that_stalls_holds_up_neither_undo_nor_quit() {
    let desk = Desk::new();
    let engine = scripted_engine(&desk, ":");
    // The clock is so long that waiting for the engine would never end.
    let mut game = desk.start(&format!("play chess --white {engine} --black random --clock 9000h"));
    let has_been_asked =
        || std::fs::read_to_string(desk.path("log")).is_ok_and(|log| log.contains("go "));
    while !has_been_asked() {
        std::thread::yield_now();
    }
    game.ask("pause; unpause; new", "New game");
    game.ask("pause; unpause; quit", "");
    assert!(game.child.wait().unwrap().success());
}

#[test]
fn an_engine_that_cannot_begin_stops_the_match_before_any_game() {
    let desk = Desk::new();
    scripted_engine(&desk, ":");
    desk.write("broken.sh", "echo libfoo.so is missing >&2");
    for (game, engine, cause) in [
        ("chess", "uci:Hsah=4 sh engine.sh", "did you mean \"hash\""),
        ("chess", "uci:Hash=lots sh engine.sh", "a number from 1 to 8"),
        ("chess --chess960 3", "uci:sh engine.sh", "no option \"UCI_Chess960\""),
        ("chess", "uci:sh broken.sh", "it said: libfoo.so is missing"),
    ] {
        let (status, out, err) = desk.said(&format!("match {game} 1 '{engine}'"), "");
        assert_eq!((status, &*out), (1, ""));
        assert_has(err, cause);
    }
}

#[test]
fn a_tilde_is_the_home_folder_in_an_engines_command_and_settings() {
    let desk = Desk::new();
    scripted_engine(&desk, "echo bestmove e2e4");
    std::os::unix::fs::symlink("/bin/sh", desk.path("shell")).unwrap();
    let mut command =
        desk.command("play chess --white \"uci:'Book File=~/b' ~/shell ~/engine.sh\"");
    let output = command.env("HOME", desk.path("")).stdin(std::process::Stdio::null()).output();
    assert_has(String::from_utf8(output.unwrap().stdout).unwrap(), "plays e4");
    assert_has(desk.read("log"), &format!("Book File value {}", desk.path("b").display()));
}

#[test]
fn a_gtp_engine_is_told_its_time_in_the_way_that_it_understands() {
    for (name, timing, told) in [
        ("Edax", "--move-time 3s", "time_settings 3 3 1\nclear_board\ngenmove"),
        ("Edax", "--clock 2", "time_settings 120 0 0\nclear_board\ngenmove"),
        (
            "Other",
            "--move-time 3s",
            "time_settings 3 3 1\nclear_board\ntime_left black 3 1\ngenmove",
        ),
        (
            "Other",
            "--clock 2",
            "time_settings 120 0 0\nclear_board\ntime_left black 120 0\ngenmove",
        ),
    ] {
        let desk = Desk::new();
        let script = format!(
            "while read -r line; do
               echo \"$line\" >> log
               case $line in name) echo = {name} ;; genmove*) echo = F5 ;; *) echo = ;; esac; echo
             done"
        );
        desk.write("engine.sh", &script);
        let state = desk.last(&format!("play reversi --black 'gtp:sh engine.sh' {timing}"), "");
        assert_eq!(state["history"], json!(["f5"]));
        assert_has(desk.read("log"), told);
    }
}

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
             uci) echo ' option name Book File type string default'; echo uciok ;;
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
    for (on_go, reason) in [
        ("exit 3", "it crashed or quit"),
        ("echo bestmove a1a1", "its move \"a1a1\" is illegal"),
        ("sleep 1000 & echo $! > pid; wait", "it hung"),
        ("yes info", "it hung"),
    ] {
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
    }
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

//! Matches, and outside engines: Boardroom itself, and shell scripts that misbehave.

use serde_json::json;

use crate::{BOARDROOM, Desk, assert_has};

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

#[test]
fn openings_are_paired_and_a_seed_repeats_the_match() {
    let desk = Desk::new();
    desk.write(
        "book.epd",
        "# one line\nrnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - id \"e4\";\n",
    );
    let run = "match chess 2 random --games 4 --concurrency 2 --seed 1 --openings book.epd --out games.pgn";
    let result = desk.last(run, "");
    assert_eq!(
        (&result["games"], &result["wins"], &result["forfeits"]),
        (&json!(4), &json!(4), &json!(0))
    );
    assert!(result["elo"].as_f64() > Some(0.0) && result["margin"].as_f64() > Some(0.0));
    let games = desk.read("games.pgn");
    assert_eq!(
        (games.matches("[White \"Level 2\"]").count(), games.matches("4P3").count()),
        (2, 4)
    );

    assert_eq!(desk.last(run, ""), result);
    assert_eq!(desk.last("open games.pgn --game 8", "")["reason"], "checkmate");
}

#[test]
fn a_sequential_test_stops_as_soon_as_it_is_decided() {
    let desk = Desk::new();
    for (players, verdict) in [("2 random", "passed"), ("random 2", "failed")] {
        let result = desk.last(&format!("match reversi {players} --sprt -10,50 --seed 1"), "");
        assert!(result["sprt"] == verdict && result["games"].as_u64() < Some(60), "{result}");
    }
}

#[test]
fn each_protocol_plays_whole_games_both_ways() {
    for (game, protocol) in [
        ("chess --chess960 random", "uci"),
        ("losers --teleport c4,f5", "uci"),
        ("ataxx --layout cross", "uai"),
        ("reversi", "gtp"),
        ("reversi", "nboard"),
    ] {
        let name = game.split(' ').next().unwrap();
        let engine = format!("\"{protocol}:'{BOARDROOM}' engine {name} --level 2\"");
        let result =
            Desk::new().last(&format!("match {game} {engine} random --games 4 --seed 1"), "");
        assert_eq!(
            (&result["games"], &result["forfeits"]),
            (&json!(4), &json!(0)),
            "{protocol} {game}"
        );
    }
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
            let path = format!("/proc/{}/stat", pid.trim());
            let is_gone = |_| {
                std::thread::sleep(std::time::Duration::from_millis(20));
                std::fs::read_to_string(&path).ok().is_none_or(|state| state.contains(") Z "))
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

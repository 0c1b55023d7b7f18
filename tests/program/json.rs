use serde_json::json;

use crate::{Desk, assert_has};

#[test]
fn every_object_holds_the_whole_state() {
    let mut state = Desk::new().last("play chess --black human", "e4; c5; computer black");
    let moves = state["moves"].take();
    state["messages"].take();
    let expected = json!({
        "ok": true, "error": null, "game": "chess", "turn": "white",
        "position": "rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2",
        "moves": null, "history": ["e2e4", "c7c5"], "result": null, "reason": null,
        "paused": false, "undo_count": 1, "redo_count": 0, "teleport": null, "options": {},
        "messages": null, "opening": {"code": "B20", "name": "Sicilian Defense"},
        "white": {"name": "You", "computer": false, "level": 2, "time_ms": null},
        "black": {"name": "Level 2", "computer": true, "level": 2, "time_ms": null}
    });
    assert_eq!(state, expected);
    assert_eq!((moves.as_array().unwrap().len(), &moves[0]), (30, &json!("a2a3")));
}

#[test]
fn each_line_gets_one_object_after_the_computers_moves() {
    let states =
        Desk::new().json("play chess --white 1 --black human", "a6; ; nonsense; hint; quit; h6");
    let field = |name: &str| states.iter().map(|state| state[name].clone()).collect::<Vec<_>>();
    assert_eq!(field("ok"), [true, true, true, false, true, true]);
    assert!(field("turn").iter().all(|turn| turn == "black"));
    assert!(states[4]["moves"].as_array().unwrap().contains(&states[4]["hint"]));
    assert_eq!(states[5].get("hint"), None);
}

#[test]
fn two_computers_start_paused_and_a_seed_repeats_their_game() {
    let play = |seed: u32| {
        Desk::new().json(
            &format!("play reversi --white 1.5 --black 2 --seed {seed}"),
            "step; unpause; new",
        )
    };
    let states = play(1);
    let length = |index: usize| states[index]["history"].as_array().unwrap().len();
    assert_eq!((length(0), length(1), length(3)), (0, 1, 0));
    assert_eq!((&states[0]["paused"], &states[3]["paused"]), (&json!(true), &json!(true)));
    assert!(states[2]["result"].is_string() && states[2]["moves"] == json!([]));
    assert_eq!(play(1), states);
    assert_ne!(play(2)[2], states[2]);
}

#[test]
fn the_computers_promotion_puts_the_new_piece_on_the_board() {
    let state = Desk::new().last("play chess --position '6k1/2P2ppp/8/8/8/8/8/K7 w' --white 3", "");
    assert!(["2Q3k1", "2R3k1"].contains(&&state["position"].as_str().unwrap()[..5]));
    assert_eq!((&state["result"], &state["reason"]), (&json!("white"), &json!("checkmate")));
}

#[test]
fn the_computer_takes_a_draw_only_when_it_should() {
    let offer = |pieces: &str| {
        Desk::new()
            .last(&format!("play chess --position '4k3/pppp4/{pieces}/8/8/8/4PPPP/4K3 w'"), "draw")
    };
    assert_eq!(offer("7R")["result"], "draw");
    assert_eq!(offer("7r")["result"], json!(null));
}

#[test]
fn bad_bytes_and_overlong_lines_are_refused_and_play_goes_on() {
    let input =
        [&b"\xff\xfe\x00\n"[..], &vec![b'e'; 3 << 20], b"\nname white \x1b[2J\r\ne4"].concat();
    let output = String::from_utf8(Desk::new().run("play chess --json", input).stdout).unwrap();
    let lines: Vec<&str> = output.lines().collect();
    assert_has(lines[1], r#""ok":false"#);
    assert_has(lines[2], "past the limit of 1 MiB");
    assert_has(lines[4], r#""history":["e2e4","#);
    assert!(!output.contains("u001b"));
}

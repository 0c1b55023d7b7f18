use serde_json::json;

use crate::{Desk, assert_has};

const PEOPLE: &str = "play kriegspiel --black human";

#[test]
fn each_person_sees_their_own_pieces_and_hears_their_own_calls() {
    let states = Desk::new().json(&format!("{PEOPLE} --rules wild16"), "e4; e5; e5; Bxh8; d4");
    assert_eq!(states[0]["heard"], json!({"white": ["White to move"], "black": ["White to move"]}));
    assert_eq!(states[1]["position"], "rnbqkbnr/pppppppp/8/8/8/8/8/8 b kq - 0 1");
    assert!(!states[1].to_string().contains("e4"));
    assert_eq!((&states[3]["ok"], &states[3]["history"]), (&json!(false), &json!(["e2e4"])));
    assert_eq!(states[3]["heard"], json!({"white": ["Illegal move"], "black": []}));
    assert!(!states[3]["moves"].as_array().unwrap().contains(&json!("e4e5")));
    assert_eq!(states[4]["heard"], json!({"white": ["Not possible"], "black": []}));
    assert_eq!(states[5]["heard"]["black"], json!(["Legal move", "Black to move with 1 pawn try"]));
}

#[test]
fn the_end_shows_everything_and_is_saved_as_pgn() {
    let desk = Desk::new();
    let state = desk.last(PEOPLE, "e4; e5; e5; Qh5; Nc6; Bc4; f6; Nf6; Qf7; save a.pgn");
    assert_eq!(state["history"].as_array().unwrap().len(), 7);
    assert_has(desk.read("a.pgn"), "2. Qh5 {(:e5)}");
    assert_has(desk.read("a.pgn"), "Qxf7# {(Xf7,CS:)}");
    desk.json("open a.pgn", "save b.pgn");
    assert_eq!(desk.read("a.pgn"), desk.read("b.pgn"));
    assert_has(desk.output("open a.pgn", "history"), "(Black tried f6)");
    assert_eq!(desk.autosaves(), 1);
}

#[test]
fn an_unfinished_game_is_written_sealed_and_comes_back_with_its_guesses() {
    let desk = Desk::new();
    let states = desk.json(
        "play kriegspiel --seed 1",
        "a3; h3; undo; guess e5 knight; save a.pgn; new; load a.pgn",
    );
    assert!(!desk.path("a.pgn").exists() && !desk.read("a.ksg").contains("1. a3"));
    for field in ["position", "history", "undo_count", "redo_count"] {
        assert_eq!(states[7][field], states[5][field]);
    }
    assert_has(desk.output("open a", ""), "(n)");
    assert_has(desk.output("continue", "resign; save over.pgn"), "Black wins");
    assert_has(desk.read("over.pgn"), "[UndoUsed \"yes\"]");

    let stranger = Desk::new();
    stranger.write("a.ksg", &desk.read("a.ksg"));
    assert_eq!(stranger.run("open a", "").status.code(), Some(1));
}

#[test]
fn a_password_replaces_the_stored_key() {
    let (desk, elsewhere) = (Desk::new(), Desk::new());
    desk.json("play kriegspiel", "a3; password open sesame; save a");
    elsewhere.write("a.ksg", &desk.read("a.ksg"));
    let states = elsewhere.json("open a", "h3; password sesame; password open sesame");
    assert!(states[..3].iter().all(|state| state["position"].is_null()));
    assert_eq!(states[3]["history"], json!(["a2a3"]));
}

#[test]
fn nobody_takes_over_watches_or_undoes_their_way_to_the_other_side() {
    let desk = Desk::new();
    for (arguments, script, reason) in [
        ("play kriegspiel", "human black", "only hand over or take back your own side"),
        (PEOPLE, "computer black", "only hand over or take back your own side"),
        ("play kriegspiel --white 1 --black 1", "human white", "no person can join"),
        (PEOPLE, "e4; undo", "only against the computer"),
        ("play kriegspiel", "a3; resign; undo", "once the board has been shown"),
        (PEOPLE, "draw; draw", "already offered"),
    ] {
        assert_has(&desk.last(arguments, script)["error"], reason);
    }
    let state = desk.last("play kriegspiel", "pause; computer white; step; step; human white");
    let position = state["position"].as_str().unwrap().split(' ').next().unwrap();
    assert!(
        !position.contains(char::is_lowercase) && state["history"].as_array().unwrap().len() == 1
    );
    assert_eq!(state["white"]["computer"], false);
}

#[test]
fn the_baseline_plays_matches() {
    let result = Desk::new().last("match kriegspiel 4 baseline --games 4 --seed 1", "");
    assert_eq!(
        (&result["games"], &result["losses"], &result["forfeits"]),
        (&json!(4), &json!(0), &json!(0))
    );
}

#[test]
fn a_declined_draw_says_nothing_of_the_hidden_pieces() {
    let offer = |enemy: &str| {
        Desk::new()
            .last(&format!("play kriegspiel --position '{enemy}/8/8/8/8/8/PPP5/4K3 w'"), "draw")
    };
    assert_eq!(offer("4k3"), offer("3qk3"));
}

#[test]
fn names_that_differ_after_a_dot_are_different_files() {
    let state = Desk::new().last("play kriegspiel", "a3; save g.1; h3; save g.2; load g.1");
    assert_eq!(state["history"], json!(["a2a3"]));
}

#[test]
fn a_player_whose_side_the_computer_has_can_get_back_in() {
    let state =
        Desk::new().last(PEOPLE, "password w; pause; computer white; save a; load a; password w");
    assert_eq!(state["position"], "8/8/8/8/8/8/PPPPPPPP/RNBQKBNR w KQ - 0 1");
}

#[test]
fn the_tries_refused_this_turn_and_the_guesses_are_their_owners_alone() {
    let (desk, script) = (Desk::new(), "e4; e5; guess e5 pawn; e5");
    let states = desk.json(PEOPLE, &format!("{script}; d4"));
    let private = |index: usize| json!([states[index]["refused"], states[index]["guesses"]]);
    assert_eq!(private(4), json!([["e4e5"], {"e5": "pawn"}]));
    assert_eq!(private(5), json!([[], {}]));
    assert_has(desk.output(PEOPLE, &format!("{script}; board")), "Refused this turn: e5.");
}

#[test]
fn a_finished_game_is_replayed_try_by_try_whole_or_as_a_side_saw_it() {
    let (desk, game) = (Desk::new(), "e4; e5; e5; d4");
    assert_has(&desk.last(PEOPLE, &format!("{game}; replay"))["error"], "once it is over");
    let states =
        desk.json(PEOPLE, &format!("{game}; resign; replay 2; replay black; replay; replay"));
    let [whole, blind, next, past_the_end] = &states[6..] else { panic!("{states:?}") };
    assert_has(&whole["replay"], "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR");
    assert_has(&whole["messages"], "White tries e5. Referee: Illegal move.");
    assert_has(&blind["replay"], "rnbqkbnr/pppp1ppp/8/4p3/8/8/8/8");
    assert_has(&next["messages"], "As Black saw it");
    assert!(!next["messages"].to_string().contains("d4"));
    assert_has(&past_the_end["error"], "that was the end");
}

#[test]
fn at_one_keyboard_the_board_is_shown_once_both_have_given_their_passwords() {
    let desk = Desk::new();
    let states = desk.json(PEOPLE, "password w; e4; password b; e5; password w; resign; replay; save a.pgn; password w; password b");
    assert!(
        states[6..10].iter().all(|it| it["result"] == "black" && it["position"].is_null())
            && !desk.path("a.pgn").exists()
    );
    assert_has(&states[10]["position"], "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR");

    // Nor has Black heard of the end by unlocking the save.
    let states = desk.json("open a", "password b; password w; password b");
    assert!(!states[2].to_string().contains("4p3") && states[3].to_string().contains("4p3/4P3"));
}

#[test]
fn a_save_of_two_people_takes_both_passwords() {
    let desk = Desk::new();
    desk.json(PEOPLE, "password w; e4; password b; e5; save a");
    for start in ["open a", "continue"] {
        let states = desk.json(start, "password w; resign; password w; password b");
        assert!(states[..4].iter().all(|it| it["position"].is_null() && it["result"].is_null()));
        assert_eq!(states[4]["history"], json!(["e2e4"]));
    }
}

#[test]
fn a_game_that_goes_on_after_its_board_was_shown_says_so() {
    let desk = Desk::new();
    desk.json("play kriegspiel", "a3; save copy; resign; save first.pgn");
    assert!(!desk.read("first.pgn").contains("BoardSeen"));
    assert_has(
        &desk.json("open copy", "h3; resign; save second.pgn")[0]["messages"],
        "has been shown",
    );
    assert_has(desk.read("second.pgn"), "[BoardSeen \"yes\"]");
}

#[test]
fn guesses_are_placed_several_at_once_or_not_at_all() {
    let states = Desk::new().json("play kriegspiel", "guess d5 e5 pawns, e8 K; guess a6 n e2 q; guess a6 n b6; guess e5 none c6 knight; guess start; guess none");
    let guesses = Vec::from_iter(states.iter().map(|state| state["guesses"].clone()));
    assert!(
        guesses[1..4].iter().all(|it| *it == json!({"d5": "pawn", "e5": "pawn", "e8": "king"}))
    );
    assert_eq!((&states[2]["ok"], &states[3]["ok"]), (&json!(false), &json!(false)));
    assert_eq!(guesses[4], json!({"d5": "pawn", "c6": "knight", "e8": "king"}));
    assert_eq!(
        (guesses[5].as_object().unwrap().len(), &guesses[5]["d8"], &guesses[6]),
        (18, &json!("queen"), &json!({}))
    );
}

#[test]
fn a_finished_game_is_reviewed_by_what_each_player_could_know() {
    let (desk, game) = (Desk::new(), "e4; f6; Qh5; a6; g6");
    assert_has(&desk.last(PEOPLE, &format!("{game}; review"))["error"], "once its board is shown");
    let turns = desk.last(PEOPLE, &format!("{game}; resign; save a.pgn; review"))["review"].clone();
    assert_eq!(
        (&turns[3]["pieces"]["h5"], &turns[3]["needless"], &turns[3]["move"]),
        (&json!("queen"), &json!(["a6"]), &json!("g6"))
    );
    assert_eq!(json!(desk.json("review a.pgn", "")), turns);
    assert_has(
        desk.output("review a.pgn", ""),
        "Black had 1 refused, and could have known that of 1.",
    );
}

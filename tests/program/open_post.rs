//! The games that hide nothing, by post between two home folders.

use serde_json::{Value, json};

use crate::post::turn;
use crate::{Desk, assert_has, moves_of};

/// White's desk and Black's. Both have joined, and White has taken this turn.
fn begun(game: &str, script: &str) -> (Desk, Desk) {
    let (white, black) = (Desk::new(), Desk::new());
    black.json(&format!("play {game} --post Don"), "name white Ann; password b; name black Bob");
    assert_fine(&turn(&black, &white, &format!("password w; {script}")));
    (white, black)
}

#[track_caller]
fn assert_fine(states: &[Value]) {
    assert!(states.iter().all(|state| state["ok"] == true), "{states:?}");
}

fn stages(states: &[Value]) -> Vec<&str> {
    states.iter().map(|state| state["stage"].as_str().unwrap()).collect()
}

#[test]
fn a_game_of_chess_goes_through_its_stages_and_anyone_may_look() {
    let (white, black, stranger) = (Desk::new(), Desk::new(), Desk::new());
    let states = black.json("play chess --post Don", "name white Ann; e4; password b");
    assert_eq!(stages(&states), ["join-black", "join-black", "join-black", "join-white"]);
    assert_has(&states[2]["error"], "Black has to join first");
    let states = turn(&black, &white, "password w; f3");
    assert_eq!(stages(&states), ["join-white", "white-to-move", "black-to-move"]);
    assert_has(&states[2]["messages"], "Send Don.ksg to Black, who is to move");

    let states =
        turn(&white, &stranger, "history; save a.pgn; e5; resign; draw; name black X; password x");
    assert_eq!((moves_of(&states[0]), &states[0]["undo_count"]), ("f2f3".to_owned(), &json!(0)));
    assert_has(&states[0]["messages"], "White (Ann) plays f3");
    assert!(states[3..].iter().all(|it| it["ok"] == false && it["stage"] == "black-to-move"));
    assert_has(stranger.read("a.pgn"), "1. f3 *");
    assert_has(stranger.output("convert Don.ksg --to pgn", ""), "1. f3 *");
    assert!(stranger.read("Don.ksg").starts_with("Your turn!") && !stranger.path("home").exists());

    assert_eq!(turn(&white, &black, "password b; e5; g4")[3]["ok"], false);
    turn(&black, &white, "password w; g4");
    let mated = &turn(&white, &black, "password b; Qh4")[2];
    assert_eq!(mated["stage"], "over");
    assert_has(&mated["messages"], "Send Don.ksg to Ann (White)");
    let seen = &turn(&black, &white, "")[0];
    assert_eq!((&seen["result"], &seen["reason"]), (&json!("black"), &json!("checkmate")));
}

#[test]
fn every_open_game_keeps_its_start_and_options() {
    for game in [
        "chess --chess960 random --seed 5",
        "chess --position \"4k3/8/8/8/8/8/4P3/4K3 b - - 3 40\"",
        "antichess --teleport c4,f5",
        "losers",
        "ataxx --position \"x5o/7/2-1-2/7/2-1-2/7/o5x x 0 1\"",
        "reversi",
    ] {
        let desk = Desk::new();
        let mut state =
            desk.last(&format!("play {game} --post Don"), "password black; password white");
        for _ in 0..3 {
            let script = format!(
                "password {}; {}",
                state["turn"].as_str().unwrap(),
                state["moves"][0].as_str().unwrap()
            );
            let states = desk.json("open Don", &script);
            assert_fine(&states);
            for field in ["game", "position", "options", "history", "moves", "stage"] {
                assert_eq!(states[0][field], state[field], "{game}");
            }
            state = states[2].clone();
        }
        assert_eq!(state["history"].as_array().unwrap().len(), 3, "{game}");
    }
}

#[test]
fn black_opens_reversi_before_white_has_joined_and_goes_on_after_a_pass() {
    let (white, black) = (Desk::new(), Desk::new());
    let start = format!("XO{}XO{}XO{} X", "-".repeat(14), "-".repeat(14), "-".repeat(30));
    let states =
        black.json(&format!("play reversi --post Don --position \"{start}\""), "password b; c1");
    assert_fine(&states);
    assert_eq!(
        (moves_of(&states[2]), &states[2]["stage"]),
        ("c1 pass".to_owned(), &json!("join-white"))
    );
    assert_eq!(stages(&turn(&black, &white, "password w")), ["join-white", "black-to-move"]);
    let states = turn(&white, &black, "password b; c3; c5");
    assert_eq!(stages(&states), ["black-to-move", "black-to-move", "black-to-move", "over"]);
    assert_eq!(turn(&black, &white, "")[0]["result"], "black");
}

#[test]
fn a_draw_takes_both_players_and_an_offer_lapses() {
    for offer in ["draw; e4", "e4; draw"] {
        let (white, black) = begun("chess", offer);
        assert!(white.last("open Don", "password w; draw")["result"].is_null());
        let states = turn(&white, &black, "password b; draw");
        assert_has(&states[0]["messages"], "White offers a draw");
        assert_eq!((&states[2]["result"], &states[2]["stage"]), (&json!("draw"), &json!("over")));
        assert_eq!(turn(&black, &white, "")[0]["reason"], "agreement");
    }
    let (white, black) = begun("chess", "e4; draw");
    turn(&white, &black, "password b; e5");
    let states = turn(&black, &white, "password w; draw; draw");
    assert!(!states[0].to_string().contains("offers") && states[3]["result"].is_null());
    assert_has(&states[3]["error"], "already offered");
}

#[test]
fn a_resignation_ends_it_and_a_rematch_changes_the_sides() {
    let (white, black) = begun("losers", "e3");
    turn(&white, &black, "password b; resign");
    let states = turn(&black, &white, "rematch");
    assert_eq!(
        (&states[0]["result"], &states[0]["reason"]),
        (&json!("white"), &json!("resignation"))
    );
    let next = white.last("open Don-2", "");
    assert_eq!((&next["game"], &next["stage"]), (&json!("losers"), &json!("join-black")));
    assert_eq!((&next["white"]["name"], &next["black"]["name"]), (&json!("Bob"), &json!("Ann")));
}

#[test]
fn a_move_that_is_taken_back_is_refused_though_it_is_signed() {
    let (white, black) = begun("chess", "e4");
    let elsewhere = Desk::new();
    assert_fine(&turn(&white, &elsewhere, "password b; c5"));
    turn(&white, &black, "password b; e5");
    turn(&black, &white, "password w; Nf3");
    for name in ["other.ksg", "Don.pgn"] {
        white.write(name, &elsewhere.read("Don.ksg"));
        assert_has(white.refusal(&format!("open {name}")), "its past has been rewritten");
    }
}

#[test]
fn an_older_copy_goes_on_from_the_last_that_was_signed() {
    let (white, black) = begun("chess", "e4");
    turn(&white, &black, "password b; e5");
    let states = turn(&white, &black, "password b; c5");
    assert_has(&states[0]["messages"], "older than one that you have signed");
    assert_eq!((moves_of(&states[2]), &states[2]["ok"]), ("e2e4 e7e5".to_owned(), &json!(false)));
    assert_eq!(moves_of(&turn(&black, &white, "")[0]), "e2e4 e7e5");
}

#[test]
fn a_turn_is_taken_once_and_only_if_it_can_be_written() {
    let (white, black) = begun("chess", "e4");
    let [mut one, mut two] = ["one", "two"].map(|name| {
        black.write(&format!("{name}.ksg"), &white.read("Don.ksg"));
        let mut copy = black.start(&format!("open {name} --json"));
        copy.ask("password b", "is let in");
        copy
    });
    let held = black.read("one.ksg");
    black.write("one.ksg", "something else");
    assert_has(one.ask("d5", "cannot write"), "\"history\":[\"e2e4\"]");
    black.write("one.ksg", &held);
    one.ask("e5", "Send one.ksg");
    assert_has(two.ask("c5", "another copy"), "\"history\":[\"e2e4\"]");
}

#[test]
fn mail_may_mangle_it_and_quote_earlier_turns_but_not_damage_it() {
    let (white, black) = begun("ataxx", "");
    turn(&white, &black, "password b; b7");
    let (earlier, later) = (white.read("Don.ksg"), black.read("Don.ksg"));
    let mail = format!(
        "Hi Ann,\r\n{earlier}\r\n> > {}",
        later.replace('\n', " \r\n> > ").replace('A', "A\r\n")
    );
    let wide = Vec::from_iter(format!("\u{feff}{mail}").encode_utf16().flat_map(u16::to_le_bytes));
    white.write("mail.txt", &wide);
    let states = white.json("open mail.txt", "password w; f7");
    assert_fine(&states);
    assert_eq!(
        (moves_of(&white.last("open mail.txt.ksg", "")), white.bytes("mail.txt")),
        ("b7 f7".to_owned(), wide)
    );

    let at = later.find("-----END").unwrap() - 100;
    white.write("cut.ksg", &format!("{}{}", &later[..at], &later[at + 4..]));
    assert_has(white.refusal("open cut"), "damaged on its way");
}

#[test]
fn nothing_but_a_signed_turn_changes_the_game_or_its_file() {
    let (white, _) = begun("antichess", "e3");
    white.write("copy.pgn", &white.read("Don.ksg"));
    let script = "password w; undo; edit on; teleport c4 f5; computer black; time white 5:00; name black X; save copy.pgn; overwrite Don.ksg";
    let states = white.json("open Don", script);
    assert!(states[2..].iter().all(|it| it["ok"] == false && moves_of(it) == "e2e3"), "{states:?}");
    assert_has(white.read("copy.pgn"), "BEGIN BOARDROOM");
    assert_has(white.refusal("open Don --black 3"), "the two who have joined");
    assert_eq!(white.autosaves(), 0);
}

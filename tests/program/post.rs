//! Kriegspiel by post, between two home folders.

use serde_json::{Value, json};

use crate::{Desk, assert_has};

struct Correspondents {
    white: Desk,
    black: Desk,
}

impl Correspondents {
    /// Both have chosen a password, and White has played e4.
    fn begun() -> Correspondents {
        let players = Correspondents { white: Desk::new(), black: Desk::new() };
        let states = players
            .black
            .json("play kriegspiel --post Don", "name white Ann; password; password b");
        assert_eq!(
            (&states[0]["stage"], &states[3]["stage"]),
            (&json!("join-black"), &json!("join-white"))
        );
        assert_has(&states[2]["messages"], "Send Don.ksg to Black");
        let states = players.turn_of_white("password w; guess d5 queen; e4");
        assert_eq!(
            (&states[1]["stage"], &states[1]["heard"]),
            (&json!("white-to-move"), &json!({"white": ["White to move"]}))
        );
        assert_eq!(
            (&states[3]["stage"], &states[3]["position"]),
            (&json!("black-to-move"), &json!(null))
        );
        players
    }

    fn turn_of_white(&self, script: &str) -> Vec<Value> {
        turn(&self.black, &self.white, script)
    }

    fn turn_of_black(&self, script: &str) -> Vec<Value> {
        turn(&self.white, &self.black, script)
    }
}

fn turn(from: &Desk, to: &Desk, script: &str) -> Vec<Value> {
    to.write(
        "Don.ksg",
        &format!("Your turn!\r\n> {}", from.read("Don.ksg").replace('\n', "\r\n> ")),
    );
    to.json("open Don", script)
}

#[test]
fn a_turn_that_is_opened_in_a_message_is_written_beside_it() {
    let Correspondents { white, black } = Correspondents::begun();
    let message = format!("Dear Bob,\n{}", white.read("Don.ksg"));
    black.write("Don.pgn", &message);
    let states = black.json("open Don.pgn", "password b; e5");
    assert_has(&states[2]["messages"], "Send Don.ksg to Ann");
    assert_eq!(black.read("Don.pgn"), message);
    assert_eq!(black.last("open Don", "")["stage"], "white-to-move");

    let sent = black.read("Don.ksg");
    assert_has(&black.last("open Don.pgn", "password b")["error"], "a later one");
    assert_eq!(black.read("Don.ksg"), sent);

    black.copy_fixture("post-over.ksg", "other.ksg");
    black.write("both.ksg", &(sent + &black.read("other.ksg")));
    let refusal = String::from_utf8(black.run("open both.ksg", "").stderr).unwrap();
    assert_has(refusal, "several sealed games");
}

#[test]
fn a_whole_game_goes_through_every_stage() {
    let players = Correspondents::begun();
    let states = players.turn_of_black("e5; password w; password b; f6");
    assert!(
        states[..3].iter().all(|it| it["position"].is_null()
            && it["moves"] == json!([])
            && it["turn"] == "black")
    );
    assert_has(&states[2]["error"], "not Black's password");
    assert_eq!(
        states[3]["heard"],
        json!({"black": ["White to move", "Legal move", "Black to move"]})
    );
    assert_has(&states[4]["messages"], "Send Don.ksg to Ann (White)");

    players.turn_of_white("password w; a3");
    players.turn_of_black("password b; g5");
    assert_eq!(players.turn_of_white("password w; Qh5")[2]["stage"], "black-to-acknowledge");
    let states = players.turn_of_black("password b");
    assert!(states[0]["result"].is_null() && states[1]["stage"] == "over");
    assert_has(&states[1]["heard"], "Black loses - checkmate!");
    assert_eq!(players.turn_of_white("save a.pgn")[0]["result"], "white");
    assert_has(players.white.read("a.pgn"), "3. Qh5# {(CS:)} 1-0");
}

#[test]
fn tries_stand_and_the_file_does_not_show_them() {
    let players = Correspondents::begun();
    players.turn_of_black("password b; e5");
    players.turn_of_white("password w");
    let length = players.white.read("Don.ksg").len();
    let desk = &players.white;
    desk.start("open Don --json").ask("password w; e5", "Illegal move");
    assert_eq!(desk.read("Don.ksg").len(), length);
    assert_has(&desk.last("open Don", "password w; e5")["error"], "already been refused");
    assert_has(desk.output("open Don", "password w"), "(q)");

    let before = desk.read("Don.ksg");
    desk.json("open Don", "password wrong; password; resign; name white X");
    assert_eq!(desk.read("Don.ksg"), before);
}

#[test]
fn going_back_to_an_older_copy_warns_both_players() {
    let players = Correspondents::begun();
    players.turn_of_black("password b; e5");
    players.turn_of_white("password w; e5");
    assert_has(
        &players.turn_of_white("password w; d4")[1]["messages"],
        "older than one you have already opened",
    );
    assert_has(
        &players.turn_of_black("password b")[1]["messages"],
        "White has reopened an older copy",
    );
    assert!(!players.black.last("open Don", "password b").to_string().contains("older"));
}

#[test]
fn a_try_that_cannot_be_written_gets_no_verdict() {
    let players = Correspondents::begun();
    players.turn_of_black("password b; e5");
    players.turn_of_white("");
    let mut white = players.white.start("open Don --json");
    white.ask("password w", "Legal move");
    players.white.write("Don.ksg", "changed by another copy");
    let reply = white.ask("e5", "cannot write");
    assert!(!reply.contains("Illegal") && reply.contains("\"position\":null"));
}

#[test]
fn what_a_game_by_post_cannot_have_is_refused() {
    let desk = Desk::new();
    desk.write("Old.ksg", "someone's game");
    for arguments in [
        "chess --post A",
        "kriegspiel --post A --black 2",
        "kriegspiel --post A --clock 5",
        "kriegspiel --post Old",
    ] {
        assert_eq!(
            desk.run(&format!("play {arguments}"), "").status.code(),
            Some(1),
            "{arguments}"
        );
    }
    let states = desk.json(
        "play kriegspiel --post A",
        "password b; password w; computer white; time white 5:00; undo",
    );
    assert!(states[3..].iter().all(|state| state["ok"] == false));
}

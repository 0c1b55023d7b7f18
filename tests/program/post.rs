//! Kriegspiel by post on trust, between two home folders, and what both ways of playing by post share.

use serde_json::{Value, json};

use crate::{Desk, assert_has};

struct Correspondents {
    white: Desk,
    black: Desk,
    invitation: String,
}

impl Correspondents {
    /// Both have chosen a password, and White has played e4.
    fn begun() -> Correspondents {
        let mut players =
            Correspondents { white: Desk::new(), black: Desk::new(), invitation: String::new() };
        let states = players
            .black
            .json("play kriegspiel --post Don --trust", "name white Ann; password; password b");
        assert_eq!(
            (&states[0]["stage"], &states[3]["stage"]),
            (&json!("join-black"), &json!("join-white"))
        );
        assert_has(&states[2]["messages"], "Send Don.ksg to Black");
        players.invitation = players.black.read("Don.ksg");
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

pub fn turn(from: &Desk, to: &Desk, script: &str) -> Vec<Value> {
    to.write(
        "Don.ksg",
        &format!("Your turn!\r\n> {}", from.read("Don.ksg").replace('\n', "\r\n> ")),
    );
    to.json("open Don", script)
}

#[test]
fn a_turn_that_is_opened_in_a_message_is_written_beside_it() {
    let Correspondents { white, black, .. } = Correspondents::begun();
    let message = format!("Dear Bob,\n{}", white.read("Don.ksg"));
    black.write("Don.pgn", &message);
    let states = black.json("open Don.pgn", "password b; e5");
    assert_has(&states[2]["messages"], "Send Don.ksg to Ann");
    assert_eq!(black.read("Don.pgn"), message);
    assert_eq!(black.last("open Don", "")["stage"], "white-to-move");

    let sent = black.read("Don.ksg");
    let states = black.json("open Don.pgn", "password b");
    assert_has(&states[0]["messages"], "goes on from Don.ksg");
    assert_has(&states[1]["position"], "rnbqkbnr/pppp1ppp/8/4p3/8/8/8/8");
    assert_eq!(black.read("Don.ksg"), sent);

    black.copy_fixture("post-over.ksg", "other.ksg");
    black.write("both.ksg", &(sent + &black.read("other.ksg")));
    let refusal = String::from_utf8(black.run("open both.ksg", "").stderr).unwrap();
    assert_has(refusal, "several sealed games");
}

#[test]
fn a_whole_game_goes_through_every_stage() {
    let players = Correspondents::begun();
    let states = players.turn_of_black("e5; password x; password b; f6");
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
    let mated = &players.turn_of_white("password w; Qh5; save a.pgn")[2];
    assert_eq!(
        (&mated["stage"], &mated["result"], &mated["position"]),
        (&json!("black-to-acknowledge"), &json!("white"), &json!(null))
    );
    assert!(!players.white.path("a.pgn").exists());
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

#[test]
fn resigning_in_a_copy_shows_nothing() {
    let players = Correspondents::begun();
    let states = players.turn_of_black(
        "password b; resign; password b; board; replay; review; copy game; save a.pgn",
    );
    assert!(states.iter().all(|state| !state.to_string().contains("4P3")));
    assert!(
        states[5..8].iter().all(|state| state["ok"] == false)
            && !players.black.path("a.pgn").exists()
    );
    assert_has(players.black.refusal("convert Don.ksg --to pgn"), "not over");
}

#[test]
fn a_third_copy_does_not_undo_the_telling_of_a_second() {
    let players = Correspondents::begun();
    players.turn_of_black("password b; e5");
    players.turn_of_white("password w; e5");
    players.white.write("invitation.ksg", &players.invitation);
    players.white.json("open invitation", "password other");
    for script in ["password w", "password w; d4"] {
        assert_has(&players.turn_of_white(script)[1]["messages"], "older than one you have");
    }
    assert_has(&players.turn_of_black("password b")[1]["messages"], "White has reopened");
}

#[test]
fn a_copy_that_is_probed_after_the_move_was_sent_is_told_of_a_turn_later() {
    let players = Correspondents::begun();
    players.turn_of_black("password b; e5");
    let copy = players.black.read("Don.ksg");
    players.turn_of_white("password w; a3");
    players.white.write("copy.ksg", &copy);
    assert_has(&players.white.json("open copy", "password w; e5")[1]["messages"], "older than");
    assert!(!players.turn_of_black("password b; a6")[1].to_string().contains("older"));
    assert!(!players.turn_of_white("password w; h3")[1].to_string().contains("older"));
    assert_has(&players.turn_of_black("password b")[1]["messages"], "White has reopened");
}

#[test]
fn two_copies_that_are_open_at_once_are_noticed() {
    let players = Correspondents::begun();
    players.turn_of_black("password b; e5");
    let mut copies = ["one", "two"].map(|name| {
        players.white.write(&format!("{name}.ksg"), &players.black.read("Don.ksg"));
        let mut copy = players.white.start(&format!("open {name} --json"));
        assert!(!copy.ask("password w", "Legal move").contains("older"));
        copy
    });
    assert!(!copies[0].ask("e5", "Illegal").contains("older"));
    assert_has(copies[1].ask("d4", "Legal move"), "older than");
}

#[test]
fn reopening_the_message_goes_on_with_the_turn() {
    let Correspondents { white, black, .. } = Correspondents::begun();
    turn(&white, &black, "password b; e5");
    white.write("mail.txt", &format!("Hello\n{}", black.read("Don.ksg")));
    white.json("open mail.txt", "password w; e5");
    let states = white.json("open mail.txt", "password w; d4");
    assert_eq!((&states[1]["refused"], &states[2]["ok"]), (&json!(["e4e5"]), &json!(true)));
    assert!(!states[1].to_string().contains("older"));
}

#[test]
fn a_player_who_waits_sees_their_own_pieces_and_changes_nothing() {
    for way in ["", "--trust"] {
        let desk = Desk::new();
        desk.json(
            &format!("play kriegspiel --post Don {way}"),
            "password b; password w; a3; password b; h6; password w; e4",
        );
        let before = desk.read("Don.ksg");
        let states = desk
            .json("open Don", "password w; d4; resign; draw; guess e5 pawn; name white X; history");
        assert_has(
            &states[1]["position"],
            if way.is_empty() {
                "8/8/8/8/8/P7/1PPPPPPP/RNBQKBNR"
            } else {
                "8/8/8/8/4P3/P7/1PPP1PPP"
            },
        );
        assert_eq!((&states[1]["turn"], &states[1]["moves"]), (&json!("black"), &json!([])));
        assert!(states[2..7].iter().all(|state| state["ok"] == false) && states[7]["ok"] == true);
        assert_eq!(desk.read("Don.ksg"), before);
    }
}

#[test]
fn nobody_renames_the_other_player() {
    for way in ["", "--trust"] {
        let desk = Desk::new();
        desk.json(&format!("play kriegspiel --post Don {way}"), "name white Ann");
        let states =
            desk.json("open Don", "name white Eve; password b; name black Bob; name white Eve");
        assert_eq!(
            Vec::from_iter(states.iter().map(|it| it["ok"] == true)),
            [true, false, true, true, false]
        );
        let state = desk.last(
            "open Don",
            "name black Eve; password w; name black Eve; name white Anna; e4; password b",
        );
        assert_eq!(
            (&state["white"]["name"], &state["black"]["name"]),
            (&json!("Anna"), &json!("Bob"))
        );
    }
}

#[test]
fn the_next_game_is_by_post_too() {
    for (way, is_trusted) in [("", false), ("--trust", true)] {
        let desk = Desk::new();
        let states = desk.json(
            &format!("play kriegspiel --post Don --rules rand {way}"),
            "password b; password w; resign; password b; new",
        );
        assert_eq!(
            (&states[4]["stage"], &states[5]["stage"]),
            (&json!("over"), &json!("join-black"))
        );
        assert_has(desk.read("Don-2.ksg"), "rules rand");
        assert_eq!(desk.read("Don-2.ksg").contains("no referee"), !is_trusted);
        desk.json("open Don-2", "new");
        assert!(desk.path("Don-3.ksg").exists());
    }
}

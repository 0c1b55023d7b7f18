//! Kriegspiel by post with no referee, between two home folders.

use serde_json::{Value, json};

use crate::post::turn;
use crate::{Desk, assert_has};

struct Correspondents([Desk; 2]);

impl Correspondents {
    /// Black has chosen a password.
    fn invited(start: &str) -> Correspondents {
        let players = Correspondents([Desk::new(), Desk::new()]);
        players.0[1].json(&format!("play kriegspiel --post Don {start}"), "password b");
        players
    }

    fn white(&self, script: &str) -> Vec<Value> {
        turn(&self.0[1], &self.0[0], &format!("password w; {script}"))
    }

    fn black(&self, script: &str) -> Vec<Value> {
        turn(&self.0[0], &self.0[1], &format!("password b; {script}"))
    }
}

#[test]
fn a_whole_game_is_played_by_lists_and_audited() {
    let players = Correspondents::invited("");
    let states = players.white("guess d5 queen; e4");
    assert_eq!(
        (&states[3]["stage"], &states[3]["heard"]),
        (&json!("black-to-move"), &json!({"white": []}))
    );
    assert_has(&states[3]["messages"], "Send Don.ksg to Black");
    assert_eq!(
        players.black("e5")[1]["heard"]["black"],
        json!(["White to move", "Legal move", "Black to move"])
    );
    let states = players.white("e5, Qh5, a3");
    assert_eq!(states[1]["guesses"], json!({"d5": "queen"}));
    assert_eq!(
        players.black("Nc6")[1]["heard"]["black"],
        json!(["Legal move", "White to move", "Illegal move", "Legal move", "Black to move"])
    );
    let states = players.white("Bc4");
    assert_has(&states[1]["messages"], "Your try 2, Qh5, was played.");
    assert_eq!(states[1]["history"], json!(["e2e4", "d1h5"]));
    assert!(!states[2].to_string().contains("None is sure"));
    players.black("f6, Nf6");
    let mating = &players.white("Qf7")[2];
    assert!(mating["result"].is_null());
    assert_has(&mating["messages"], "None is sure to be legal");

    let mated = &players.black("save a.pgn")[1];
    assert_has(&mated["heard"], "Black loses - checkmate!");
    assert_eq!(
        (&mated["stage"], &mated["audit"], &mated["position"]),
        (&json!("white-to-acknowledge"), &json!("unverified"), &json!(null))
    );
    let over = &players.white("save a.pgn")[1];
    assert_eq!(
        (&over["stage"], &over["audit"], &over["result"]),
        (&json!("over"), &json!("verified"), &json!("white"))
    );
    assert_has(&over["heard"], "Black loses - checkmate!");
    assert_has(&over["messages"], "Send Don.ksg to Black");
    assert_eq!(turn(&players.0[0], &players.0[1], "save b.pgn")[0]["audit"], "verified");
    let record = players.0[0].read("a.pgn");
    ["[Audit \"verified\"]", "2. Qh5 {(:e5)}", "Qxf7# {(Xf7,CS:)} 1-0"]
        .iter()
        .for_each(|it| assert_has(&record, it));
    assert_eq!(crate::movetext(&players.0[1].read("b.pgn")), crate::movetext(&record));
    assert_has(
        Desk::new().output(&format!("convert {:?} --to pgn", players.0[0].path("Don.ksg")), ""),
        "Qxf7#",
    );
}

#[test]
fn a_list_that_fails_whole_comes_back_and_a_draw_can_be_agreed() {
    for (rules, heard) in [("wild16", json!([])), ("english", json!(["Illegal move", "Any? No"]))] {
        let players = Correspondents::invited(&format!(
            "--rules {rules} --position '4k3/8/8/4p3/4P3/8/8/4K3 w'"
        ));
        players.white(if rules == "wild16" { "draw; e5" } else { "draw; e5, any, exd5" });
        let returned = &players.black("")[1];
        assert_eq!(
            (&returned["stage"], &returned["heard"]["black"].as_array().unwrap()[1..]),
            (&json!("white-to-move"), &heard.as_array().unwrap()[..])
        );
        let states = players.white("e5; Ke2");
        assert_has(&states[1]["messages"], "None of your tries was legal");
        assert_has(&states[2]["error"], "already been refused");
        assert_has(&players.black("draw")[1]["messages"], "White offers a draw");
        let over = &players.white("")[1];
        assert_eq!(
            (&over["reason"], &over["audit"], &over["history"]),
            (&json!("agreement"), &json!("verified"), &json!(["e1e2"]))
        );
    }
}

#[test]
fn an_offer_lapses_with_the_other_players_list() {
    let players = Correspondents::invited("");
    players.white("draw; e4");
    players.black("e5");
    players.white("a3");
    let states = players.black("draw");
    assert!(!states[1].to_string().contains("offers") && states[2]["result"].is_null());
}

#[test]
fn nothing_that_is_done_in_a_copy_gives_a_verdict_or_the_board() {
    let hidden = |reply: &str| {
        let players = Correspondents::invited("");
        players.white("e4");
        players.black(reply);
        let probes = ["e5; password w; history", "resign; password w; board; replay; save a.pgn"];
        probes.map(|script| turn(&players.0[1], &Desk::new(), &format!("password w; {script}")))
    };
    assert_eq!(hidden("e5"), hidden("a6"));
}

#[test]
fn the_file_that_was_answered_gives_the_same_answer_again() {
    let players = Correspondents::invited("");
    players.white("e4");
    players.black("e5");
    let states = players.black("d5");
    assert_has(&states[1]["messages"], "You have answered this turn before");
    assert_eq!((&states[1]["stage"], &states[2]["ok"]), (&json!("white-to-move"), &json!(false)));
    players.white("e5, a3");
    assert_eq!(players.black("")[1]["history"], json!(["e7e5"]));
}

#[test]
fn a_second_file_that_comes_in_a_message_is_refused() {
    let players = Correspondents::invited("");
    players.white("e4");
    players.black("e5");
    for (tries, is_taken) in [("e5", true), ("Qh5", false)] {
        let elsewhere = Desk::new();
        elsewhere.write("Don.ksg", &players.0[1].read("Don.ksg"));
        elsewhere.json("open Don", &format!("password w; {tries}"));
        players.0[1].write("mail.txt", &format!("Hello\n{}", elsewhere.read("Don.ksg")));
        assert_eq!(players.0[1].last("open mail.txt", "password b")["ok"], is_taken);
    }
}

#[test]
fn black_can_have_the_first_move() {
    let players = Correspondents::invited("--position '4k3/8/8/8/3pP3/8/8/4K3 b - e3'");
    assert_eq!(players.white("")[1]["stage"], "black-to-move");
    players.black("dxe3");
    assert_has(&players.white("")[1]["heard"], "Pawn gone on e4");
}

#[test]
fn an_opponent_who_joins_twice_does_not_get_two_games_on_one_seed() {
    let players = Correspondents::invited("");
    let invitation = players.0[1].read("Don.ksg");
    players.white("e4");
    players.black("e5");
    players.0[1].write("Don.ksg", &invitation);
    players.white("resign");
    assert_has(&players.black("")[1]["error"], "joined this game twice");
}

#[test]
fn a_turn_is_found_in_mail_that_is_wrapped_narrowly() {
    let players = Correspondents::invited("");
    players.white("e4");
    let text = players.0[0].read("Don.ksg").replace('\n', " ");
    let lines = text.as_bytes().chunks(30).map(String::from_utf8_lossy);
    players.0[1].write("mail.txt", &format!("Hi :{{\n{}", Vec::from_iter(lines).join("\n")));
    assert_eq!(players.0[1].last("open mail.txt", "password b; e5")["stage"], "white-to-move");
}

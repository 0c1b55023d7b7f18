use serde_json::json;

use crate::{Desk, assert_has};

const PEOPLE: &str = "play chess --black human";

#[test]
fn save_load_and_save_again_gives_the_same_text() {
    let desk = Desk::new();
    let script = "a3; name white A \"B\" [C] {D}; h3; undo; pause; save my game.pgn; new; load my game.pgn; save 2.pgn";
    let states = desk.json("play chess --clock 5+3 --chess960 7 --black 1 --seed 1", script);
    assert!(states.iter().all(|state| state["ok"] == true));
    assert_eq!(desk.read("my game.pgn"), desk.read("2.pgn"));
    assert_eq!((&states[8]["redo_count"], &states[8]["white"]), (&json!(1), &states[6]["white"]));
}

#[test]
fn each_move_is_saved_even_if_the_program_is_killed() {
    let desk = Desk::new();
    desk.json(PEOPLE, "board");
    assert_eq!(desk.autosaves(), 0);
    desk.start(&format!("{PEOPLE} --json")).ask("e4; e5", "e7e5\"]");
    assert_eq!(desk.last("continue", "d4")["history"], json!(["e2e4", "e7e5", "d2d4"]));
    assert_eq!((desk.last("continue", "")["undo_count"].clone(), desk.autosaves()), (json!(3), 1));
    desk.json("continue", "new; c4");
    assert_eq!(desk.autosaves(), 2);
}

#[test]
fn two_copies_that_continue_one_game_keep_both_lines() {
    let desk = Desk::new();
    desk.json(PEOPLE, "e4");
    let mut copies = [desk.start("continue --json"), desk.start("continue --json")];
    for copy in &mut copies {
        copy.ask("board", "e2e4");
    }
    copies[0].ask("e5", "e7e5\"]");
    copies[1].ask("c5", "c7c5\"]");
    assert_eq!(desk.autosaves(), 2);
}

#[test]
fn an_opened_file_is_never_written_to() {
    let (desk, text) = (Desk::new(), "1. e4 e5 *\n\n1. d4 d5 *\n");
    desk.write("two.pgn", text);
    assert_eq!(desk.last("open two.pgn --game 2", "c4")["history"][2], "c2c4");
    assert_eq!(desk.read("two.pgn"), text);
    assert_has(
        String::from_utf8(desk.run("open two.pgn --game 3", "").stderr).unwrap(),
        "only 2 games",
    );
}

#[test]
fn save_asks_before_it_drops_anything() {
    for (held, objection) in [
        ("1. e4 * 1. d4 *", "several games"),
        ("1. d4 *", "another game"),
        ("1. e4 {best by test} *", "annotations"),
        ("Dear diary", "not a game"),
    ] {
        let desk = Desk::new();
        desk.write("a.pgn", held);
        assert_has(&desk.last(PEOPLE, "e4; e5; save a.pgn")["error"], objection);
        assert_eq!(desk.read("a.pgn"), held);
        let state = desk.last(PEOPLE, "e4; e5; overwrite a.pgn; undo 2; c4; save a.pgn");
        assert_eq!(state["ok"], true);
        assert_has(desk.read("a.pgn"), "1. c4 *");
    }
}

#[test]
fn a_newer_format_is_refused_and_left_untouched() {
    let (desk, text) = (Desk::new(), "[BoardroomFormat \"7\"]\n1. e4 *");
    desk.write("new.pgn", text);
    for state in &desk.json(PEOPLE, "load new.pgn; save new.pgn; overwrite new.pgn")[1..] {
        assert_has(&state["error"], "new.pgn: ");
        assert_has(&state["error"], "it is in Boardroom format 7");
    }
    assert_eq!(desk.read("new.pgn"), text);
}

#[test]
fn a_bad_name_or_file_gets_the_reason_and_the_game_is_kept() {
    let desk = Desk::new();
    desk.write("bad.pgn", "1. e5 e4");
    desk.write("empty.pgn", "");
    for (line, reason) in [
        ("save no/such/folder.pgn", "cannot save to no/such/folder.pgn"),
        ("save .", "it is a folder"),
        ("save", "save FILE"),
        ("load nothing.pgn", "cannot open nothing.pgn"),
        ("load bad.pgn", "line 1, game 1: move 1. \\\"e5\\\""),
        ("load empty.pgn", "holds no game"),
    ] {
        let state = desk.last(PEOPLE, &format!("d4; {line}"));
        assert_has(&state["error"], reason);
        assert_eq!(state["history"], json!(["d2d4"]));
    }
}

#[test]
fn a_file_that_has_changed_since_it_was_saved_is_no_longer_ours() {
    let desk = Desk::new();
    let mut game = desk.start(PEOPLE);
    game.ask("e4; save a.pgn", "Saved");
    for held in ["1. d4 *", "[White \"Ann\"] 1. e4 *", "[Annotator \"Bo\"] 1. e4 *"] {
        desk.write("a.pgn", held);
        game.ask("save a.pgn", "holds another game");
    }
}

#[test]
fn someone_elses_comments_never_become_commands() {
    let desk = Desk::new();
    desk.write(
        "a.pgn",
        "1. e4 {[%end 1-0 soon] [%clocks 5 minutes]} e5 {[%tries hard] [% end 0-1 x]} *",
    );
    let state = desk.last("open a.pgn", "save b.pgn; load b.pgn");
    assert_eq!((&state["ok"], &state["result"]), (&json!(true), &json!(null)));
}

#[test]
fn whatever_is_loaded_can_be_saved_and_loaded_again() {
    let tags = String::from_iter((0..950).map(|number| format!("[T{number} \"x\"]\n")));
    for (text, script) in [
        ("1. e4 {[%clk -0:00:01]} e5 *", "undo 9; time white 5:00"),
        ("[Variant \"Losers\"] 1. e3 e6 {[%[%set teleport off]end 0-1 resignation]} *", "pause"),
        ("1. e4 e5 {[%endgame x] [%steps 3]} *", "time white 10000h"),
        (&format!("{tags}1. e4 *"), "pause"),
    ] {
        let desk = Desk::new();
        desk.write("a.pgn", text);
        let states = desk
            .json("open a.pgn", &format!("pause; {script}; save b.pgn; load b.pgn; save c.pgn"));
        assert!(
            states.iter().all(|state| state["ok"] == true && state["result"].is_null()),
            "{text}"
        );
        assert_eq!(desk.read("b.pgn"), desk.read("c.pgn"));
        assert_eq!(desk.read("b.pgn").contains("[%endgame"), text.contains("[%endgame"));
    }
    let state =
        Desk::new().last(&format!("{PEOPLE} --clock 10000h+3"), "e4; e5; Nf3; save a; load a");
    assert_eq!(state["ok"], true);
}

#[test]
fn a_comment_on_a_pass_after_the_end_is_kept() {
    let converted =
        Desk::new().output("convert - --to pgn", "1. f3 e5 2. g4 Qh4# 3. -- {lost} 0-1");
    assert_has(converted, "Qh4# {lost} 0-1");
}

//! Playing on from someone else's game, and saving it.

use serde_json::{Value, json};

use crate::{Desk, assert_has, movetext};

const TAGS: &str = "[Event \"Vienna\"][Date \"1910.??.??\"][White \"Réti\"][Black \"Tartakower\"][WhiteElo \"2500\"]";
const MOVES: &str =
    "1. e4 c6 (1... e5 2. Nf3 (2. f4 exf4) (2. d4) 2... Nc6) {Or} (1... c5) {Solid.} 2. d4 d5";

fn desk(result: &str) -> Desk {
    let desk = Desk::new();
    desk.write("a.pgn", &format!("{TAGS}[Result \"{result}\"]\n\n{MOVES} {result}\n"));
    desk
}

fn saved(desk: &Desk, script: &str) -> String {
    let state =
        desk.last("open a.pgn --white human --black human", &format!("{script}; overwrite b.pgn"));
    assert_eq!(state["error"], Value::Null);
    desk.read("b.pgn")
}

#[test]
fn every_variation_is_saved_from_wherever_one_has_gone() {
    let desk = desk("*");
    for script in ["back; next", "back", "goto 1; variation; variation 2", "goto start"] {
        assert_eq!(movetext(&saved(&desk, script)), format!("{MOVES} *"));
    }
    assert_eq!(
        movetext(&saved(&desk, "goto 1; variation; variation 2; d5")),
        "1. e4 e5 (1... c6 2. d4 d5) {Or} (1... c5) {Solid.} 2. d4 (2. Nf3 Nc6) (2. f4 exf4) 2... d5 *"
    );
    assert_eq!(desk.last("open a.pgn", "back; next; save a.pgn")["error"], Value::Null);
    assert_eq!(movetext(&desk.read("a.pgn")), format!("{MOVES} *"));
}

#[test]
fn someone_elses_moves_are_never_saved_away() {
    for result in ["1-0", "*"] {
        for script in [
            "undo 2; Nf3",
            "undo 2",
            "back 2; Nf3",
            "save a.pgn; undo 2; Nf3",
            "save a.pgn; load a.pgn; undo 2; Nf3",
        ] {
            let desk = desk(result);
            let states = desk.json("open a.pgn", &format!("{script}; save a.pgn"));
            let (last, earlier) = states.split_last().unwrap();
            assert!(earlier.iter().all(|state| state["ok"] == true), "{script}: {earlier:?}");
            // With no move of one's own it is still their game, which the file has whole.
            assert!(
                script == "undo 2" || last["error"].as_str().unwrap().contains("a.pgn holds"),
                "{script}"
            );
            assert_eq!(
                movetext(&desk.read("a.pgn")).replace(" {[%end 1-0 recorded result]}", ""),
                format!("{MOVES} {result}")
            );
        }
    }
}

#[test]
fn a_game_that_is_played_on_is_ones_own_and_says_where_it_came_from() {
    for (result, script) in [
        ("1-0", "undo; e5"),
        ("1-0", "goto end; e5"),
        ("*", "back; e6"),
        ("1-0", "goto 1; save c; load c; goto 1; e5"),
    ] {
        let pgn = saved(&desk(result), &format!("name black Me; {script}"));
        assert_has(&pgn, "[Source \"Réti - ");
        assert_has(&pgn, ", Vienna, 1910.??.??\"]");
        assert_has(&pgn, "[Event \"Casual game\"]");
        assert_has(&pgn, "[White \"White\"]");
        assert!(!pgn.contains("2500") && !pgn.contains("[Date \"1910"), "{pgn}");
    }
    assert_has(saved(&desk("1-0"), "undo; name black Me; e5"), "[Black \"Me\"]");
    assert_eq!(desk("1-0").last("open a.pgn", "new")["white"]["name"], "You");
}

#[test]
fn an_adjourned_game_goes_on_under_its_own_names() {
    let desk = desk("*");
    assert_eq!(desk.last("open a.pgn", "e5; save a.pgn")["error"], Value::Null);
    assert_has(desk.read("a.pgn"), "[White \"Réti\"]");
    assert!(!desk.read("a.pgn").contains("Source"));
}

#[test]
fn a_clock_that_was_set_by_hand_is_kept_for_the_next_game() {
    let desk = Desk::new();
    let times = |state: Value| json!([state["white"]["time_ms"], state["black"]["time_ms"]]);
    let people = "play chess --black human";
    let state = desk.last(people, "e4; time white 5:00; e5; d4; save a; new");
    assert_eq!(times(state), json!([300_000, null]));
    assert_eq!(times(desk.last("open a", "new; new")), json!([300_000, null]));
    assert_eq!(times(desk.last("open a --clock 1", "new")), json!([60_000, 60_000]));
    let state = desk.last(&format!("{people} --clock 1"), "time black off; new");
    assert_eq!(times(state), json!([60_000, null]));
}

#[test]
fn glyphs_are_shown_as_signs_or_words() {
    let desk = Desk::new();
    let glyphs = String::from_iter((0..=255).map(|number| format!("${number} ")));
    desk.write("a.pgn", &format!("1. e4 $9 $44 e5 $92 2. d4 {glyphs} *"));
    let text = desk.output("open a.pgn", "goto 1; next; next");
    assert_has(&text, "After 1. e4 ?? =/∞\nNext: 1... e5 (White: good bishop)");
    assert!(!text.contains('$'), "{text}");
}

#[test]
fn an_opening_is_found_by_the_address_that_names_it() {
    let desk = Desk::new();
    let link = "[ECOUrl \"https://www.chess.com/openings/Caro-Kann-Defense-Kings-Line-2.d4\"]";
    desk.write("a.pgn", &format!("[White \"A\"] 1. d4 *\n[ECO \"B12\"]{link} 1. e4 c6 *"));
    for word in ["caro-kann", "kann", "king's"] {
        let found = &desk.last("open a.pgn", &format!("games opening:{word}"))["games"];
        assert_eq!((&found[0]["number"], &found[1]), (&json!(2), &Value::Null), "{word}");
    }
    assert_eq!(desk.last("open a.pgn", "games opening:openings")["games"], json!([]));
}

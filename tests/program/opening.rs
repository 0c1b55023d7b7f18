use serde_json::{Value, json};

use crate::{Desk, assert_has};

const ANNOTATED: &str = "[White \"Réti\"][Black \"Tartakower\"][Date \"1910.??.??\"][Result \"1-0\"]\n\
    {A miniature.} 1. e4 c6 (1... e5 2. Nf3 (2. f4! {bold [%eval -0.4]} exf4) Nc6) ({Or} 1... c5) 2. d4 d5 1-0\n";
const OTHERS: &str = "[White \"Tal\"][Black \"Reti\"][Event \"Cup\"] 1. d4 0-1\n\
    [White \"Bad\"] 1. e5 *\n\
    [Variant \"Atomic\"] 1. e4 *\n\
    f5d6c3\n";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("one.pgn", ANNOTATED);
    desk.write("many.pgn", &format!("{ANNOTATED}{OTHERS}"));
    desk
}

fn history(state: &Value) -> String {
    let moves = state["history"].as_array().unwrap().iter().map(|it| it.as_str().unwrap());
    Vec::from_iter(moves).join(" ")
}

#[test]
fn a_file_of_many_games_is_listed_and_searched() {
    let desk = desk();
    let text = desk.output("open many.pgn", "game 5");
    assert_has(
        &text,
        "many.pgn has 5 games:\n  1. Réti - Tartakower, 1-0, 1910.??.??, Caro-Kann Defense\n  2. Tal - Reti, 0-1, Cup, ",
    );
    assert_has(&text, "4. Cannot be read: line 5, game 4: the variant \"Atomic\"");
    assert_has(&text, "5. f5 d6 c3, Perpendicular Opening\n");
    assert_has(&text, "Game 5 of many.pgn.\nReversi.");
    for (words, numbers) in [
        ("", json!([1, 2, 3, 4, 5])),
        ("RETI", json!([1, 2])),
        ("black:réti", json!([2])),
        ("reti 1910", json!([1])),
        ("result:0-1", json!([2])),
        ("Fischer", json!([])),
    ] {
        let state = desk.last("open many.pgn", &format!("games {words}"));
        let found = state["games"].as_array().unwrap().iter().map(|game| &game["number"]);
        assert_eq!(json!(Vec::from_iter(found)), numbers, "{words}");
    }
    let tal = json!({"number": 2, "white": "Tal", "black": "Reti", "result": "black", "date": null, "event": "Cup", "opening": "Queen's Pawn Game", "error": null});
    assert_eq!(desk.last("open - --game 2", ANNOTATED.repeat(2).as_str())["result"], "white");
    assert_eq!(desk.last("open one.pgn", "load many.pgn; games tal cup")["games"], json!([tal]));
}

#[test]
fn a_long_list_comes_a_page_at_a_time() {
    let desk = Desk::new();
    let games = (1..=600).map(|number| format!("[White \"P{number}\"] 1. e4 *\n"));
    desk.write("a", &String::from_iter(games));
    let text = desk.output("open a", "games; games p59; game 600");
    let rows = Vec::from_iter(text.lines().filter(|line| line.contains(". P")));
    assert_eq!(
        (rows.len(), rows[20], rows[50]),
        (
            20 + 20 + 11,
            "  21. P21 - ?, *, King's Pawn Game",
            "  599. P599 - ?, *, King's Pawn Game"
        )
    );
    assert_has(text, "White: P600.");
}

#[test]
fn a_bad_game_hides_no_other_and_costs_nothing() {
    let desk = desk();
    let states = desk.json("open many.pgn", "game 4; game 6; game 0");
    for (state, cause) in
        states[1..].iter().zip(["line 5, game 4: the variant", "only 5 games", "from 1 up"])
    {
        assert_has(state["error"].as_str().unwrap(), cause);
        assert_eq!(state["history"], states[0]["history"]);
    }
    desk.write("torn.pgn", "1. e5 *\n1. d5 *\n1. d4 *");
    let state = desk.last("open torn.pgn", "");
    assert_eq!(history(&state), "d2d4");
    assert_has(&state["messages"], "game 3 is the first that can be read");
    assert_eq!(desk.run("open torn.pgn --game 1", "").status.code(), Some(1));
    assert_has(&desk.last("play chess", "next")["error"], "no file is open");
}

#[test]
fn a_game_and_its_variations_are_stepped_through() {
    let steps = [
        ("goto start", "", json!(["e2e4"]), json!("A miniature.")),
        ("next", "e2e4", json!(["c7c6", "e7e5", "c7c5"]), json!(null)),
        ("variation 2", "e2e4 c7c5", json!([]), json!("Or")),
        ("back", "e2e4", json!(["c7c6", "e7e5", "c7c5"]), json!(null)),
        ("variation", "e2e4 e7e5", json!(["g1f3", "f2f4"]), json!(null)),
        ("variation 1", "e2e4 e7e5 f2f4", json!(["e5f4"]), json!("bold")),
        ("next 9", "e2e4 e7e5 f2f4 e5f4", json!([]), json!(null)),
        ("goto 2", "e2e4 c7c6 d2d4", json!(["d7d5"]), json!(null)),
        ("goto 1...", "e2e4 c7c6", json!(["d2d4"]), json!(null)),
        ("goto end", "e2e4 c7c6 d2d4 d7d5", json!([]), json!(null)),
        ("back 9", "", json!(["e2e4"]), json!("A miniature.")),
    ];
    let (desk, lines) = (desk(), Vec::from_iter(steps.iter().map(|it| it.0)).join("; "));
    let states = desk.json("open one.pgn", &format!("{lines}; back; variation; goto 3; goto x"));
    for (state, (line, moves, next, comment)) in states[1..].iter().zip(&steps) {
        assert_eq!((history(state), &state["result"]), (moves.to_string(), &json!(null)), "{line}");
        assert_eq!(
            state["record"],
            json!({"number": 1, "comment": comment, "next": next}),
            "{line}"
        );
    }
    for (state, cause) in
        states[12..].iter().zip(["the start", "no variation", "no move 3.", "not start, end"])
    {
        assert_has(&state["error"], cause);
    }
    let text = desk.output("open one.pgn", "goto 1; variation; variation");
    assert_has(&text, "After 1. e4\nNext: 1... c6\nVariation 1: 1... e5\nVariation 2: 1... c5\n");
    assert_has(&text, "In a variation, after 2. f4!\nComment: bold\nRecorded score: -0.4\n");
    assert_eq!(desk.autosaves(), 0);
}

#[test]
fn play_goes_on_from_any_place_and_the_file_is_not_touched() {
    let desk = desk();
    let states =
        desk.json("open one.pgn", "goto 1; variation; Bc4; save one.pgn; back; next; undo 9; next");
    let played = history(&states[3]);
    assert!(played.starts_with("e2e4 e7e5 f1c4 ") && played.split(' ').count() == 4, "{played}");
    assert_has(&states[4]["error"], "one.pgn holds another game");
    assert_eq!(
        [&states[5], &states[6], &states[8]].map(history),
        ["e2e4 e7e5", "e2e4 e7e5 g1f3", "e2e4"]
    );
    assert_eq!(desk.read("one.pgn"), ANNOTATED);

    // A computer that is to move waits, so that the next step is from the same place.
    let states = desk.json("open one.pgn --black 1", "goto 1; unpause");
    assert_eq!((history(&states[1]), &states[1]["paused"]), ("e2e4".to_owned(), &json!(true)));
    assert_eq!(states[2]["history"].as_array().unwrap().len(), 2);
}

#[test]
fn steps_carry_passes_teleports_and_a_saves_own_ending() {
    let desk = Desk::new();
    desk.write("a", "e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8b4");
    let states = desk.json("open a", "back; back; next; next");
    assert_eq!(states[1]["record"]["next"], json!(["b4"]));
    assert!(history(&states[1]).ends_with("f8 pass") && history(&states[2]).ends_with("g8"));
    assert_eq!(states[4]["history"], states[0]["history"]);

    desk.write("b", "[Variant \"Losers\"] 1. h3 {[%set teleport c4,f5]} h6 2. c4 a6 3. f6");
    let states = desk.json("open b", "goto start; goto 3");
    assert_eq!(
        (&states[1]["teleport"], &states[2]["position"]),
        (&json!(null), &states[0]["position"])
    );

    desk.json("play chess --black human", "e4; e5; resign; save c");
    let state = desk.last("open c", "goto end; Nf3");
    assert_eq!((history(&state), &state["result"]), ("e2e4 e7e5 g1f3".to_owned(), &json!(null)));
}

#[test]
fn escape_codes_in_a_list_or_a_comment_stay_text() {
    let (desk, code) = (Desk::new(), "\x1b]0;x\x07\u{9b}\u{202e}");
    let game = format!(
        "[White \"{code}\"][Event \"{code}\"] e4 {{{code} [%eval {code}]}} ({{{code}}} d4) 1-0\n"
    );
    desk.write("a", &game.repeat(2));
    for mode in ["--plain", "--json"] {
        let mut command = assert_cmd::Command::from_std(desk.command(&format!("open a {mode}")));
        // Plain mode strips every escape code itself unless it has colour.
        command
            .env("CLICOLOR_FORCE", "1")
            .write_stdin(format!("games\ngames {code}\ngoto 1\nback\nvariation"));
        let text = String::from_utf8(command.output().unwrap().stdout).unwrap();
        assert_has(&text, "Comment: \u{fffd}]0;x");
        assert!(!text.contains("\x1b]") && !text.contains(['\x07', '\u{9b}', '\u{202e}']));
    }
}

#[test]
fn a_score_is_found_by_who_won() {
    let desk = Desk::new();
    let game = |score| format!("[Variant \"Reversi\"]\n[Result \"{score}\"]\n\n1. f5 *\n\n");
    desk.write("a.pgn", &["50-14", "30-34", "32-32"].map(game).concat());
    for (word, number) in [("1-0", 1), ("0-1", 2), ("black", 1), ("draw", 3), ("30-34", 2)] {
        let found = &desk.last("open a.pgn", &format!("games result:{word}"))["games"];
        assert_eq!((found.as_array().unwrap().len(), &found[0]["number"]), (1, &json!(number)));
    }
}

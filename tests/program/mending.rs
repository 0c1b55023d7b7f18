//! Files as people really save them: read where they can mean one thing, and refused where two.

use serde_json::{Value, json};

use crate::{Desk, assert_has, games_in, moves_of, movetext};

#[track_caller]
fn only_game(text: &str) -> (Value, String) {
    let (games, warnings) = games_in(text);
    let [game] = games.try_into().expect(text);
    (game, warnings)
}

#[track_caller]
fn rewritten(text: &str) -> String {
    let (status, pgn, err) = Desk::new().said("convert - --to pgn", text);
    assert_eq!(status, 0, "{err}");
    movetext(&pgn)
}

#[track_caller]
fn fault(text: &str) -> String {
    let (status, _, err) = Desk::new().said("convert - --to json", text);
    assert_eq!(status, 1, "{text}");
    err
}

#[test]
fn pieces_are_read_in_five_other_languages() {
    let english = "1. e4 e5 2. Nf3 Nc6 3. Bb5 (3. Bc4) 3... Qe7 4. Rg1 Kd8 *";
    for (letters, name) in [
        ("KDTLS", "German"),
        ("RDTFC", "French"),
        ("RDTAC", "Spanish or Italian"),
        ("KDTLP", "Dutch"),
    ] {
        let foreign = |c| "KQRBN".find(c).map_or(c, |at| letters.as_bytes()[at].into());
        let text = String::from_iter(english.chars().map(foreign));
        assert_eq!(rewritten(&text), english);
        assert_has(only_game(&text).1, name);
    }
    assert_eq!(moves_of(&only_game("1. e4 e5 2. Cc3").0), "e2e4 e7e5 b1c3");
    assert_has(only_game("1. e4 e5 2. Cc3").1, "in French, Spanish or Italian");
    assert_has(rewritten("[FEN \"8/P6k/8/8/8/8/8/K7 w\"] 1. a8=D Rh6"), "a8=Q Kh6");
    assert_eq!(moves_of(&only_game("1. Pe4 Pe5 2. Nf3").0), "e2e4 e7e5 g1f3");
}

#[test]
fn a_foreign_letter_is_never_a_pawn_by_accident() {
    assert_has(fault("1. e4 e5 2. Pf3"), "f2f3 in English and g1f3 in Dutch");
    for text in ["1. c4 d5 2. Cxd5", "1. d4 e5 2. Dxe5", "1. f4 e5 2. Fe5", "1. Nf3 d5 2. Cc3"] {
        assert_has(fault(text), "move 2.");
    }
    assert_has(fault("1. e4 e5 2. N f3 Nc6"), "move 2. \"N\"");
    assert_eq!(rewritten("1. e4 e5 2. Nf3 N f6"), "1. e4 e5 2. Nf3 $146 f6 *");
    assert_eq!(Desk::new().last("play chess", "Cc3")["ok"], false);
}

#[test]
fn a_result_is_read_however_it_is_written() {
    for (ending, result) in [
        (" 0.5-0.5", "draw"),
        (" 0,5 : 0,5", "draw"),
        (" .5-.5", "draw"),
        (" ½:½ {agreed}", "draw"),
        ("1/2-1/2", "draw"),
        (" 1.0-0.0", "white"),
        (" 1:0", "white"),
        (" (1-0)", "white"),
        ("0-1", "black"),
    ] {
        let (game, _) = only_game(&format!("1. c4 e5 2. g3 Nf6{ending}"));
        assert_eq!(
            (moves_of(&game), &game["result"]),
            ("c2c4 e7e5 g2g3 g8f6".into(), &json!(result))
        );
    }
    assert_has(fault("1. c4 e5 1.5-2.5"), "is not a result");
    assert_has(fault("1. c4 e5 2.5-1.5"), "is not a result");
}

#[test]
fn a_forfeit_is_no_move() {
    let opening = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5";
    for (tag, rest, plies, result) in [
        ("0-0", "0-0", 6, Value::Null),
        ("0-0", "4. 0-0 0-0", 7, Value::Null),
        ("0-0", "4. 0-0", 7, Value::Null),
        ("+:-", "+:-", 6, json!("white")),
    ] {
        let (game, _) = only_game(&format!("[Result \"{tag}\"] {opening} {rest}"));
        assert_eq!((game["moves"].as_array().unwrap().len(), &game["result"]), (plies, &result));
    }
}

#[test]
fn a_right_that_cannot_be_is_dropped_with_a_warning() {
    let desk = Desk::new();
    for (board, given, kept) in [
        ("1r4k1/5ppp/8/8/8/8/5PPP/R5K1 w", "Qq -", "- -"),
        ("6k1/5ppp/8/8/8/8/5PPP/3R2K1 w", "KQkq -", "- -"),
        ("r3k3/8/8/8/8/8/8/1R2K2R w", "KQkq -", "Kq -"),
        ("4k3/8/8/4P3/8/8/8/4K3 w", "- d6", "- -"),
    ] {
        let (fen, mended) = (format!("{board} {given} 0 1"), format!("{board} {kept} 0 1"));
        let (_, pgn, warning) = desk.said("convert - --to pgn", &*fen);
        assert!(pgn.contains(&mended) && !pgn.contains("960"), "{pgn}");
        assert_has(warning, "dropped");

        let state = desk.last(&format!("play chess --position '{fen}'"), "");
        assert_eq!((&state["position"], &state["options"]), (&json!(mended), &json!({})));
        assert_has(&state["messages"], "dropped");
        assert_has(desk.said(&format!("perft chess 1 --position '{fen}'"), "").2, "dropped");
        let replies = desk.output("engine chess", &format!("position fen {fen}; go depth 1"));
        assert!(replies.contains("dropped") && !replies.contains("bestmove 0000"), "{replies}");
    }
}

#[test]
fn chess960_is_still_told_where_it_is_plain() {
    let start = "bqnrkrnb/pppppppp/8/8/8/8/PPPPPPPP/BQNRKRNB w KQkq - 0 1";
    let castling = "[FEN \"1r4k1/8/8/8/8/8/8/R5K1 w Qq - 0 1\"] 1. O-O-O";
    for text in [start, "1r4k1/8/8/8/8/8/8/R5K1 w Ab - 0 1", castling] {
        assert_has(Desk::new().output("convert - --to pgn", text), "[Variant \"Chess960\"]");
    }
    fault(&format!("[Variant \"Standard\"]{castling}"));
}

#[test]
fn slips_of_spacing_and_spelling_read_like_the_clean_form() {
    for (text, clean) in [
        ("1. f3 e5 2. g4 Qh4#0-1", "1. f3 e5 2. g4 Qh4# 0-1"),
        ("1. f3 e5 2. g4 Qh4 # 0-1", "1. f3 e5 2. g4 Qh4# 0-1"),
        ("1. d4 e6 2. c4 Bb4 + 3. Bd2", "1. d4 e6 2. c4 Bb4+ 3. Bd2 *"),
        ("1. e4 f5 2. Qh5+g6*", "1. e4 f5 2. Qh5+ g6 *"),
        ("1.d4 e6 2.c4 Bb4+3.Bd2", "1. d4 e6 2. c4 Bb4+ 3. Bd2 *"),
        ("1. e4 --- 2. d4", "1. e4 -- 2. d4 *"),
        ("1e4 e5 2Nf3", "1. e4 e5 2. Nf3 *"),
        ("1. e4\n1. ... e5", "1. e4 e5 *"),
        ("[FEN \"8/P6k/8/8/8/8/8/K7 w\"] 1. a8(Q) Kh6", "1. a8=Q Kh6 *"),
    ] {
        assert_eq!(rewritten(text), clean);
    }
}

#[test]
fn no_text_is_lost_to_a_stray_brace_or_bracket() {
    for (text, clean) in [
        ("1. e4 {a {b} c} e5", "1. e4 ; a {b} c 1... e5 *"),
        ("1. e4 {a {b} c {d} e} e5 {f}", "1. e4 ; a {b} c {d} e 1... e5 {f} *"),
        ("1. e4 {a { b} e5 {c}", "1. e4 {a { b} 1... e5 {c} *"),
        ("1. e4 (1. e5 {a {b} c}) e5", "1. e4 ({1. e5 ; a (b) c}) 1... e5 *"),
        ("1. e4 } e5 ) 2. d4 ] *", "1. e4 e5 2. d4 *"),
        ("1. e4 {so :-} far, so good!} e5", "1. e4 {so :-} {far, so good!} 1... e5 *"),
        ("1. e4 best by test) e5", "1. e4 {best by test} 1... e5 *"),
        ("1. e4 [%clk 0:01:00] e5", "1. e4 {[%clk 0:01:00]} 1... e5 *"),
    ] {
        assert_eq!(rewritten(text), clean);
    }
    assert_has(only_game("1. e4 } e5").1, "a } that closes nothing");
}

#[test]
fn round_brackets_may_hold_something_other_than_moves() {
    for (text, clean) in [
        ("1. e4 (!) e5 ( ?! )", "1. e4 $1 e5 $6 *"),
        ("1. e4 (a fine move, like 1. d4) e5", "1. e4 {a fine move, like 1. d4} 1... e5 *"),
        ("1. e4 a6 2. e5 d5 3. exd6 (e.p.) cxd6", "1. e4 a6 2. e5 d5 3. exd6 cxd6 *"),
        ("1. e4 e5 1-0 (time)", "1. e4 e5 {time} 1-0"),
        ("1. e4 (1. d4 d5 1-0) e5", "1. e4 (1. d4 d5 {1-0}) 1... e5 *"),
        ("1. e4 (d4) e5 (O-O) (--)", "1. e4 (1. d4) 1... e5 ({1... O-O}) (1... --) *"),
    ] {
        assert_eq!(rewritten(text), clean);
    }
}

#[test]
fn a_spoilt_tag_is_read() {
    for tag in [
        "[White Smith]",
        "[White \"Smith]",
        "[White Smith\"]",
        "[White \"Smith\"",
        "[White 'Smith']",
        "[White: \"Smith\"]",
    ] {
        for text in [
            format!("{tag}\n[Black \"Bo\"]\n\n1. e4 *"),
            format!("[Black \"Bo\"]\n{tag}\n\n1. e4 *"),
        ] {
            assert_eq!(
                only_game(&text).0["tags"],
                json!({"White": "Smith", "Black": "Bo"}),
                "{tag}"
            );
        }
    }
    let (game, warning) = only_game("[White \"Smith] [Black \"Bo\"] [Club Pawn Stars] 1. e4");
    assert_eq!(game["tags"], json!({"White": "Smith", "Black": "Bo", "Club": "Pawn Stars"}));
    assert_has(warning, "the White tag lacks a quote");
    let (game, _) = only_game("[White \"Müller] [Black \"Bo\"] [fen \"?\"] 1. e4");
    assert_eq!(game["tags"], json!({"White": "Müller", "Black": "Bo", "FEN": "?"}));
    assert_eq!(games_in("1. e4 *\n\n[White Smith]\n\n1. d4 *").0[1]["tags"]["White"], "Smith");
}

#[test]
fn a_game_is_read_from_a_forums_post() {
    let post = "Look at this: [pgn]1. e4 e5[/pgn] and this.\n[PGN height=9]\n[White \"A\"]\n1. d4 1-0\n[/PGN]\n[pgn]1. c4[/pgn]";
    let (games, _) = games_in(post);
    assert_eq!(Vec::from_iter(games.iter().map(moves_of)), ["e2e4 e7e5", "d2d4", "c2c4"]);
}

#[test]
fn comments_stay_on_their_side_of_a_variation() {
    let text = "1. e4 e5 {Sound.} (1... c5) {Or} (1... e6) {Now the knight.} 2. Nf3 *";
    assert_eq!(rewritten(text), text);
    assert_has(only_game("1. e4 (1. d4) {Then} e5").1, "cannot hold the comments of 1 game");
    let desk = Desk::new();
    desk.write("a.pgn", text);
    let states = desk.json("open a.pgn", "save b.pgn; goto 1...; next");
    assert_eq!(states[2]["record"]["comment"], "Sound.");
    assert_eq!(states[3]["record"]["comment"], "Now the knight.");
    assert_eq!(movetext(&desk.read("b.pgn")), text);
}

#[test]
fn a_variation_goes_to_the_move_that_it_is_in_place_of() {
    let start = "1. e4 e5 2. Qh5 Nc6 3. Qxe5+";
    for (text, clean) in [
        ("(3... Nxe5 4. d4) 3... Be7", "Be7 (3... Nxe5 4. d4) *"),
        ("(Nxe5) {but} Be7 (Qe7)", "{but} 3... Be7 (3... Nxe5) (3... Qe7) *"),
        ("(3... Nxe5) 1-0", "(3. Qxe5+ Nxe5) 1-0"),
        ("Be7 (3. Bc4 g6)", "(3. Bc4 g6) 3... Be7 *"),
        ("Be7 (3. Nxe5)", "Be7 (3... Nxe5) *"),
    ] {
        assert_eq!(rewritten(&format!("{start} {text}")), format!("{start} {clean}"));
    }
    let either = "[FEN \"4k2r/8/8/8/8/8/8/4K2R w Kk - 0 1\"] 1. Kd1 (1... O-O) (1. O-O) Kd8";
    assert_eq!(rewritten(either), "1. Kd1 (1. O-O) 1... Kd8 (1... O-O) *");
    assert_eq!(rewritten("(1. d4) 1. e4"), "1. e4 (1. d4) *");
}

#[test]
fn an_electronic_boards_last_king_move_is_left_out() {
    for signal in ["3. Ke4", "3. Kd4 Ke5"] {
        let (game, warning) = only_game(&format!("1. e4 e5 2. Nf3 Nc6 {signal} 1-0"));
        assert_eq!(
            (moves_of(&game), &game["result"]),
            ("e2e4 e7e5 g1f3 b8c6".into(), &json!("white"))
        );
        assert_has(warning, "electronic board");
    }
    for ending in ["3. Ke4 *", "3. Kf4 1-0", "3. Qd4 1-0", "3. Ke4 a6 1-0"] {
        assert_has(fault(&format!("1. e4 e5 2. Nf3 Nc6 {ending}")), "move 3.");
    }
}

#[test]
fn a_game_opens_as_far_as_it_is_legal() {
    let (desk, text) = (Desk::new(), "1. e4 e5 2. Ke3 {oops} Nc6 (2... d5) 3. Bb5 1-0");
    desk.write("a.pgn", text);
    let states = desk.json("open a.pgn", "goto end; save a.pgn");
    assert_has(&states[0]["messages"], "move 2. \\\"Ke3\\\"");
    assert_eq!((moves_of(&states[0]), &states[0]["result"]), ("e2e4 e7e5".into(), &json!("white")));
    assert_eq!(states[1]["record"]["comment"], "2. Ke3 (oops) 2... Nc6 (2... d5) 3. Bb5");
    assert_eq!((&states[2]["ok"], &*desk.read("a.pgn")), (&json!(false), text));
    assert_has(fault(text), "move 2. \"Ke3\"");
}

#[test]
fn each_line_of_a_list_that_starts_at_move_one_is_a_game() {
    let (games, _) = games_in("1. e4\n1. d4 d5\n1. c4 {English}\n1.c4 e5\n");
    assert_eq!(
        Vec::from_iter(games.iter().map(moves_of)),
        ["e2e4", "d2d4 d7d5", "c2c4", "c2c4 e7e5"]
    );
}

#[test]
fn a_game_that_begins_in_the_middle_is_told_of() {
    assert_has(games_in("1. e4 e5 1-0 2. Nf3 Nc6").1, "game 2: it begins at move 2");
    for text in ["1 e4 e5", "[FEN \"4k3/8/8/8/8/8/8/4K2R w - - 0 1\"] 30. Rh2"] {
        assert_eq!(only_game(text).1, "");
    }
}

#[test]
fn a_diagram_with_no_kings_can_be_read_and_is_kept() {
    let (desk, fen) = (Desk::new(), "8/8/8/3pp3/3PP3/8/8/8 w - - 0 1");
    desk.write(
        "a.pgn",
        &format!(
            "[Event \"Pawns\"][FEN \"{fen}\"]\n\n{{The centre.}} *\n\n[Event \"Next\"] 1. e4 *"
        ),
    );
    let pgn = desk.output("convert a.pgn --to pgn", "");
    assert!(pgn.contains(fen) && pgn.contains("{The centre.} *") && pgn.contains("1. e4"), "{pgn}");
    let states = desk.json("open a.pgn", "goto start; dxe5; hint; analyse; save b.pgn; load b.pgn");
    assert_eq!(
        (&states[1]["game"], &states[1]["record"]["comment"]),
        (&json!("chess"), &json!("The centre."))
    );
    states[2..5].iter().for_each(|state| assert_has(&state["error"], "only a diagram"));
    assert_eq!((&states[6]["ok"], &states[6]["position"]), (&json!(true), &json!(fen)));
    assert_has(desk.output("open a.pgn", ""), "Comment: The centre.");
    assert_has(desk.refusal(&format!("play chess --position '{fen}'")), "one king");
}

#[test]
fn a_diagram_is_the_same_once_it_is_saved() {
    let desk = Desk::new();
    desk.write("a.pgn", "[FEN \"1p2k3/P7/8/8/8/8/8/1R2K2R w HB - 0 9\"] {A pawn too far.} *");
    let states = desk.json("open a.pgn", "save b.pgn; load b.pgn");
    for state in states {
        let position = json!("1p2k3/P7/8/8/8/8/8/1R2K2R w K - 0 9");
        assert_eq!((&state["ok"], &state["position"]), (&json!(true), &position));
    }
}

#[test]
fn a_long_tag_is_one_whatever_its_name_starts_with() {
    let value = "x".repeat(900);
    assert_eq!(only_game(&format!("[#a \"{value}\"]\n1. e4 *")).0["tags"]["#a"], value);
}

#[test]
fn a_comment_is_counted_as_lost_after_one_in_a_variation() {
    assert_has(only_game("1. e4 (1. d4 {Or}) e5 {Sound.} 2. Nf3").1, "the comments of 1 game");
}

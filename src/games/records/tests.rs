use super::{Checked, Purpose, assume_game, check};
use crate::games::by_name;
use crate::record::{ReadError, Reader, pgn};
use crate::table::{Occasion, Options, Table};

const PASSING: &str = "e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8";

fn checked(text: &str) -> Result<Checked, ReadError> {
    check(Reader::new(text.as_bytes()).unwrap().next().unwrap(), Purpose::Rewrite)
}

fn fault(text: &str) -> String {
    checked(text).err().unwrap().to_string()
}

fn rewritten(text: &str) -> String {
    let game = checked(text).unwrap();
    let numbering = game.numbering;
    let text = pgn::write(&game.into_explicit_record(), numbering);
    let is_said =
        |line: &&str| !line.is_empty() && !line.ends_with("?\"]") && *line != "[Result \"*\"]";
    Vec::from_iter(text.lines().filter(is_said)).join(" ")
}

#[test]
fn the_game_is_told_from_the_content() {
    for (text, game) in [
        ("1. c4 c5", "chess"),
        ("1. c4 c5 2. b6", "reversi"),
        ("1. g2 a2", "ataxx"),
        ("x5o/7/7/7/7/7/o5x x", "ataxx"),
        ("1. e4 {(:)}", "kriegspiel"),
        ("(;GM[Othello]B[d3];)", "reversi"),
        ("[Variant \"Othello\"] *", "reversi"),
        ("[Variant \"GiveAway\"] *", "antichess"),
        ("[Variant \"loser's\"] *", "losers"),
    ] {
        assert_eq!(checked(text).unwrap().kind.rulebook.name, game, "{text}");
    }
    assert!(fault("x5o/7/7/7/7/o5x x").contains("7 rows"));
    assert!(fault("1. f5 d6\n2. a1").starts_with("line 2, game 1: move 2. \"a1\": a disc on a1"));
}

#[test]
fn a_variant_tag_may_name_a_start_but_not_other_rules() {
    for name in
        ["Sicilian Defense", "Najdorf", "King's Gambit", "B90", "From Position", "Odds Chess", "?"]
    {
        assert_eq!(checked(&format!("[Variant \"{name}\"] 1. e4")).unwrap().moves, ["e2e4"]);
    }
    for name in [
        "Crazyhouse",
        "King of the Hill",
        "Three-check",
        "Atomic from position",
        "Dragon Chess",
        "Zork",
    ] {
        let expected =
            format!("line 2, game 1: the variant \"{name}\" is not one that Boardroom plays");
        assert_eq!(fault(&format!("[Event \"a\"]\n[Variant \"{name}\"] 1. e4")), expected);
    }
    assert_eq!(
        rewritten("[Variant \"Najdorf\"] *"),
        "[Variant \"Standard\"] [Opening \"Najdorf\"] *"
    );
    for name in ["chess 960", "Fischerrandom", "FRC"] {
        let text = format!("[Variant \"{name}\"][FEN \"4k3/8/8/8/8/8/8/4K2R w K -\"] O-O");
        assert_eq!(checked(&text).unwrap().moves, ["e1h1"]);
    }
}

#[test]
fn antichess_is_suggested_and_never_guessed() {
    let text = "8/8/8/8/8/8/r7/7R w - -";
    assert!(fault(text).ends_with("if this is antichess, give --variant antichess"));
    let mut found = Reader::new(text.as_bytes()).unwrap().next().unwrap();
    assume_game(by_name("antichess").unwrap(), &mut found.record.as_mut().unwrap().tags);
    assert_eq!(check(found, Purpose::Check).unwrap().kind.rulebook.name, "antichess");
}

#[test]
fn passes_may_be_left_out_or_spelt_in_any_way() {
    let moves = |text: &str| checked(text).unwrap().moves;
    assert_eq!(moves(PASSING)[15..], ["f8", "pass"]);
    for pass in ["", "--", "PA", "ps", "pass", " pass ", "—"] {
        assert_eq!(
            moves(&format!("{}{pass}B4", PASSING.to_uppercase()))[15..],
            ["f8", "pass", "b4"]
        );
    }
    assert!(fault("f5d6pac3").contains("you may pass only if"));
}

#[test]
fn a_null_move_is_kept_in_any_line() {
    assert_eq!(rewritten("e4 (d4 Z0 ♘f3) -- 2. d2d4"), "1. e4 (1. d4 -- 2. Nf3) 1... -- 2. d4 *");
    let game = checked("1. e4 Z0 2. d4").unwrap();
    assert_eq!(game.moves, ["e2e4", "0000", "d2d4"]);
    let table = Table::from_game(game, &Options::default(), &Occasion::default()).unwrap();
    assert_eq!(table.at_keyboard().status().history, ["e2e4", "0000", "d2d4"]);
    assert!(table.to_pgn().contains("1. e4 -- 2. d4"));
    assert!(fault("1. e4 f5 2. Qh5+ --").contains("move 2... \"--\""));
}

#[test]
fn a_bad_variation_is_told_of_and_kept_as_a_comment() {
    let text = "1. e4 (1. d4 d5\n2. Ke3 {why} e5) e5";
    assert_eq!(rewritten(text), "1. e4 (1. d4 d5 {2. Ke3 (why) 2... e5}) 1... e5 *");
    let warning = checked(text).unwrap().warnings[0].to_string();
    assert!(warning.starts_with("line 2, game 1: in a variation, move 2. \"Ke3\""), "{warning}");
}

#[test]
fn a_variation_that_was_cut_short_is_read_again_as_it_was_written() {
    for text in [
        "1. e4 (1. d4 d5 2. Ke3 {[%set teleport c4,f5]}) e5",
        "1. e4 (1. d4 d5 {[%set teleport c4,f5]}) e5",
        "1. e4 ({[%set teleport c4,f5]} 1. d4) e5",
    ] {
        let once = rewritten(text);
        assert!(once.contains("[%_set teleport c4,f5]"), "{once}");
        assert_eq!((rewritten(&once), checked(&once).unwrap().warnings), (once, Vec::new()));
    }
}

#[test]
fn the_board_outranks_the_stated_result_and_a_clash_is_told_of() {
    for (text, result, warnings) in [
        ("f3 e5 g4 Qh4", "black", 0),
        ("f3 e5 g4 Qh4 1-0", "black", 1),
        ("[Result \"½–½\"] e4 1-0", "draw", 1),
        ("[Result \"1 - 0\"] e4 *", "white", 0),
        ("f5d6c3 40-24", "black", 0),
    ] {
        let game = checked(text).unwrap();
        assert_eq!((game.result_word(), game.warnings.len()), (Some(result), warnings), "{text}");
    }
}

#[test]
fn teleports_and_tries_are_checked() {
    let text = "[Variant \"Losers\"] 1. h3 {[%set teleport c4,f5]} h6 2. c4 a6 3. f6";
    assert_eq!(checked(text).unwrap().moves[4], "f5f6");
    assert!(fault(&text.replace("teleport", "gate")).ends_with("Losers has no gate option"));
    assert!(
        fault("1. e4 {(:)}\ne5 {(:d5)}")
            .starts_with("line 2, game 1: move 1... \"e5\": the try \"d5\"")
    );
}

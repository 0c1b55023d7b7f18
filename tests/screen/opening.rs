use tempfile::TempDir;

use crate::terminal::*;

const ANNOTATED: &str = "[White \"Réti\"][Black \"Tartakower\"][Result \"1-0\"]\n\
    1. e4 {[%clk 0:04:58]} c6 (1... e5 2. Nf3 (2. f4! {bold} exf4) Nc6) (1... c5) 2. d4 d5 1-0\n";

fn folder_with(text: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.pgn"), text).unwrap();
    folder
}

#[test]
fn a_game_is_found_in_the_list_and_each_page_leads_back() {
    let others = "[White \"Tal\"] 1. d4 0-1\n".repeat(700);
    let folder = folder_with(&format!("{others}[White \"Bad\"] 1. e5 *\n{ANNOTATED}"));
    let mut program = Launch { home: Some(folder.path()), ..USUAL }.run("open a.pgn");
    program
        .see("702 games")
        .see_no("so far")
        .keys("bad")
        .see("1 of 702")
        .see("game 701: move 1. \"e5\"");
    program.keys(&format!("\r{ESC}nobody")).see("No game has those words");
    program.keys(&format!("{ESC}reti")).click_on("702  Réti - Tartakower").see("The start");
    program.keys(ESC).see("1 of 702").keys(&ESC.repeat(2)).click_on("Open a file");
    program.keys("a.pgn\r").see("702 games").keys("\x03").ends_tidily();
}

#[test]
fn variations_are_followed_by_keys_and_clicks_and_played_on_from() {
    let folder = folder_with(ANNOTATED);
    let mut program = Launch { home: Some(folder.path()), ..USUAL }.run("open a.pgn");
    program.see("White: Réti").see("bold").keys(RIGHT).see_marks("e4", " ♙ ").see("0:04:58");
    program.keys(RIGHT).see_marks("c6", " ♙ ").keys(DOWN).see_marks("e5", " ♙ ");
    program.keys(DOWN).see_marks("c5", " ♙ ").click_on("exf4").see_marks("f4", " ♙ ");
    program.keys(UP).see_marks("f3", " ♞ ").keys("x").see("Black to move").keys(ESC).see("bold");
    program.keys("\r").see_no("bold").keys("d6\r").see("White: ").see("u undo");
    program.keys(ESC).click_on("The recorded game").see("bold").see_marks("d6", "   ");
    program.keys("\x03").ends_tidily().see("boardroom continue");
    assert_eq!(std::fs::read_to_string(folder.path().join("a.pgn")).unwrap(), ANNOTATED);
}

#[test]
fn escape_codes_in_a_file_stay_text_in_any_window() {
    let code = "\x1b(0;x\x07\u{202e}";
    let game = format!(
        "[White \"{code}\"][Event \"{code}\"] {{{code}}} e4 {{[%clk {code}] [%eval {code}]}} 1-0\n"
    );
    let folder = folder_with(&game.repeat(2));
    for size in [(40, 16), (160, 50)] {
        let mut program = Launch { home: Some(folder.path()), size, ..USUAL }.run("open a.pgn");
        program.see("2 games").see("(0;x").keys(&format!("\r{RIGHT}")).see("score ");
        program.keys("t").see("Recorded score").keys("\x03").ends_tidily();
        let raw = String::from_utf8_lossy(&program.raw);
        assert!(!raw.contains("\x1b(0;x") && !raw.contains('\u{202e}'));
    }
}

#[test]
fn a_glyph_is_spelt_out_where_its_sign_cannot_be_shown() {
    let folder = folder_with("1. e4 $16 e5 $13 1-0");
    Launch { home: Some(folder.path()), ..USUAL }.run("open a.pgn").see("1. e4 +/- e5 ∞");
    let bare = Launch { home: Some(folder.path()), environment: &[("LANG", "C")], ..USUAL };
    bare.run("open a.pgn").see("1. e4 +/- e5 (unclear)");
}

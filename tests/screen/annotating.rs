use base64::prelude::{BASE64_STANDARD, Engine};

use crate::terminal::*;

const OTHER: &str = "[White \"Tal\"]\n1. d4  0-1\n\n";

fn has_copied(program: &Terminal, text: &str) -> bool {
    String::from_utf8_lossy(&program.raw)
        .contains(&format!("\x1b]52;c;{}\x07", BASE64_STANDARD.encode(text)))
}

#[test]
fn a_game_of_a_database_is_annotated_by_mouse_and_keys_and_saved_in_its_place() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.pgn");
    std::fs::write(&path, format!("{OTHER}[White \"Ann\"] 1. e4 {{[%csl Gd5]}} e5 1-0\n{OTHER}"))
        .unwrap();
    let mut program = Launch { home: Some(folder.path()), ..USUAL }.run("open a.pgn");
    program.see("3 games").keys("ann").see("1 of 3").keys("\r").see("The start");
    program.keys(RIGHT).see("Marked: d5 in green").see_marks("d5", "  =");
    program.drag("c7", "c5").see("as a variation").keys("Nf3\r").see("Added 2. Nf3");
    program
        .keys(";Sharp.\r")
        .see("Commented")
        .keys("!")
        .click_on("an interesting move")
        .see("now 2. Nf3!?");
    program
        .keys("+")
        .see("now the main")
        .keys("\x1b[3~")
        .see("Deleted")
        .keys("u")
        .see("the deletion");
    program
        .keys("m")
        .click_on("Tags")
        .keys("black\r")
        .keys("Bea\r")
        .see("Black: Bea")
        .see("unsaved");
    program.keys("\x13").see("Save as").keys("\r").see("as game 2").see_no("unsaved");
    program.keys(ESC).see("Ann - Bea").keys("\x03").ends_tidily();
    let text = std::fs::read_to_string(path).unwrap();
    assert!(
        text.starts_with(OTHER)
            && text.ends_with(&format!(
                "\n\n1. e4 {{[%csl Gd5]}} 1... c5 (1... e5) 2. Nf3 $5 {{Sharp.}} 1-0\n{OTHER}"
            )),
        "{text}"
    );
}

#[test]
fn the_game_in_hand_goes_to_the_study_board_and_back() {
    let mut program = USUAL.run("play chess --black human");
    program.keys("e4\rf6\r").see("White to move").keys(";").see("←→ step");
    program
        .keys(&format!("{LEFT}x"))
        .see("depth")
        .see_no("depth 0")
        .keys("s")
        .see("Added the line 1...");
    program.keys(":copy position\r").see("Copied the position");
    assert!(has_copied(&program, "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1"));
    program
        .keys(ESC)
        .see("White to move")
        .keys("Nf3\r")
        .see("Black to move")
        .keys("\x03")
        .ends_tidily();
}

#[test]
fn plain_mode_completes_a_command_and_copies() {
    let mut program = USUAL.spawn("play reversi --plain");
    program.see("Black to move").await_no_echo().keys("cop\tp\t\r").see("Copied the position");
    assert!(has_copied(
        &program,
        "---------------------------OX------XO--------------------------- X"
    ));
}

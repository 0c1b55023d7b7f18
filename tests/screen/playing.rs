use crate::terminal::*;

fn chess(options: &str) -> Terminal {
    USUAL.run(&format!("play chess --white human --black human {options}"))
}

#[test]
fn clicks_and_drags_land_on_their_squares_whichever_way_up() {
    for size in [(80, 24), (160, 50), (70, 44)] {
        let mut game = Launch { size, ..USUAL }.run("play chess --black human");
        game.click("e2 e4").see("e2 to e4").drag("b8", "c6").see("b8 to c6");
        game.click_on("v flip").until("a flip", |it| it.square("a1").0 > it.square("h1").0);
        game.click("g1 f3").see("g1 to f3").drag("h7", "h5").see("h7 to h5");
    }
}

#[test]
fn a_click_between_two_moves_makes_neither() {
    let mut game = chess("");
    let (x, y) = game.square("e4");
    game.click("e2").click_at((x, y + 1)).see("between e4 and e3");
    game.click_at((x, y - 1)).see("e2 to e4");
}

#[test]
fn stones_are_cloned_and_jumped_and_discs_are_placed() {
    let mut ataxx = USUAL.run("play ataxx --white human");
    ataxx.click("b6").see("clones to b6").click("g7 e5").see("jumps from g7 to e5");
    ataxx.drag("g1", "f2").see("clones to f2");
    let mut reversi = USUAL.run("play reversi --white human");
    reversi.click("a1").see("would turn nothing").click("f5").see("discs 4 (+3)");
}

#[test]
fn the_cursor_and_the_list_make_moves() {
    let mut game = chess("");
    game.keys(&format!("{UP}\r{UP}{UP}\r")).see("e2 to e4");
    game.keys("kkkh jj ").see("d7 to d5").keys("\t\r\t\r").see("a2 to a4");
    game.keys("m").see("Legal moves").keys("nf").see_hinted("f6").keys("\r").see("g8 to f6");
}

#[test]
fn letters_that_are_keys_still_begin_moves_and_words() {
    let mut game = chess("");
    game.keys("h4\r").see("h2 to h4").keys("e5\rrh3\r").see("rook from h1 to h3");
    game.keys("ke7\r").see("king from e8 to e7");
    game.keys("he4\r").see("e2 to e4");
    game.keys("u").see("Took back e4").see("r redo").keys("r").see("Replayed e4").see_no("r redo");
    game.keys("undo\r").see("Took back e4").keys("v").see_no("Enter send").see_no("is not a move");
    game.keys("res").see("› res").keys(ESC).see("r redo");
    game.keys("help\r").see("take back a step").keys(ESC).keys("q\r").ends_tidily();
}

#[test]
fn promotion_asks_and_castling_takes_either_gesture() {
    let mut game = chess("--position r3k3/7P/8/8/8/8/8/4K2R_w_Kq");
    game.click("e1 h1").see("castles kingside").click("e8 c8").see("castles queenside");
    game.click("h7 h8").see("Promote to").keys(ESC).see_no("Promote to");
    game.click("h7 h8").click_on("knight").see("h8=N").see_marks("h8", " ♞ ");
}

#[test]
fn refusals_and_endings_are_explained_and_a_rematch_changes_sides() {
    let mut game = USUAL.run("play chess --position 6k1/5ppp/8/8/1b6/8/3N4/R3K3_w");
    game.click("d2")
        .see("The knight on d2 has no move")
        .click("f3")
        .see("leaves your king in check");
    game.keys("Ra8\r")
        .see("Bf8")
        .keys(":resign\r")
        .see("Resign for White?")
        .keys("\r")
        .see_no("Resign")
        .keys(":resign\ry\r")
        .see("Black wins by resignation");
    game.click_on("y rematch").see("Rematch, with the sides").see("Black  You");
}

#[test]
fn looking_back_changes_nothing() {
    let mut game = chess("");
    game.keys("e4\re5\rNf3\r,,").see("Looking back: 1 of 3").see_marks("e7", " ♙ ");
    game.click_on("e5").see("Looking back: 2 of 3").see_marks("e7", "   ").see_no("r redo");
    game.keys("Nc6\r").see("b8 to c6").see_marks("f3", " ♞ ");
}

#[test]
fn the_menu_gives_commands_without_typing_them() {
    let mut game = USUAL.run("play antichess --black human");
    game.keys(ESC).click_on("Teleports…").click_on("Choose on the board").see("Choose the two");
    game.click("c4 f5").see("is now c4,f5").see_marks("c4", " ◎ ");
    game.keys(ESC).click_on("Black…").click_on("Rename…").keys("Réti\r").see("Black  Réti");
    game.keys(ESC)
        .click_on("White…")
        .click_on("Set the clock")
        .click_on("10:00")
        .see("now has 10:00");
    game.keys(ESC).click_on("Save or load").click_on("Save as").keys("/x\r").see("Cannot save");
    game.keys("\x7f\x7f\r").see("Saved to antichess.pgn");
    game.keys(ESC).click_on("Offer or accept").see("offers a draw");
    game.keys(ESC).click_on("Offer or accept").see("Draw by agreement");
}

#[test]
fn hints_and_the_evaluation_bar_come_when_asked_for() {
    let mut game = chess("--position 6k1/5ppp/8/8/8/8/8/R3K3_w");
    assert!(!game.text().contains("wins in"));
    game.keys("i").see("Hint: Ra8#").see_hinted("a8").keys("w").see("White wins in 1");
}

#[test]
fn a_clock_runs_down_in_tenths_and_its_flag_falls_untouched() {
    let mut game = chess("--clock 5+0");
    game.keys("e4\re5\r:time white 1s\r").see("Black wins by timeout");
    game.see("0:00.0");
}

#[test]
fn two_computers_can_be_paused_stepped_and_slowed() {
    let mut game = USUAL.run("play reversi --white 1 --black 1");
    game.keys("p").see("Paused").keys("-").see("2 s a move").keys(":undo 99\r").see("discs 2");
    game.keys("s").see("discs 4 (+3)").see("Paused");
    game.keys("++++").see("full speed").keys("p").see("Rematch?");
}

#[test]
fn keys_are_answered_while_the_computer_thinks() {
    let mut game = USUAL.run("play chess --black 5 --move-time 1h");
    game.keys("a3\r").see("Black is thinking").keys("?").see("flip the board").keys(ESC);
    game.keys("d4\r").see("Premove").keys("u").see("Your move");
}

#[test]
fn being_told_to_wait_lasts_only_until_the_computer_has_moved() {
    let mut game = USUAL.run("play chess --black 1");
    game.keys(":pause\r").see("aused").keys("e4\r").see("e2 to e4");
    game.keys(":hint\r").see("It is the computer's turn");
    game.keys("s").see("Black: ").see_no("It is the computer's turn");
}

#[test]
fn a_premove_is_played_when_the_turn_comes_and_the_bell_rings() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("settings.toml"), "bell = true\n").unwrap();
    let launch = crate::terminal::Launch { home: Some(home.path()), ..USUAL };
    let mut terminal = launch.run("play chess --black 5 --move-time 1h");
    terminal
        .keys("a3\r")
        .see("thinking")
        .click("g1 f3")
        .see("Premove \"g1f3\"")
        .keys(ESC)
        .see_no("Premove");
    terminal.keys("h3\r").see("Premove \"h3\"");
    let before = terminal.raw.len();
    terminal.keys(":level black 1\r").see("2.  h3").see("Your move");
    terminal.until("the bell", |it| it.raw[before..].contains(&7));
}

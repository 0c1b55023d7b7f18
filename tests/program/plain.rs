use crate::{Desk, assert_has};

#[test]
fn a_game_is_told_in_sentences_around_a_board_with_coordinates() {
    let text = Desk::new().output("play chess --black human", "f3; e5; g4; Ke6; Qh4");
    assert_has(&text, "Refused: the king on e8 cannot reach e6.\n");
    let ending = "\
Black plays Qh4#: queen from d8 to h4, checkmate.
Black wins by checkmate.
Opening: A00 Barnes Opening: Fool's Mate.

   a  b  c  d  e  f  g  h
8  r  n  b [.] k  b  n  r  8
7  p  p  p  p  .  p  p  p  7
6  .  .  .  .  .  .  .  .  6
5  .  .  .  .  p  .  .  .  5
4  .  .  .  .  .  .  P [q] 4
3  .  .  .  .  .  P  .  .  3
2  P  P  P  P  P  .  .  P  2
1  R  N  B  Q  K  B  N  R  1
   a  b  c  d  e  f  g  h

Material: White (capitals) 39, Black 39.
Game over. Black wins by checkmate.
Type review to go over the game.
u undo
";
    assert!(text.ends_with(ending), "{text}");
}

#[test]
fn a_script_waits_for_each_reply_and_two_computers_play_to_the_end() {
    let desk = Desk::new();
    assert!(!desk.output("play chess", "a3; h3; undo; history").contains("Refused"));
    assert_has(desk.output("play antichess --white 1 --black random", ""), "Game over.");
}

#[test]
fn a_flag_falls_with_no_key_pressed() {
    let desk = Desk::new();
    let mut game = desk.start("play reversi --white human --clock 50ms");
    game.ask("f5; d6", "White wins by timeout: Black ran out of time.");
}

#[test]
fn colour_is_used_only_where_it_is_wanted() {
    let desk = Desk::new();
    let has_colour = |variables: &[(&str, &str)]| {
        let mut command = desk.command("play chess");
        command.env_remove("NO_COLOR").envs(variables.iter().copied());
        command.output().unwrap().stdout.contains(&0x1b)
    };
    assert!(!has_colour(&[]));
    assert!(has_colour(&[("CLICOLOR_FORCE", "1")]));
    assert!(!has_colour(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn the_menu_starts_and_continues_games() {
    let desk = Desk::new();
    assert_has(desk.output("", "draughts; ataxx; g2"), "\"draughts\" is not a game");
    assert_has(desk.output("", "continue; history"), "1. g2");
}

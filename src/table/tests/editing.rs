use super::{load, seats, table, timed};
use crate::table::Options;

#[test]
fn a_new_move_is_a_variation_and_a_known_one_a_step() {
    load("1. e4 e5 2. Nf3 1-0").unwrap().run("> edit on; = job false; > goto 1; > e5; = undo_count 0; > back; > c5; < Added 1... c5 as a variation
    > Nf3; ~ 1. e4 e5 (1... c5 2. Nf3) 2. Nf3 1-0; > promote; ~ 1. e4 c5 (1... e5 2. Nf3) 2. Nf3 1-0
    ! promote => main line already; > back; > delete; < and 1 move after it; ~ 1. e4 e5 2. Nf3 1-0; = history e2e4
    > undo; = history e2e4 c7c5; > undo 9; ~ 1. e4 e5 2. Nf3 1-0; ! undo => nothing to undo
    > redo 2; ~ 1. e4 e5 (1... c5 2. Nf3) 2. Nf3 1-0; > goto end; > Nc6; ~ 1. e4 e5 (1... c5 2. Nf3) 2. Nf3 Nc6 1-0");
}

#[test]
fn words_signs_and_tags_are_set_and_taken_back() {
    let mut game = load("[White \"Ann\"]\n1. e4 {[%csl Re4] old} *").unwrap();
    game.run("> comment new {so}; < in place of \"old\"; < round brackets; > glyph +-; > glyph ?; > glyph !?; > glyph $36
    ~ 1. e4 $5 $18 $36 {[%csl Re4] new (so)} *; > glyph none; > comment; ~ 1. e4 {[%csl Re4]} *
    > tag white Bea; = white/name Bea; > undo; = white/name Ann; = history e2e4
    > tag Result 0-1; = result black; > tag Result *; = result null; ! tag Result 2 => not a result
    ! tag FEN x => follows from the game; ! tag boardroomseed 1 => follows from the game; ! tag a\"b c => no name for a tag
    > tag Annotator A \"B\"");
    assert!(
        game.table.to_pgn().contains("[Annotator \"A \\\"B\\\"\"]")
            && !game.table.to_pgn().contains("Boardroom")
    );
}

#[test]
fn editing_holds_the_clocks_and_the_computer_and_play_goes_on_after_it() {
    table("chess", "", &timed(Options::default(), "5")).run("> e4; @ e5; > Nf3; > edit on; = job false; + 10m; = result null; ! resign => edit off
    > back; > f4; > comment Sharp.; > goto end; > edit off; = job true; @ Nc6; = history e2e4 e7e5 g1f3 b8c6
    > undo; = history e2e4 e7e5; reload; > d4
    ~ 1. e4 {[%clk 0:05:00]} 1... e5 {[%clk 0:05:00]} 2. d4 {[%clk 0:05:00]} (2. f4 {Sharp.}) *");
}

#[test]
fn an_annotated_line_that_is_taken_back_is_not_lost() {
    table("chess", "", &seats("human", "human")).run(
        "> e4; > comment Mine.; > e5; > undo 2; reload; > d4; ~ 1. d4 (1. e4 {Mine.} 1... e5) *",
    );
}

#[test]
fn the_computers_line_is_never_taken_for_the_game() {
    load("1. e4 e5 1-0").unwrap().run("> edit on; > line; @ Nf3 35; = history e2e4 e7e5; ~ 1. e4 e5 (1... e5 2. Nf3 {[%eval 0.35]}) 1-0
    > back; > line; @ c5 -20; ~ 1. e4 e5 (1... e5 2. Nf3 {[%eval 0.35]}) (1... c5 {[%eval 0.20]}) 1-0; > undo 2; ~ 1. e4 e5 1-0");
}

#[test]
fn a_game_of_ones_own_is_open_again_once_its_last_move_is_deleted() {
    table("chess", "", &seats("human", "human")).run("> e4; > e5; > resign; > edit on; > edit off; = result black; > edit on; > delete; > edit off; = result null; > c5; ~ 1. e4 c5 *");
}

#[test]
fn a_blind_game_is_neither_edited_nor_copied() {
    table("kriegspiel", "", &Options::default()).run("> e4; ! edit on => nothing hidden; ! comment x => nothing hidden; ! copy game => hidden until");
}

#[test]
fn an_edit_that_no_reader_could_take_is_refused() {
    let mut game = load(&"Nf3 Nf6 Ng1 Ng8 ".repeat(5)).unwrap();
    let long = format!("comment {}", "x".repeat(1_000_000));
    game.run("> edit on");
    for _ in 0..16 {
        game.enter(&long).and_then(|()| game.enter("back")).unwrap();
    }
    assert!(game.enter(&long).unwrap_err().to_string().contains("16 MiB"));
    assert!(load(&game.table.to_autosave()).is_ok());
}

#[test]
fn edits_mix_with_names_pauses_and_moves() {
    table("chess", "", &seats("human", "human")).run("> e4; > e5; > Nf3; > pause; > delete; = paused true; > name white Bob; > undo 2; = white/name White
    = history e2e4 e7e5 g1f3; > comment x; = undo_count 4; > undo 3; = history e2e4; > tag Termination adjourned; reload");
    let mut game = table("chess", "", &seats("human", "human"));
    assert!(game.run("> e4; > tag Termination adjourned").table.to_pgn().contains("adjourned"));
    assert!(!game.run("> e5").table.to_pgn().contains("adjourned"));
}

#[test]
fn looking_back_neither_costs_nor_refunds_time() {
    let mut game = table("chess", "", &timed(seats("human", "human"), "1"));
    game.run("> e4; > e5; > Nf3; + 20s; > edit on; > back; > edit off; + 5m; = result null; > edit on; > goto end; > edit off; = black/time_ms 40000");
    game.run("+ 40s; = reason timeout");
}

#[test]
fn what_was_taken_back_stays_so_through_an_annotation() {
    table("chess", "", &seats("human", "human")).run("> e4; > e5; > resign; > undo; > edit on; > comment a; > edit off; = result null; ~ 1. e4 e5 {a} *
    > undo 2; > edit on; > glyph !; > edit off; ~ 1. e4 $1 *; > redo; = history e2e4 e7e5");
}

#[test]
fn a_result_outlasts_a_mate_in_a_variation_and_a_kill() {
    load("1. f3 e5 2. g4 (2. e4) Qe7 (2... Qh4#) 1-0").unwrap().run("> edit on; > back; > variation; > promote; > back; > variation; > promote; reload; > edit off; = result white");
}

#[test]
fn a_variation_may_follow_a_draw_that_nobody_claimed() {
    load("1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. e4 1-0")
        .unwrap()
        .run("> edit on; > back; > d4; < as a variation");
}

#[test]
fn the_words_before_a_move_are_removed_after_those_behind_it() {
    load("1. e4 e5 ({Or} 1... c5 {Sharp}) {Now} 2. Nf3 *").unwrap().run("> edit on; > comment; > goto 1; > variation; > comment; ~ 1. e4 e5 ({Or} 1... c5) 2. Nf3 *; > comment; ~ 1. e4 e5 (1... c5) 2. Nf3 *");
}

#[test]
fn a_long_variation_does_not_limit_undo_in_the_main_line() {
    let options = Options { undo_limit: Some(2), ..seats("human", "human") };
    let mut game = table("chess", "", &options);
    game.run("> e4; > e5; > edit on; > back; > c5; > Nf3; > d6; > d4");
    assert_eq!(load(&game.table.to_pgn()).unwrap().table.at_keyboard().undo_count, 2);
}

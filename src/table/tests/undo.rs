use super::{Answer, Options, seats, table};

#[test]
fn against_the_computer_a_step_is_a_move_and_its_reply() {
    table("chess", "", &Options::default()).run(
        "= undo_count 0; ! undo => nothing to undo
        > e4; @ e5; > Nf3; @ Nc6; = undo_count 2
        > u; < Took back Nf3 and Nc6; = history e2e4 e7e5; = redo_count 1; = job false
        > undo 9; = history; = redo_count 2
        > redo 99999999999999999999999; = history e2e4 e7e5 g1f3 b8c6; ! r => nothing to redo
        ! undo 0 => 1 or more; ! undo x => 1 or more",
    );
}

#[test]
fn between_two_people_each_move_is_a_step_and_a_move_discards_redo() {
    table("chess", "", &seats("human", "human")).run(
        "> e4; > e5; > Nf3; > undo 2; = history e2e4; = redo_count 2
        ! Ke3 => cannot reach; > board; > name white Ann; = redo_count 2
        > c5; = redo_count 0; = undo_count 2",
    );
}

#[test]
fn the_computers_opening_move_is_never_taken_back() {
    table("chess", "", &seats("3", "human")).run(
        "@ e4; = undo_count 0; > e5; @ Nf3; > undo 5; = history e2e4; ! undo => nothing
        reload; ! undo => nothing; > redo; = history e2e4 e7e5 g1f3",
    );
}

#[test]
fn undo_works_while_the_computer_thinks_and_its_late_answer_is_dropped() {
    let mut game = table("chess", "", &Options::default());
    let job = game.run("> e4; = undo_count 1").table.job().unwrap().clone();
    game.run("> undo; = history; = job false; > redo; = job true; = paused false");
    let late = Answer { best: job.view.read_move("a5").ok(), ..Answer::default() };
    game.table.answer(job.id, Ok(late), game.now);
    game.run("= history e2e4; @ e5; = undo_count 1");
}

#[test]
fn undo_works_after_the_end() {
    table("chess", "", &Options::default()).run(
        "> f3; @ e5; > g4; @ Qh4; < Black wins by checkmate; = moves []; ! a3 => the game is over
        > undo; = result null; = history f2f3 e7e5
        > resign; = result black; = reason resignation; reload
        > undo; = result null; = history f2f3 e7e5; reload; > redo; = result black",
    );
}

#[test]
fn undo_pauses_two_computers() {
    table("reversi", "", &seats("1", "1")).run(
        "@ f5; @ d6; = undo_count 2; > undo; = paused true; = job false; = history f5
        > step; @ f6; = job false; = redo_count 0; > unpause; = job true",
    );
}

#[test]
fn undo_restores_the_repetition_count_and_the_random_state() {
    let mut game = table("chess", "", &Options::default());
    let first_seed = game.run("> Nf3").table.job().unwrap().seed;
    let second_seed = game.run("@ Nf6; > Ng1").table.job().unwrap().seed;
    assert_ne!(first_seed, second_seed);
    game.run("@ Ng8; > Nf3; @ Nf6; > Ng1; @ Ng8; = result draw; > undo 3; reload; > Ng1");
    assert_eq!(game.table.job().unwrap().seed, second_seed);
    game.run("@ Ng8; = result null");
}

#[test]
fn the_limit_never_shortens_the_record() {
    table("chess", "", &Options { undo_limit: Some(2), ..seats("human", "human") }).run(
        "> e4; > e5; > d4; > d5; = undo_count 2; > undo 9; = history e2e4 e7e5
        > c4; = undo_count 1; reload; > c5; > f4; = undo_count 2",
    );
}

#[test]
fn a_forced_pass_is_announced_recorded_and_part_of_its_step() {
    let mut game = table("reversi", "", &seats("human", "human"));
    for square in "e6 f6 c4 c5 c6 d6 g7 f4 g4 g6 e7 h8 h6 g5 g8 f8".split(' ') {
        game.run(&format!("> {square}"));
    }
    game.run("< Black has no move and must pass; = turn white; = undo_count 16; reload");
    assert_eq!(game.table.at_keyboard().status().history.last().unwrap(), "pass");
    game.run("> undo; < Took back f8 and pass; = turn white; reload; > redo; = job false");
}

#[test]
fn a_change_of_teleports_is_a_step_but_not_a_move() {
    table("antichess", "", &Options::default()).run(
        r#"> teleport f5 c4; = teleport ["c4","f5"]; = turn white; = undo_count 1; = history
        > teleport c4,f5; = undo_count 1
        > c4; < teleported to f5; @ a6; ! teleport f5 d3 => there is a piece on f5
        > teleport off; = teleport null; reload
        > undo; = teleport ["c4","f5"]; reload; > undo 2; = teleport null; reload
        > redo 3; = history c2c4 a7a6; = teleport null"#,
    );
    table("chess", "", &Options::default()).run("! teleport c4 f5 => Chess has no teleport option");
}

#[test]
fn a_change_of_teleports_ends_en_passant_and_restarts_repetition() {
    table("losers", "k7/p7/8/3pP3/8/8/8/K7 w - d6", &seats("human", "human")).run(
        r#"= moves ["e5d6"]; > teleport g3 h3; = position k7/p7/8/3pP3/8/8/8/K7 w - - 0 1
        > Kb1; > Kb8; > Ka1; > Ka8; > teleport off
        > Kb1; > Kb8; > Ka1; > Ka8; = result null
        > Kb1; > Kb8; > Ka1; > Ka8; = result draw"#,
    );
}

#[test]
fn after_a_change_of_seats_undo_still_returns_to_the_persons_turn() {
    table("chess", "", &seats("human", "human")).run(
        "> e4; > e5; > d4; > d5; > computer black; = undo_count 2; reload
        > undo; = history e2e4 e7e5; = job false; > redo; = history e2e4 e7e5 d2d4 d7d5
        > human black; = undo_count 4
        > computer white; > undo 9; = paused true; = redo_count 3",
    );
}

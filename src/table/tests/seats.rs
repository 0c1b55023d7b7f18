use super::{Options, seats, table};
use crate::rules::Refusal;

#[test]
fn by_default_a_person_moves_first_against_level_two() {
    table("chess", "", &Options::default())
        .run("= white/name You; = black/name Level 2; = black/computer true; = white/level 2");
    table("reversi", "", &Options::default()).run("= black/name You; = white/computer true");
    table("chess", "", &seats("4", "")).run("= black/name You; = job true");
}

#[test]
fn seats_change_while_the_computer_thinks() {
    let mut game = table("chess", "", &Options::default());
    let first = game.run("> e4; ! e5 => the computer's turn").table.job().unwrap().id;
    assert_eq!(game.run("> name black Deep \"[Red]\"").table.job().unwrap().id, first);
    assert_ne!(game.run("> level black 3.5").table.job().unwrap().id, first);
    game.run(
        "= black/level 3.5; reload; = black/name Deep \"[Red]\"
        > human black; = job false; = white/name White; > e5
        > computer white; = white/name Level 2; @ Nf3; = job false
        ! level white 6 => from 1 to 5; ! name white => name SIDE TEXT; ! human => human SIDE",
    );
}

#[test]
fn step_makes_one_move() {
    table("chess", "", &seats("1", "random")).run(
        "> step; = paused true; @ e4; = job false; > step; @ e5; = job false
        ! d4 => no person is playing; ! resign => no person; > unpause; @ d4; = job true",
    );
    table("chess", "", &Options::default()).run(
        "! step => a person is to move; > pause; > e4; = job false; ! e5 => type step or unpause
        > step; @ e5; = paused true",
    );
}

#[test]
fn two_people_agree_a_draw_or_play_on() {
    table("chess", "", &seats("human", "human")).run(
        "> draw; < White offers a draw; > e4; > e5; > draw; = result null; reload
        > Nf3; > draw; = result draw; = reason agreement; > undo; = result null",
    );
}

#[test]
fn the_computer_answers_a_draw_offer_on_the_merits() {
    table("chess", "", &Options::default()).run(
        "> draw; @ e4 20; < there is play left; > draw; @ e4 -300; < it likes its position
        > e4; > draw; @ e5 300; = result null; = job true; @ e5
        > draw; @ d4 300; = result draw; = history e2e4 e7e5",
    );
}

#[test]
fn the_person_resigns_even_out_of_turn() {
    table("chess", "", &Options::default()).run("> e4; > resign; = result black; = job false");
}

#[test]
fn a_computer_that_fails_pauses_the_game() {
    let mut game = table("chess", "", &Options::default());
    let id = game.run("> e4").table.job().unwrap().id;
    game.table.answer(id, Err(Refusal::new("it is gone")), game.now);
    game.run("= paused true; < it is gone; = job false; > unpause; = job true");
}

#[test]
fn questions_are_answered_in_sentences() {
    table("losers", "", &seats("human", "human")).run(
        "> history; < No move; > e4; > d5; > history; < 1. e4 d5; > moves; < White has 1 move: exd5.
        > where knights; < White's knights are on b1 and g1. Black's knights are on b8 and g8.
        > where black Q; < Black's queen is on d8.; > where E4; < White's pawn is on e4.
        > clock; < no clock; > help; < teleport A B; ! where dragon => no piece, side or square
        ! resing => did you mean resign?; ! pause now => takes nothing; > 2. exd5
        > where teleports; < There are no teleports.; > teleport c4 f5
        > where teleport; < There are teleports on c4 and f5.; > where f5; < a teleport on f5",
    );
}

#[test]
fn level_five_ponders_only_while_a_person_thinks_about_an_open_game() {
    let ponders = |game, black, line: &str| {
        let mut table = super::table(game, "", &super::seats("human", black)).table;
        for command in line.split_whitespace() {
            table
                .apply(super::Actor::Keyboard, &command.parse().unwrap(), super::Duration::ZERO)
                .unwrap();
        }
        table.game_to_ponder().is_some()
    };
    assert!(ponders("chess", "5", ""));
    for (game, black, line) in
        [("chess", "4", ""), ("chess", "5", "e4"), ("chess", "5", "pause"), ("kriegspiel", "5", "")]
    {
        assert!(!ponders(game, black, line), "{game} {black} {line}");
    }
}

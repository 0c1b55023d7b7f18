use cozy_chess::{Color, Piece, Square};
use rand::SeedableRng;

use super::exploiter::{best_line, rehearse};
use super::plan::{Plan, Sequel};
use super::{Dice, Hider, Sparring};
use crate::games::by_name;
use crate::search::Limits;

fn sparring(level: &str) -> Sparring {
    let kind = by_name("kriegspiel").unwrap();
    Sparring { kind, level: level.parse().unwrap(), limits: Limits::default() }
}

#[test]
fn the_exploiter_mates_a_player_who_always_opens_alike() {
    let habit = ["d7d5", "h7h5", "a7a5", "f7f5", "a8a7", "h8h7", "b7b6", "a7b7", "b8a6"];
    let record = Vec::from(habit.map(|text| text.parse().unwrap()));
    let quiet = Plan::only(Sequel::Quiet);
    let plan =
        best_line(&quiet, Color::White, std::slice::from_ref(&record), &mut Dice::seed_from_u64(1));
    let (board, _) = rehearse(&plan, Color::White, &record);
    assert_eq!(
        (board.status(), board.side_to_move()),
        (cozy_chess::GameStatus::Won, Color::Black),
        "{plan}"
    );
}

#[test]
fn a_hiding_king_takes_a_loose_rook_and_keeps_out_of_mate() {
    let mut dice = Dice::seed_from_u64(1);
    for hider in Hider::ALL {
        let mut to = |fen: &str| hider.choose(&fen.parse().unwrap(), &mut dice).unwrap().to;
        assert_eq!(to("8/8/8/8/8/8/1k6/R6K b - - 0 1"), Square::A1);
        assert_eq!(to("1k6/8/1K6/8/8/8/8/7R b - - 0 1"), Square::C8);
    }
}

#[test]
fn each_trial_is_played_out() {
    assert_eq!(sparring("1").openings(Color::Black, 0..5).unwrap(), 5);
    let tally = sparring("4").score(&Plan::only(Sequel::Random), Color::Black, 0..3).unwrap();
    assert_eq!((tally.wins, tally.draws + tally.losses), (0, 3));
    assert!(sparring("4.3").mate(Piece::Queen, Hider::Central, 1).unwrap().is_some());
}

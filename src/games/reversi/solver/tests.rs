use rand::SeedableRng;
use rand::seq::IndexedRandom;

use crate::games::reversi::position::Reversi;
use crate::games::reversi::stability::stable;
use crate::rules::{Notation, OpenGame, Position, Setup};
use crate::search::{AlphaBeta, Limits, Report, Request, Resources, Score, Signals};

fn random_game(seed: u64) -> impl Iterator<Item = Reversi> {
    let mut rng = rand_pcg::Pcg64::seed_from_u64(seed);
    let start = Reversi::from_setup(&Setup::default()).ok();
    std::iter::successors(start, move |it| it.moves().choose(&mut rng).map(|&mv| it.after(mv)))
}

fn ending(seed: u64, empty: u32) -> Option<Reversi> {
    random_game(seed).find(|it| it.vacant().count_ones() == empty && it.count_moves() > 0)
}

fn plain_margin(position: &Reversi, mut alpha: i32, beta: i32) -> i32 {
    let moves = position.moves();
    if moves.is_empty() {
        return position.final_lead();
    }
    for mv in moves {
        alpha = alpha.max(-plain_margin(&position.after(mv), -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

fn solve(position: Reversi, lines: usize, threads: usize) -> Report {
    let mut engine = AlphaBeta::<Reversi>::boxed();
    engine.set_resources(Resources { hash_mebibytes: 1, threads }).unwrap();
    let request = Request { lines, ..Request::within(Limits::default()) };
    engine.search(&OpenGame::new(position), &request, &Signals::default(), &mut |_| {}).unwrap()
}

#[test]
fn every_move_gets_its_exact_margin_and_a_line_that_ends_there() {
    for (seed, position) in
        (0..130).filter_map(|seed| Some((seed, ending(seed, 1 + seed as u32 % 13)?)))
    {
        let mut margins: Vec<i32> = position
            .moves()
            .iter()
            .map(|&mv| -plain_margin(&position.after(mv), -99, 99))
            .collect();
        margins.sort_by_key(|margin| -margin);
        margins.truncate([1, 2, 99][seed as usize % 3]);
        let lines = solve(position, margins.len(), 1).lines;
        assert_eq!(lines.len(), margins.len());
        for (line, margin) in lines.iter().zip(margins) {
            assert_eq!(line.score, Score::of_margin(margin), "seed {seed}");
            let end = line.moves.iter().fold(position, |it, &mv| {
                assert!(it.moves().contains(&mv.into()));
                it.after(mv.into())
            });
            let sign = if end.turn == position.turn { 1 } else { -1 };
            assert_eq!((end.count_moves(), sign * end.final_lead()), (0, margin));
        }
    }
}

#[test]
fn the_selective_passes_leave_no_guess_in_the_result() {
    // A square later there are no such passes.
    for position in (0..40).filter_map(|seed| ending(seed, 15)) {
        let children = position.moves().into_iter().map(|mv| position.after(mv));
        let worth = |child: Reversi| solve(child, 1, 1).score.map(|it| -it);
        assert_eq!(solve(position, 1, 1).score, children.map(worth).max().flatten());
    }
}

#[test]
fn threads_find_the_same_margin() {
    for position in (0..6).filter_map(|seed| ending(seed, 17)) {
        assert_eq!(solve(position, 1, 3).score, solve(position, 1, 1).score);
    }
}

#[test]
fn a_stable_disc_is_never_turned() {
    let mut found = 0;
    for seed in 0..300 {
        let mut kept = [0, 0];
        for position in random_game(seed) {
            let discs = [position.ours, position.theirs];
            for (kept, discs) in kept.iter_mut().zip(discs) {
                assert_eq!(*kept & !discs, 0);
                *kept |= stable(discs, position.vacant());
                found += kept.count_ones() * u32::from(position.vacant().count_ones() > 8);
            }
            kept.reverse();
        }
    }
    assert!(found > 10_000);
}

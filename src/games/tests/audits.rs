//! What every game's advice to the search has to get right. A game's entry brings these with it.

use super::{open_games, random_game, setups, to_depth};
use crate::rules::{Notation, OpenGame, Position, Setup, Side, Verdict};
use crate::search::{
    AlphaBeta, Engine, Handicap, Ladder, Resources, Score, Searchable, Signals, Situation, Tuning,
};

/// The checks that need a game's own type.
pub struct Audits {
    advice: fn(&[Setup]),
    evaluation: fn(&[Setup]),
    minimax: fn(),
}

impl Audits {
    pub const fn of<P: Notation + Searchable>() -> Audits {
        Audits {
            advice: audit_advice::<P>,
            evaluation: audit_evaluation::<P>,
            minimax: audit_minimax::<P>,
        }
    }
}

#[test]
fn the_advice_of_every_game_agrees_with_its_rules() {
    open_games().for_each(|kind| (kind.audits.advice)(&setups(kind)));
}

#[test]
fn an_evaluation_does_not_depend_on_those_before_it() {
    open_games().for_each(|kind| (kind.audits.evaluation)(&setups(kind)));
}

#[test]
fn without_pruning_the_search_is_minimax() {
    open_games().for_each(|kind| (kind.audits.minimax)());
}

fn audit_advice<P: Notation + Searchable>(setups: &[Setup]) {
    let mut seen: Vec<P::Move> = Vec::new();
    for position in
        (0..8).zip(setups.iter().cycle()).flat_map(|(seed, setup)| random_game::<P>(setup, seed))
    {
        let (moves, mut staged) = (position.moves(), Vec::new());
        position.for_each_noisy(|mv| staged.push((mv, true)));
        position.for_each_quiet(|mv| staged.push((mv, false)));
        assert_eq!((staged.len(), position.count_moves()), (moves.len(), moves.len()));
        assert!(moves.iter().all(|&mv| staged.contains(&(mv, position.is_noisy(mv)))));
        assert!(
            moves.iter().all(|&mv| position
                .route(mv, position.threats())
                .max(position.noisy_route(mv))
                < P::ROUTES
                && position.arrival(mv) < P::ARRIVALS)
        );
        let promising = |reach| {
            let mut listed = Vec::new();
            position.for_each_promising(reach, |mv, policy| listed.push((mv, policy)));
            listed
        };
        let (all, few) = (promising(i32::MAX), promising(9_000));
        let best = all.iter().map(|it| it.1).max().unwrap_or_default();
        assert_eq!(all.len(), staged.iter().filter(|it| !it.1).count());
        assert!(all.iter().all(|&(mv, it)| moves.contains(&mv) && it == position.policy(mv)));
        assert!(all.iter().all(|it| it.1 < best - 9_000 || few.contains(it)));
        let mut checks = moves.iter().filter(|&&mv| position.checks(mv));
        assert!(checks.all(|&mv| position.after(mv).situation() == Situation::Check));
        let situation = position.situation();
        assert!(
            situation == Situation::Check || (situation == Situation::Over) == moves.is_empty()
        );

        seen.extend(&moves);
        for &mv in seen.iter().rev().take(400).filter(|_| !moves.is_empty()) {
            assert_eq!(
                position.is_legal(mv),
                moves.contains(&mv),
                "{mv:?} in {:?}",
                position.setup()
            );
        }
    }
}

fn audit_evaluation<P: Notation + Searchable>(setups: &[Setup]) {
    let mut scratch = P::Scratch::default();
    for (seed, setup) in (0..8).zip(setups.iter().cycle()) {
        for position in random_game::<P>(setup, seed) {
            let fresh = position.evaluate(position.situation(), &mut P::Scratch::default());
            assert_eq!(position.evaluate(position.situation(), &mut scratch), fresh);
        }
    }
}

fn audit_minimax<P: Notation + Searchable>() {
    let (mut compared, mut deep) = (0, 0);
    for position in (0..12).flat_map(|seed| random_game::<P>(&Setup::default(), seed).step_by(23)) {
        for depth in (1..=5).filter(|_| position.ending().is_none()) {
            let game = OpenGame::new(Unpruned(position.clone()));
            let Some(expected) = minimax(game.position(), depth, 0, &mut 30_000) else { break };
            let mut engine = AlphaBeta::<Unpruned<P>>::default();
            engine.set_resources(Resources { hash_mebibytes: 1, threads: 1 }).unwrap();
            let report = engine.run(&game, &to_depth(depth), &Signals::default(), &mut |_| {});
            assert_eq!(
                report.unwrap().lines[0].score,
                expected,
                "{:?} at {depth}",
                position.setup()
            );
            (compared, deep) = (compared + 1, deep + usize::from(depth >= 3));
        }
    }
    assert!(compared >= 40 && deep >= 5, "{compared} trees, {deep} of them deep");
}

/// A game with every kind of pruning turned off, and with noise for an evaluation. That costs
/// nothing, and upsets the order of moves more than any network does.
#[derive(Clone)]
struct Unpruned<P>(P);

macro_rules! forward {
    ($($name:ident($($argument:ident: $kind:ty),*) -> $result:ty;)*) => {
        $(fn $name(&self, $($argument: $kind),*) -> $result { self.0.$name($($argument),*) })*
    };
}

impl<P: Searchable> Position for Unpruned<P> {
    type Move = P::Move;

    fn after(&self, mv: P::Move) -> Self {
        Unpruned(self.0.after(mv))
    }

    forward! {
        turn() -> Side;
        for_each_move(visit: impl FnMut(P::Move)) -> ();
        count_moves() -> usize;
        key() -> u64;
        final_verdict() -> Verdict;
        is_drawn() -> bool;
    }
}

impl<P: Searchable> Searchable for Unpruned<P> {
    type Scratch = ();

    const ODDS_SCALE: i32 = P::ODDS_SCALE;
    const TUNING: Tuning = Tuning { aspiration: P::TUNING.aspiration, ..Tuning::EXACT };
    const HANDICAPS: [Handicap; 4] = P::HANDICAPS;
    const LADDER: Ladder = P::LADDER;
    const ROUTES: usize = P::ROUTES;
    const ARRIVALS: usize = P::ARRIVALS;
    const HAS_NOISY_MOVES: bool = P::HAS_NOISY_MOVES;

    fn evaluate(&self, _: Situation, (): &mut ()) -> Score {
        Score::estimate((self.key() % 1001) as i32 - 500)
    }

    forward! {
        final_margin() -> Option<i32>;
        situation() -> Situation;
        is_legal(mv: P::Move) -> bool;
        is_noisy(mv: P::Move) -> bool;
        for_each_noisy(visit: impl FnMut(P::Move)) -> ();
        for_each_quiet(visit: impl FnMut(P::Move)) -> ();
        policy(mv: P::Move) -> i32;
        see_ge(mv: P::Move, threshold: Score) -> bool;
        route(mv: P::Move, threats: u64) -> usize;
        arrival(mv: P::Move) -> usize;
    }
}

/// Plain minimax, with the same rule for standing pat. Nothing if the tree outgrows `budget`.
fn minimax<P: Searchable>(position: &P, depth: i32, ply: usize, budget: &mut u32) -> Option<Score> {
    *budget = budget.checked_sub(1)?;
    let mut moves = position.moves();
    if moves.is_empty() {
        return Some(Score::of_ending(position.final_verdict(), position.final_margin(), ply));
    }
    if ply > 0 && position.is_drawn() {
        return Some(Score::DRAW);
    }
    let mut best = -Score::INFINITE;
    if depth <= 0 && position.situation() == Situation::Free {
        best = position.evaluate(Situation::Free, &mut P::Scratch::default());
        moves.retain(|&mv| position.is_noisy(mv));
    }
    for mv in moves {
        best = best.max(-minimax(&position.after(mv), depth - 1, ply + 1, budget)?);
    }
    Some(best)
}

//! The circuit in the clear, against the referee. `BOARDROOM_POSITIONS` sets how many for each rule set.

use std::collections::BTreeMap;

use cozy_chess::Piece;

use super::super::circuit::for_rules;
use super::super::half::{Half, Verdict};
use super::*;
use crate::games::chess_family::Board;
use crate::games::kriegspiel::rule_sets::{Draws, RULE_SETS, RuleSet};

use crate::rules::Reason;

const STARTS: [&str; 9] = [
    crate::games::chess_family::START,
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "r3k2r/pP1p2p1/8/2P1P3/1p3p2/8/P1P3Pp/R3K2R b KQkq - 0 9",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
    "4k3/p1p1p1p1/8/1P1P1P2/b2p3q/8/2P1P1P1/R3K2R w KQ - 0 1",
    "k7/8/1K6/8/8/8/8/2Q5 w - - 80 60",
    "8/3n4/2b2k2/8/3B4/1K6/5N2/8 b - - 70 90",
    "4k1n1/8/8/8/3pP3/8/8/4K1N1 b - e3 0 1",
    "1n2k3/p1p1p1p1/8/1P3P2/1p3p2/8/P1P1P1P1/1N2K3 w - - 0 1",
];

/// Whether a try is of a kind that random play would make too seldom.
pub fn is_eventful(referee: &Referee, mv: ChessMove) -> bool {
    let (board, after) = (referee.board(), referee.board().after(mv));
    board.is_castling(mv)
        || board.is_en_passant(mv)
        || mv.promotion().is_some()
        || after.en_passant.is_some()
        || !after.checkers(after.turn).is_empty()
}

struct Lane {
    referee: Referee,
    halves: BySide<Half>,
    /// The secret about each side's last pawn move, whole.
    shared: BySide<bool>,
    /// Each side's last move, to be taken back for the sake of repetitions.
    last: BySide<Option<ChessMove>>,
    is_shuffling: bool,
    lists_left: usize,
}

impl Lane {
    fn new(rules: &RuleSet, rng: &mut Pcg64) -> Lane {
        let referee =
            Referee::new(&Setup::at(*STARTS.choose(rng).unwrap()).with("rules", rules.name))
                .unwrap();
        Lane {
            halves: BySide::from_fn(|side| Half::new(&referee, side)),
            shared: BySide::from_fn(|side| {
                side != referee.turn() && referee.board().en_passant.is_some()
            }),
            last: BySide::default(),
            is_shuffling: rng.random_bool(0.3),
            lists_left: *[12, 30, 60, 250].choose(rng).unwrap(),
            referee,
        }
    }

    fn list(&self, rng: &mut Pcg64) -> TryList {
        let side = self.referee.turn();
        let (is_eager, goes_back) =
            (rng.random_bool(0.4), self.is_shuffling && rng.random_bool(0.9));
        let favoured = |mv: ChessMove| {
            (goes_back
                && self.last[side].is_some_and(|it| (it.to(), it.from()) == (mv.from(), mv.to())))
                || (is_eager && is_eventful(&self.referee, mv))
        };
        random_list(self.halves[side].view(), rng, favoured)
    }

    /// Checks the circuit's words, and names what kinds of thing happened.
    fn check(&mut self, list: &TryList, [played, calls, shared]: [u128; 3]) -> Vec<String> {
        let (mover, board) = (self.referee.turn(), self.referee.board());
        let tries = Vec::from_iter(list.tries().map(|it| it.mv));
        let ahead =
            self.halves[mover].waiter(tries.get((played as usize).wrapping_sub(1)).copied(), false);
        assert_eq!(
            played as usize,
            put_in_turn(&mut self.referee, list),
            "{tries:?} in {}",
            board.fen()
        );
        self.halves[mover].hear_own(list, Verdict { played: played as u8, calls }).unwrap();
        self.halves[!mover].hear_other(Verdict { played: 0, calls }).unwrap();
        Side::BOTH
            .into_iter()
            .for_each(|side| assert_same_view(self.halves[side].view(), &self.referee, side));

        let refused = &tries[..(played as usize).checked_sub(1).unwrap_or(tries.len())];
        let mut kinds = Vec::from_iter(
            refused.iter().filter_map(|&mv| why_refused(&board, mv)).map(str::to_owned),
        );
        let Some(&mv) = tries.get(refused.len()) else {
            assert_eq!(calls >> 13, 0, "a list that fails must tell nothing of the position");
            return [kinds, vec!["no move".to_owned()]].concat();
        };
        let now = self.halves[mover].waiter(None, false);
        assert_eq!(
            (ahead.holding.men, ahead.passer, ahead.repeats),
            (now.holding.men, now.passer, now.repeats)
        );
        (self.shared[mover], self.last[mover]) = (shared == 1, Some(mv));
        let checks = self.referee.board().checkers(!board.turn).len();
        let events = [
            (board.is_castling(mv), "castling"),
            (board.is_en_passant(mv), "en passant"),
            (mv.promotion().is_some(), "promotion"),
            (checks == 1, "check"),
            (checks == 2, "double check"),
        ];
        kinds.extend(events.into_iter().filter(|it| it.0).map(|it| it.1.to_owned()));
        kinds.extend(self.referee.outcome().map(|it| it.reason.to_string()));
        kinds
    }
}

fn why_refused(board: &Board, mv: ChessMove) -> Option<&'static str> {
    let is_clear = cozy_chess::get_between_rays(mv.from(), mv.to()).is_disjoint(board.theirs());
    let exposes =
        board.checkers(board.turn).is_empty() && !board.after(mv).checkers(board.turn).is_empty();
    match board.mover(mv) {
        _ if board.is_castling(mv) => Some("castling refused"),
        Piece::King => None,
        _ => (is_clear && exposes).then_some("pin"),
    }
}

#[test]
fn the_circuit_makes_the_calls_of_the_referee() {
    let positions = std::env::var("BOARDROOM_POSITIONS").map_or(30_000, |it| it.parse().unwrap());
    for rules in &RULE_SETS {
        let (mut rng, mut seen) = (Pcg64::seed_from_u64(2), BTreeMap::<String, usize>::new());
        let mut lanes = Vec::from_iter((0..64).map(|_| Lane::new(rules, &mut rng)));
        for _ in 0..usize::div_ceil(positions, lanes.len()) {
            let lists = Vec::from_iter(lanes.iter().map(|lane| lane.list(&mut rng)));
            let inputs = |(lane, list): (&Lane, _)| {
                let (mover, share) = (lane.referee.turn(), rng.random());
                (
                    lane.halves[mover].mover(list, share),
                    lane.halves[!mover].waiter(None, share ^ lane.shared[mover]),
                )
            };
            let results = for_rules(rules)
                .in_the_clear(&Vec::from_iter(lanes.iter().zip(&lists).map(inputs)));
            for ((lane, list), words) in lanes.iter_mut().zip(&lists).zip(results) {
                lane.check(list, words)
                    .into_iter()
                    .for_each(|kind| *seen.entry(kind).or_default() += 1);
                lane.lists_left -= 1;
                if lane.lists_left == 0 || lane.referee.outcome().is_some() {
                    *lane = Lane::new(rules, &mut rng);
                }
            }
        }
        println!("{}: {seen:?}", rules.name);
        let draws = match rules.draws {
            Draws::FiftyMovesAndThreefold => &[Reason::FiftyMoves, Reason::Repetition][..],
            Draws::FiftyMoves => &[Reason::FiftyMoves],
            Draws::Basic | Draws::NotStalemate => &[],
        };
        let endings = [Reason::Checkmate, Reason::Stalemate, Reason::Material]
            .iter()
            .chain(draws)
            .map(Reason::to_string);
        let events = [
            "pin",
            "castling",
            "castling refused",
            "en passant",
            "promotion",
            "check",
            "double check",
            "no move",
        ];
        for kind in endings.chain(events.map(str::to_owned)) {
            assert!(
                seen.get(&kind).is_some_and(|&count| count * 20_000 >= positions),
                "too little {kind}: {seen:?}"
            );
        }
    }
}

//! One turn of the referee's work as a circuit: find the first legal try of a list, play it, and make the calls.
//!
//! The order of its gates is part of the file format, and a test pins it.

mod inputs;
mod legality;
mod outputs;
mod plane;

use std::array::from_fn;
use std::sync::OnceLock;

use cozy_chess::{BitBoard, Piece, Rank, Square};

pub use self::inputs::{Holding, Mover, REPEATABLE_MOVES, Slot, Waiter, double_step};
use self::legality::{DOWN, FALLING, FILE, Legality, Men, RANK, RISING};
pub use self::outputs::{Calls, ENDINGS};
use self::plane::{Plane, disjoint_union, one_and_two, union};
use crate::games::kriegspiel::calls::Check;
use crate::games::kriegspiel::rule_sets::{CaptureCall, Draws, PawnCall, RULE_SETS, RuleSet};
use crate::games::kriegspiel::try_list::MAX_TRIES;
use crate::garbling::{Bit, Circuit, Inputs, any, count, first_of, parity};

/// Its words are: the try that was played, from 1, for the mover alone; the [`Calls`]; and the next value
/// of [`Holding::share`], which nobody reads.
pub type TurnCircuit = Circuit<Mover, Waiter, 3>;

pub fn for_rules(rules: &'static RuleSet) -> &'static TurnCircuit {
    static BUILT: [OnceLock<TurnCircuit>; RULE_SETS.len()] = [const { OnceLock::new() }; _];
    let index = RULE_SETS.iter().position(|it| it == rules).unwrap_or_default();
    BUILT[index].get_or_init(|| {
        Circuit::build(|mover, waiter| {
            Turn { rules, mover, waiter, played: [Bit::FALSE; _] }.describe()
        })
    })
}

struct Turn<'i> {
    rules: &'static RuleSet,
    mover: &'i mut Inputs<Mover>,
    waiter: &'i mut Inputs<Waiter>,
    /// At most one is set.
    played: [Bit; MAX_TRIES],
}

impl Turn<'_> {
    fn describe(mut self) -> [Vec<Bit>; 3] {
        let (us, them) = (men(self.mover, |it| &it.holding), men(self.waiter, |it| &it.holding));
        let passer = self.waiter.word::<8>(|it| it.passer.map_or(0, |file| 1 << file as usize));
        let mut calls = self.try_each(
            &Legality::new(&us, &them, Plane::from_square(Square::A5, &passer)),
            them.all(),
        );
        let (us, them) = self.play(&us, &them, &mut calls);

        let passer = self.of_played::<8>(|it| it.passer.map_or(0, |file| 1 << file as usize));
        let reply =
            Legality::new(&them.flipped(), &us.flipped(), Plane::from_square(Square::A5, &passer));
        let (has_moved, [is_pawn_move]) =
            (parity(self.played), self.of_played(|it| it.is_pawn_move.into()));
        let is_reversible = !is_pawn_move & !calls.captures[0];
        let (is_third, shared) = self.repetition(is_pawn_move, reply.has_en_passant);
        let endings = [
            !reply.can_move & reply.in_check,
            !reply.can_move,
            is_dead(&us, &them),
            is_reversible & self.is_idle(),
            is_reversible & is_third,
        ];
        // With no move made, these would tell of the position as it stands.
        let told =
            |bits: &[Bit], condition: Bit| Vec::from_iter(bits.iter().map(|&bit| bit & condition));
        calls.ending = told(&first_of(endings), has_moved);
        calls.checks = told(&checks(&reply, them.of(Piece::King).flipped()), has_moved);
        calls.pawn_tries = told(&self.pawn_tries(&reply), has_moved ^ parity(calls.ending.clone()));
        calls.has_moved = vec![has_moved];
        [binary((1..).zip(self.played), 5), calls.into_word(), shared]
    }

    fn try_each(&mut self, before: &Legality, enemies: Plane) -> Calls<Vec<Bit>> {
        let can_ask = Bit::constant(self.rules.has_question());
        let has_any = can_ask & union(before.pawn_captures).any();
        let asks_after =
            self.mover.word::<{ MAX_TRIES + 1 }>(|it| it.asks_after.map_or(0, |tries| 1 << tries));
        let (mut is_open, mut has_asked, mut refused) =
            (Bit::TRUE, can_ask & asks_after[0], Vec::new());
        for index in 0..MAX_TRIES {
            let [if_yes, if_no] =
                self.of_slot(index, |it| u64::from(it.if_yes) | u64::from(it.if_no) << 1);
            let is_tried = is_open & has_any.choose(if_yes, if_no);
            self.played[index] = is_tried & !self.is_illegal(index, before, enemies);
            let is_refused = is_tried ^ self.played[index];
            let is_later = is_refused & has_asked;
            refused
                .extend(self.rules.both_hear_illegal.then_some((is_refused ^ is_later, is_later)));
            is_open = is_open ^ self.played[index];
            has_asked = has_asked ^ (can_ask & asks_after[index + 1] & is_open);
        }
        Calls {
            refused: count(refused.iter().map(|it| it.0)),
            refused_since: count(refused.iter().map(|it| it.1)),
            has_asked: vec![has_asked],
            has_any: vec![has_asked & has_any],
            ..Calls::default()
        }
    }

    fn is_illegal(&mut self, index: usize, before: &Legality, enemies: Plane) -> Bit {
        let (step, castles) = (
            self.of_slot::<9>(index, |it| it.kings_step),
            self.of_slot::<2>(index, |it| it.castles),
        );
        let perils = step
            .into_iter()
            .zip(before.perils)
            .chain(castles.into_iter().zip(before.castling_perils));
        let mut squares =
            |read: fn(&Slot) -> BitBoard| Plane(self.of_slot(index, move |it| read(it).0));
        let capturers = [squares(|it| it.capturer[0]), squares(|it| it.capturer[1])];
        let has_no_prey =
            (capturers[0] & !before.pawn_captures[0]) ^ (capturers[1] & !before.pawn_captures[1]);
        any([
            (squares(|it| it.path) & enemies).any_on_a_line(),
            parity(perils.map(|(goes, is_attacked)| goes & is_attacked)),
            (squares(|it| it.landing) & !before.allowed).any_of_one(),
            (squares(|it| it.deserter) & before.pinned).any_of_one(),
            has_no_prey.any_of_one(),
        ])
    }

    /// Both sides' pieces afterwards.
    fn play(&mut self, us: &Men, them: &Men, calls: &mut Calls<Vec<Bit>>) -> (Men, Men) {
        let (from, to) = (self.square_of_played(|it| it.from), self.square_of_played(|it| it.to));
        let arrival = self.of_played::<{ Piece::NUM }>(|it| it.arrival);
        let mut us = Men(from_fn(|kind| (us.0[kind] & !from) ^ to.when(arrival[kind])));
        let rook = Plane::from_square(Square::A1, &self.of_played::<8>(|it| it.rook.0));
        us.0[Piece::Rook as usize] = us.of(Piece::Rook) ^ rook;

        let mut taken = Men(Piece::ALL
            .map(|kind| if kind == Piece::King { Plane::EMPTY } else { them.of(kind) & to }));
        let [is_pawn_capture] = self.of_played(|it| (it.capturer != [BitBoard::EMPTY; 2]).into());
        let is_en_passant = is_pawn_capture & !taken.all().any_of_one();
        let landing = to.within(Rank::Sixth.bitboard()).when(is_en_passant);
        taken.0[Piece::Pawn as usize] = taken.of(Piece::Pawn) ^ landing.shifted(DOWN);

        let (square, is_special) = match self.rules.captures {
            CaptureCall::PawnOrPiece => (taken.all(), taken.of(Piece::Pawn).any_of_one()),
            CaptureCall::SquareOnly => (taken.all(), Bit::FALSE),
            CaptureCall::NamesEnPassant => {
                (taken.all() ^ landing.shifted(DOWN) ^ landing, is_en_passant)
            }
        };
        (calls.captures, calls.is_special) = (vec![square.any_of_one()], vec![is_special]);
        calls.square = binary((0..).zip(square.0), 6);
        if self.rules.tells_promotion {
            calls.promotes = self.of_played::<1>(|it| it.promotes.into()).into();
        }
        (us, Men(from_fn(|kind| them.0[kind] ^ taken.0[kind])))
    }

    fn is_idle(&mut self) -> Bit {
        match self.rules.draws {
            Draws::Basic | Draws::NotStalemate => Bit::FALSE,
            _ => self.mover.bit(|it| it.holding.is_idle) & self.waiter.bit(|it| it.holding.is_idle),
        }
    }

    /// Whether the position has stood twice before, and the word that is left in shares.
    fn repetition(&mut self, is_pawn_move: Bit, has_en_passant: Bit) -> (Bit, Vec<Bit>) {
        if self.rules.draws != Draws::FiftyMovesAndThreefold {
            return (Bit::FALSE, Vec::new());
        }
        let had_en_passant =
            self.mover.bit(|it| it.holding.share) ^ self.waiter.bit(|it| it.holding.share);
        let ours = self.of_played::<REPEATABLE_MOVES>(|it| it.repeats);
        let theirs = self.waiter.word::<REPEATABLE_MOVES>(|it| it.repeats);
        let pawn_move = self.mover.word::<REPEATABLE_MOVES>(|it| it.last_pawn_move);
        let is_same = (0..REPEATABLE_MOVES)
            .map(|age| ours[age] & theirs[age] & !(pawn_move[age] & had_en_passant));
        (one_and_two(is_same).1, vec![is_pawn_move.choose(has_en_passant, had_en_passant)])
    }

    fn pawn_tries(&self, reply: &Legality) -> Vec<Bit> {
        match self.rules.pawn_captures {
            PawnCall::WhetherAny => vec![union(reply.pawn_captures).any()],
            PawnCall::HowMany => count(reply.pawn_captures.into_iter().flat_map(|it| it.0)),
            PawnCall::FromWhere => union(reply.pawn_captures).0.into(),
            PawnCall::NotTold | PawnCall::AskAndCapture | PawnCall::AskAndTry => Vec::new(),
        }
    }

    fn of_slot<const N: usize>(
        &mut self,
        index: usize,
        read: impl Fn(&Slot) -> u64 + Send + Sync + 'static,
    ) -> [Bit; N] {
        self.mover.word(move |it| read(&it.slots[index]))
    }

    /// Zero if no try was played.
    fn of_played<const N: usize>(
        &mut self,
        read: impl Fn(&Slot) -> u64 + Copy + Send + Sync + 'static,
    ) -> [Bit; N] {
        let words: [[Bit; N]; MAX_TRIES] = from_fn(|index| self.of_slot(index, read));
        from_fn(|at| {
            parity(words.iter().zip(self.played).map(|(word, is_played)| word[at] & is_played))
        })
    }

    /// By its file and its rank, which takes a quarter of the gates.
    fn square_of_played(&mut self, read: fn(&Slot) -> BitBoard) -> Plane {
        let files = self.of_played::<8>(move |it| {
            read(it).next_square().map_or(0, |at| 1 << at.file() as usize)
        });
        let ranks = self.of_played::<8>(move |it| {
            read(it).next_square().map_or(0, |at| 1 << at.rank() as usize)
        });
        Plane::from_fn(|square| files[square.file() as usize] & ranks[square.rank() as usize])
    }
}

fn men<T: 'static>(inputs: &mut Inputs<T>, holding: fn(&T) -> &Holding) -> Men {
    Men(Piece::ALL.map(|kind| match kind {
        Piece::Pawn => Plane::from_square(
            Square::A2,
            &inputs.word::<48>(move |it| holding(it).men[kind as usize].0 >> 8),
        ),
        _ => Plane(inputs.word(move |it| holding(it).men[kind as usize].0)),
    }))
}

/// The number that goes with the one bit that is set, or else zero.
fn binary(numbered: impl Iterator<Item = (usize, Bit)> + Clone, width: usize) -> Vec<Bit> {
    (0..width)
        .map(|at| parity(numbered.clone().filter(|it| it.0 >> at & 1 == 1).map(|it| it.1)))
        .collect()
}

/// In the order of [`Check::ALL`].
fn checks(reply: &Legality, king: Plane) -> [Bit; 5] {
    const NEAR_RISING: BitBoard = BitBoard(0xf0f0_f0f0_0f0f_0f0f);
    let (is_rising_long, lines) = (king.within(NEAR_RISING).any_of_one(), reply.line_checks);
    Check::ALL.map(|check| match check {
        Check::Knight => reply.knight_check,
        Check::LongDiagonal => is_rising_long.choose(lines[RISING], lines[FALLING]),
        Check::ShortDiagonal => is_rising_long.choose(lines[FALLING], lines[RISING]),
        Check::Rank => lines[RANK],
        Check::File => lines[FILE],
    })
}

/// Beside the kings there is one knight, or there are only bishops, all on one colour.
fn is_dead(us: &Men, them: &Men) -> Bit {
    let all = |kind| us.of(kind) ^ them.of(kind);
    let can_mate = disjoint_union([Piece::Pawn, Piece::Rook, Piece::Queen].map(all)).any();
    let [light, dark] = [BitBoard::LIGHT_SQUARES, BitBoard::DARK_SQUARES]
        .map(|it| all(Piece::Bishop).within(it).any());
    !can_mate & !one_and_two(all(Piece::Knight).0.into_iter().chain([light, dark])).1
}

//! Hands out a position's moves best first, generating each kind only when it is reached.

use arrayvec::ArrayVec;

use super::histories::{Context, HistoryTables, Slots};
use super::{Score, Searchable};
use crate::rules::MAX_MOVES;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Remembered,
    GenerateNoisy,
    GoodNoisy,
    Killer,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

pub struct Picker<P: Searchable> {
    stage: Stage,
    tt_move: Option<P::Move>,
    killer: Option<P::Move>,
    context: Context,
    wants_quiet: bool,
    /// How far short of the best a quiet move's policy may fall, if any are left out.
    reach: Option<i32>,
    /// Noisy moves that lose their exchange, then the moves handed out, then those still waiting.
    moves: ArrayVec<(i32, P::Move), MAX_MOVES>,
    bad_noisy: std::ops::Range<usize>,
    waiting_from: usize,
}

impl<P: Searchable> Picker<P> {
    /// `tt_move` must be legal; `killer` need not be.
    #[inline]
    pub fn new(tt_move: Option<P::Move>, killer: Option<P::Move>, context: Context) -> Self {
        Picker {
            stage: Stage::Remembered,
            tt_move,
            killer: killer.filter(|&killer| Some(killer) != tt_move),
            context,
            wants_quiet: true,
            reach: None,
            moves: ArrayVec::new(),
            bad_noisy: 0..0,
            waiting_from: 0,
        }
    }

    /// Leaves out the quiet moves that the policy rates low, until it is [widened](Picker::widen).
    #[inline]
    pub fn narrowed(self) -> Self {
        Picker { reach: P::TUNING.policy_reach, ..self }
    }

    /// Once it has run out, takes up the moves that were left out. Says whether there were any.
    #[inline]
    pub fn widen(&mut self, position: &P) -> bool {
        if P::TUNING.policy_reach.is_none() || self.reach.take().is_none() {
            return false;
        }
        let listed = self.moves.len();
        position.for_each_quiet(|mv| {
            if self.moves[..listed].iter().all(|&(_, earlier)| earlier != mv) {
                self.moves.push((position.policy(mv), mv));
            }
        });
        self.stage = Stage::Quiet;
        self.moves.len() > listed
    }

    #[inline]
    pub fn skip_quiet_moves(&mut self) {
        self.wants_quiet = false;
    }

    /// Whether all that is left are noisy moves that lose their exchange.
    #[inline]
    pub fn is_at_bad_noisy(&self) -> bool {
        self.stage == Stage::BadNoisy
    }

    #[inline(always)]
    pub fn next(&mut self, position: &P, histories: &HistoryTables) -> Option<P::Move> {
        loop {
            match self.stage {
                Stage::Remembered => {
                    self.stage = Stage::GenerateNoisy;
                    let is_wanted = |&mv: &P::Move| self.wants_quiet || position.is_noisy(mv);
                    if let Some(mv) = self.tt_move.filter(is_wanted) {
                        return Some(mv);
                    }
                }
                Stage::GenerateNoisy => {
                    self.stage = Stage::GoodNoisy;
                    position.for_each_noisy(|mv| {
                        self.moves
                            .push((position.policy(mv) + histories.noisy(position, mv) / 4, mv));
                    });
                }
                Stage::GoodNoisy => match self.take_best() {
                    Some(mv) if position.see_ge(mv, Score::DRAW) => return Some(mv),
                    Some(mv) => {
                        self.moves[self.bad_noisy.end].1 = mv;
                        self.bad_noisy.end += 1;
                    }
                    None if self.wants_quiet => self.stage = Stage::Killer,
                    None => self.stage = Stage::BadNoisy,
                },
                Stage::Killer => {
                    self.stage = Stage::GenerateQuiet;
                    self.killer =
                        self.killer.filter(|&mv| position.is_legal(mv) && !position.is_noisy(mv));
                    if self.killer.is_some() {
                        return self.killer;
                    }
                }
                Stage::GenerateQuiet | Stage::Quiet if !self.wants_quiet => {
                    self.stage = Stage::BadNoisy;
                }
                Stage::GenerateQuiet => {
                    self.stage = Stage::Quiet;
                    position.for_each_promising(
                        self.reach.unwrap_or(i32::MAX),
                        #[inline(always)]
                        |mv, policy| {
                            self.moves.push((
                                policy + histories.quiet(Slots::of(position, mv, &self.context)),
                                mv,
                            ));
                        },
                    );
                }
                Stage::Quiet => match self.take_best() {
                    Some(mv) if Some(mv) == self.killer => {}
                    Some(mv) => return Some(mv),
                    None => self.stage = Stage::BadNoisy,
                },
                Stage::BadNoisy => return self.bad_noisy.next().map(|index| self.moves[index].1),
            }
        }
    }

    /// One step of a selection sort: most nodes are cut off before the rest would matter.
    #[inline(always)]
    fn take_best(&mut self) -> Option<P::Move> {
        loop {
            let waiting = &mut self.moves[self.waiting_from..];
            // One number for rank and place finds the first of the best without a branch.
            let keys =
                waiting.iter().zip(0u32..).map(|(it, at)| i64::from(it.0) << 32 | i64::from(!at));
            let best = !(keys.reduce(i64::max)? as u32) as usize;
            waiting.swap(0, best);
            self.waiting_from += 1;
            if Some(waiting[0].1) != self.tt_move {
                return Some(waiting[0].1);
            }
        }
    }
}

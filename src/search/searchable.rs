//! What a game tells the search about itself.

use super::correction::ASPECTS;
use super::{Handicap, Ladder, OpenTablebases, Salience, Score, Solver, Timer};
use crate::rules::Position;

/// How free the side to move is. Unless it is free, the evaluation is not trusted: there is no
/// standing pat, no null move and no pruning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Situation {
    Free,
    /// It must answer a threat, and may turn out to have no move.
    Check,
    /// The rules leave it only certain moves, such as captures or a pass.
    Forced,
    /// It has no move.
    Over,
}

/// What a game tells the search.
pub trait Searchable: Position {
    /// What one evaluation leaves behind to make the next one cheaper. It never changes a score.
    type Scratch: Default;

    const TUNING: Tuning;
    /// The score at which the odds of winning are e to one.
    const ODDS_SCALE: i32;
    /// What levels 1 to 4 play with.
    const HANDICAPS: [Handicap; 4];
    const LADDER: Ladder;
    /// How many values [`Searchable::route`] has.
    const ROUTES: usize;
    /// How many values [`Searchable::arrival`] has.
    const ARRIVALS: usize;
    /// Whether any move is ever [noisy](Searchable::is_noisy).
    const HAS_NOISY_MOVES: bool = false;
    const SOLVER: Option<Solver<Self>> = None;
    const TABLEBASES: Option<OpenTablebases<Self>> = None;

    fn evaluate(&self, situation: Situation, scratch: &mut Self::Scratch) -> Score;

    /// Whether theory vouches for the evaluation, so that a shallow search is not to overrule it.
    fn is_textbook(&self) -> bool {
        false
    }

    /// The final lead of the side to move, in games where a bigger win beats a faster one.
    fn final_margin(&self) -> Option<i32> {
        None
    }

    fn situation(&self) -> Situation;

    /// Whether a move remembered from some other position can be played in this unfinished one.
    fn is_legal(&self, mv: Self::Move) -> bool;

    /// Noisy moves are tried first, and followed past the horizon.
    fn is_noisy(&self, _mv: Self::Move) -> bool {
        false
    }

    fn for_each_noisy(&self, _visit: impl FnMut(Self::Move)) {}

    /// Visits every move that is not noisy.
    #[inline]
    fn for_each_quiet(&self, visit: impl FnMut(Self::Move)) {
        self.for_each_move(visit);
    }

    /// How good a move looks at a glance, on the scale of a history table: up to about 16,000.
    fn policy(&self, _mv: Self::Move) -> i32 {
        0
    }

    /// Visits the quiet moves, each with its policy. It may leave out any that falls short of
    /// another by more than `reach`.
    #[inline]
    fn for_each_promising(&self, _reach: i32, mut visit: impl FnMut(Self::Move, i32)) {
        self.for_each_quiet(|mv| visit(mv, self.policy(mv)));
    }

    /// How readily a person sees a move, after the opponent's `last` if that is known.
    fn salience(&self, _mv: Self::Move, _last: Option<Self::Move>) -> Salience {
        Salience::ORDINARY
    }

    /// Whether a move is seen at a glance to put the opponent in [`Situation::Check`].
    fn checks(&self, _mv: Self::Move) -> bool {
        false
    }

    /// Whether a move that [checks](Searchable::checks) ends the game. An evaluation does not see it.
    fn can_mate(&self) -> bool {
        false
    }

    /// Keys of parts of the position that last for many moves, for [`Tuning::corrections`].
    fn aspects(&self) -> [u64; ASPECTS] {
        [0; ASPECTS]
    }

    /// Whether the exchanges that a move starts gain at least `threshold`.
    fn see_ge(&self, _mv: Self::Move, _threshold: Score) -> bool {
        true
    }

    /// The squares that the opponent attacks, as bits, where that tells good moves from bad.
    fn threats(&self) -> u64 {
        0
    }

    /// The slot in which a move's successes are counted, given the [threats](Searchable::threats).
    fn route(&self, mv: Self::Move, threats: u64) -> usize;

    /// The same for a noisy move.
    fn noisy_route(&self, mv: Self::Move) -> usize {
        self.route(mv, 0)
    }

    /// A coarser slot, for counting which move does well after which.
    fn arrival(&self, mv: Self::Move) -> usize;

    /// The position if the side to move could pass, where that is a safe guess at a lower bound.
    fn null_move(&self) -> Option<Self> {
        None
    }

    /// Whether having to move may well be what loses, so that a null move has to be verified.
    fn risks_zugzwang(&self) -> bool {
        false
    }

    /// Among how many moves the clock is shared.
    fn moves_to_plan_for(&self) -> u32 {
        Timer::USUAL_MOVES
    }
}

/// Which parts of the search a game uses. A margin of `None` turns that part off.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// Half the width of the first window around the last iteration's score.
    pub aspiration: Option<Score>,
    /// Cut off when the evaluation is above beta by this much a ply.
    pub reverse_futility: Option<Score>,
    /// Drop to the horizon when the evaluation is below alpha by this much a ply.
    pub razoring: Option<Score>,
    /// Skip quiet moves when the evaluation is below alpha by this much a ply.
    pub futility: Option<Score>,
    /// Skip moves whose exchange loses this much a ply.
    pub exchange_pruning: Option<Score>,
    /// Near the horizon, skip the quiet moves after this many plus the square of the depth.
    pub late_move_pruning: Option<usize>,
    /// Near the horizon, skip quiet moves whose history is below zero by this much a ply.
    pub history_pruning: Option<i32>,
    /// Skip quiet moves whose policy falls short of the best by more than this.
    pub policy_reach: Option<i32>,
    /// Try early the quiet move that last cut off a node at the same ply.
    pub killers: bool,
    /// Learn during the search how far the evaluation is off, and allow for it.
    pub corrections: bool,
    pub null_move: bool,
    /// Cut off when a search of about half the depth is outside the window by this much.
    pub prob_cut: Option<Score>,
    /// Cut off when a shallow search of a good noisy move is above beta by this much.
    pub noisy_prob_cut: Option<Score>,
    /// How strongly late moves are reduced, in hundredths; 0 for not at all.
    pub reductions: i32,
    /// Reduce a node that the hash table has no move for.
    pub reduce_unknown: bool,
    /// Reduce more after a noisy hash move, and where several moves have just been refuted.
    pub counts_cutoffs: bool,
    /// Take back a ply of reduction if the move has helped, and add one if it has hurt by this much.
    pub hindsight: Option<Score>,
    /// Search a reduced move again a ply deeper if it leads by this much, and shallower if hardly at all.
    pub deeper_research: Option<Score>,
    /// Credit a quiet move in the history also when no reply cuts off.
    pub credits_fail_low: bool,
    pub check_extension: bool,
    pub single_reply_extension: bool,
    /// Extend the hash move if the others fall short of it by this much a ply.
    pub singular: Option<Score>,
    /// Extend it by another ply if they fall short by this much more.
    pub double_extension: Option<Score>,
    /// How many forced positions with a choice of moves are followed past the horizon.
    pub forced_choices: usize,
    /// Let a deeper result in the hash table stand for a shallower search.
    pub hash_cutoffs: bool,
}

impl Tuning {
    /// For a game with exchanges, in which having the move is an advantage.
    pub const DEFAULT: Tuning = Tuning {
        reverse_futility: Some(Score::new(80)),
        razoring: Some(Score::new(300)),
        futility: Some(Score::new(90)),
        exchange_pruning: Some(Score::new(70)),
        late_move_pruning: Some(3),
        history_pruning: Some(3_000),
        corrections: true,
        null_move: true,
        check_extension: true,
        singular: Some(Score::new(1)),
        double_extension: Some(Score::new(12)),
        noisy_prob_cut: Some(Score::new(150)),
        counts_cutoffs: true,
        hindsight: Some(Score::new(60)),
        deeper_research: Some(Score::new(40)),
        credits_fail_low: true,
        ..Tuning::CAUTIOUS
    };

    /// Only what assumes nothing about the evaluation.
    pub const CAUTIOUS: Tuning = Tuning {
        aspiration: Some(Score::new(20)),
        reductions: 45,
        reduce_unknown: true,
        hash_cutoffs: true,
        ..Tuning::EXACT
    };

    /// Everything off, which gives the minimax value.
    pub const EXACT: Tuning = Tuning {
        aspiration: None,
        reverse_futility: None,
        razoring: None,
        futility: None,
        exchange_pruning: None,
        late_move_pruning: None,
        history_pruning: None,
        policy_reach: None,
        killers: true,
        corrections: false,
        null_move: false,
        prob_cut: None,
        reductions: 0,
        reduce_unknown: false,
        check_extension: false,
        single_reply_extension: false,
        singular: None,
        double_extension: None,
        noisy_prob_cut: None,
        counts_cutoffs: false,
        hindsight: None,
        deeper_research: None,
        credits_fail_low: false,
        forced_choices: usize::MAX,
        hash_cutoffs: false,
    };
}

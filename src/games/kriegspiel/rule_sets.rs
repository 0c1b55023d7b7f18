//! The rule sets, as rows of one table.

use crate::games::chess_family::{dead_position, fifty_move_draw, stalemate};
use crate::rules::{Outcome, Reason, Refusal, Side, refuse};
use crate::text::{listed, quoted, same_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaptureCall {
    PawnOrPiece,
    SquareOnly,
    /// As `SquareOnly`, but en passant is named, with the square that the pawn lands on.
    NamesEnPassant,
}

/// What a player is told of their pawn captures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PawnCall {
    WhetherAny,
    HowMany,
    FromWhere,
    NotTold,
    /// Only on asking, and a yes obliges a pawn capture.
    AskAndCapture,
    /// Only on asking, and a yes obliges one pawn try.
    AskAndTry,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Draws {
    FiftyMoves,
    FiftyMovesAndThreefold,
    /// Stalemate and insufficient material only.
    Basic,
    /// Insufficient material only: the stalemated player loses.
    NotStalemate,
}

#[derive(Debug, PartialEq, Eq)]
pub struct RuleSet {
    pub name: &'static str,
    pub both_hear_illegal: bool,
    pub captures: CaptureCall,
    pub pawn_captures: PawnCall,
    pub tells_promotion: bool,
    pub draws: Draws,
}

#[rustfmt::skip]
pub static RULE_SETS: [RuleSet; 7] = {
    use {CaptureCall::*, Draws::*, PawnCall::*};
    const fn row(name: &'static str, both_hear_illegal: bool, captures: CaptureCall, pawn_captures: PawnCall, tells_promotion: bool, draws: Draws) -> RuleSet {
        RuleSet { name, both_hear_illegal, captures, pawn_captures, tells_promotion, draws }
    }
    [
        row("classic",      true,  PawnOrPiece,    WhetherAny,    true,  FiftyMoves),
        row("wild16",       false, PawnOrPiece,    HowMany,       false, FiftyMovesAndThreefold),
        row("cincinnati",   true,  PawnOrPiece,    WhetherAny,    false, Basic),
        row("rand",         true,  PawnOrPiece,    FromWhere,     true,  NotStalemate),
        row("berkeley",     true,  SquareOnly,     NotTold,       false, Basic),
        row("berkeley-any", true,  SquareOnly,     AskAndCapture, false, Basic),
        row("english",      true,  NamesEnPassant, AskAndTry,     false, Basic),
    ]
};

pub static NAMES: [&str; RULE_SETS.len()] = {
    let (mut names, mut index) = ([""; RULE_SETS.len()], 0);
    while index < names.len() {
        names[index] = RULE_SETS[index].name;
        index += 1;
    }
    names
};

impl RuleSet {
    pub fn named(name: &str) -> Result<&'static RuleSet, Refusal> {
        match RULE_SETS.iter().find(|rules| same_name(rules.name, name)) {
            Some(rules) => Ok(rules),
            None => refuse!("{} is not a rule set: choose {}", quoted(name), listed(NAMES, "or")),
        }
    }

    /// How the game ends for this reason, with `side` to move.
    pub fn ending(&self, reason: Reason, side: Side) -> Outcome {
        match reason {
            Reason::Stalemate if self.draws == Draws::NotStalemate => Outcome::new(
                Some(!side),
                reason,
                format!("{side} has no legal move, which loses under these rules"),
            ),
            Reason::Stalemate => stalemate(side),
            Reason::Material => dead_position(),
            Reason::FiftyMoves => fifty_move_draw(),
            Reason::Repetition => Outcome::repetition(),
            _ => Outcome::new(Some(!side), reason, ""),
        }
    }

    pub fn has_question(&self) -> bool {
        matches!(self.pawn_captures, PawnCall::AskAndCapture | PawnCall::AskAndTry)
    }
}

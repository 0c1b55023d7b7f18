//! How the enemy is thought to choose a move. They are as blind as we are, so the choice rests on
//! their own pieces and on the calls.

use cozy_chess::{BitBoard, Piece, Square};
use rand::RngExt;

use super::cover::Cover;
use super::facts::{Facts, capture_fits, legal_moves};
use super::world::{Dice, World};
use crate::games::chess_family::{ChessMove, distance};
use crate::games::kriegspiel::calls::Announcement;
use crate::games::kriegspiel::rule_sets::{PawnCall, RuleSet};

/// The shares of the styles that are not [`Style::Sensible`], and the chance of a change at each move.
const RANDOM_SHARE: f32 = 0.15;
const RAIDING_SHARE: f32 = 0.15;
const RESTYLING: f32 = 0.05;

// The rest multiply the odds of a move.
const SENSIBLE_MOVERS: [f32; 6] = [3.0, 1.0, 0.6, 0.5, 0.4, 0.7];
const RAIDING_MOVERS: [f32; 6] = [0.6, 1.5, 1.5, 0.5, 2.0, 0.2];
const ONTO_PROTECTED: f32 = 3.0;
const RETREAT: f32 = 0.6;
const PAWN_RUN: f32 = 2.0;
const PROMOTION: f32 = 8.0;
const UNDERPROMOTION: f32 = 0.02;
const CLOSING_IN: f32 = 2.5;
const SAME_RAIDER: f32 = 3.0;
const TAKING_BACK: f32 = 300.0;
const TAKING_CHECKER: f32 = 6.0;
const ANNOUNCED_CAPTURE: f32 = 40.0;
const CHANCE_CAPTURE: f32 = 2.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Random,
    /// Advances pawns, and keeps its men protected.
    Sensible,
    /// Sends officers at our king.
    Raiding,
}

impl Style {
    pub fn any(dice: &mut Dice) -> Style {
        match dice.random::<f32>() {
            roll if roll < RANDOM_SHARE => Style::Random,
            roll if roll < RANDOM_SHARE + RAIDING_SHARE => Style::Raiding,
            _ => Style::Sensible,
        }
    }
}

/// A move of the enemy's, as we heard it.
pub struct Reply<'a> {
    pub rules: &'a RuleSet,
    pub told: &'a Announcement,
    pub facts: &'a Facts,
    /// Where our move before it captured.
    pub taken_on: Option<Square>,
}

impl Reply<'_> {
    /// The world after a move that fits the calls, and the chance that such a move would be made.
    pub fn in_world(&self, world: &World, dice: &mut Dice) -> Option<(World, f32)> {
        let board = &world.board;
        let (cover, checkers) = (Cover::of(&board.pieces, board.turn), board.checkers(board.turn));
        // Where most moves fit, it is cheaper to test only the one that is chosen.
        let tests_each = self.facts.are_striking();
        let (mut total, mut fitting) = (0.0, 0.0);
        let mut choices = arrayvec::ArrayVec::<(ChessMove, f32), 256>::new();
        legal_moves(board).for_each(|mv| {
            let odds = self.odds(world, &cover, checkers, mv);
            total += odds;
            if capture_fits(board, mv, self.told.capture)
                && (!self.rules.tells_promotion || mv.promotion().is_some() == self.told.promotes)
                && (!tests_each || self.facts.fit(&board.after(mv)))
                && choices.try_push((mv, fitting + odds)).is_ok()
            {
                fitting += odds;
            }
        });
        let roll = dice.random::<f32>() * fitting;
        let mut next = world.after(choices.iter().find(|(_, sum)| *sum >= roll)?.0);
        if dice.random::<f32>() < RESTYLING {
            next.style = Style::any(dice);
        }
        (tests_each || self.facts.fit(&next.board)).then_some((next, fitting / total))
    }

    fn odds(&self, world: &World, cover: &Cover, checkers: BitBoard, mv: ChessMove) -> f32 {
        let (board, from, to) = (&world.board, mv.from(), mv.to());
        let piece = board.mover(mv);
        let factor = |applies: bool, factor: f32| if applies { factor } else { 1.0 };
        let rank = |square: Square| square.rank().relative_to(board.turn) as u8;
        let is_again = world.last_moved == Some(from);
        let manner = match world.style {
            Style::Random => 1.0,
            Style::Sensible if piece == Piece::Pawn => {
                SENSIBLE_MOVERS[piece as usize]
                    * factor(cover.once.has(to), ONTO_PROTECTED)
                    * factor(is_again || rank(from) >= 4, PAWN_RUN)
            }
            Style::Sensible => {
                SENSIBLE_MOVERS[piece as usize]
                    * factor(cover.twice.has(to), ONTO_PROTECTED)
                    * factor(rank(to) < rank(from), RETREAT)
            }
            Style::Raiding => {
                let king = board.king(!board.turn);
                RAIDING_MOVERS[piece as usize]
                    * factor(distance(to, king) < distance(from, king), CLOSING_IN)
                    * factor(is_again, SAME_RAIDER)
            }
        };
        let promotion = match mv.promotion() {
            None => 1.0,
            Some(Piece::Queen) => PROMOTION,
            Some(_) if world.style == Style::Random => 1.0,
            Some(_) => UNDERPROMOTION,
        };
        let capture = if board.victim(mv).is_empty() {
            1.0
        } else if Some(to) == self.taken_on {
            // The cheapest man takes back.
            let keenness =
                factor(world.style != Style::Random, TAKING_BACK / (1.0 + piece as u8 as f32));
            keenness * factor(piece == Piece::Pawn, CHANCE_CAPTURE)
        } else if piece == Piece::Pawn && self.rules.pawn_captures != PawnCall::NotTold {
            factor(world.style != Style::Random, ANNOUNCED_CAPTURE)
        } else if checkers.has(to) {
            TAKING_CHECKER
        } else {
            CHANCE_CAPTURE
        };
        manner * promotion * capture
    }
}

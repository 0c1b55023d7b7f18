//! What one player knows: their own pieces, and what the referee has told them.

use std::sync::Arc;

use cozy_chess::{BitBoard, Square};
use serde::Deserialize;

use super::RULES;
use super::calls::{Announcement, Log, NOT_POSSIBLE, PawnTries, Ruling, calls_in};
use super::knowledge::Knowledge;
use super::referee::ANY;
use super::rule_sets::{PawnCall, RuleSet};
use super::testimony::Testimony;
use super::tries::{Army, is_pawn_capture};
use super::try_list::TryList;
use crate::games::chess_family::{Board, ChessMove, color_of, is_spelt_as_move, spot_of};
use crate::rules::{
    BySide, Call, Cell, Game, Gesture, Inference, MoveCode, MoveInfo, Notation, Past, Position,
    Ranking, Refusal, Scene, Setup, Side, View, refuse,
};

/// No field of this can hold an enemy piece.
#[derive(Clone)]
pub struct BlindView {
    pub rules: &'static RuleSet,
    pub turn: Side,
    pub move_number: u16,
    /// The player's pieces at the start and now. Someone who is neither player has none.
    pub armies: Option<(Army, Army)>,
    /// Both sides began as in chess. Of any other start the player is told only their own side.
    pub has_usual_start: bool,
    pub log: Log,
}

impl BlindView {
    /// The player's pieces, if it is their turn.
    pub fn army_to_move(&self) -> Option<Army> {
        let in_play = self.announcement().is_some_and(|it| it.ending.is_none());
        self.armies.map(|(_, army)| army).filter(|army| in_play && army.turn() == self.turn)
    }

    pub fn tries(&self) -> Vec<ChessMove> {
        let Some(army) = self.army_to_move() else { return Vec::new() };
        army.moves().into_iter().filter(|&mv| self.objection(&army, mv).is_none()).collect()
    }

    /// The calls with which this turn began.
    pub fn announcement(&self) -> Option<&Announcement> {
        self.log.iter().find_map(|ruling| match ruling {
            Ruling::Begun(announcement) | Ruling::Legal(_, announcement) => Some(announcement),
            _ => None,
        })
    }

    /// This turn's refusals and answers, the latest first.
    pub fn this_turn(&self) -> impl Iterator<Item = &Ruling> {
        self.log
            .iter()
            .take_while(|ruling| matches!(ruling, Ruling::Illegal(..) | Ruling::Answered(..)))
    }

    fn answer(&self) -> Option<bool> {
        self.this_turn().find_map(|ruling| match ruling {
            Ruling::Answered(_, any) => Some(*any),
            _ => None,
        })
    }

    /// Why the calls rule out a try that the player's own pieces allow.
    pub fn objection(&self, army: &Army, mv: ChessMove) -> Option<&'static str> {
        if self
            .this_turn()
            .any(|it| matches!(it, Ruling::Illegal(_, Some(attempt)) if attempt.mv == mv))
        {
            return Some("it has already been refused this turn");
        }
        if !is_pawn_capture(&army.board(), mv) {
            let is_released = self.rules.pawn_captures == PawnCall::AskAndTry
                && !matches!(self.log.first(), Some(Ruling::Answered(..)));
            return (self.answer() == Some(true) && !is_released)
                .then_some("you asked, so you must try a pawn capture");
        }
        match self.announcement()?.pawn_tries {
            PawnTries::None => Some("the referee has announced no pawn capture"),
            PawnTries::From(squares) if !squares.has(mv.from()) => Some("that pawn has no capture"),
            _ => (self.answer() == Some(false))
                .then_some("the referee has said that you have no pawn capture"),
        }
    }

    /// A try that the player's own pieces allow, whatever the calls say of it, or the question.
    pub fn read_try(&self, text: &str) -> Result<MoveCode, Refusal> {
        let Some(army) = self.army_to_move() else { refuse!("it is not your turn") };
        let text = text.trim();
        if text.eq_ignore_ascii_case("any") {
            return self.read_question();
        }
        // Text that is no move, or could be several, is not a try at all.
        let is_try = |why: &Refusal| is_spelt_as_move(text) && !why.is_ambiguity();
        army.read_move(text)
            .map(Into::into)
            .map_err(|why| if is_try(&why) { Refusal::called(NOT_POSSIBLE, why) } else { why })
    }

    fn read_question(&self) -> Result<MoveCode, Refusal> {
        if !self.rules.has_question() {
            refuse!("the {} rules have no such question", self.rules.name);
        }
        self.question().ok_or(Refusal::called(NOT_POSSIBLE, "you have already asked this turn"))
    }

    /// The squares of the player's last move, and of a capture since.
    fn recent_squares(&self) -> BitBoard {
        let moves = self.log.iter().filter_map(|ruling| match ruling {
            Ruling::Legal(attempt, announcement) => Some((attempt, announcement)),
            _ => None,
        });
        let squares = moves.take(2).flat_map(|(attempt, announcement)| match attempt {
            Some(attempt) => [Some(attempt.mv.from()), Some(attempt.mv.to())],
            None => [announcement.capture.map(|(square, _)| square), None],
        });
        squares.flatten().collect()
    }

    fn captures_by(&self, side: Side) -> u32 {
        let is_capture = |ruling: &&Ruling| matches!(ruling, Ruling::Legal(_, it) if it.capture.is_some() && it.to_move != side);
        self.log.iter().filter(is_capture).count() as u32
    }
}

impl View for BlindView {
    fn turn(&self) -> Side {
        self.turn
    }

    fn scene(&self) -> Scene {
        let mut scene = self.armies.map_or_else(Army::empty, |(_, army)| army).scene();
        (scene.tally, scene.tally_name) =
            (BySide::from_fn(|side| self.captures_by(side)), "captures");
        let Some((_, army)) = self.armies else { return scene };
        let mut mark = |square: Square, mark: fn(&mut Cell)| mark(scene.cell_mut(spot_of(square)));
        self.recent_squares().into_iter().for_each(|square| mark(square, |cell| cell.moved = true));
        if self.announcement().is_some_and(|it| it.to_move == army.turn() && !it.checks.is_empty())
        {
            mark(army.board().king(army.color), |cell| cell.in_check = true);
        }
        scene
    }

    fn setup(&self) -> Setup {
        let turn = color_of(self.turn);
        let fen = |army: Army| Board { turn, move_number: self.move_number, ..army.board() }.fen();
        Setup { position: self.armies.map(|(_, army)| fen(army)), ..Setup::default() }
            .with(RULES, self.rules.name)
    }

    fn move_number(&self) -> Option<u32> {
        Some(self.move_number.into())
    }

    fn past(&self) -> Past {
        Past { start: self.setup(), moves: Vec::new() }
    }

    fn moves(&self) -> Vec<MoveCode> {
        self.tries().into_iter().map(Into::into).collect()
    }

    fn read_move(&self, text: &str) -> Result<MoveCode, Refusal> {
        let code = self.read_try(text)?;
        let objection = self
            .army_to_move()
            .filter(|_| code != ANY)
            .and_then(|army| self.objection(&army, code.into()));
        objection.map_or(Ok(code), |why| Err(Refusal::called(NOT_POSSIBLE, why)))
    }

    fn read_ranking(&self, text: &str) -> Result<Ranking, Refusal> {
        Ok(TryList::read(text, self)?.describe(self))
    }

    fn inferences(&self, latest: usize) -> Vec<Inference> {
        let (mut inferences, mut left, mut turn) = (Vec::new(), self.log.len(), None);
        Knowledge::trace(self, |knowledge, ruling| {
            if let Ruling::Begun(it) | Ruling::Legal(_, it) = ruling {
                turn = it.ending.is_none().then_some(it.to_move);
            }
            inferences.extend((left <= latest).then(|| knowledge.inference(turn)));
            left -= 1;
        });
        inferences
    }

    fn describe(&self, code: MoveCode) -> MoveInfo {
        match self.armies.filter(|_| code != ANY) {
            Some((_, army)) => MoveInfo::of(&army, code),
            None => {
                let (coordinates, notation) = ("any".to_owned(), "any".to_owned());
                let narration = "ask whether there is a pawn capture".to_owned();
                MoveInfo {
                    code,
                    coordinates,
                    notation,
                    narration,
                    gesture: Gesture::default(),
                    ordinal: None,
                }
            }
        }
    }

    fn question(&self) -> Option<MoveCode> {
        (self.rules.has_question() && self.army_to_move().is_some() && self.answer().is_none())
            .then_some(ANY)
    }

    fn testimony(&self) -> Option<serde_json::Value> {
        serde_json::to_value(Testimony::of(self)).ok()
    }

    fn retold(&self, testimony: &serde_json::Value) -> Option<(Arc<dyn Game>, Vec<MoveCode>)> {
        Testimony::deserialize(testimony).ok()?.as_game(self.rules)
    }

    fn call_count(&self) -> usize {
        self.log.len()
    }

    fn calls(&self, latest: usize) -> Vec<Call> {
        calls_in(&self.log, latest)
    }
}

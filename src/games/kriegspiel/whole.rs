//! The view of someone who may see both sides.

use super::RULES;
use super::calls::{Log, Ruling, calls_in};
use super::rule_sets::RuleSet;
use crate::games::chess::Chess;
use crate::rules::{Call, MoveCode, MoveInfo, OpenGame, Past, Refusal, Scene, Setup, Side, View};

/// The game as chess, with every try: for when it is over, or no person plays in it.
pub struct WholeView {
    pub rules: &'static RuleSet,
    pub chess: OpenGame<Chess>,
    pub log: Log,
    pub pawn_captures: usize,
}

impl View for WholeView {
    fn turn(&self) -> Side {
        self.chess.turn()
    }

    fn scene(&self) -> Scene {
        self.chess.scene()
    }

    fn setup(&self) -> Setup {
        self.chess.setup().with(RULES, self.rules.name)
    }

    fn move_number(&self) -> Option<u32> {
        self.chess.move_number()
    }

    fn past(&self) -> Past {
        let past = self.chess.past();
        Past { start: past.start.with(RULES, self.rules.name), ..past }
    }

    fn moves(&self) -> Vec<MoveCode> {
        self.chess.moves()
    }

    fn read_move(&self, text: &str) -> Result<MoveCode, Refusal> {
        self.chess.read_move(text)
    }

    fn describe(&self, mv: MoveCode) -> MoveInfo {
        self.chess.describe(mv)
    }

    fn call_count(&self) -> usize {
        self.log.len()
    }

    fn calls(&self, latest: usize) -> Vec<Call> {
        calls_in(&self.log, latest)
    }

    fn call_shorthand(&self) -> String {
        match self.log.first() {
            Some(Ruling::Legal(_, announcement)) => announcement.shorthand(self.pawn_captures),
            _ => String::new(),
        }
    }
}

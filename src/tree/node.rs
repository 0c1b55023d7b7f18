//! One thing that happened, and the game after it.

use std::sync::{Arc, OnceLock};

use super::Annotation;
use crate::record::glyph;
use crate::record::pgn::Numbering;
use crate::rules::{BySide, Game, MoveCode, MoveInfo, Outcome, Side, View, Viewer};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NodeId(pub usize);

/// The position before any move.
pub const ROOT: NodeId = NodeId(0);

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Start,
    /// As its player would write it.
    Move(MoveInfo),
    /// In a blind game, a try that was turned down or a question to the referee.
    Try(MoveInfo),
    /// A change to one of the game's options.
    Amend {
        option: String,
        value: String,
    },
    /// An ending that the board does not show, such as a resignation.
    End(Outcome),
}

#[derive(Clone)]
pub struct Node {
    pub action: Action,
    /// The side that was to move.
    pub side: Side,
    /// The number of the move that it is, or that it comes before.
    pub number: Numbering,
    /// It is a pass that the rules force.
    pub is_forced: bool,
    pub game: Arc<dyn Game>,
    pub annotation: Annotation,
    pub parent: NodeId,
    /// The next of its own line, and then the first of each variation in place of that.
    pub children: Vec<NodeId>,
    /// How many actions lead here.
    pub depth: usize,
    /// How many of those are each side's [`Action::Try`].
    pub tries: BySide<usize>,
    /// A blind move as someone who saw the whole board would write it.
    in_full: Option<Box<MoveInfo>>,
    /// Found when it is asked for, as most nodes of a long analysis are never visited.
    on_board: OnceLock<Option<Outcome>>,
}

impl Node {
    pub(super) fn root(game: Arc<dyn Game>, number: Numbering) -> Node {
        Node {
            action: Action::Start,
            side: game.turn(),
            number,
            is_forced: false,
            game,
            annotation: Annotation::default(),
            parent: ROOT,
            children: Vec::new(),
            depth: 0,
            tries: BySide::default(),
            in_full: None,
            on_board: OnceLock::new(),
        }
    }

    pub(super) fn then(&self, action: Action, game: Arc<dyn Game>) -> Node {
        let (side, depth) = (self.game.turn(), self.depth + 1);
        Node { action, side, depth, tries: self.tries, ..Node::root(game, self.next_number()) }
    }

    pub(super) fn after_move(&self, mv: MoveCode, is_blind: bool) -> Node {
        let (info, game) = (self.game.mover_view().describe(mv), self.game.play(mv));
        if is_blind && game.turn() == self.game.turn() {
            let mut node = self.then(Action::Try(info), game);
            node.tries[node.side] += 1;
            return node;
        }
        let in_full = is_blind.then(|| Box::new(self.view(Viewer::Omniscient).describe(mv)));
        let is_forced = self.game.forced_pass().is_some();
        Node { in_full, is_forced, ..self.then(Action::Move(info), game) }
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        match &self.action {
            Action::End(outcome) => Some(outcome),
            _ => self.on_board.get_or_init(|| self.game.outcome()).as_ref(),
        }
    }

    pub fn view(&self, viewer: Viewer) -> Arc<dyn View> {
        Arc::clone(&self.game).view(viewer)
    }

    pub fn is_move(&self) -> bool {
        matches!(self.action, Action::Move(_))
    }

    pub fn is_try(&self) -> bool {
        matches!(self.action, Action::Try(_))
    }

    pub fn is_ending(&self) -> bool {
        matches!(self.action, Action::End(_))
    }

    /// Whether it is a move that its player had to think of.
    pub fn is_chosen(&self) -> bool {
        self.is_move() && !self.is_forced
    }

    /// The depth without the tries.
    pub fn plies(&self) -> usize {
        self.depth - self.tries.white - self.tries.black
    }

    pub fn next_number(&self) -> Numbering {
        self.number.after(self.is_move().into())
    }

    /// The move or try as `viewer` may know it.
    pub fn seen_by(&self, viewer: Viewer) -> Option<&MoveInfo> {
        let (Action::Move(info) | Action::Try(info)) = &self.action else { return None };
        match viewer {
            Viewer::Omniscient => Some(self.in_full.as_deref().unwrap_or(info)),
            Viewer::Player(side) => (side == self.side).then_some(info),
            Viewer::Spectator => None,
        }
    }

    /// The move or try, for a game with nothing hidden.
    pub fn info(&self) -> Option<&MoveInfo> {
        self.seen_by(Viewer::Omniscient)
    }

    /// `12... Nf6!?`. A reply has its number only where a line starts or resumes.
    pub fn label(&self, resumes: bool) -> String {
        let Some(info) = self.info() else { return "the start".to_owned() };
        let number = self.number.label(resumes).map(|number| number + " ");
        let glyphs = String::from_iter(self.annotation.glyphs.iter().map(|&it| glyph::shown(it)));
        info.numbered().unwrap_or_else(|| number.unwrap_or_default() + &info.notation) + &glyphs
    }
}

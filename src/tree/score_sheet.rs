//! The way to a place in a game as one viewer may know it, to be listed and looked back through.

use std::sync::Arc;

use super::{Action, Cursor, Node, NodeId, ROOT};
use crate::rules::{MoveInfo, View, Viewer};

#[derive(Clone)]
pub struct ScoreSheet {
    start: Arc<dyn View>,
    pub entries: Vec<SheetEntry>,
}

/// A move, a try, or a change to one of the game's options.
#[derive(Clone)]
pub struct SheetEntry {
    /// `?` for a move that the viewer may not know.
    pub text: String,
    /// For a move, how many plies come before it, counted from the first mover's move 1.
    pub ply: Option<usize>,
    /// The move or try, if the viewer may know it.
    pub info: Option<MoveInfo>,
    /// The game after it.
    view: Arc<dyn View>,
}

impl SheetEntry {
    /// A try that was turned down. A question to the referee goes to no square, and is none.
    pub fn refused(&self) -> Option<&MoveInfo> {
        self.info.as_ref().filter(|it| self.ply.is_none() && it.gesture.to.is_some())
    }
}

impl ScoreSheet {
    /// The game after this many entries, or after all if there are fewer.
    pub fn view_after(&self, entries: usize) -> Arc<dyn View> {
        Arc::clone(self.entries.iter().take(entries).next_back().map_or(&self.start, |it| &it.view))
    }

    /// The tries that have been turned down since the last move.
    pub fn refused_tries(&self) -> impl Iterator<Item = &MoveInfo> {
        let turn_began =
            self.entries.iter().rposition(|it| it.ply.is_some()).map_or(0, |at| at + 1);
        self.entries[turn_began..].iter().filter_map(SheetEntry::refused)
    }
}

impl Cursor {
    pub fn score_sheet(&self, viewer: Viewer) -> ScoreSheet {
        let entry = |node: &Node| {
            let info = node.seen_by(viewer).cloned();
            let notation = info.as_ref().map_or("?", |info| &info.notation);
            let text = match &node.action {
                Action::Try(_) => format!("{} tried {notation}", node.side),
                Action::Amend { option, value } => format!("{option} {value}"),
                _ => notation.to_owned(),
            };
            SheetEntry {
                text,
                ply: node.is_move().then(|| node.number.plies()),
                info,
                view: node.view(viewer),
            }
        };
        let entries = self.listed(viewer).into_iter().map(|id| entry(&self.tree[id])).collect();
        ScoreSheet { start: self.tree[ROOT].view(viewer), entries }
    }

    /// The node of each entry of that viewer's sheet.
    pub fn listed(&self, viewer: Viewer) -> Vec<NodeId> {
        let mut path = self.tree.path(self.at);
        path.retain(|&id| {
            let node = &self.tree[id];
            !node.is_ending() && (!node.is_try() || node.seen_by(viewer).is_some())
        });
        path
    }

    /// The place in the sheet of `to` that stands for this many entries of the sheet of `from`.
    pub fn same_place(&self, entries: usize, from: Viewer, to: Viewer) -> usize {
        let place = self.listed(from).into_iter().take(entries).next_back().unwrap_or(ROOT);
        self.listed(to).partition_point(|&id| id <= place)
    }
}

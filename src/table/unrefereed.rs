//! A table that has no referee to ask: it is told how the game has gone, and takes each turn as a list of tries.

use std::sync::Arc;

use super::steps::TurnState;
use super::{Actor, Event, Table};
use crate::rules::{Game, MoveCode, Ranking, Refusal};
use crate::tree::{Cursor, GameTree, ROOT};

#[derive(Clone, Debug)]
pub struct Lists {
    /// The player's list, from when it is made until its verdict comes.
    pub sent: Option<Ranking>,
    /// How many calls they had heard when they made their last. The rest are news.
    pub calls_heard: usize,
}

impl Table {
    /// Puts another game in place of one that has not begun: its start, and all that has been put to its referee.
    pub fn retell(&mut self, (start, moves): (Arc<dyn Game>, Vec<MoveCode>)) {
        let mut tree = GameTree::new(self.rulebook(), start);
        tree.tags_mut().clone_from(self.tree().tags());
        (self.cursor, self.turns) = (Cursor { tree, at: ROOT }, vec![TurnState::first(None)]);
        for mv in moves {
            self.cursor.at = self.cursor.tree.add_move(self.cursor.at, mv);
            self.turns.push(self.state_implied_at(self.cursor.at));
        }
        self.retrace_steps();
    }

    pub fn take_lists(&mut self, lists: Lists) {
        self.privacy.lists = Some(lists);
    }

    pub fn sent_list(&self) -> Option<&Ranking> {
        self.privacy.lists.as_ref()?.sent.as_ref()
    }

    pub(super) fn send_list(&mut self, text: &str) -> Result<(), Refusal> {
        let list = self.node().game.mover_view().read_ranking(text)?;
        self.tell(Actor::Keyboard, Event::Ranked(list.clone()));
        self.privacy.lists.iter_mut().for_each(|lists| lists.sent = Some(list.clone()));
        Ok(())
    }

    /// Gives a game that has not begun the ending of another, and what its player saw of it as a comment.
    pub fn sum_up(&mut self, half: &Table) {
        let (state, comments) =
            (half.at_keyboard(), &mut self.cursor.tree.annotation_mut(ROOT).comments);
        comments.extend(
            state.blind_viewer().map(|side| format!("As {side} saw it: {}", state.moves_so_far())),
        );
        state.outcome.into_iter().for_each(|outcome| self.end_with(outcome));
    }
}

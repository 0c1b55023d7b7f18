//! The pages on which a game is studied rather than played: the study board, the review, and live analysis.
//!
//! Review and analysis work on a copy of the tree, so nothing that is tried there touches the game.

mod analysis;
mod board;
mod board_menus;
mod board_panel;
mod graph;
mod movetext;
mod retry;
mod review;
mod review_panel;
mod sandbox;

pub use self::analysis::AnalysisPage;
pub use self::board::StudyBoard;
pub use self::review::ReviewPage;
pub use self::sandbox::{Marks, Reply, Sandbox};
use super::dialogs::Dialog;
use crate::games::GameKind;
use crate::rules::{BySide, Refusal, Setup};
use crate::session::{Study, Subject};
use crate::tree::{Cursor, GameTree, ROOT};

/// How a game is looked at.
#[derive(Clone, Copy)]
pub struct Vantage {
    pub flipped: bool,
    /// The game is at a table just beneath, to which a line can be added.
    pub may_keep: bool,
}

/// Of a position that belongs to no game.
pub fn analysis_of(
    kind: &'static GameKind,
    setup: &Setup,
    flipped: bool,
) -> Result<Dialog, Refusal> {
    let mut tree = GameTree::new(kind.rulebook, kind.rulebook.start(setup)?);
    tree.add_forced_pass(ROOT);
    let subject = Subject {
        study: Study::Analysis,
        kind,
        cursor: Cursor::at_end(tree),
        seats: BySide::default(),
        record: None,
    };
    Ok(Dialog::Study(subject.into(), Vantage { flipped, may_keep: false }))
}

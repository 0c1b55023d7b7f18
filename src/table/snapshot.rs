//! All that one viewer may know of the table at one moment.

use std::sync::Arc;
use std::time::Duration;

use super::{Actor, Company, Offer, Presence, Seat, Study, Subject, Table};
use crate::command::{Command, Vocabulary};
use crate::games::{GameKind, Opening};
use crate::rules::{
    BySide, MoveCode, MoveInfo, Outcome, Ranking, Refusal, Rulebook, Scene, Side, View, Viewer,
    refuse,
};
use crate::tree::{Cursor, ROOT, ScoreSheet};

#[derive(Clone)]
pub struct Snapshot {
    pub kind: &'static GameKind,
    /// The game's name, or that of the variant which an option makes of it.
    pub title: &'static str,
    /// Whose eyes it was made for, once it is clear what is hidden.
    pub viewer: Viewer,
    /// The side that the viewer plays just now.
    pub you: Option<Side>,
    pub seats: BySide<Seat>,
    pub names: BySide<String>,
    pub turn: Side,
    pub outcome: Option<Outcome>,
    pub is_paused: bool,
    pub is_editing: bool,
    pub is_diagram: bool,
    /// It counts toward the rating of the person who plays it.
    pub is_serious: bool,
    /// It is an exercise, and no game.
    pub is_training: bool,
    /// The game is still someone else's.
    pub is_imported: bool,
    /// The computer has something to do.
    pub is_thinking: bool,
    pub view: Arc<dyn View>,
    /// The view's, with the viewer's guesses.
    pub scene: Scene,
    pub sheet: ScoreSheet,
    /// The whole game, for a viewer from whom nothing in it is hidden.
    pub cursor: Option<Cursor>,
    pub clocks: BySide<Option<Duration>>,
    /// How long the side to move has until its flag falls, if its clock is running.
    pub time_to_flag: Option<Duration>,
    pub undo_count: usize,
    pub redo_count: usize,
    /// A turn is a list of tries, as there is no referee.
    pub takes_lists: bool,
    /// The viewer's list, while its verdict is awaited.
    pub sent_list: Option<Ranking>,
    pub draw_offer: Option<Side>,
    /// Present if someone plays from elsewhere.
    pub company: Option<Company>,
}

impl Table {
    /// Nobody is shown everything while a person has a side of a blind game, whatever they ask for.
    pub fn snapshot(&self, viewer: Viewer) -> Snapshot {
        let (sight, rulebook) = (self.sight(viewer), self.rulebook());
        let view = self.node().view(sight);
        // Nobody else may undo, and the number of steps would tell of secret tries.
        let is_hosts = self.distant.is_none() && viewer == self.viewer_of(Actor::Keyboard);
        let you = match viewer {
            Viewer::Player(side) => self.side_of(Actor::Player(side)),
            Viewer::Omniscient if sight == viewer => self.side_of(Actor::Keyboard),
            _ => None,
        };
        Snapshot {
            kind: self.kind(),
            title: rulebook.variant_for(&self.public_view().setup()).unwrap_or(rulebook.title),
            viewer: sight,
            you,
            seats: self.config.seats.clone(),
            names: BySide::from_fn(|side| self.name(side)),
            turn: if self.sent_list().is_some() { !self.turn() } else { self.turn() },
            takes_lists: self.privacy.lists.is_some(),
            sent_list: self.sent_list().filter(|_| sight == Viewer::Player(self.turn())).cloned(),
            outcome: self.outcome().cloned(),
            is_paused: self.paused,
            is_editing: self.editor.is_on,
            is_diagram: self.is_diagram(),
            is_training: false,
            is_serious: self.serious_opponent().is_some(),
            is_imported: self.is_imported(),
            is_thinking: self.is_thinking_for(viewer),
            company: self.company(viewer),
            draw_offer: self.draw_offer,
            scene: self.with_guesses(view.scene(), sight),
            view,
            sheet: self.cursor.score_sheet(sight),
            cursor: (sight == Viewer::Omniscient).then(|| self.cursor.clone()),
            clocks: BySide::from_fn(|side| self.time_left(side)),
            time_to_flag: self.time_to_flag(),
            undo_count: if is_hosts { self.undo_count() } else { 0 },
            redo_count: if is_hosts { self.redo_count() } else { 0 },
        }
    }

    /// As the person at the keyboard may know it.
    pub fn at_keyboard(&self) -> Snapshot {
        self.snapshot(self.viewer_of(Actor::Keyboard))
    }

    /// A blind game has none until it is over, for that would be its true state. While a game is edited, a review is of its main line.
    pub fn subject(&self, study: Study) -> Result<Subject, Refusal> {
        self.require_in_scope(
            if study == Study::Review { Command::Review } else { Command::Analyse }.spec(),
        )?;
        if self.is_secret() {
            refuse!("the game can be reviewed once its board is shown");
        }
        if self.is_diagram() {
            refuse!("this is only a diagram, and has no moves to judge");
        }
        let (mut table, mut record) = (self.clone(), None);
        if study == Study::Review {
            if self.editor.is_on {
                table.cursor.at = self.tree().end_of_line(ROOT);
            }
            if self.tree().path(table.cursor.at).iter().all(|&id| !self.tree()[id].is_move()) {
                refuse!("no move has been made, so there is nothing to review");
            }
            table.cursor.tree.promote(table.cursor.at);
            record = Some(table.to_record());
        }
        Ok(Subject {
            study,
            kind: self.kind(),
            cursor: table.cursor,
            seats: table.config.seats,
            record,
        })
    }
}

impl Snapshot {
    pub fn rulebook(&self) -> &'static Rulebook {
        self.kind.rulebook
    }

    pub fn has_person(&self) -> bool {
        Side::BOTH.iter().any(|&side| !self.seats[side].computer)
    }

    pub fn opening(&self) -> Option<Opening> {
        self.kind.opening_at(self.cursor.as_ref()?)
    }

    pub fn vocabulary(&self) -> Vocabulary {
        Vocabulary {
            rulebook: self.rulebook(),
            is_distant: self.company.is_some(),
            is_training: self.is_training,
            has_keyboard: self.company.is_none_or(|it| it.has_keyboard),
            is_on_site: self.company.is_some_and(|it| it.is_on_site),
        }
    }

    pub fn may_have_hints(&self) -> bool {
        self.company.is_none_or(|it| it.may_have_hints)
    }

    /// Whether the bar, analysis and review may be shown.
    pub fn may_study(&self) -> bool {
        self.company.is_none_or(|it| it.may_study)
    }

    pub fn presence(&self, side: Side) -> Presence {
        self.company.map_or(Presence::Here, |it| it.presence[side])
    }

    pub fn has_free_seat(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.presence(side) == Presence::Invited)
    }

    pub fn offers_by(&self, side: Side) -> Vec<Offer> {
        self.company.map(|it| it.offers).unwrap_or_default().by(side, self.draw_offer)
    }

    /// The side of the only person who plays at this screen, if that is how things are.
    pub fn lone_person(&self) -> Option<Side> {
        if self.company.is_some() {
            return self.you;
        }
        Side::BOTH
            .into_iter()
            .find(|&side| !self.seats[side].computer && self.seats[!side].computer)
    }

    /// The side whose pieces alone are shown, if that is how things are.
    pub fn blind_viewer(&self) -> Option<Side> {
        if let Viewer::Player(side) = self.viewer { Some(side) } else { None }
    }

    /// Whether someone who opens it is likelier to want to go through it than to play on.
    pub fn is_for_reading(&self) -> bool {
        let is_history = self.is_imported && self.outcome.is_some();
        let has_moves = |cursor: &&Cursor| !self.rulebook().is_blind && cursor.last_move() != ROOT;
        self.is_diagram
            || self
                .cursor
                .as_ref()
                .filter(has_moves)
                .is_some_and(|it| is_history || it.tree.is_annotated(ROOT))
    }

    /// Those of the side to move, as far as the viewer may know them.
    pub fn playable(&self) -> Vec<MoveCode> {
        if self.outcome.is_none() && self.sent_list.is_none() {
            self.view.moves()
        } else {
            Vec::new()
        }
    }

    pub fn can_move(&self) -> bool {
        self.you == Some(self.turn) && self.outcome.is_none()
    }

    /// Whether the computer is at work, and will hand the turn or the word back to a person by itself.
    pub fn is_reply_due(&self) -> bool {
        self.is_thinking && (self.has_person() || self.is_paused || self.is_editing)
    }

    /// Someone who may see everything can ask to see the game as one side did.
    pub fn sheet_as(&self, eyes: Option<Side>) -> ScoreSheet {
        match self.cursor.as_ref().zip(eyes) {
            Some((cursor, side)) => cursor.score_sheet(Viewer::Player(side)),
            None => self.sheet.clone(),
        }
    }

    /// The tries that have been turned down this turn, if the viewer may know them.
    pub fn refused_tries(&self) -> impl Iterator<Item = &MoveInfo> {
        self.sheet.refused_tries().filter(|_| self.outcome.is_none())
    }
}

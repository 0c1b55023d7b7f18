//! Who is speaking, who may hear, and the one place where it is decided who may do what.

use super::Table;
use crate::command::{Command, Copying, Permit, Scope, Spec};
use crate::rules::{Outcome, Reason, Refusal, Side, Viewer};
use crate::text::listed;

/// The sender of a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    /// Whoever set the table, and speaks for any person who plays at its keyboard.
    Keyboard,
    /// Someone elsewhere who has this seat.
    Player(Side),
    Spectator,
}

impl Actor {
    pub const ALL: [Actor; 4] =
        [Actor::Keyboard, Actor::Player(Side::White), Actor::Player(Side::Black), Actor::Spectator];
}

/// Who is told of an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    All,
    Only(Actor),
}

impl Audience {
    pub fn includes(self, actor: Actor) -> bool {
        self == Audience::All || self == Audience::Only(actor)
    }
}

/// Why an actor may not give a command now.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Denial {
    #[error("you are only watching")]
    Watching,
    #[error("that cannot be done in a game with a distant player")]
    HostOnly,
    #[error("the files here are not yours; to keep the game, type: copy game")]
    KeyboardOnly,
    #[error("with a distant player there is no undo; to ask for one, type: takeback")]
    DistantUndo,
    #[error("{0} is for games with a distant player")]
    NobodyDistant(&'static str),
    #[error("{0} is for puzzles, practice and drills")]
    NoExercise(&'static str),
    #[error("the engine gives no help in this game unless both players allow it")]
    NoHelp,
    #[error("the site forbids any help from the engine until the game is over")]
    NoHelpOnSite,
    #[error(
        "this machine does not analyse for its guests; to take the game with you, type: copy game"
    )]
    NoEngine,
    #[error("a blind game takes no try, and shows no board, until {0} is back")]
    HeldFor(Side),
    #[error("that is not your seat")]
    OthersSeat,
    #[error("nothing in this game is hidden, so it has no referee and no use for {0}")]
    NothingHidden(&'static str),
    #[error(
        "{0} works only in games with nothing hidden, which {1} is not; a finished one has review and replay"
    )]
    Hidden(&'static str, &'static str),
    #[error("{1} has no {0} option")]
    NoOption(&'static str, &'static str),
    #[error("the game is over by {reason}: {way_on}")]
    Over { reason: Reason, way_on: &'static str },
    #[error("this is only a diagram, and cannot be played from")]
    Diagram,
    #[error("the game is being edited: to play on, type: edit off")]
    Editing,
    #[error("nobody has been let in to the board")]
    NotLetIn,
    /// With the commands that would seat one.
    #[error("no person is playing{0}")]
    NoPerson(String),
    #[error("it is {0}'s turn")]
    OthersTurn(Side),
    #[error("it is the computer's turn: {}", if *.is_paused { "type step or unpause" } else { "wait for it, or undo" })]
    ComputersTurn { is_paused: bool },
    #[error("both players of a game by post are people")]
    PeopleByPost,
    #[error("a game by post has no clock")]
    ClockByPost,
    #[error("a move by post stands")]
    UndoByPost,
    #[error("this game has been shown whole, so no person can join it")]
    JoiningShown,
    #[error("until the game is over, you may only hand over or take back your own side")]
    OthersBlindSeat,
    #[error("in a blind game there is undo only against the computer")]
    BlindUndo,
    #[error("there is no undo once the board has been shown")]
    UndoShown,
}

impl From<Denial> for Refusal {
    fn from(denial: Denial) -> Refusal {
        match denial {
            Denial::OthersTurn(_) | Denial::ComputersTurn { .. } => Refusal::untimely(denial),
            _ => Refusal::new(denial),
        }
    }
}

impl Table {
    pub(super) fn authorise(&self, actor: Actor, command: &Command) -> Result<(), Denial> {
        let spec = command.spec();
        match (spec.permit, actor) {
            (Permit::Anyone, _) | (_, Actor::Keyboard) => {}
            (Permit::Student, _) => self.require_may_study(actor)?,
            (_, Actor::Spectator) => return Err(Denial::Watching),
            _ if matches!(command, Command::Undo(_)) => return Err(Denial::DistantUndo),
            (Permit::Host, _) => return Err(Denial::HostOnly),
            (Permit::Keyboard, _) if self.keyboard() != Some(actor) => {
                return Err(Denial::KeyboardOnly);
            }
            _ if self.editor.is_on => return Err(Denial::Editing),
            _ => {}
        }
        self.require_in_scope(spec)?;
        match (command, spec.permit) {
            (Command::Hint, _) if !self.allows_help() => Err(self.lack_of_help()),
            (Command::Replay(_) | Command::Review | Command::Copy(Copying::Game), _)
                if self.outcome().is_some() =>
            {
                self.require_not_held()
            }
            (_, Permit::Mover) => self.require_turn(actor).and(self.require_not_held()),
            (_, Permit::Playing) => {
                self.require_played().and_then(|()| self.require_person(actor).map(drop))
            }
            (Command::Step | Command::Teleport(_), _) => self.require_played(),
            (Command::Name((side, _)), _) if actor == Actor::Player(!*side) => {
                Err(Denial::OthersSeat)
            }
            (Command::Time(_), _) if self.privacy.by_post => Err(Denial::ClockByPost),
            (Command::Human(side), _) => self.require_may_seat(*side, false),
            (Command::Computer(side), _) => self.require_may_seat(*side, true),
            (Command::Undo(_) | Command::Redo(_), _) => self.require_may_undo(),
            _ => Ok(()),
        }
    }

    pub(super) fn require_in_scope(&self, spec: Spec) -> Result<(), Denial> {
        let title = self.rulebook().title;
        match spec.scope {
            Scope::Distant if self.distant.is_none() => Err(Denial::NobodyDistant(spec.name())),
            _ if spec.is_offered_in(self.rulebook()) => Ok(()),
            Scope::Training => Err(Denial::NoExercise(spec.name())),
            Scope::Blind => Err(Denial::NothingHidden(spec.name())),
            Scope::WithOption => Err(Denial::NoOption(spec.name(), title)),
            _ => Err(Denial::Hidden(spec.name(), title)),
        }
    }

    /// The side that an actor plays just now. The keyboard has the only person's or, with two, the mover's.
    pub(super) fn side_of(&self, actor: Actor) -> Option<Side> {
        let is_theirs = |&side: &Side| match actor {
            Actor::Keyboard if self.is_secret() => self.viewer_of(actor) == Viewer::Player(side),
            Actor::Keyboard => true,
            _ => actor == Actor::Player(side),
        };
        let is_persons = |&side: &Side| self.editor.is_on || !self.seat(side).computer;
        [self.turn(), !self.turn()].into_iter().filter(is_persons).find(is_theirs)
    }

    pub(super) fn require_person(&self, actor: Actor) -> Result<Side, Denial> {
        self.side_of(actor).ok_or_else(|| match actor {
            Actor::Keyboard if self.has_person() => Denial::NotLetIn,
            Actor::Keyboard if !self.is_secret() || !self.owners().is_empty() => {
                let ways =
                    self.keepers().into_iter().map(|side| format!("human {side}").to_lowercase());
                Denial::NoPerson(format!(": type {}", listed(ways, "or")))
            }
            _ => Denial::NoPerson(String::new()),
        })
    }

    fn require_turn(&self, actor: Actor) -> Result<(), Denial> {
        self.require_unfinished()?;
        match (self.require_person(actor)?, self.turn()) {
            (side, _) if self.sent_list().is_some() => Err(Denial::OthersTurn(!side)),
            (side, turn) if side == turn => Ok(()),
            (_, turn) if self.seat(turn).computer => {
                Err(Denial::ComputersTurn { is_paused: self.paused })
            }
            (_, turn) => Err(Denial::OthersTurn(turn)),
        }
    }

    pub(super) fn require_unfinished(&self) -> Result<(), Denial> {
        match self.outcome() {
            Some(&Outcome { reason, .. }) => {
                let way_on = match self.undo_count() {
                    _ if self.distant.is_some() => "type rematch",
                    0 => "type new",
                    _ => "undo, or type new",
                };
                Err(Denial::Over { reason, way_on })
            }
            None if self.is_diagram() => Err(Denial::Diagram),
            None => Ok(()),
        }
    }

    fn require_played(&self) -> Result<(), Denial> {
        if self.editor.is_on { Err(Denial::Editing) } else { self.require_unfinished() }
    }

    /// A person never takes over or watches the other side of a blind game.
    pub(super) fn require_may_seat(&self, side: Side, as_computer: bool) -> Result<(), Denial> {
        let is_at_board = self.viewer_of(Actor::Keyboard) == Viewer::Player(side);
        match self.is_secret() && self.seat(side).computer != as_computer {
            true if self.privacy.by_post => Err(Denial::PeopleByPost),
            true if self.owners().is_empty() => Err(Denial::JoiningShown),
            true if !self.privacy.owners[side] || (as_computer && !is_at_board) => {
                Err(Denial::OthersBlindSeat)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn require_may_undo(&self) -> Result<(), Denial> {
        match self.owners().len() {
            0 if self.privacy.by_post => Err(Denial::UndoByPost),
            _ if !self.rulebook().is_blind => Ok(()),
            2 => Err(Denial::BlindUndo),
            1 if self.outcome().is_none() => Ok(()),
            _ => Err(Denial::UndoShown),
        }
    }
}

//! What a game lets a position editor do.

use super::{Ground, Scene, Setup, Shape, Side};

/// A position that is being put together by hand, which may not be playable yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    pub scene: Scene,
    pub turn: Side,
    /// The position that it began as, in the game's own text form.
    pub origin: Option<String>,
    pub grant: Grant,
}

/// Who has the [`Editing::privilege`], where the placing of the figures allows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grant {
    /// Whoever had it in the origin, or has been given the figures for it since.
    AsBefore,
    Allowed,
    Denied,
}

pub struct Editing {
    /// The shapes that either side may have.
    pub shapes: &'static [Shape],
    pub has_gaps: bool,
    /// The option that takes the teleport squares, if the game has them.
    pub teleport_option: Option<&'static str>,
    /// The name of a right that the board does not show, such as castling.
    pub privilege: Option<&'static str>,
    /// A draft in the game's own text form. [`super::Rulebook::start`] judges it.
    pub position: fn(&Draft) -> String,
}

impl Editing {
    pub fn setup(&self, draft: &Draft) -> Setup {
        let setup = Setup::at((self.position)(draft));
        let teleports = draft.scene.names_where(|cell| cell.ground == Ground::Teleport);
        match self.teleport_option {
            Some(option) if !teleports.is_empty() => setup.with(option, teleports.join(",")),
            _ => setup,
        }
    }
}

//! The boxes that open over a page or a game.

mod browser;
mod menu;
mod preferences;
mod promotion;
mod question;
mod reader;

pub use browser::Browser;
pub use menu::{Item, Menu};
pub use preferences::{Preferences, pace_text};
pub use promotion::Promotion;
pub use question::Question;
pub use reader::Reader;

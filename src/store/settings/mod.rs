//! What the user has chosen, and the one TOML file that keeps it.

mod equipment;
mod file;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::time::Duration;

use strum::{Display, EnumString, VariantNames};

pub use file::SettingsFile;

use crate::engine::Equipment;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Theme {
    /// Light or dark to suit the terminal, on its own background.
    #[default]
    Auto,
    Dark,
    Light,
    HighContrast,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Pieces {
    #[default]
    Auto,
    Shapes,
    Glyphs,
    Letters,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Colours {
    #[default]
    Auto,
    #[strum(serialize = "24-bit")]
    True,
    #[strum(serialize = "256")]
    Indexed,
    #[strum(serialize = "16")]
    Sixteen,
    None,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Squares {
    /// What the game is usually played on.
    #[default]
    Auto,
    Wood,
    Green,
    Blue,
    Grey,
}

/// The design of the pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Set {
    #[default]
    Staunton,
    Rosewood,
    Modern,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub theme: Theme,
    pub pieces: Pieces,
    pub colours: Colours,
    pub squares: Squares,
    pub set: Set,
    pub animation: bool,
    pub evaluation_bar: bool,
    /// Ring for one's turn, and when time runs low.
    pub bell: bool,
    /// Plain mode draws the board. Without it, everything is made to be heard.
    pub board: bool,
    /// The least time for which each move is shown when two computers play.
    pub pace: Duration,
    /// Only ever set in the file.
    pub equipment: Equipment,
    /// The new-game form as it was last sent, by field. The form judges the values.
    pub new_game: BTreeMap<String, String>,
}

impl Settings {
    /// The paces that are offered, quickest first.
    pub const PACES: [Duration; 6] = {
        let ms = Duration::from_millis;
        [ms(0), ms(250), ms(500), ms(1000), ms(2000), ms(5000)]
    };
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            theme: Theme::default(),
            pieces: Pieces::default(),
            colours: Colours::default(),
            squares: Squares::default(),
            set: Set::default(),
            animation: true,
            evaluation_bar: false,
            bell: false,
            board: true,
            pace: Duration::from_secs(1),
            equipment: Equipment::default(),
            new_game: BTreeMap::new(),
        }
    }
}

//! The options that choose what studies a game.

use std::sync::Arc;

use clap::{Args, ValueHint};

use super::warn;
use crate::engine::Equipment;
use crate::games::GameKind;
use crate::rules::{Refusal, refuse};
use crate::search::Level;
use crate::store::Home;
use crate::store::settings::SettingsFile;
use crate::table::Player;

#[derive(Args)]
pub struct EquipmentOptions {
    /// An outside engine such as uci:stockfish, or 5 for our own [default: as in the settings]
    #[arg(long, value_name = "PLAYER")]
    engine: Option<Player>,
    /// Where the Syzygy tablebases are [default: as in the settings]
    #[arg(long, value_name = "FOLDER", value_hint = ValueHint::DirPath)]
    syzygy: Option<String>,
}

impl EquipmentOptions {
    /// The settings, with these options over them.
    pub fn equipment(&self, kind: &GameKind, home: &Home) -> Result<Arc<Equipment>, Refusal> {
        let mut equipment = from_settings(home, true);
        let (game, title) = (kind.rulebook.name, kind.rulebook.title);
        match &self.engine {
            None => None,
            Some(Player::Outside(engine)) => equipment.analysts.insert(game, engine.clone()),
            Some(Player::Level(Level::FULL)) => equipment.analysts.remove(game),
            Some(_) => refuse!("--engine is an outside engine such as uci:stockfish, or 5"),
        };
        if let Some(folders) = &self.syzygy {
            if !kind.has_tablebases {
                refuse!("Syzygy tablebases are for chess, not {title}");
            }
            (kind.engine)().use_tablebases(folders)?;
            equipment.syzygy.clone_from(folders);
        }
        Ok(equipment.into())
    }
}

/// The full screen tells of a fault in the settings by itself.
pub fn from_settings(home: &Home, warns: bool) -> Equipment {
    let (_, settings, fault) = SettingsFile::open(home.settings_file());
    if let Some(fault) = fault.filter(|_| warns) {
        warn(fault.within("some settings are left at their defaults"));
    }
    settings.equipment
}

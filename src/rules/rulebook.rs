use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Editing, Game, Refusal, Side, View, refuse};
use crate::text::same_name;

/// How a game begins.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setup {
    /// The position in the game's own text form; the usual start if absent.
    pub position: Option<String>,
    /// Values for the game's [`GameOption`]s, by name.
    pub options: BTreeMap<String, String>,
    /// Decides whatever the options leave to chance.
    pub seed: u64,
    /// A position that cannot be played from is shown rather than refused, as a record's may be.
    pub may_be_diagram: bool,
}

impl Setup {
    pub fn at(position: impl Into<String>) -> Setup {
        Setup { position: Some(position.into()), ..Setup::default() }
    }

    pub fn with(mut self, option: &str, value: impl Into<String>) -> Setup {
        self.options.insert(option.to_owned(), value.into());
        self
    }

    pub fn option(&self, name: &str) -> Option<&str> {
        self.options.get(name).map(String::as_str)
    }
}

/// A setting that one game offers.
#[derive(Debug)]
pub struct GameOption {
    /// Its name as a command-line flag and, if it can change in mid-game, as a typed command.
    pub name: &'static str,
    /// Its name in a form.
    pub title: &'static str,
    /// How its value is written, for the command line's help.
    pub form: &'static str,
    /// What it does, in a sentence.
    pub about: &'static str,
    /// What to call leaving it out, unless the first suggestion is the same thing.
    pub unset: Option<&'static str>,
    /// Values to offer someone who is choosing.
    pub suggestions: &'static [&'static str],
    /// The record tag that holds it, unless the position and the variant's name already do.
    pub tag: Option<&'static str>,
    /// The names that records give the game for some of its values, each with that value. The first
    /// for a value is the one that is written.
    pub variants: &'static [(&'static str, &'static str)],
}

/// What a table needs to know of a game before it starts.
pub struct Rulebook {
    /// Its name on the command line and in JSON.
    pub name: &'static str,
    /// Its name in a sentence or a heading.
    pub title: &'static str,
    /// Its name in a record's `Variant` tag.
    pub variant: &'static str,
    pub first_mover: Side,
    /// Each player sees only a part of the game, and moves are tries that a referee rules on.
    pub is_blind: bool,
    /// The aim, and how to type a move, in a few sentences.
    pub primer: &'static str,
    /// The rules for someone who has never played, a paragraph a line.
    pub guide: &'static str,
    pub options: &'static [GameOption],
    /// Absent if its positions cannot be set up by hand.
    pub editing: Option<Editing>,
    pub begin: Begin,
    /// Shows a position that cannot be played from, if the game's records have such diagrams.
    pub illustrate: Option<Begin>,
    /// Says what a start's position claims that cannot be so, and is therefore dropped.
    pub mend: fn(&Setup) -> Option<String>,
}

type Begin = fn(&Setup) -> Result<Arc<dyn Game>, Refusal>;

impl Rulebook {
    pub fn start(&self, setup: &Setup) -> Result<Arc<dyn Game>, Refusal> {
        for name in setup.options.keys() {
            self.require_option(name)?;
        }
        (self.begin)(setup).or_else(|fault| match self.illustrate {
            Some(illustrate) if setup.may_be_diagram => illustrate(setup).map_err(|_| fault),
            _ => Err(fault),
        })
    }

    /// The game's other name under these options, such as `Chess960`, if they give it one.
    pub fn variant_for(&self, setup: &Setup) -> Option<&'static str> {
        self.options.iter().find_map(|option| {
            let in_force = setup.option(option.name)?;
            option.variants.iter().find(|(_, value)| *value == in_force).map(|(name, _)| *name)
        })
    }

    /// The option and the value that such a name stands for.
    pub fn option_for(&self, variant: &str) -> Option<(&'static str, &'static str)> {
        self.options.iter().find_map(|option| {
            let (_, value) = option.variants.iter().find(|(name, _)| same_name(name, variant))?;
            Some((option.name, *value))
        })
    }

    /// How many plies a score sheet has before the next move, from the first mover's move 1.
    pub fn plies_before(&self, view: &dyn View) -> usize {
        let whole_moves = view.move_number().unwrap_or(1).saturating_sub(1) as usize;
        2 * whole_moves + usize::from(view.turn() != self.first_mover)
    }

    pub fn require_option(&self, name: &str) -> Result<(), Refusal> {
        if !self.options.iter().any(|option| option.name == name) {
            refuse!("{} has no {name} option", self.title);
        }
        Ok(())
    }
}

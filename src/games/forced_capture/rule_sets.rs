//! The rules of antichess on Lichess, and on the two older servers.

use strum::{Display, EnumString, VariantNames};

use crate::rules::{Refusal, refuse};
use crate::text::{listed, quoted};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum RuleSet {
    #[default]
    #[strum(to_string = "lichess", serialize = "antichess")]
    Lichess,
    /// FICS: when a side has no move, the one with fewer pieces wins.
    Suicide,
    /// ICC's wild 26, which has castling.
    Giveaway,
}

impl RuleSet {
    pub fn named(name: &str) -> Result<RuleSet, Refusal> {
        match name.parse() {
            Ok(rules) => Ok(rules),
            Err(_) => {
                let names = listed(RuleSet::VARIANTS, "or");
                refuse!("{} is not a rule set of antichess: choose {names}", quoted(name))
            }
        }
    }
}

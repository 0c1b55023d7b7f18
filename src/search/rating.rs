//! Playing at a rating, and erring as a person does.

use std::str::FromStr;

use super::{Handicap, Level, Score};
use crate::rules::{Refusal, refuse};
use crate::text::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, derive_more::Display)]
pub struct Elo(pub u16);

impl Elo {
    pub const LEAST: Elo = Elo(400);
    /// Full strength in any game.
    pub const MOST: Elo = Elo(4000);
}

impl FromStr for Elo {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Elo, Refusal> {
        match text.trim().parse().map(Elo) {
            Ok(elo) if (Elo::LEAST..=Elo::MOST).contains(&elo) => Ok(elo),
            _ => refuse!(
                "a rating is a whole number from {} to {}, not {}",
                Elo::LEAST,
                Elo::MOST,
                quoted(text)
            ),
        }
    }
}

/// What one game's ratings are, as matches have found them.
#[derive(Clone, Copy, Debug)]
pub struct Ladder {
    /// Of a person-like player with the handicap of level 0, a half, 1 and so on. Level 5 is the rung above.
    pub rungs: [i16; 10],
    /// Of levels 1 to 5.
    pub levels: [i16; 5],
}

/// At each rung, how often the least striking move goes unseen, in hundredths.
const OVERSIGHTS: [i32; 11] = [900, 500, 100, 83, 65, 50, 35, 24, 6, 0, 0];

/// A taste is up to two and a half spreads, and has to be an estimate.
const WIDEST_SPREAD: Score = Score::new(8_000);

impl Ladder {
    pub fn full_strength(&self) -> Elo {
        self.rating_of(Level::FULL)
    }

    pub fn rating_of(&self, level: Level) -> Elo {
        let (whole, part) = (level.value() as usize - 1, level.value().fract());
        let [low, high] = [whole, (whole + 1).min(4)].map(|it| f64::from(self.levels[it]));
        Elo(((low + part * (high - low)) / 10.0).round() as u16 * 10)
    }

    /// Nothing at full strength.
    pub(super) fn handicap(&self, elo: Elo, levels: [Handicap; 4]) -> Option<Handicap> {
        if elo >= self.full_strength() {
            return None;
        }
        let rung = self.rungs[1..].partition_point(|&it| it <= elo.0 as i16);
        let [low, high] =
            [self.rungs[rung], *self.rungs.get(rung + 1).unwrap_or(&self.levels[4])].map(i32::from);
        let part = (50 * (i32::from(elo.0) - low) / (high - low)).clamp(0, 49);
        let fading = (OVERSIGHTS[rung] - OVERSIGHTS[rung + 1]) * part / 50;
        let [first, .., last] = levels;
        let blurred = |tenths| Handicap {
            spread: Score::new(first.spread.value() * tenths / 10).min(WIDEST_SPREAD),
            ..first
        };
        let (from, to, hundredths) = match rung {
            0 => (blurred(100), blurred(25), 2 * part),
            1 => (blurred(25), first, 2 * part),
            _ => {
                let to = levels.get(rung / 2).copied().unwrap_or(last.topmost());
                (levels[rung / 2 - 1], to, 50 * (rung as i32 % 2) + part)
            }
        };
        Some(Handicap {
            oversight: Some(OVERSIGHTS[rung] - fading),
            ..from.toward(to, hundredths as u16)
        })
    }
}

/// How readily a person sees a move, from 0 to 100.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Salience(pub(super) i32);

impl Salience {
    /// Nobody misses it.
    pub const OBVIOUS: Salience = Salience(100);
    pub const ORDINARY: Salience = Salience(40);

    /// An ordinary move, with what each feature that it has adds or takes away.
    pub fn of<const N: usize>(features: [(bool, i32); N]) -> Salience {
        let change: i32 = features.into_iter().filter(|it| it.0).map(|it| it.1).sum();
        Salience((Salience::ORDINARY.0 + change).clamp(0, 95))
    }
}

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
    /// Of a person-like player with the handicap of level 0, a half, 1 and so on to 4. Level 5 is the rung above.
    pub rungs: [i16; 9],
    /// Of levels 1 to 5.
    pub levels: [i16; 5],
}

/// At each whole level from 0, how often the least striking move goes unseen, in hundredths.
const OVERSIGHTS: [i32; 6] = [900, 100, 65, 35, 12, 0];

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
        let (level, hundredths) = (rung / 2, 50 * (rung as i32 % 2) + part);
        let [first, .., last] = levels;
        let lowest = Handicap { spread: Score::new(4 * first.spread.value()), ..first };
        let steps = [[lowest].as_slice(), &levels, &[last.topmost()]].concat();
        let fading = (OVERSIGHTS[level] - OVERSIGHTS[level + 1]) * hundredths / 100;
        Some(Handicap {
            oversight: Some(OVERSIGHTS[level] - fading),
            ..steps[level].toward(steps[level + 1], hundredths as u16)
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

use std::fmt;
use std::str::FromStr;

use super::{Salience, Score};
use crate::rules::{MoveCode, Refusal, hash_words, refuse};
use crate::text::quoted;

/// How well the computer plays, from 1 to 5 in hundredths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u16);

impl Level {
    pub const DEFAULT: Level = Level(200);
    pub const FULL: Level = Level(500);

    pub fn value(self) -> f64 {
        f64::from(self.0) / 100.0
    }

    /// What holds this level back, given a game's handicaps for levels 1 to 4.
    pub(super) fn handicap(self, whole_levels: [Handicap; 4]) -> Option<Handicap> {
        let (index, hundredths) = (usize::from(self.0 / 100 - 1), self.0 % 100);
        let lower = *whole_levels.get(index)?;
        let upper = whole_levels.get(index + 1).copied().unwrap_or(lower.topmost());
        Some(lower.toward(upper, hundredths))
    }
}

impl Default for Level {
    fn default() -> Level {
        Level::DEFAULT
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value().fmt(f)
    }
}

impl FromStr for Level {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Level, Refusal> {
        match text.trim().parse::<f64>() {
            Ok(level) if (1.0..=5.0).contains(&level) => Ok(Level((level * 100.0).round() as u16)),
            _ => refuse!("a level is a number from 1 to 5, like 2 or 3.5, not {}", quoted(text)),
        }
    }
}

/// What makes a level below 5 weaker.
///
/// It looks at few positions, so it misses what lies deep. And it has a taste: it likes each move
/// a little more or less, so it picks among those that look nearly best, but never one that it
/// sees to be worse by more than the spread.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handicap {
    pub(super) nodes: u64,
    pub(super) spread: Score,
    /// Present for a player who errs as people do: the chance, in hundredths, of not seeing the least striking move.
    pub(super) oversight: Option<i32>,
}

impl Handicap {
    pub const fn new(nodes: u64, spread: i32) -> Handicap {
        Handicap { nodes, spread: Score::new(spread), oversight: None }
    }

    /// What the levels just below 5 approach, if this is level 4.
    pub(super) fn topmost(self) -> Handicap {
        Handicap::new(self.nodes * 24, 0)
    }

    pub(super) fn toward(self, upper: Handicap, hundredths: u16) -> Handicap {
        // Strength follows the logarithm of the nodes. Square roots are exact on every machine,
        // which powers are not, so the fraction is applied bit by bit.
        let (mut nodes, mut ratio) = (self.nodes as f64, upper.nodes as f64 / self.nodes as f64);
        let fraction = u32::from(hundredths) * 256 / 100;
        for bit in (0..8).rev() {
            ratio = ratio.sqrt();
            nodes *= if fraction >> bit & 1 == 1 { ratio } else { 1.0 };
        }
        let narrowing = (self.spread - upper.spread).value() * i32::from(hundredths) / 100;
        Handicap { nodes: nodes as u64, spread: self.spread - Score::new(narrowing), ..self }
    }

    /// Even a beginner sees more of their own moves than of what may follow.
    pub(super) fn at_root(self) -> Handicap {
        Handicap { oversight: self.oversight.map(|it| it.min(150)), ..self }
    }

    /// Whether a move goes unseen. It stays so for the whole search, as a person's blind spot does.
    pub(super) fn overlooks(self, seed: u64, mv: MoveCode, salience: Salience) -> bool {
        let obscurity = Salience::OBVIOUS.0 - salience.0;
        let chance = (hash_words([mv.0.into(), seed]) % 1_000_000) as i32;
        self.oversight.is_some_and(|oversight| chance < oversight * obscurity * obscurity)
    }

    /// How much better than it is a move looks: by chance up to the spread, and to a person by its salience too.
    pub(super) fn taste(self, seed: u64, mv: MoveCode, salience: Salience) -> Score {
        let spread = self.spread.value();
        let whim = (hash_words([seed, mv.0.into()]) % (spread as u64 + 1)) as i32;
        Score::new(match self.oversight {
            None => whim,
            Some(_) if salience == Salience::OBVIOUS => 5 * spread / 2,
            Some(_) => whim + 3 * spread * salience.0 / 200,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fractions_lie_between_the_whole_levels() {
        let whole =
            [(10, 200), (1000, 100), (2000, 50), (4000, 10)].map(|(n, s)| Handicap::new(n, s));
        let at = |text: &str| text.parse::<Level>().unwrap().handicap(whole);
        assert_eq!(at("1"), Some(whole[0]));
        assert_eq!(at("1.5"), Some(Handicap::new(100, 150)));
        assert_eq!(at("4"), Some(whole[3]));
        assert!(at("4.99").unwrap().nodes > 80_000);
        assert_eq!(at("5"), None);
    }

    #[test]
    fn only_one_to_five_are_levels() {
        for text in ["0", "5.1", "-2", "NaN", "inf", "", "two"] {
            assert!(text.parse::<Level>().is_err(), "{text}");
        }
        assert_eq!("2.50".parse::<Level>().unwrap().to_string(), "2.5");
    }
}

//! The sealed envelope that unfinished blind games are kept and sent in: a `.ksg` file.
//!
//! The label is public. The letter is encrypted under a fresh key, which is wrapped for each lock,
//! and it opens only with the label that it was sealed with.

mod armour;
mod keys;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use zeroize::Zeroizing;

pub use armour::{
    has_marker, is_alone_in, is_armoured, precedes, read, replaced_in, require_known_format, write,
};
pub use keys::{Key, Lock, decrypt, digest, encrypt};

use crate::record::MAX_GAME_BYTES;
use crate::rules::{BySide, Refusal, Side, refuse};

/// The sealed letter is this long, plus so much for each move, whatever it holds. A turn in which
/// every try is made compresses to about a third of that.
const PADDING: (usize, usize) = (1_536, 384);

/// Who may open the game next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    Join(Side),
    ToMove(Side),
    ToAcknowledge(Side),
    Over,
}

impl Stage {
    pub fn side(self) -> Option<Side> {
        match self {
            Stage::Join(side) | Stage::ToMove(side) | Stage::ToAcknowledge(side) => Some(side),
            Stage::Over => None,
        }
    }
}

impl std::fmt::Display for Stage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let side = self.side().map(|side| side.to_string().to_lowercase()).unwrap_or_default();
        match self {
            Stage::Join(_) => write!(f, "join-{side}"),
            Stage::ToMove(_) => write!(f, "{side}-to-move"),
            Stage::ToAcknowledge(_) => write!(f, "{side}-to-acknowledge"),
            Stage::Over => f.write_str("over"),
        }
    }
}

/// Who can get at the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Custody {
    /// Either player's key opens the whole game. It is all that format 1 has.
    #[default]
    Whole,
    /// It takes both keys together.
    Joint,
    /// The file holds no board, but the last of so many letters of a game with no referee.
    Split { letters: u32 },
}

/// What anyone can read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    pub id: [u8; 16],
    pub game: String,
    pub options: Vec<(String, String)>,
    pub by_post: bool,
    pub names: BySide<String>,
    pub stage: Stage,
    pub move_number: u32,
    pub locks: BySide<Option<Lock>>,
    /// Format 2 has it in front of the envelope.
    #[serde(skip)]
    pub custody: Custody,
}

impl Label {
    pub fn is_split(&self) -> bool {
        matches!(self.custody, Custody::Split { .. })
    }

    /// What the letter is bound to.
    fn to_bytes(&self) -> Result<Vec<u8>, Refusal> {
        if self.custody == Custody::Whole {
            to_bytes(self)
        } else {
            to_bytes(&(self, self.custody))
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Contents {
    /// Before anything is hidden, and after everything is shown.
    Open(Vec<u8>),
    Sealed {
        keys: BySide<Option<Vec<u8>>>,
        letter: Vec<u8>,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Envelope {
    pub label: Label,
    contents: Contents,
    /// Each side's private notes, wrapped for that side's lock alone.
    pub notes: BySide<Option<Vec<u8>>>,
}

impl Envelope {
    pub fn seal(
        label: Label,
        letter: &[u8],
        notes: BySide<Option<Vec<u8>>>,
    ) -> Result<Envelope, Refusal> {
        let mut packed = Zeroizing::new(match label.custody {
            // It is mostly random, and its length depends on nothing secret.
            Custody::Split { .. } => letter.to_vec(),
            _ => miniz_oxide::deflate::compress_to_vec(letter, 6),
        });
        if matches!(label.stage, Stage::Join(_) | Stage::Over) {
            return Ok(Envelope { label, contents: Contents::Open(packed.to_vec()), notes });
        }
        if !label.is_split() {
            // Inflating stops at the end of the stream, so zeros after it are harmless.
            let room = PADDING.0
                + PADDING.1 * (label.move_number as usize).min(crate::record::MAX_PLIES / 2);
            let length = packed.len().next_multiple_of(room);
            packed.resize(length, 0);
        }
        let [white, black] = [(); 2].map(|()| Zeroizing::new(rand::random::<[u8; 32]>()));
        let (secret, shares) = match label.custody {
            Custody::Joint => (joined(&white, &black), BySide { white, black }),
            _ => (white.clone(), BySide::from_fn(|_| white.clone())),
        };
        let wrap =
            |side| label.locks[side].as_ref().map(|lock| lock.wrap(&*shares[side])).transpose();
        let keys = BySide { white: wrap(Side::White)?, black: wrap(Side::Black)? };
        let letter = keys::encrypt(&secret, &packed, &label.to_bytes()?)?;
        Ok(Envelope { label, contents: Contents::Sealed { keys, letter }, notes })
    }

    pub fn is_sealed(&self) -> bool {
        matches!(self.contents, Contents::Sealed { .. })
    }

    /// The letter, with the keys that its custody calls for if it is sealed.
    pub fn open(&self, given: &[(Side, &Key)]) -> Result<Zeroizing<Vec<u8>>, Refusal> {
        let altered = || Refusal::new("it has been altered since it was sealed");
        let packed = match (&self.contents, given) {
            (Contents::Open(packed), _)
                if matches!(self.label.stage, Stage::Join(_) | Stage::Over) =>
            {
                Zeroizing::new(packed.clone())
            }
            (Contents::Open(_), _) => return Err(altered()),
            (Contents::Sealed { keys, letter }, _) => {
                let share = |&(side, key): &(Side, &Key)| {
                    let share = keys[side].as_ref().and_then(|wrapped| key.unwrap(wrapped));
                    share
                        .and_then(|it| it[..].try_into().ok())
                        .map(Zeroizing::new)
                        .ok_or_else(altered)
                };
                let secret = match (self.label.custody, given) {
                    (Custody::Joint, [one, other]) => joined(&*share(one)?, &*share(other)?),
                    (Custody::Joint, _) | (_, []) => refuse!("it is sealed"),
                    (_, [one, ..]) => share(one)?,
                };
                keys::decrypt(&secret, letter, &self.label.to_bytes()?).ok_or_else(altered)?
            }
        };
        if self.label.is_split() {
            return Ok(packed);
        }
        let letter = miniz_oxide::inflate::decompress_to_vec_with_limit(&packed, MAX_GAME_BYTES);
        letter.map(Zeroizing::new).map_err(|_| altered())
    }
}

fn joined(one: &[u8; 32], other: &[u8; 32]) -> Zeroizing<[u8; 32]> {
    Zeroizing::new(std::array::from_fn(|at| one[at] ^ other[at]))
}

pub fn to_bytes(value: &impl Serialize) -> Result<Vec<u8>, Refusal> {
    postcard::to_stdvec(value).map_err(Refusal::new)
}

pub fn from_bytes<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, Refusal> {
    postcard::from_bytes(bytes)
        .map_err(|_| Refusal::new("its contents are not what Boardroom writes"))
}

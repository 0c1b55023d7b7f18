//! Codes, and the identities by which a server knows people.

use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;

use crate::seal::digest;

/// With none that is easily taken for another.
const LETTERS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
const PRIVATE: &str = "private-";
/// 100 bits.
const CODE_LETTERS: usize = 20;

pub fn new_code() -> String {
    (0..CODE_LETTERS).map(|_| char::from(LETTERS[rand::random_range(..LETTERS.len())])).collect()
}

/// It cannot be taken for a seat's code, or for a nickname.
pub fn new_private_code() -> String {
    format!("{PRIVATE}{}", new_code())
}

pub fn is_private_code(text: &str) -> bool {
    text.to_ascii_lowercase().starts_with(PRIVATE)
}

/// The digest of a code or of an SSH key, so that what a server stores lets nobody in.
#[derive(Clone, Copy, Debug, Eq, Serialize, Deserialize)]
pub struct Identity(pub [u8; 32]);

impl Identity {
    pub fn of_code(code: &str) -> Identity {
        Identity(digest(&[b"code ", code.to_ascii_lowercase().as_bytes()].concat()))
    }

    pub fn letters(&self, count: usize) -> String {
        self.0
            .iter()
            .take(count)
            .map(|&byte| char::from(LETTERS[usize::from(byte) % LETTERS.len()]))
            .collect()
    }

    pub fn of_key(key: &[u8]) -> Identity {
        Identity(digest(&[b"key ", key].concat()))
    }
}

impl PartialEq for Identity {
    fn eq(&self, other: &Identity) -> bool {
        self.0.ct_eq(&other.0).into()
    }
}

impl std::hash::Hash for Identity {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

//! Codes, and the identities by which a server knows people.

use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;

use crate::seal::digest;

/// With none that is easily taken for another.
const LETTERS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
/// 100 bits.
const CODE_LETTERS: usize = 20;

pub fn new_code() -> String {
    (0..CODE_LETTERS).map(|_| char::from(LETTERS[rand::random_range(..LETTERS.len())])).collect()
}

/// The digest of a code or of an SSH key, so that what a server stores lets nobody in.
#[derive(Clone, Copy, Debug, Eq, Serialize, Deserialize)]
pub struct Identity(pub [u8; 32]);

impl Identity {
    pub fn of_code(code: &str) -> Identity {
        Identity(digest(&[b"code ", code.to_ascii_lowercase().as_bytes()].concat()))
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

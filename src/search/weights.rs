//! Trained weights, embedded in the program and decoded when first needed.

use std::sync::OnceLock;

use serde::de::DeserializeOwned;

pub struct Weights<T> {
    embedded: &'static [u8],
    decoded: OnceLock<T>,
}

impl<T: DeserializeOwned> Weights<T> {
    pub const fn new(embedded: &'static [u8]) -> Weights<T> {
        Weights { embedded, decoded: OnceLock::new() }
    }

    #[inline(always)]
    pub fn get(&self) -> &T {
        self.decoded.get_or_init(|| {
            postcard::from_bytes(self.embedded).expect("the tests play with every embedded set")
        })
    }

    /// Plays with `other` from now on. Says no once the weights have been used.
    #[cfg(feature = "train")]
    #[must_use]
    pub fn replace(&self, other: T) -> bool {
        self.decoded.set(other).is_ok()
    }
}

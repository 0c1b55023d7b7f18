//! The labels that stand for bits, and the hashing and randomness that make them.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256, Sha512};

/// One of the two values of a wire. They differ by the garbler's secret offset.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label(#[serde(with = "postcard::fixint::le")] u128);

impl Label {
    /// The offset between the two labels of every wire, which therefore differ in colour.
    pub fn offset(seed: &Seed) -> Label {
        Label(Label::of(&seed.bytes("offset", 0)).0 | 1)
    }

    pub(super) fn of(hash: &[u8]) -> Label {
        Label(hash.first_chunk().copied().map_or(0, u128::from_le_bytes))
    }

    pub(super) fn bytes(self) -> [u8; 16] {
        self.0.to_le_bytes()
    }

    /// It picks a row of a gate's table, and tells nothing of the wire's value.
    pub(super) fn colour(self) -> bool {
        self.0 & 1 == 1
    }

    /// Itself or zero, with no branch on the secret.
    pub(super) fn times(self, bit: bool) -> Label {
        Label(self.0 & u128::from(bit).wrapping_neg())
    }
}

impl std::ops::BitXor for Label {
    type Output = Label;

    fn bitxor(self, other: Label) -> Label {
        Label(self.0 ^ other.0)
    }
}

/// Public, and different for each circuit, so that no hash is shared between two.
#[derive(Clone, Copy, Debug)]
pub struct Salt(pub [u8; 16]);

/// What a hash is for.
#[derive(Clone, Copy)]
pub(super) enum Domain {
    Gate,
    Transfer,
    Output,
    Row,
}

impl Salt {
    pub(super) fn hash(self, domain: Domain, index: usize, bytes: &[u8]) -> [u8; 32] {
        let hash = Sha256::new_with_prefix(self.0).chain_update([domain as u8]);
        hash.chain_update((index as u32).to_le_bytes()).chain_update(bytes).finalize().into()
    }

    pub(super) fn hash_label(self, domain: Domain, index: usize, label: Label) -> Label {
        Label::of(&self.hash(domain, index, &label.bytes()))
    }
}

/// A secret from which any amount of randomness follows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seed(pub [u8; 32]);

impl Seed {
    /// Another seed, which is unrelated to that for any other context.
    pub fn within(&self, context: &[u8]) -> Seed {
        Seed(Sha256::new_with_prefix(self.0).chain_update(context).finalize().into())
    }

    pub(super) fn bytes(&self, purpose: &str, index: usize) -> [u8; 64] {
        let hash = Sha512::new_with_prefix(self.0).chain_update((index as u32).to_le_bytes());
        hash.chain_update(purpose).finalize().into()
    }
}

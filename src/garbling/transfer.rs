//! Oblivious transfer of labels in two messages (Naor and Pinkas, 2001), over Ristretto.
//!
//! For each bit the chooser sends one of two points that add up to a fixed one, and knows the logarithm of only
//! one of the two. It chooses at random, and can say later, by a correction, which bits it really has.

use std::sync::LazyLock;

use curve25519_dalek::ristretto::{CompressedRistretto, RistrettoBasepointTable};
use curve25519_dalek::{RistrettoPoint, Scalar};
use serde::{Deserialize, Serialize};

use super::label::Domain;
use super::{Label, Salt, Seed};

/// It comes from a hash, so nobody knows its logarithm.
static SUM: LazyLock<RistrettoPoint> = LazyLock::new(|| {
    RistrettoPoint::from_uniform_bytes(&Seed([0; 32]).bytes("boardroom transfer", 0))
});

/// The chooser's secret.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Chooser(pub Seed);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Request(Vec<[u8; 32]>);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Answer {
    point: [u8; 32],
    differences: Vec<Label>,
}

impl Chooser {
    pub fn request(&self, width: usize) -> Request {
        let point = |index| {
            let known = RistrettoPoint::mul_base(&scalar(&self.0, "logarithm", index));
            [known, *SUM - known][usize::from(self.choice(index))].compress().0
        };
        Request((0..width).map(point).collect())
    }

    /// What turns the request into one for these bits. It tells nothing of them, but only one may ever be read.
    pub fn correction(&self, bits: &[bool]) -> Vec<u8> {
        let byte = |(chunk, bits): (usize, &[bool])| {
            let differs = bits
                .iter()
                .enumerate()
                .map(|(at, bit)| u8::from(bit ^ self.choice(8 * chunk + at)) << at);
            differs.sum::<u8>()
        };
        bits.chunks(8).enumerate().map(byte).collect()
    }

    pub fn receive(&self, answer: &Answer, width: usize, salt: Salt) -> Option<Vec<Label>> {
        let multiples =
            RistrettoBasepointTable::create(&CompressedRistretto(answer.point).decompress()?);
        let label = |index| {
            let shared = &multiples * &scalar(&self.0, "logarithm", index);
            Some(
                pad(shared, index, salt) ^ answer.differences.get(index)?.times(self.choice(index)),
            )
        };
        (0..width).map(label).collect()
    }

    fn choice(&self, index: usize) -> bool {
        self.0.bytes("choice", index)[0] & 1 == 1
    }
}

impl Request {
    /// Whether it can be answered.
    pub fn is_sound(&self, width: usize, correction: &[u8]) -> bool {
        let is_point = |&bytes: &[u8; 32]| CompressedRistretto(bytes).decompress().is_some();
        self.0.len() == width
            && correction.len() == width.div_ceil(8)
            && self.0.iter().all(is_point)
    }

    /// Also gives the label that means false for each bit.
    pub fn answer(
        &self,
        correction: &[u8],
        offset: Label,
        seed: &Seed,
        salt: Salt,
    ) -> Option<(Answer, Vec<Label>)> {
        let secret = scalar(seed, "answer", 0);
        let sum = *SUM * secret;
        let transfer = |(index, &point): (usize, &[u8; 32])| {
            let shared = CompressedRistretto(point).decompress()? * secret;
            let (first, second) = (pad(shared, index, salt), pad(sum - shared, index, salt));
            let is_swapped = correction.get(index / 8)? >> (index % 8) & 1 == 1;
            Some((first ^ second ^ offset, first ^ offset.times(is_swapped)))
        };
        let (differences, zeros) =
            self.0.iter().enumerate().map(transfer).collect::<Option<_>>()?;
        Some((Answer { point: RistrettoPoint::mul_base(&secret).compress().0, differences }, zeros))
    }
}

fn scalar(seed: &Seed, purpose: &str, index: usize) -> Scalar {
    Scalar::from_bytes_mod_order_wide(&seed.bytes(purpose, index))
}

fn pad(shared: RistrettoPoint, index: usize, salt: Salt) -> Label {
    Label::of(&salt.hash(Domain::Transfer, index, shared.compress().as_bytes()))
}

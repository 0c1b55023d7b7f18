//! What can be done with the labels of an output word: read by either party, left in two shares, or used as a key.

use serde::{Deserialize, Serialize};

use super::label::Domain;
use super::{Label, Salt};
use crate::seal::{decrypt, encrypt};

/// The garbler's means of reading one output word.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OutputKey {
    pub(super) zeros: Vec<Label>,
    pub(super) offset: Label,
}

impl OutputKey {
    /// Nothing unless each label is one of its wire's two, which nobody can forge.
    pub fn read(&self, labels: &[Label]) -> Option<u128> {
        number(labels, self.zeros.iter().map(|&zero| [zero, zero ^ self.offset]), |_, label| label)
    }

    /// For an evaluator who may read the word too.
    pub fn decoder(&self, salt: Salt) -> Decoder {
        let hashes = |(index, &zero)| {
            [zero, zero ^ self.offset].map(|it| salt.hash_label(Domain::Output, index, it))
        };
        Decoder(self.zeros.iter().enumerate().map(hashes).collect())
    }

    /// For one who may only check that the labels are the word's own.
    pub fn blind_decoder(&self, salt: Salt) -> Decoder {
        let mut decoder = self.decoder(salt);
        decoder.0.iter_mut().for_each(|pair| pair.sort_by_key(|it| it.bytes()));
        decoder
    }

    /// XORed with the [`colours`] of the evaluator's labels, it gives the word. Each alone is random.
    pub fn share(&self) -> u128 {
        colours(&self.zeros)
    }

    /// A message for each of some values of the word. All must have the same length.
    pub fn rows(
        &self,
        messages: impl IntoIterator<Item = (u128, Vec<u8>)>,
        salt: Salt,
    ) -> Option<Rows> {
        let seal = |(value, message): (u128, Vec<u8>)| {
            let label =
                |(at, &zero): (usize, &Label)| zero ^ self.offset.times(value >> at & 1 == 1);
            encrypt(&row_key(self.zeros.iter().enumerate().map(label), salt), &message, &[]).ok()
        };
        let mut rows: Vec<Vec<u8>> = messages.into_iter().map(seal).collect::<Option<_>>()?;
        // The place of the row that opens must not tell its value.
        rows.sort();
        Some(Rows(rows))
    }
}

/// The evaluator's share of a word.
pub fn colours(labels: &[Label]) -> u128 {
    labels.iter().rfold(0, |word, label| word << 1 | u128::from(label.colour()))
}

/// The hashes of both labels of each wire of a word.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Decoder(Vec<[Label; 2]>);

impl Decoder {
    pub fn read(&self, labels: &[Label], salt: Salt) -> Option<u128> {
        number(labels, self.0.iter().copied(), |index, label| {
            salt.hash_label(Domain::Output, index, label)
        })
    }
}

/// Messages of which the evaluator can open one, without learning which.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rows(Vec<Vec<u8>>);

impl Rows {
    pub fn open(&self, labels: &[Label], salt: Salt) -> Option<Vec<u8>> {
        let key = row_key(labels.iter().copied(), salt);
        self.0.iter().find_map(|row| Some(decrypt(&key, row, &[])?.to_vec()))
    }
}

fn row_key(labels: impl Iterator<Item = Label>, salt: Salt) -> [u8; 32] {
    salt.hash(Domain::Row, 0, &Vec::from_iter(labels.flat_map(Label::bytes)))
}

fn number(
    labels: &[Label],
    meanings: impl ExactSizeIterator<Item = [Label; 2]>,
    disguise: impl Fn(usize, Label) -> Label,
) -> Option<u128> {
    (labels.len() == meanings.len()).then_some(())?;
    labels.iter().zip(meanings).enumerate().try_fold(0, |word, (index, (&label, pair))| {
        let bit = pair.iter().position(|&it| it == disguise(index, label))?;
        Some(word | (bit as u128) << index)
    })
}

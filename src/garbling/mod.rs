//! Two parties compute a function of their secrets, and each learns only its result (Yao's garbled circuits).
//!
//! The garbler encrypts a [`Circuit`] gate by gate. The evaluator gets the label of each of its own input
//! bits by oblivious [`transfer`], and so can follow one path through the gates without knowing what is on it.
//! This is safe against a party who keeps to the protocol. One who does not is for the caller to catch, which is
//! why all randomness comes from a [`Seed`].

mod circuit;
mod half_gates;
mod label;
mod outputs;
#[cfg(test)]
mod tests;
pub mod transfer;

pub use self::circuit::{Bit, Circuit, Inputs, any, count, first_of, parity};
pub use self::half_gates::{evaluate, garble};
pub use self::label::{Label, Salt, Seed};
pub use self::outputs::{Decoder, OutputKey, Rows, colours};

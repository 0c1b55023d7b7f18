//! Garbling with half gates and free XOR (Zahur, Rosulek and Evans, 2015).
//!
//! The evaluator holds the label zero for every wire whose value the garbler knows, and the garbler makes that
//! label mean what it has to. So the garbler's inputs are never sent, and an AND with one takes half a gate.

use super::circuit::{Circuit, Gate};
use super::label::Domain;
use super::{Label, OutputKey, Salt};

/// `zeros` are the labels that mean false on the evaluator's inputs. Gives the tables to send, and the key to each output.
pub fn garble<G, E, const N: usize>(
    circuit: &Circuit<G, E, N>,
    secret: &G,
    zeros: &[Label],
    offset: Label,
    salt: Salt,
) -> Option<(Vec<Label>, [OutputKey; N])> {
    let (bits, mut tables) = (circuit.garblers.bits_of(secret), Vec::new());
    // The half gate in which the evaluator adds its row if the label of `wire` has colour.
    let mut half = |wire: Label, addend: Label| {
        let hash = |label| salt.hash_label(Domain::Gate, tables.len(), label);
        let (zero, one) = (hash(wire), hash(wire ^ offset));
        let row = zero ^ one ^ addend;
        tables.push(row);
        zero ^ row.times(wire.colour())
    };
    let outputs = circuit.run(|gate, wires: &[Label]| {
        Some(match gate {
            Gate::False => Label::default(),
            Gate::Garblers(index) => offset.times(bits[index]),
            Gate::Evaluators(index) => *zeros.get(index)?,
            Gate::Not(a) => wires[a.0] ^ offset,
            Gate::Xor(a, b) => wires[a.0] ^ wires[b.0],
            Gate::And(a, b) if circuit.is_garblers[b.0] => wires[a.0].times(wires[b.0].colour()),
            Gate::And(a, b) if circuit.is_garblers[a.0] => half(wires[b.0], wires[a.0]),
            Gate::And(a, b) => {
                let (a, b) = (wires[a.0], wires[b.0]);
                half(a, offset.times(b.colour())) ^ half(b, a) ^ a.times(b.colour())
            }
        })
    })?;
    Some((tables, outputs.map(|zeros| OutputKey { zeros, offset })))
}

/// The labels of the outputs, unless there are too few tables or inputs.
pub fn evaluate<G, E, const N: usize>(
    circuit: &Circuit<G, E, N>,
    tables: &[Label],
    inputs: &[Label],
    salt: Salt,
) -> Option<[Vec<Label>; N]> {
    let mut rows = tables.iter().enumerate();
    let mut half = |wire: Label| {
        let (index, row) = rows.next()?;
        Some(salt.hash_label(Domain::Gate, index, wire) ^ row.times(wire.colour()))
    };
    circuit.run(|gate, wires: &[Label]| match gate {
        Gate::False | Gate::Garblers(_) => Some(Label::default()),
        Gate::Evaluators(index) => inputs.get(index).copied(),
        Gate::Not(a) => Some(wires[a.0]),
        Gate::Xor(a, b) => Some(wires[a.0] ^ wires[b.0]),
        Gate::And(_, b) if circuit.is_garblers[b.0] => Some(Label::default()),
        Gate::And(a, b) if circuit.is_garblers[a.0] => half(wires[b.0]),
        Gate::And(a, b) => {
            let (a, b) = (wires[a.0], wires[b.0]);
            Some(half(a)? ^ half(b)? ^ a.times(b.colour()))
        }
    })
}

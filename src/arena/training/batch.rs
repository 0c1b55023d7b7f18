//! The inputs of some positions, packed so that they can be gone through again and again.

use crate::search::learning::{Inputs, Learning, Snapshot};

pub struct Batch {
    sides: usize,
    inputs: Vec<u32>,
    views: Vec<View>,
}

/// A position as one side sees it.
struct View {
    /// Where its inputs end, and the next one's start.
    end: u32,
    output: u32,
}

impl Batch {
    /// Each position comes with the symmetry to turn it by.
    pub fn new<'a>(
        learning: &Learning,
        sides: usize,
        positions: impl Iterator<Item = (&'a Snapshot, u8)>,
    ) -> Batch {
        let mut batch = Batch { sides, inputs: Vec::new(), views: Vec::new() };
        for (snapshot, symmetry) in positions {
            let mut inputs = Inputs::default();
            (learning.expand)(snapshot, symmetry, &mut inputs);
            for (side, inputs) in inputs.iter().enumerate().take(sides) {
                batch.inputs.extend_from_slice(inputs);
                let output = (usize::from(snapshot.bucket) * sides + side) as u32;
                batch.views.push(View { end: batch.inputs.len() as u32, output });
            }
        }
        batch
    }

    pub fn buckets(&self) -> impl Iterator<Item = usize> {
        self.views.iter().step_by(self.sides).map(|view| view.output as usize / self.sides)
    }

    /// For each side of each position: the position's index, the side's row of the output layer,
    /// and its inputs.
    #[inline(always)]
    pub fn views(&self) -> impl Iterator<Item = (usize, usize, &[u32])> {
        let (mut start, shift) = (0, self.sides.ilog2());
        self.views.iter().enumerate().map(move |(index, view)| {
            let inputs = std::mem::replace(&mut start, view.end as usize)..view.end as usize;
            (index >> shift, view.output as usize, &self.inputs[inputs])
        })
    }
}

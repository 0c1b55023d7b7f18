//! Rows of weights that learn by Adam, each the sum of its own part and those of its kin.

use serde::{Deserialize, Serialize};

use crate::search::network::LANES;

const MOMENTUM: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.999;
/// Against the gradient of a whole batch. It keeps a row that is seldom used from leaping.
const DAMPING: f32 = 1e-3;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[repr(align(64))]
pub struct Lanes(pub [f32; LANES]);

impl Lanes {
    #[inline(always)]
    pub fn from_fn(lane: impl FnMut(usize) -> f32) -> Lanes {
        Lanes(std::array::from_fn(lane))
    }

    #[inline(always)]
    pub fn add(&mut self, other: &Lanes) {
        *self = Lanes::from_fn(|lane| self.0[lane] + other.0[lane]);
    }
}

#[derive(Clone, Copy)]
pub struct Step {
    pub rate: f32,
    /// How strongly a row's own part is drawn toward zero, which leaves it that of its kin.
    pub decay: f32,
    /// How many steps there have been, this one included.
    pub count: i32,
}

#[derive(Serialize, Deserialize)]
pub struct Layer {
    blocks: usize,
    /// No weight in use is further from zero.
    limit: f32,
    /// For each row, the parts that it shares with others.
    kin: Vec<Vec<usize>>,
    /// Each row's own part, and then the shared ones.
    parts: Vec<Part>,
    /// The sums of the parts.
    pub weights: Vec<Lanes>,
    /// Added up over a batch: for each row, and then for each shared part.
    pub gradients: Vec<Lanes>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Part {
    value: Lanes,
    mean: Lanes,
    variance: Lanes,
}

impl Layer {
    pub fn new(
        weights: Vec<Lanes>,
        blocks: usize,
        limit: f32,
        kin: impl Fn(usize) -> Vec<usize>,
    ) -> Layer {
        let rows = weights.len() / blocks;
        let kin: Vec<Vec<usize>> =
            (0..rows).map(|row| kin(row).iter().map(|group| rows + group).collect()).collect();
        let count = blocks * kin.iter().flatten().max().map_or(rows, |last| last + 1);
        let mut parts: Vec<Part> =
            weights.iter().map(|&value| Part { value, ..Part::default() }).collect();
        parts.resize(count, Part::default());
        Layer { blocks, limit, kin, parts, weights, gradients: vec![Lanes::default(); count] }
    }

    /// Moves the weights against the gradients, and clears those.
    #[inline(always)]
    pub fn step(&mut self, Step { rate, decay, count }: Step) {
        let blocks = self.blocks;
        for (row, kin) in self.kin.iter().enumerate() {
            for block in 0..blocks {
                let gradient = self.gradients[row * blocks + block];
                kin.iter()
                    .for_each(|shared| self.gradients[shared * blocks + block].add(&gradient));
            }
        }
        let unbiased =
            rate * (1.0 - VARIANCE_MEMORY.powi(count)).sqrt() / (1.0 - MOMENTUM.powi(count));
        for (index, (part, gradient)) in self.parts.iter_mut().zip(&mut self.gradients).enumerate()
        {
            let kept = if index < self.weights.len() { 1.0 - rate * decay } else { 1.0 };
            part.step(&std::mem::take(gradient), unbiased, kept);
        }
        for (row, kin) in self.kin.iter().enumerate() {
            for block in 0..blocks {
                let mut shared = Lanes::default();
                kin.iter().for_each(|part| shared.add(&self.parts[part * blocks + block].value));
                let own = &mut self.parts[row * blocks + block].value;
                let sum =
                    Lanes::from_fn(|at| (own.0[at] + shared.0[at]).clamp(-self.limit, self.limit));
                *own = Lanes::from_fn(|at| sum.0[at] - shared.0[at]);
                self.weights[row * blocks + block] = sum;
            }
        }
    }
}

impl Part {
    #[inline(always)]
    fn step(&mut self, gradient: &Lanes, rate: f32, kept: f32) {
        // Averages that fade to nothing would become subnormal numbers, which are very slow.
        const FLOOR: f32 = 1e-20;
        for lane in 0..LANES {
            let gradient = gradient.0[lane];
            let mean = MOMENTUM * self.mean.0[lane] + (1.0 - MOMENTUM) * gradient + FLOOR;
            let variance = VARIANCE_MEMORY * self.variance.0[lane]
                + (1.0 - VARIANCE_MEMORY) * gradient * gradient
                + FLOOR;
            self.value.0[lane] =
                kept * self.value.0[lane] - rate * mean / (variance.sqrt() + DAMPING);
            (self.mean.0[lane], self.variance.0[lane]) = (mean, variance);
        }
    }
}

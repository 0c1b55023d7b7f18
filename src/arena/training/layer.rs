//! Rows of weights that learn by Adam, each the sum of its own part and those of its kin.

use serde::{Deserialize, Serialize};

/// One cache line.
pub const LANES: usize = 16;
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

    /// Adds the quarters first, which a compiler may do in vectors, unlike a plain sum.
    #[inline(always)]
    pub fn total(&self) -> f32 {
        const QUARTER: usize = LANES / 4;
        let across = |at: usize| (0..4).map(|quarter| self.0[quarter * QUARTER + at]).sum();
        std::array::from_fn::<f32, QUARTER, _>(across).iter().sum()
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
    /// No weight in use is further from zero.
    limit: f32,
    /// For each row, the shared parts that it has.
    kin: Vec<Vec<usize>>,
    own: Vec<Part>,
    shared: Vec<Part>,
    /// The sums of the parts.
    pub weights: Vec<Lanes>,
    /// For each row, added up over a batch.
    pub gradients: Vec<Lanes>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Part {
    value: Lanes,
    mean: Lanes,
    variance: Lanes,
}

impl Layer {
    pub fn new(weights: Vec<Lanes>, limit: f32, kin: impl Fn(usize) -> Vec<usize>) -> Layer {
        let kin: Vec<Vec<usize>> = (0..weights.len()).map(kin).collect();
        let groups = kin.iter().flatten().max().map_or(0, |last| last + 1);
        Layer {
            limit,
            kin,
            own: weights.iter().map(|&value| Part { value, ..Part::default() }).collect(),
            shared: vec![Part::default(); groups],
            gradients: vec![Lanes::default(); weights.len()],
            weights,
        }
    }

    /// Moves the weights against the gradients, and clears those.
    #[inline(always)]
    pub fn step(&mut self, Step { rate, decay, count }: Step) {
        let unbiased =
            rate * (1.0 - VARIANCE_MEMORY.powi(count)).sqrt() / (1.0 - MOMENTUM.powi(count));
        let mut totals = vec![Lanes::default(); self.shared.len()];
        for (kin, &gradient) in self.kin.iter().zip(&self.gradients) {
            for &group in kin {
                totals[group].add(&gradient);
            }
        }
        for (part, gradient) in self.shared.iter_mut().zip(&totals) {
            part.step(gradient, unbiased, 1.0);
        }
        for (row, own) in self.own.iter_mut().enumerate() {
            own.step(&std::mem::take(&mut self.gradients[row]), unbiased, 1.0 - rate * decay);
            let mut shared = Lanes::default();
            for &group in &self.kin[row] {
                shared.add(&self.shared[group].value);
            }
            let within = |sum: f32| sum.max(-self.limit).min(self.limit);
            let sum = Lanes::from_fn(|at| within(own.value.0[at] + shared.0[at]));
            own.value = Lanes::from_fn(|at| sum.0[at] - shared.0[at]);
            self.weights[row] = sum;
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

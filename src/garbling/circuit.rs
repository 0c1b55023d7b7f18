//! A Boolean circuit, written as ordinary code on [`Bit`]s.

use std::cell::RefCell;
use std::ops::{BitAnd, BitOr, BitXor, Not};

/// Each gate gives the wire of its own index, and reads only earlier ones.
#[derive(Clone, Copy, Debug)]
pub(super) enum Gate {
    False,
    Garblers(usize),
    Evaluators(usize),
    Not(Bit),
    Xor(Bit, Bit),
    And(Bit, Bit),
}

thread_local! {
    /// The circuit that is being built, kept here so that a [`Bit`] can be a plain value with operators.
    static GATES: RefCell<Vec<Gate>> = const { RefCell::new(Vec::new()) };
}

/// A wire of the circuit that is being built. Operations on constants add no gate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bit(pub(super) usize);

impl Bit {
    pub const FALSE: Bit = Bit(0);
    pub const TRUE: Bit = Bit(1);

    pub fn constant(value: bool) -> Bit {
        Bit(value.into())
    }

    /// `yes` if this is set, and otherwise `no`.
    pub fn choose(self, yes: Bit, no: Bit) -> Bit {
        no ^ (self & (yes ^ no))
    }

    fn of(gate: Gate) -> Bit {
        GATES.with_borrow_mut(|gates| {
            gates.push(gate);
            Bit(gates.len() - 1)
        })
    }
}

impl Not for Bit {
    type Output = Bit;

    fn not(self) -> Bit {
        match self {
            Bit::FALSE => Bit::TRUE,
            Bit::TRUE => Bit::FALSE,
            _ => Bit::of(Gate::Not(self)),
        }
    }
}

/// It costs nothing, so it stands for "or" wherever both cannot be set.
impl BitXor for Bit {
    type Output = Bit;

    fn bitxor(self, other: Bit) -> Bit {
        match (self, other) {
            (Bit::FALSE, bit) | (bit, Bit::FALSE) => bit,
            (Bit::TRUE, bit) | (bit, Bit::TRUE) => !bit,
            _ if self == other => Bit::FALSE,
            _ => Bit::of(Gate::Xor(self, other)),
        }
    }
}

impl BitAnd for Bit {
    type Output = Bit;

    fn bitand(self, other: Bit) -> Bit {
        match (self, other) {
            (Bit::FALSE, _) | (_, Bit::FALSE) => Bit::FALSE,
            (Bit::TRUE, bit) | (bit, Bit::TRUE) => bit,
            _ if self == other => self,
            _ => Bit::of(Gate::And(self, other)),
        }
    }
}

impl BitOr for Bit {
    type Output = Bit;

    fn bitor(self, other: Bit) -> Bit {
        !(!self & !other)
    }
}

pub fn any(bits: impl IntoIterator<Item = Bit>) -> Bit {
    bits.into_iter().fold(Bit::FALSE, Bit::bitor)
}

/// The same as [`any`] if at most one is set, and free.
pub fn parity(bits: impl IntoIterator<Item = Bit>) -> Bit {
    bits.into_iter().fold(Bit::FALSE, Bit::bitxor)
}

/// Only the first that is set stays so.
pub fn first_of<const N: usize>(bits: [Bit; N]) -> [Bit; N] {
    let mut is_open = Bit::TRUE;
    bits.map(|bit| {
        let is_first = is_open & bit;
        is_open = is_open ^ is_first;
        is_first
    })
}

/// How many are set, in binary from the lowest digit, at about one AND gate for each.
pub fn count(bits: impl IntoIterator<Item = Bit>) -> Vec<Bit> {
    let mut column = Vec::from_iter(bits.into_iter().filter(|&bit| bit != Bit::FALSE));
    let mut digits = Vec::new();
    while let Some((&(mut sum), rest)) = column.split_first() {
        let add = |pair: &[Bit]| {
            let (one, other) = (pair[0], pair.get(1).copied().unwrap_or(Bit::FALSE));
            let carry = ((one ^ sum) & (other ^ sum)) ^ sum;
            sum = sum ^ one ^ other;
            carry
        };
        column = rest.chunks(2).map(add).collect();
        digits.push(sum);
    }
    digits
}

type Field<T> = Box<dyn Fn(&T) -> u64 + Send + Sync>;

/// One party's input wires, each declared with the way to read it from that party's secret.
pub struct Inputs<T> {
    gate: fn(usize) -> Gate,
    fields: Vec<(usize, Field<T>)>,
    width: usize,
}

impl<T> Inputs<T> {
    /// The lowest `N` bits of a number.
    pub fn word<const N: usize>(
        &mut self,
        read: impl Fn(&T) -> u64 + Send + Sync + 'static,
    ) -> [Bit; N] {
        self.fields.push((N, Box::new(read)));
        self.width += N;
        std::array::from_fn(|index| Bit::of((self.gate)(self.width - N + index)))
    }

    pub fn bit(&mut self, read: impl Fn(&T) -> bool + Send + Sync + 'static) -> Bit {
        self.word::<1>(move |secret| read(secret).into())[0]
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn bits_of(&self, secret: &T) -> Vec<bool> {
        let words = self.fields.iter().map(|(width, read)| (*width, read(secret)));
        words.flat_map(|(width, word)| (0..width).map(move |at| word >> at & 1 == 1)).collect()
    }
}

/// A function from the garbler's secret `G` and the evaluator's `E` to `N` words.
pub struct Circuit<G, E, const N: usize> {
    pub garblers: Inputs<G>,
    pub evaluators: Inputs<E>,
    pub(super) gates: Vec<Gate>,
    /// The wires that depend on the garbler's inputs alone, which are cheaper.
    pub(super) is_garblers: Vec<bool>,
    pub(super) outputs: [Vec<Bit>; N],
}

impl<G, E, const N: usize> Circuit<G, E, N> {
    /// Gates on which no output depends are left out.
    pub fn build(describe: impl FnOnce(&mut Inputs<G>, &mut Inputs<E>) -> [Vec<Bit>; N]) -> Self {
        let mut garblers = Inputs { gate: Gate::Garblers, fields: Vec::new(), width: 0 };
        let mut evaluators = Inputs { gate: Gate::Evaluators, fields: Vec::new(), width: 0 };
        GATES.set(vec![Gate::False, Gate::Not(Bit::FALSE)]);
        let outputs = describe(&mut garblers, &mut evaluators);
        let mut gates = GATES.take();

        let mut is_needed = vec![false; gates.len()];
        outputs.iter().flatten().for_each(|bit| is_needed[bit.0] = true);
        for (wire, gate) in gates.iter_mut().enumerate().rev() {
            match *gate {
                _ if !is_needed[wire] => *gate = Gate::False,
                Gate::Not(a) => is_needed[a.0] = true,
                Gate::Xor(a, b) | Gate::And(a, b) => {
                    (is_needed[a.0], is_needed[b.0]) = (true, true);
                }
                _ => {}
            }
        }
        let mut is_garblers: Vec<bool> = Vec::with_capacity(gates.len());
        for gate in &mut gates {
            is_garblers.push(match gate {
                Gate::False | Gate::Garblers(_) => true,
                Gate::Evaluators(_) => false,
                Gate::Not(a) => is_garblers[a.0],
                Gate::Xor(a, b) | Gate::And(a, b) => {
                    // Garbling looks for the garbler's own operand in first place.
                    if is_garblers[b.0] {
                        std::mem::swap(a, b);
                    }
                    is_garblers[b.0]
                }
            });
        }
        Circuit { garblers, evaluators, gates, is_garblers, outputs }
    }

    /// Gives each wire a value, from its gate and the wires before it, and returns those of the outputs.
    pub(super) fn run<V: Copy>(
        &self,
        mut value: impl FnMut(Gate, &[V]) -> Option<V>,
    ) -> Option<[Vec<V>; N]> {
        let mut wires = Vec::with_capacity(self.gates.len());
        for &gate in &self.gates {
            wires.push(value(gate, &wires)?);
        }
        Some(self.outputs.each_ref().map(|word| word.iter().map(|bit| wires[bit.0]).collect()))
    }

    #[cfg(test)]
    pub fn output_widths(&self) -> [usize; N] {
        self.outputs.each_ref().map(Vec::len)
    }

    /// The results for up to 64 pairs of secrets at once, each on one bit of a machine word.
    #[cfg(test)]
    pub fn in_the_clear(&self, cases: &[(G, E)]) -> Vec<[u128; N]> {
        let (mut garblers, mut evaluators) =
            (vec![0; self.garblers.width], vec![0; self.evaluators.width]);
        for (lane, case) in cases.iter().enumerate() {
            let add = |(word, bit): (&mut u64, bool)| *word |= u64::from(bit) << lane;
            garblers.iter_mut().zip(self.garblers.bits_of(&case.0)).for_each(add);
            evaluators.iter_mut().zip(self.evaluators.bits_of(&case.1)).for_each(add);
        }
        let words = self.run(|gate, wires: &[u64]| {
            Some(match gate {
                Gate::False => 0,
                Gate::Garblers(index) => garblers[index],
                Gate::Evaluators(index) => evaluators[index],
                Gate::Not(a) => !wires[a.0],
                Gate::Xor(a, b) => wires[a.0] ^ wires[b.0],
                Gate::And(a, b) => wires[a.0] & wires[b.0],
            })
        });
        let words = words.unwrap();
        let number = |word: &Vec<u64>, lane| {
            word.iter().rfold(0, |sum, bit| sum << 1 | u128::from(bit >> lane & 1))
        };
        (0..cases.len()).map(|lane| words.each_ref().map(|word| number(word, lane))).collect()
    }
}

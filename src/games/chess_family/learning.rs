//! What the trainer needs of every game that is played with chessmen.

use cozy_chess::{BitBoard, Color, Piece};

use super::accumulators::{INPUTS, Lens, Planes, Sight, TELEPORT_PLANE};
use super::{Board, Placement, Variant};
use crate::search::learning::{Inputs, Learnable, Learning, Model, Snapshot};
use crate::search::{Network, Weights};

const PLANES: usize = TELEPORT_PLANE as usize + 1;

pub const fn learning<P: Learnable + Variant>(
    weights: &'static Weights<Network>,
    buckets: usize,
) -> Learning {
    Learning {
        model: Model::Network { weights, sides: 2, kin: kin::<P> },
        inputs: P::SIGHT.inputs(),
        buckets,
        // A royal king decides the mirroring by itself.
        symmetries: if P::ROYAL { 1 } else { 2 },
        odds_scale: P::ODDS_SCALE,
        replay: P::replay,
        expand: expand::<P>,
        choices: None,
    }
}

/// The diagram with White to move.
pub fn snapshot(board: &Board, bucket: u8) -> Snapshot {
    let planes @ Planes { kinds: [ones, twos, fours], black, teleports, .. } = Planes::of(board);
    let boards = match board.turn {
        Color::White => [ones, twos, fours, black, teleports],
        Color::Black => {
            [ones, twos, fours, planes.occupied() ^ black, teleports].map(u64::swap_bytes)
        }
    };
    Snapshot { boards, bucket }
}

fn expand<P: Variant>(snapshot: &Snapshot, symmetry: u8, inputs: &mut Inputs) {
    let [ones, twos, fours, black, teleports] = snapshot.boards;
    let planes = Planes { kinds: [ones, twos, fours], black, teleports, ..Planes::default() };
    let mut pieces = Placement::default();
    for square in BitBoard(planes.occupied()).into_iter().filter(|_| P::SIGHT.has_contact()) {
        let bit = |board: u64| usize::from(BitBoard(board).has(square));
        pieces.put(
            Color::index(bit(black)),
            Piece::index(bit(ones) + 2 * bit(twos) + 4 * bit(fours) - 1),
            square,
        );
    }
    let planes = planes.with_contact(&pieces, P::SIGHT);
    let mut lenses = planes.lenses(P::SIGHT);
    lenses.iter_mut().for_each(|Lens { is_mirrored, .. }| *is_mirrored ^= symmetry == 1);
    planes.for_each_missing_from(&Planes::default(), (P::SIGHT, lenses), |[mover, other]| {
        inputs[0].push(mover);
        inputs[1].push(other);
    });
}

/// The same kind of piece anywhere, on the same rank and on the same file, and the same input in any zone.
fn kin<P: Variant>(input: usize) -> Vec<usize> {
    let input = if P::SIGHT.has_contact() { input } else { input % INPUTS as usize };
    let (first, square) = (input / 64 * 17, input % 64);
    let in_any_zone = (P::SIGHT == Sight::Zoned).then_some(17 * PLANES + input);
    [first, first + 1 + square / 8, first + 9 + square % 8].into_iter().chain(in_any_zone).collect()
}

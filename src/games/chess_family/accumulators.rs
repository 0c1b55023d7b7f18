//! How a network sees chessmen: an input for each kind of piece on each square, and one for each
//! teleport, from both sides of the board.

use cozy_chess::{Color, Piece};

use super::Board;
use crate::cpu;
use crate::games::bitboard::bits;
use crate::search::{Accumulator, Network, Score};

/// Our six kinds of piece, then theirs, then the teleports.
pub const TELEPORT_PLANE: u32 = 12;
const KINGSIDE: u64 = 0xf0f0_f0f0_f0f0_f0f0;

/// The part of a diagram that a network sees.
#[derive(Clone, Copy, Default)]
pub struct Planes {
    /// The bits of a number for each square: 1 for a pawn up to 6 for a king.
    pub kinds: [u64; 3],
    pub black: u64,
    pub teleports: u64,
}

impl Planes {
    #[inline(always)]
    pub fn of(board: &Board) -> Planes {
        let [pawns, knights, bishops, rooks, queens, kings] =
            Piece::ALL.map(|piece| board.pieces.piece(piece).0);
        Planes {
            kinds: [pawns | bishops | queens, knights | bishops | kings, rooks | queens | kings],
            black: board.pieces.color(Color::Black).0,
            teleports: board.teleports.0,
        }
    }

    #[inline(always)]
    pub fn occupied(&self) -> u64 {
        self.kinds[0] | self.kinds[1] | self.kinds[2]
    }

    /// Whether White and Black each see the board mirrored. A side with a royal king always has it
    /// on its left, so that what is learnt on one wing holds on the other.
    #[inline(always)]
    pub fn mirrors(&self, royal: bool) -> [bool; 2] {
        let kings = if royal { self.kinds[1] & self.kinds[2] & KINGSIDE } else { 0 };
        [kings & !self.black != 0, kings & self.black != 0]
    }

    /// Visits what stands here but not in `other`, as White's input and Black's.
    #[inline(always)]
    pub fn for_each_missing_from(
        &self,
        other: &Planes,
        mirrors: [bool; 2],
        mut visit: impl FnMut([u32; 2]),
    ) {
        let flips = [7 * u32::from(mirrors[0]), 56 + 7 * u32::from(mirrors[1])];
        let [ones, twos, fours] = self.kinds;
        let changed = (ones ^ other.kinds[0])
            | (twos ^ other.kinds[1])
            | (fours ^ other.kinds[2])
            | (self.black ^ other.black);
        let mut show = |planes: [u32; 2], square: u8| {
            visit([0, 1].map(|side| 64 * planes[side] + (u32::from(square) ^ flips[side])));
        };
        for square in bits(changed & self.occupied()) {
            let bit = |board: u64| (board >> square & 1) as u32;
            let (kind, colour) = (bit(ones) + 2 * bit(twos) + 4 * bit(fours) - 1, bit(self.black));
            show([kind + 6 * colour, kind + 6 - 6 * colour], square);
        }
        for square in bits(self.teleports & !other.teleports) {
            show([TELEPORT_PLANE; 2], square);
        }
    }
}

/// A board, and the hidden layer for White and for Black.
#[derive(Clone)]
struct Image {
    planes: Planes,
    sums: [Accumulator; 2],
}

/// The board that was evaluated last, for each way of mirroring it. The next is nearly always close
/// to it, so only the difference has to be added up.
#[derive(Default)]
pub struct AccumulatorCache([Option<Image>; 4]);

impl AccumulatorCache {
    #[inline(always)]
    pub fn score(&mut self, network: &Network, board: &Board, royal: bool, bucket: u8) -> Score {
        cpu::accelerated(
            #[inline(always)]
            || {
                let planes = Planes::of(board);
                let mirrors = planes.mirrors(royal);
                let slot = &mut self.0[usize::from(mirrors[0]) + 2 * usize::from(mirrors[1])];
                let Image { planes: last, sums: [white, black] } =
                    slot.get_or_insert_with(|| Image::empty(network));
                last.for_each_missing_from(
                    &planes,
                    mirrors,
                    #[inline(always)]
                    |inputs| {
                        network.remove(white, inputs[0]);
                        network.remove(black, inputs[1]);
                    },
                );
                planes.for_each_missing_from(
                    last,
                    mirrors,
                    #[inline(always)]
                    |inputs| {
                        network.add(white, inputs[0]);
                        network.add(black, inputs[1]);
                    },
                );
                *last = planes;
                let sides =
                    if board.turn == Color::White { [&*white, black] } else { [&*black, white] };
                network.output(sides, bucket.into())
            },
        )
    }
}

impl Image {
    #[cold]
    fn empty(network: &Network) -> Image {
        let mut sums = Accumulator::default();
        network.set(&mut sums, &[]);
        Image { planes: Planes::default(), sums: [sums.clone(), sums] }
    }
}

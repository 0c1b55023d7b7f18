//! How a network sees chessmen: an input for each kind of piece on each square, and one for each
//! teleport, from both sides of the board. Games of forced captures also have inputs for [`Contact`].

use arrayvec::ArrayVec;
use cozy_chess::{BitBoard, Color, Piece};

use super::contact::Contact;
use super::{Board, Placement};
use crate::cpu;
use crate::games::bitboard::bits;
use crate::search::{Accumulator, MOST_ON, Network, Score};

/// Our six kinds of piece, then theirs, then the teleports.
pub const TELEPORT_PLANE: u32 = 12;
/// The inputs of one zone.
pub const INPUTS: u32 = 64 * (TELEPORT_PLANE + 1);
const MOST_ZONES: usize = 4;

/// What a side's king changes in how it sees the board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sight {
    Plain,
    /// It always has the king on its left, so that what is learnt on one wing holds on the other.
    Mirrored,
    /// It also has other inputs for each zone that the king can be in.
    Zoned,
}

impl Sight {
    /// Its inputs take the place of further zones.
    #[inline(always)]
    pub const fn has_contact(self) -> bool {
        !matches!(self, Sight::Zoned)
    }

    #[cfg(feature = "train")]
    pub const fn inputs(self) -> usize {
        if self.has_contact() {
            (INPUTS + 64 * super::contact::PLANES) as usize
        } else {
            INPUTS as usize * MOST_ZONES
        }
    }
}

/// How one side sees the board.
#[derive(Clone, Copy)]
pub struct Lens {
    pub is_mirrored: bool,
    zone: u32,
}

impl Lens {
    const COUNT: usize = 2 * MOST_ZONES;

    /// `king` is counted from the side's own corner.
    #[inline(always)]
    fn new(sight: Sight, king: u32) -> Lens {
        let (file, rank) = (king % 8, king / 8);
        // The corner, the middle of the back rank, the second rank, and the open board.
        let zone =
            if rank == 0 { u32::from((2..6).contains(&file)) } else { 2 + u32::from(rank > 1) };
        Lens {
            is_mirrored: sight != Sight::Plain && file > 3,
            zone: if sight == Sight::Zoned { zone } else { 0 },
        }
    }

    #[inline(always)]
    fn index(self) -> usize {
        2 * self.zone as usize + usize::from(self.is_mirrored)
    }
}

/// The part of a diagram that a network sees.
#[derive(Clone, Copy, Default)]
pub struct Planes {
    /// The bits of a number for each square: 1 for a pawn up to 6 for a king.
    pub kinds: [u64; 3],
    pub black: u64,
    pub teleports: u64,
    /// Empty unless the sight has it.
    pub contact: Contact,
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
            contact: Contact::default(),
        }
    }

    #[inline(always)]
    pub fn with_contact(self, pieces: &Placement, sight: Sight) -> Planes {
        if !sight.has_contact() {
            return self;
        }
        Planes {
            contact: Contact::of(pieces, BitBoard(self.teleports), sight == Sight::Mirrored),
            ..self
        }
    }

    #[inline(always)]
    pub fn occupied(&self) -> u64 {
        self.kinds[0] | self.kinds[1] | self.kinds[2]
    }

    /// White's and Black's.
    #[inline(always)]
    pub fn lenses(&self, sight: Sight) -> [Lens; 2] {
        let kings = self.kinds[1] & self.kinds[2];
        [kings & !self.black, (kings & self.black).swap_bytes()]
            .map(|king| Lens::new(sight, king.trailing_zeros()))
    }

    /// Visits what stands here but not in `other`, as White's input and Black's.
    #[inline(always)]
    pub fn for_each_missing_from(
        &self,
        other: &Planes,
        (sight, lenses): (Sight, [Lens; 2]),
        mut visit: impl FnMut([u32; 2]),
    ) {
        let flips =
            [7 * u32::from(lenses[0].is_mirrored), 56 + 7 * u32::from(lenses[1].is_mirrored)];
        let [ones, twos, fours] = self.kinds;
        let changed = (ones ^ other.kinds[0])
            | (twos ^ other.kinds[1])
            | (fours ^ other.kinds[2])
            | (self.black ^ other.black);
        let mut show = |planes: [u32; 2], square: u8| {
            visit([0, 1].map(|side| {
                INPUTS * lenses[side].zone + 64 * planes[side] + (u32::from(square) ^ flips[side])
            }));
        };
        for square in bits(changed & self.occupied()) {
            let bit = |board: u64| (board >> square & 1) as u32;
            let (kind, colour) = (bit(ones) + 2 * bit(twos) + 4 * bit(fours) - 1, bit(self.black));
            show([kind + 6 * colour, kind + 6 - 6 * colour], square);
        }
        for square in bits(self.teleports & !other.teleports) {
            show([TELEPORT_PLANE; 2], square);
        }
        if sight.has_contact() {
            self.contact.for_each_missing_from(
                &other.contact,
                flips,
                #[inline(always)]
                |inputs| visit(inputs.map(|it| INPUTS + it)),
            );
        }
    }
}

/// A board, and the hidden layer for White and for Black.
#[derive(Clone)]
struct Image {
    planes: Planes,
    sums: [Accumulator; 2],
}

/// The board that was evaluated last, for each pair of lenses. The next is nearly always close to it,
/// so only the difference has to be added up.
pub struct AccumulatorCache(Vec<Option<Image>>);

impl Default for AccumulatorCache {
    fn default() -> AccumulatorCache {
        AccumulatorCache(vec![None; Lens::COUNT * Lens::COUNT])
    }
}

impl AccumulatorCache {
    #[inline(always)]
    pub fn score(&mut self, network: &Network, board: &Board, sight: Sight, bucket: u8) -> Score {
        cpu::accelerated(
            #[inline(always)]
            || {
                let planes = Planes::of(board).with_contact(&board.pieces, sight);
                let lenses = planes.lenses(sight);
                let slot = &mut self.0[Lens::COUNT * lenses[0].index() + lenses[1].index()];
                let Image { planes: last, sums: [white, black] } =
                    slot.get_or_insert_with(|| Image::empty(network));

                let (mut added, mut removed) =
                    (ArrayVec::<_, MOST_ON>::new(), ArrayVec::<_, MOST_ON>::new());
                planes.for_each_missing_from(
                    last,
                    (sight, lenses),
                    #[inline(always)]
                    |inputs| added.push(inputs),
                );
                last.for_each_missing_from(
                    &planes,
                    (sight, lenses),
                    #[inline(always)]
                    |inputs| removed.push(inputs),
                );
                network.update([&mut *white, &mut *black], &added, &removed);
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

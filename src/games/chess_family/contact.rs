//! Where the two armies touch. That decides a game of forced captures, and one hidden layer cannot
//! work it out from the pieces.

use cozy_chess::{BitBoard, Color, Piece, Rank};

use super::{Board, Placement, attacks, pawn_attacks};
use crate::games::bitboard::bits;

const WORDS: usize = 3;
/// The word whose bits are not squares, and so are never flipped.
const TALLIES: usize = 2;
#[cfg(feature = "train")]
pub const PLANES: u32 = 2 * WORDS as u32;

/// For each colour: its pieces that can capture, those that can be captured, and its tallies.
///
/// Pins and en passant are left to the search.
#[derive(Clone, Copy, Default)]
pub struct Contact([[u64; WORDS]; 2]);

/// What one side's pieces bear on.
#[derive(Default)]
struct Influence {
    attacked: u64,
    attacked_twice: u64,
    /// The vacant squares that it can move to, a royal king's aside.
    reach: u64,
    pawn_steps: u64,
    king_steps: u64,
    capturers: u64,
}

impl Influence {
    #[inline(always)]
    fn of(pieces: &Placement, teleports: BitBoard, color: Color, is_royal: bool) -> Influence {
        let (occupied, pawns) = (pieces.occupied(), pieces.of(color, Piece::Pawn));
        let (vacant, victims) = (!occupied.0, Board::link(pieces.color(!color), teleports));
        let step = |it: u64| if color == Color::White { it << 8 } else { it >> 8 } & vacant;
        let single = step(pawns.0);
        let pawn_steps = single | step(single & Rank::Third.relative_to(color).bitboard().0);
        // Two pawns that attack one square stand two files apart, so one is in each of these sets.
        const ALTERNATE_PAIRS: BitBoard = BitBoard(0x3333_3333_3333_3333);
        let [some, others] =
            [ALTERNATE_PAIRS, !ALTERNATE_PAIRS].map(|it| pawn_attacks(pawns & it, color).0);
        let mut found = Influence {
            attacked: some | others,
            attacked_twice: some & others,
            reach: pawn_steps,
            pawn_steps,
            king_steps: 0,
            capturers: (pawns & pawn_attacks(victims, !color)).0,
        };
        for (moves_as, movers) in [
            (Piece::Knight, pieces.piece(Piece::Knight)),
            (Piece::Bishop, pieces.diagonal_sliders()),
            (Piece::Rook, pieces.straight_sliders()),
            (Piece::King, pieces.piece(Piece::King)),
        ] {
            let (mut steps, is_king) = (0, moves_as == Piece::King);
            for from in movers & pieces.color(color) {
                let targets = attacks(moves_as, color, from, occupied).0;
                found.attacked_twice |= found.attacked & targets;
                found.attacked |= targets;
                found.capturers |= u64::from(targets & victims.0 != 0) << from as u32;
                steps |= targets & vacant;
            }
            found.reach |= if is_king && is_royal { 0 } else { steps };
            found.king_steps |= if is_king { steps } else { 0 };
        }
        Influence { attacked: Board::link(BitBoard(found.attacked), teleports).0, ..found }
    }

    /// One bit for each of six counts, and then flags for the kinds of piece that are in contact.
    #[inline(always)]
    fn tallies(&self, pieces: &Placement, enemy: &Influence, en_prise: u64) -> u64 {
        let (offers, is_safe) = (self.reach & enemy.attacked, !enemy.attacked);
        let undefended = !self.attacked | !self.pawn_steps & !self.attacked_twice;
        // Beyond six, three more make little difference.
        let coarse = |set: u64| set.count_ones().min(4 + set.count_ones() / 3);
        let counts = [
            (coarse(self.reach & is_safe), 12),
            (coarse(offers), 12),
            ((offers & undefended).count_ones(), 8),
            ((self.pawn_steps & is_safe).count_ones(), 7),
            ((self.king_steps & is_safe).count_ones(), 7),
            (en_prise.count_ones(), 4),
        ];
        let mut word = 0;
        for (count, values) in counts {
            word = word << values | 1 << count.min(values - 1);
        }
        let mut flag = |set: u64| word = word << 1 | u64::from(set != 0);
        flag(en_prise & self.attacked);
        flag(en_prise & !self.attacked);
        for piece in Piece::ALL {
            flag(en_prise & pieces.piece(piece).0);
            flag(self.capturers & pieces.piece(piece).0);
        }
        word
    }
}

impl Contact {
    #[inline(always)]
    pub fn of(pieces: &Placement, teleports: BitBoard, is_royal: bool) -> Contact {
        let white = Influence::of(pieces, teleports, Color::White, is_royal);
        let black = Influence::of(pieces, teleports, Color::Black, is_royal);
        let [white_en_prise, black_en_prise] = [
            pieces.color(Color::White).0 & black.attacked,
            pieces.color(Color::Black).0 & white.attacked,
        ];
        Contact([
            [white.capturers, white_en_prise, white.tallies(pieces, &black, white_en_prise)],
            [black.capturers, black_en_prise, black.tallies(pieces, &white, black_en_prise)],
        ])
    }

    /// Visits what holds here but not in `other`, as White's input and Black's, counted from the
    /// first of these inputs. `flips` turn a square into what each side calls it.
    #[inline(always)]
    pub fn for_each_missing_from(
        &self,
        other: &Contact,
        flips: [u32; 2],
        mut visit: impl FnMut([u32; 2]),
    ) {
        for word in 0..WORDS {
            let flips = if word == TALLIES { [0; 2] } else { flips };
            for color in 0..2 {
                let planes = [2 * word + color, 2 * word + 1 - color].map(|it| 64 * it as u32);
                for bit in bits(self.0[color][word] & !other.0[color][word]) {
                    visit([0, 1].map(|side| planes[side] + (u32::from(bit) ^ flips[side])));
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use cozy_chess::Square::{self, *};

    use super::*;

    fn contact(fen: &str, teleports: &[Square]) -> [[u64; WORDS]; 2] {
        Contact::of(&Board::from_fen(fen).unwrap().pieces, set(teleports), false).0
    }

    fn set(squares: &[Square]) -> BitBoard {
        squares.iter().copied().collect()
    }

    #[test]
    fn a_blocked_piece_touches_nothing_and_a_teleport_carries_an_attack() {
        let [white, black] = contact("r7/8/8/3p1n2/4P3/8/P7/R1R5 w", &[]);
        assert_eq!(white[..2], [set(&[E4]).0, set(&[E4, A2]).0]);
        assert_eq!(black[..2], [set(&[D5, A8]).0, set(&[D5, F5]).0]);
        let [white, black] = contact("8/8/8/5n2/8/8/8/2R5 w", &[C4, F5]);
        assert_eq!((white[0], black[1]), (set(&[C1]).0, set(&[F5]).0));
    }

    #[test]
    fn the_colours_are_tallied_alike() {
        let [white, black] = contact("r3k3/1p6/8/3p1n2/4P3/2B5/PP3P1P/R1R3K1 w", &[]);
        let turned = contact("r1r3k1/pp3p1p/2b5/4p3/3P1N2/8/1P6/R3K3 w", &[]);
        assert_eq!([white[TALLIES], black[TALLIES]], [turned[1][TALLIES], turned[0][TALLIES]]);
        assert_ne!(white[TALLIES], black[TALLIES]);
    }
}

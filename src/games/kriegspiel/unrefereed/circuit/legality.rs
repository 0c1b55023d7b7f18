//! Checks, pins and legal moves as a circuit, for the side that plays up the board.

use cozy_chess::{Piece, Rank, Square};

use super::inputs::neighbour_class;
use super::plane::{Plane, Step, disjoint_union, one_and_two, union};
use crate::garbling::{Bit, any};

/// One direction of each kind of line: the two diagonals, the rank and the file.
const AXES: [Step; 4] = [(1, 1), (-1, 1), (1, 0), (0, 1)];
pub const RISING: usize = 0;
pub const FALLING: usize = 1;
pub const RANK: usize = 2;
pub const FILE: usize = 3;
const JUMPS: [Step; 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
const UP: Step = (0, 1);
pub const DOWN: Step = (0, -1);

/// One side's pieces, by kind.
#[derive(Clone, Copy)]
pub struct Men(pub [Plane; Piece::NUM]);

impl Men {
    pub fn of(&self, piece: Piece) -> Plane {
        self.0[piece as usize]
    }

    pub fn all(&self) -> Plane {
        disjoint_union(self.0)
    }

    pub fn flipped(&self) -> Men {
        Men(self.0.map(Plane::flipped))
    }

    fn sliders(&self, axis: usize) -> Plane {
        self.of(Piece::Queen) ^ self.of(if axis < RANK { Piece::Bishop } else { Piece::Rook })
    }

    /// There is one king, so no square is next to two.
    fn king_zone(&self) -> Plane {
        disjoint_union(
            (0..AXES.len()).flat_map(both_ways).map(|step| self.of(Piece::King).shifted(step)),
        )
    }
}

pub struct Legality {
    /// Where the king may not step: all around it, by [`neighbour_class`], and to castle short and long.
    pub perils: [Bit; 9],
    pub castling_perils: [Bit; 2],
    pub in_check: Bit,
    /// Whether the check comes along each axis.
    pub line_checks: [Bit; 4],
    pub knight_check: Bit,
    /// Where a piece other than the king may land, as far as checks go.
    pub allowed: Plane,
    /// Any piece on one of these is all that stands between the king and an enemy.
    pub pinned: Plane,
    /// The pawns that can capture along the rising and along the falling diagonal.
    pub pawn_captures: [Plane; 2],
    pub has_en_passant: Bit,
    pub can_move: Bit,
}

impl Legality {
    /// `passer` is the enemy pawn that has just made a double step, if any has.
    pub fn new(us: &Men, them: &Men, passer: Plane) -> Legality {
        let (king, empty) = (us.of(Piece::King), !(us.all() ^ them.all()));
        let along = |sources: &dyn Fn(usize) -> Plane, empty| {
            [0, 1, 2, 3].map(|axis| both_ways(axis).map(|step| sources(axis).rays(empty, step)))
        };
        // The king does not shelter the squares behind it.
        let (threats, sight) =
            (along(&|axis| them.sliders(axis), empty ^ king), along(&|_| king, empty));
        let pawn_threats =
            [RISING, FALLING].map(|axis| them.of(Piece::Pawn).shifted(back(AXES[axis])));
        let knight_threats = JUMPS.map(|step| them.of(Piece::Knight).shifted(step));
        let attacked =
            union(threats.into_iter().flatten().chain(pawn_threats).chain(knight_threats))
                | them.king_zone();

        let between = [0, 1, 2, 3]
            .map(|axis| (sight[axis][0] & threats[axis][1]) ^ (sight[axis][1] & threats[axis][0]));
        let pinned = disjoint_union(between);
        let is_free_along = |axis: usize| !(pinned ^ between[axis]);
        let line_checkers = [0, 1, 2, 3].map(|axis| {
            let pawn = if axis < RANK {
                king.shifted(AXES[axis]) & them.of(Piece::Pawn)
            } else {
                Plane::EMPTY
            };
            ((sight[axis][0] ^ sight[axis][1]) & them.sliders(axis)) ^ pawn
        });
        let knight_checkers =
            disjoint_union(JUMPS.map(|step| king.shifted(step))) & them.of(Piece::Knight);
        let checkers = disjoint_union(line_checkers) ^ knight_checkers;
        let (in_check, is_double) = one_and_two(checkers.0);
        let allowed = ((pinned & empty) ^ checkers).when(!is_double) ^ Plane([!in_check; 64]);

        let prey = them.all() & allowed;
        let passer =
            passer & (allowed | allowed.shifted(DOWN)) & !(between[RISING] ^ between[FALLING]);
        let captures = [RISING, FALLING].map(|axis| {
            let (pawns, beside) = (us.of(Piece::Pawn) & is_free_along(axis), (-AXES[axis].0, 0));
            // En passant takes two pawns off one rank, which may be all that shields the king.
            let ([out, home], [onward, homeward]) =
                (turned(sight[RANK], axis), turned(threats[RANK], axis));
            let bares_king = (out & homeward.shifted(beside)) ^ (home.shifted(beside) & onward);
            [pawns & prey.shifted(back(AXES[axis])), pawns & passer.shifted(beside) & !bares_king]
        });
        let pawn_captures = captures.map(disjoint_union);

        let slides =
            along(&|axis| us.sliders(axis) & is_free_along(axis), empty).into_iter().flatten();
        let knights = us.of(Piece::Knight) & !pinned;
        let steps = (us.of(Piece::Pawn) & is_free_along(FILE)).shifted(UP) & empty;
        let pushes = steps ^ (steps.within(Rank::Third.bitboard()).shifted(UP) & empty);
        let reach = union(slides.chain(JUMPS.map(|step| knights.shifted(step)))) | pushes;
        let (zone, ways) = (us.king_zone(), [[Square::F1, Square::G1], [Square::D1, Square::C1]]);
        let perils = zone & attacked;
        let targets = ((reach & allowed) | (zone ^ perils)) & !us.all();
        Legality {
            perils: perils.by_class(neighbour_class),
            castling_perils: ways
                .map(|[passed, reached]| in_check | attacked[passed] | attacked[reached]),
            in_check,
            // No move gives two checks along one axis, or by two knights.
            line_checks: line_checkers.map(Plane::any_of_one),
            knight_check: knight_checkers.any_of_one(),
            allowed,
            pinned,
            pawn_captures,
            has_en_passant: any(captures.map(|[_, en_passant]| en_passant.any_of_one())),
            can_move: targets.any() | union(pawn_captures).any(),
        }
    }
}

fn back((right, up): Step) -> Step {
    (-right, -up)
}

fn both_ways(axis: usize) -> [Step; 2] {
    [AXES[axis], back(AXES[axis])]
}

/// Rays along the rank, with those first that go the way of a pawn's capture on this diagonal.
fn turned([right, left]: [Plane; 2], diagonal: usize) -> [Plane; 2] {
    if diagonal == RISING { [right, left] } else { [left, right] }
}

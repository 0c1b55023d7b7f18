//! The standard endings, which games show a network too little of.

use cozy_chess::{BitBoard, Color, File, Piece, Rank, Square};

use super::king_and_pawn;
use crate::games::chess_family::{Board, Placement, centrality, distance, material_value};

/// What is left of a lead, in sixty-fourths.
const WHOLE: i32 = 64;
const UNLIKELY: i32 = 8;
const DEAD: i32 = 1;
/// A won pawn ending is worth less than the queen that it leads to, and more than any draw.
const WON_PAWN: i32 = 300;
const PER_RANK: i32 = 25;

/// The `worth` that a network gives a position, for the side to move, put right.
#[inline(always)]
pub fn adjusted(board: &Board, worth: i32) -> i32 {
    if is_ending(&board.pieces) { in_ending(board, worth) } else { worth }
}

/// Whether the side with more material is known to have little hope of winning.
#[inline(always)]
pub fn is_drawish(board: &Board) -> bool {
    const MOST_PAWNS: u32 = 4;
    let pieces = &board.pieces;
    let material = |color| {
        Piece::ALL.iter().map(|&it| material_value(it) * pieces.of(color, it).len()).sum::<u32>()
    };
    let is_held = || {
        let leader = if material(Color::White) > material(Color::Black) {
            Color::White
        } else {
            Color::Black
        };
        match lone_pawn(board) {
            Some((.., is_won)) => !is_won,
            None => Ending::new(board, leader).winnable() < WHOLE,
        }
    };
    pieces.piece(Piece::Pawn).len() <= MOST_PAWNS && is_ending(pieces) && is_held()
}

#[inline(always)]
fn is_ending(pieces: &Placement) -> bool {
    const MOST_OFFICERS: u32 = 4;
    let officers = pieces.occupied() & !(pieces.piece(Piece::Pawn) | pieces.piece(Piece::King));
    officers.len() <= MOST_OFFICERS
        || Color::ALL.iter().any(|&color| pieces.color(color).len() == 1)
}

fn in_ending(board: &Board, worth: i32) -> i32 {
    let (pieces, us) = (&board.pieces, board.turn);
    if let Some((owner, pawn, is_won)) = lone_pawn(board) {
        let win = WON_PAWN + PER_RANK * pawn.rank().relative_to(owner) as i32;
        // Even in a draw the pawn is kept, as the defender may yet go wrong.
        let worth = if is_won { win } else { win * DEAD / WHOLE };
        return if owner == us { worth } else { -worth };
    }

    let worth = worth + hunt(pieces, us) - hunt(pieces, !us);
    worth * Ending::new(board, if worth > 0 { us } else { !us }).winnable() / WHOLE
}

/// With king and pawn against king: whose pawn it is, where, and whether it wins.
fn lone_pawn(board: &Board) -> Option<(Color, Square, bool)> {
    let pawn = board
        .pieces
        .piece(Piece::Pawn)
        .next_square()
        .filter(|_| board.pieces.occupied().len() == 3)?;
    let owner = board.pieces.color_on(pawn)?;
    Some((
        owner,
        pawn,
        king_and_pawn::is_won(owner, [pawn, board.king(owner), board.king(!owner)], board.turn),
    ))
}

/// A position as the side that is ahead sees it, with its own pawns going up the board.
struct Ending<'a> {
    pieces: &'a Placement,
    leader: Color,
    /// In pawns, the leader's first.
    officers: [u32; 2],
    pawns: [BitBoard; 2],
    kings: [Square; 2],
}

impl Ending<'_> {
    fn new(board: &Board, leader: Color) -> Ending<'_> {
        let (pieces, sides) = (&board.pieces, [leader, !leader]);
        let officers = |color| {
            Piece::ALL[1..].iter().map(|&it| material_value(it) * pieces.of(color, it).len()).sum()
        };
        let turned =
            |squares: BitBoard| if leader == Color::White { squares } else { squares.flip_ranks() };
        Ending {
            pieces,
            leader,
            officers: sides.map(officers),
            pawns: sides.map(|color| turned(pieces.of(color, Piece::Pawn))),
            kings: sides.map(|color| board.king(color).relative_to(leader)),
        }
    }

    fn winnable(&self) -> i32 {
        if self.is_corner_held() {
            DEAD
        } else if self.pawns[0].is_empty() {
            self.without_pawns()
        } else if self.has_opposite_bishops() {
            const PER_PASSED_PAWN: i32 = 8;
            (2 * UNLIKELY + PER_PASSED_PAWN * self.passed_files()).min(WHOLE)
        } else if self.is_lone_pawn_blockaded() {
            UNLIKELY
        } else {
            WHOLE
        }
    }

    fn leader_has(&self, piece: Piece) -> BitBoard {
        self.pieces.of(self.leader, piece)
    }

    /// Rook's pawns cannot drive a king from their corner, nor can a bishop of the other colour.
    /// A knight cannot either, once the pawn is on the seventh rank.
    fn is_corner_held(&self) -> bool {
        let is_theirs =
            |file: &File| !self.pawns[0].is_empty() && self.pawns[0].is_subset(file.bitboard());
        let Some(file) = [File::A, File::H].into_iter().find(is_theirs) else { return false };
        let corner = Square::new(file, Rank::Eighth);
        let is_dark = BitBoard::DARK_SQUARES.has(corner.relative_to(self.leader));
        let other_colour = if is_dark { BitBoard::LIGHT_SQUARES } else { BitBoard::DARK_SQUARES };
        let wrong_bishops = (self.leader_has(Piece::Bishop) & other_colour).len();
        let is_knight_too_late = self.officers == [3, 0]
            && !self.leader_has(Piece::Knight).is_empty()
            && self.pawns[0].is_subset(Rank::Seventh.bitboard());
        // A pawn of the defender's may be made to move, and be taken onto the next file.
        self.pawns[1].is_disjoint(file.adjacent())
            && distance(self.kings[1], corner) <= 1
            && (self.officers[0] == 3 * wrong_bishops || is_knight_too_late)
    }

    fn without_pawns(&self) -> i32 {
        match self.officers {
            [0..=3, _] => DEAD,
            [6, 0] if self.leader_has(Piece::Knight).len() == 2 => {
                if self.pawns[1].is_empty() {
                    DEAD
                } else {
                    UNLIKELY
                }
            }
            // Two bishops beat a knight.
            [6, 3]
                if self.leader_has(Piece::Bishop).len() == 2
                    && !self.pieces.piece(Piece::Knight).is_empty() =>
            {
                WHOLE
            }
            [9, 0] if self.is_queen_kept_at_bay() => DEAD,
            [ours @ ..=8, theirs] if ours <= theirs + 3 => UNLIKELY,
            [ours, theirs] if ours <= theirs => UNLIKELY,
            _ => WHOLE,
        }
    }

    /// By a rook's or a bishop's pawn on the seventh rank, whose capture would be stalemate.
    fn is_queen_kept_at_bay(&self) -> bool {
        const TOO_FAR: u32 = 5;
        let is_safe = |pawn: Square| {
            let corner = if pawn.file() < File::E { Square::A1 } else { Square::H1 };
            pawn.rank() == Rank::Second
                && matches!(pawn.file(), File::A | File::C | File::F | File::H)
                && (distance(self.kings[1], pawn) == 1 || self.kings[1] == corner)
                && distance(self.kings[0], pawn) >= TOO_FAR
        };
        self.pawns[1].len() == 1
            && !self.leader_has(Piece::Queen).is_empty()
            && self.pawns[1].into_iter().all(is_safe)
    }

    fn has_opposite_bishops(&self) -> bool {
        let bishops = self.pieces.piece(Piece::Bishop);
        self.officers == [3, 3]
            && bishops.len() == 2
            && (bishops & BitBoard::DARK_SQUARES).len() == 1
    }

    /// How many files have a passed pawn of the leader's.
    fn passed_files(&self) -> i32 {
        let is_passed = |pawn: Square| {
            let mut stoppers =
                (self.pawns[1] & (pawn.file().bitboard() | pawn.file().adjacent())).into_iter();
            stoppers.all(|it| it.rank() <= pawn.rank())
        };
        File::ALL
            .iter()
            .filter(|file| (self.pawns[0] & file.bitboard()).into_iter().any(is_passed))
            .count() as i32
    }

    /// With a rook or a minor piece each, a king in front of the only pawn holds, as Philidor showed of rooks.
    fn is_lone_pawn_blockaded(&self) -> bool {
        let [attacker, defender] = self.kings;
        let is_blockaded = |pawn: Square| {
            defender.file() == pawn.file()
                && defender.rank() > pawn.rank()
                && attacker.rank() < Rank::Sixth
        };
        matches!(self.officers, [3, 3] | [5, 5])
            && self.pawns[0].len() == 1
            && self.pawns[0].into_iter().all(is_blockaded)
    }
}

/// Every position against a bare king wins alike, so games teach little of how to close in.
fn hunt(pieces: &Placement, hunter: Color) -> i32 {
    const PER_STEP_TO_EDGE: i32 = 30;
    const PER_STEP_CLOSER: i32 = 30;

    let (prey, kings) = (pieces.color(!hunter), pieces.piece(Piece::King));
    if !prey.is_subset(kings) {
        return 0;
    }
    let (bishops, knights) = (pieces.piece(Piece::Bishop), pieces.piece(Piece::Knight));
    let has_major = !pieces.straight_sliders().is_empty();
    let can_mate = has_major || (!bishops.is_empty() && (bishops | knights).len() > 1);
    let Some((own, prey)) =
        (kings ^ prey).next_square().zip(prey.next_square()).filter(|_| can_mate)
    else {
        return 0;
    };
    PER_STEP_TO_EDGE * (6 - centrality(prey) as i32)
        + PER_STEP_CLOSER * (7 - distance(own, prey) as i32)
}

/// They mate a bare king only in a corner of the bishop's colour, and so narrowly within fifty
/// moves that a network's noise would lose the way.
#[inline(always)]
pub fn bishop_and_knight(board: &Board) -> Option<i32> {
    const WON: i32 = 300;
    const PER_STEP_TO_CORNER: i32 = 100;
    const PER_KING_STEP: i32 = 30;
    const PER_KNIGHT_STEP: i32 = 10;
    let pieces = &board.pieces;
    let bishop =
        pieces.piece(Piece::Bishop).next_square().filter(|_| pieces.occupied().len() == 4)?;
    let hunter = pieces.color_on(bishop)?;
    let (knight, prey) = (pieces.of(hunter, Piece::Knight).next_square()?, board.king(!hunter));
    let file = if BitBoard::DARK_SQUARES.has(bishop) { prey.file() } else { prey.file().flip() };
    let nearness = |square| 7 - distance(square, prey) as i32;
    let worth = WON
        + PER_STEP_TO_CORNER * (7 - file as i32 - prey.rank() as i32).abs()
        + PER_KING_STEP * nearness(board.king(hunter))
        + PER_KNIGHT_STEP * nearness(knight);
    Some(if hunter == board.turn { worth } else { -worth })
}

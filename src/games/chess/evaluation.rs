//! A hand-made evaluation in centipawns, blended between the middle game and the ending.

use cozy_chess::{BitBoard, Color, File, Piece, Rank, Square, get_king_moves};
use derive_more::{Add, AddAssign, Mul, Sub};

use super::Chess;
use crate::cpu;
use crate::games::chess_family::{Placement, attacks, material_value, pawn_attacks};
use crate::search::Score;

/// A term's worth in the middle game and in the ending.
#[derive(Clone, Copy, Add, AddAssign, Sub, Mul)]
struct Worth(i32, i32);

const NOTHING: Worth = Worth(0, 0);
const OFFICERS: [Piece; 4] = [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen];
/// The following are indexed by piece: pawn, knight, bishop, rook, queen, king.
const MATERIAL: [Worth; 6] =
    [Worth(80, 105), Worth(335, 320), Worth(345, 335), Worth(460, 570), Worth(1000, 1060), NOTHING];
const PER_CENTRAL_STEP: [Worth; 6] =
    [NOTHING, Worth(8, 7), Worth(3, 3), NOTHING, Worth(0, 6), Worth(-12, 11)];
const PER_SAFE_SQUARE: [Worth; 6] =
    [NOTHING, Worth(6, 5), Worth(5, 5), Worth(3, 4), Worth(2, 3), NOTHING];
const USUAL_SAFE_SQUARES: [i32; 6] = [0, 4, 6, 6, 12, 0];
const KING_ATTACK_UNITS: [i32; 6] = [0, 6, 5, 6, 8, 0];
const SAFE_CHECK_UNITS: [i32; 6] = [0, 14, 8, 14, 11, 0];
const PHASE: [i32; 6] = [0, 1, 1, 2, 4, 0];
const FULL_PHASE: i32 = 24;

const TEMPO: i32 = 14;
const BISHOP_PAIR: Worth = Worth(28, 52);
const UNDEVELOPED_MINOR: Worth = Worth(-12, -2);
const OUTPOST: Worth = Worth(24, 14);
const ROOK_ON_OPEN_FILE: Worth = Worth(34, 8);
const ROOK_ON_HALF_OPEN_FILE: Worth = Worth(14, 8);
const ATTACKED_BY_PAWN: Worth = Worth(52, 36);
const MAJOR_ATTACKED_BY_MINOR: Worth = Worth(38, 24);
const HANGING: Worth = Worth(18, 16);
const CENTRE_PAWN: Worth = Worth(16, 0);
const ISOLATED_PAWN: Worth = Worth(-8, -11);
const DOUBLED_PAWN: Worth = Worth(-9, -20);
const MISSING_SHELTER: Worth = Worth(-22, 0);
const LOOSE_SHELTER: Worth = Worth(-9, 0);
/// The following are indexed by the pawn's rank, seen from its own side.
const CONNECTED_PAWN: [i32; 8] = [0, 2, 7, 9, 16, 36, 60, 0];
const PASSED_PAWN: [i32; 8] = [0, 6, 10, 24, 48, 96, 160, 0];

#[inline]
pub fn evaluate(position: &Chess) -> Score {
    cpu::accelerated(
        #[inline(always)]
        || {
            let survey = Survey::new(position);
            let lead = survey.worth(Color::White) - survey.worth(Color::Black);
            let white = survey.blend(lead);
            let mover = if position.board.turn == Color::White { white } else { -white };
            // Fading toward the fifty-move draw makes the side that is ahead get on with it.
            let patience = 200 - i32::from(position.board.quiet_plies.min(100));
            Score::estimate((mover + TEMPO) * patience / 200)
        },
    )
}

/// The board, and what each side attacks on it.
struct Survey {
    men: Placement,
    kings: [Square; 2],
    attacked_by: [[BitBoard; 6]; 2],
    attacked: [BitBoard; 2],
    activity: [Worth; 2],
    king_attack_units: [i32; 2],
}

impl Survey {
    #[inline(always)]
    fn new(position: &Chess) -> Survey {
        let men = *position.men();
        let kings = Color::ALL.map(|color| position.board.king(color));
        let mut survey = Survey {
            men,
            kings,
            attacked_by: [[BitBoard::EMPTY; 6]; 2],
            attacked: [BitBoard::EMPTY; 2],
            activity: [NOTHING; 2],
            king_attack_units: [0; 2],
        };
        for color in Color::ALL {
            let reach = &mut survey.attacked_by[color as usize];
            reach[Piece::Pawn as usize] = pawn_attacks(men.of(color, Piece::Pawn), color);
            reach[Piece::King as usize] = get_king_moves(kings[color as usize]);
        }
        for color in Color::ALL {
            for piece in OFFICERS {
                survey.add_officers(color, piece);
            }
            let reach = survey.attacked_by[color as usize];
            survey.attacked[color as usize] = reach.into_iter().fold(BitBoard::EMPTY, |a, b| a | b);
        }
        survey
    }

    #[inline(always)]
    fn reach(&self, color: Color, piece: Piece) -> BitBoard {
        self.attacked_by[color as usize][piece as usize]
    }

    #[inline(always)]
    fn add_officers(&mut self, color: Color, piece: Piece) {
        let (us, kind) = (color as usize, piece as usize);
        let safe = !(self.men.of(color, Piece::Pawn) | self.reach(!color, Piece::Pawn));
        let king_zone = self.reach(!color, Piece::King);
        for square in self.men.of(color, piece) {
            let reach = attacks(piece, color, square, self.men.occupied());
            self.attacked_by[us][kind] |= reach;
            let freedom = count(reach & safe) - USUAL_SAFE_SQUARES[kind];
            self.activity[us] += MATERIAL[kind]
                + PER_SAFE_SQUARE[kind] * freedom
                + PER_CENTRAL_STEP[kind] * (centrality(square) - 3)
                + self.posting(color, piece, square);
            if !reach.is_disjoint(king_zone) {
                self.king_attack_units[us] +=
                    KING_ATTACK_UNITS[kind] + 2 * count(reach & king_zone);
            }
        }
    }

    #[inline(always)]
    fn posting(&self, color: Color, piece: Piece, square: Square) -> Worth {
        let pawns_on_file = self.men.piece(Piece::Pawn) & square.file().bitboard();
        let rank = square.rank().relative_to(color);
        match piece {
            Piece::Rook if pawns_on_file.is_empty() => ROOK_ON_OPEN_FILE,
            Piece::Rook if pawns_on_file.is_disjoint(self.men.color(color)) => {
                ROOK_ON_HALF_OPEN_FILE
            }
            Piece::Knight | Piece::Bishop if rank == Rank::First => UNDEVELOPED_MINOR,
            Piece::Knight if rank >= Rank::Fourth && self.reach(color, Piece::Pawn).has(square) => {
                let chasers = square.file().adjacent() & ranks_ahead(square, color);
                let is_secure = chasers.is_disjoint(self.men.of(!color, Piece::Pawn));
                if is_secure { OUTPOST } else { NOTHING }
            }
            _ => NOTHING,
        }
    }

    #[inline(always)]
    fn worth(&self, color: Color) -> Worth {
        let has_pair = self.men.of(color, Piece::Bishop).len() > 1;
        self.activity[color as usize]
            + BISHOP_PAIR * i32::from(has_pair)
            + self.pawns(color)
            + self.threats(color)
            + self.king_shelter(color)
            + self.king_attack(color)
    }

    #[inline(always)]
    fn pawns(&self, color: Color) -> Worth {
        const CENTRE: BitBoard = BitBoard(0x0000_0018_1800_0000);
        let (ours, theirs) = (self.men.of(color, Piece::Pawn), self.men.of(!color, Piece::Pawn));
        let mut worth = MATERIAL[0] * count(ours) + CENTRE_PAWN * count(ours & CENTRE);
        for square in ours {
            let (file, neighbours) = (square.file().bitboard(), square.file().adjacent());
            let (ahead, rank) = (ranks_ahead(square, color), square.rank().relative_to(color));
            if ours.is_disjoint(neighbours) {
                worth += ISOLATED_PAWN;
            } else if self.reach(color, Piece::Pawn).has(square)
                || !ours.is_disjoint(neighbours & square.rank().bitboard())
            {
                worth += Worth(1, 1) * CONNECTED_PAWN[rank as usize];
            }
            if !ours.is_disjoint(file & ahead) {
                worth += DOUBLED_PAWN;
            } else if theirs.is_disjoint((file | neighbours) & ahead) {
                worth += self.passed_pawn(color, square);
            }
        }
        worth
    }

    #[inline(always)]
    fn passed_pawn(&self, color: Color, square: Square) -> Worth {
        let step = if color == Color::White { 1 } else { -1 };
        let stop = square.try_offset(0, step).unwrap_or(square);
        let base = PASSED_PAWN[square.rank().relative_to(color) as usize];
        let escort = 2 * distance(self.kings[!color as usize], stop)
            - distance(self.kings[color as usize], stop);
        let is_held = (self.men.occupied() | self.attacked[!color as usize]).has(stop);
        let base = if is_held { base * 2 / 3 } else { base };
        Worth(base / 2, base + base * (escort - 3) / 12)
    }

    #[inline(always)]
    fn threats(&self, color: Color) -> Worth {
        let officers =
            self.men.color(!color) & !(self.men.piece(Piece::Pawn) | self.men.piece(Piece::King));
        let by_minors = self.reach(color, Piece::Knight) | self.reach(color, Piece::Bishop);
        let undefended = self.men.color(!color) & !self.attacked[!color as usize];
        ATTACKED_BY_PAWN * count(officers & self.reach(color, Piece::Pawn))
            + MAJOR_ATTACKED_BY_MINOR * count(officers & self.men.straight_sliders() & by_minors)
            + HANGING * count(undefended & self.attacked[color as usize])
    }

    #[inline(always)]
    fn king_shelter(&self, color: Color) -> Worth {
        let king = self.kings[color as usize];
        let mut worth = PER_CENTRAL_STEP[Piece::King as usize] * centrality(king);
        let cover = self.men.of(color, Piece::Pawn) & ranks_ahead(king, color);
        let middle = (king.file() as usize).clamp(1, 6);
        for file in [middle - 1, middle, middle + 1].map(|file| File::index(file).bitboard()) {
            if cover.is_disjoint(file) {
                worth += MISSING_SHELTER;
            } else if (cover & file).is_disjoint(Rank::Second.relative_to(color).bitboard()) {
                worth += LOOSE_SHELTER;
            }
        }
        worth
    }

    /// Danger grows with the square of the force brought to bear, since attackers help each other.
    #[inline(always)]
    fn king_attack(&self, color: Color) -> Worth {
        const MAX_UNITS: i32 = 85;
        let king = self.kings[!color as usize];
        let safe = !(self.attacked[!color as usize] | self.men.color(color));
        let mut units = self.king_attack_units[color as usize];
        for piece in OFFICERS {
            let checks =
                attacks(piece, color, king, self.men.occupied()) & self.reach(color, piece);
            units += SAFE_CHECK_UNITS[piece as usize] * i32::from(!checks.is_disjoint(safe));
        }
        let has_queen = !self.men.of(color, Piece::Queen).is_empty();
        let danger = units.min(MAX_UNITS).pow(2) / if has_queen { 12 } else { 40 };
        Worth(danger, danger / 6)
    }

    /// One number for White.
    #[inline(always)]
    fn blend(&self, lead: Worth) -> i32 {
        let phase = OFFICERS.map(|piece| PHASE[piece as usize] * count(self.men.piece(piece)));
        let phase = phase.iter().sum::<i32>().min(FULL_PHASE);
        let value = (lead.0 * phase + lead.1 * (FULL_PHASE - phase)) / FULL_PHASE;
        let leader = if value > 0 { Color::White } else { Color::Black };
        if self.men.of(leader, Piece::Pawn).is_empty() {
            return value.signum() * self.without_pawns(leader, value.abs());
        }
        value
    }

    /// Without pawns a minor piece more is a draw, and anything bigger has to give mate.
    fn without_pawns(&self, leader: Color, lead: i32) -> i32 {
        let force = |color| -> u32 {
            OFFICERS.map(|it| material_value(it) * self.men.of(color, it).len()).iter().sum()
        };
        let only_knights = (self.men.color(leader) & !self.men.piece(Piece::Knight)).len() == 1;
        if force(leader) <= force(!leader) + 3 || (only_knights && force(leader) <= 6) {
            return lead / 8;
        }
        let (hunter, hunted) = (self.kings[leader as usize], self.kings[!leader as usize]);
        let mut net = 10 * (6 - centrality(hunted)) + 12 * (7 - distance(hunter, hunted));
        let bishops = self.men.of(leader, Piece::Bishop);
        if bishops.len() == 1 && force(leader) == 6 {
            // Bishop and knight mate only in a corner of the bishop's colour.
            let dark = bishops.is_subset(BitBoard::DARK_SQUARES);
            let file = if dark { hunted.file() } else { hunted.file().flip() };
            net += 40 * (7 - file as i32 - hunted.rank() as i32).abs();
        }
        lead + net
    }
}

#[inline(always)]
fn count(squares: BitBoard) -> i32 {
    squares.len() as i32
}

/// 0 in a corner, 6 in the centre.
#[inline(always)]
fn centrality(square: Square) -> i32 {
    let from_edge = |line: i32| line.min(7 - line);
    from_edge(square.file() as i32) + from_edge(square.rank() as i32)
}

#[inline(always)]
fn distance(a: Square, b: Square) -> i32 {
    (a.file() as i32 - b.file() as i32).abs().max((a.rank() as i32 - b.rank() as i32).abs())
}

#[inline(always)]
fn ranks_ahead(square: Square, color: Color) -> BitBoard {
    let above = BitBoard(!0xff << (8 * square.rank().relative_to(color) as u32));
    if color == Color::White { above } else { above.flip_ranks() }
}

//! Where the enemy's pieces may be, and what follows from that.

use cozy_chess::{
    BitBoard, Color, Piece, Square, get_between_rays, get_king_moves, get_pawn_attacks,
};

use crate::games::chess_family::{Board, ChessMove, LAST_RANKS, START, attacks};
use crate::games::kriegspiel::calls::Check;
use crate::games::kriegspiel::rule_sets::RuleSet;
use crate::games::kriegspiel::tries::Army;

pub const OFFICERS: [Piece; 4] = [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen];
/// While the enemy has any pieces, no square is ever taken to be certainly free of them.
const LEAST_CHANCE: f32 = 0.001;

/// A number for each square.
#[derive(Clone, Copy)]
pub struct Grid([f32; Square::NUM]);

impl Grid {
    pub const ZERO: Grid = Grid([0.0; Square::NUM]);

    pub fn from_fn(value: impl Fn(Square) -> f32) -> Grid {
        Grid(Square::ALL.map(value))
    }

    pub fn sum(&self) -> f32 {
        self.0.iter().sum()
    }

    pub fn sum_over(&self, squares: BitBoard) -> f32 {
        squares.into_iter().map(|square| self[square]).sum()
    }

    pub fn scale(&mut self, squares: BitBoard, factor: f32) {
        squares.into_iter().for_each(|square| self[square] *= factor);
    }
}

impl std::ops::Index<Square> for Grid {
    type Output = f32;

    fn index(&self, square: Square) -> &f32 {
        &self.0[square as usize]
    }
}

impl std::ops::IndexMut<Square> for Grid {
    fn index_mut(&mut self, square: Square) -> &mut f32 {
        &mut self.0[square as usize]
    }
}

/// A move that the enemy might have, weighted by the chance that the piece is there and free to go.
#[derive(Clone, Copy)]
pub struct Possibility {
    pub piece: Piece,
    pub from: Square,
    pub to: Square,
    pub weight: f32,
}

#[derive(Clone)]
pub struct Belief {
    pub rules: &'static RuleSet,
    /// Our pieces alone, as if it were our turn.
    pub own: Board,
    /// For each kind of enemy piece, the chance that one is on each square.
    pub grids: [Grid; Piece::NUM],
    /// The chance that anything but the king is on each square.
    pub crowd: Grid,
    /// How many pieces the enemy has besides the king, and how many of those are thought to be pawns.
    pub pieces: u32,
    pub pawns: f32,
    /// The checks on the side to move.
    pub checks: Vec<Check>,
    /// Plies since a capture or a pawn move that we know of.
    pub quiet_plies: u32,
    /// Our last moves, the latest last.
    pub recent: Vec<ChessMove>,
}

impl Belief {
    /// The enemy's start is hidden too. If ours is the usual one, theirs is taken to be. Otherwise
    /// they are taken to have a lone king if we have next to nothing, and else as much as we have.
    pub fn at_start(army: Army, rules: &'static RuleSet) -> Belief {
        const NEXT_TO_NOTHING: u32 = 3;
        let own = army.board();
        let usual = Board::from_fen(START)
            .ok()
            .filter(|usual| Army::of(usual, own.turn).board().pieces == own.pieces);
        let grids = Piece::ALL.map(|piece| match usual {
            Some(usual) => {
                Grid::from_fn(|square| f32::from(usual.pieces.of(!own.turn, piece).has(square)))
            }
            None => Grid::ZERO,
        });
        let (pieces, pawns) = match own.ours().len() {
            ..=NEXT_TO_NOTHING => (0, 0.0),
            count => (count - 1, own.pieces.piece(Piece::Pawn).len() as f32),
        };
        let (checks, recent) = (Vec::new(), Vec::new());
        let mut belief = Belief {
            rules,
            own,
            grids,
            crowd: Grid::ZERO,
            pieces,
            pawns,
            checks,
            quiet_plies: 0,
            recent,
        };
        belief.settle();
        belief
    }

    pub fn enemy(&self) -> Color {
        !self.own.turn
    }

    pub fn grid(&self, piece: Piece) -> &Grid {
        &self.grids[piece as usize]
    }

    pub fn officers(&self) -> f32 {
        self.pieces as f32 - self.pawns
    }

    /// The squares that the enemy king can be on, once it has nothing else.
    pub fn lone_king(&self) -> Option<BitBoard> {
        let is_possible = |&square: &Square| self.grid(Piece::King)[square] > 0.0;
        (self.pieces == 0).then(|| Square::ALL.into_iter().filter(is_possible).collect())
    }

    /// The chance that no enemy man stands between two squares.
    pub fn clear_between(&self, from: Square, to: Square) -> f32 {
        get_between_rays(from, to).into_iter().map(|square| 1.0 - self.crowd[square]).product()
    }

    /// For each square, the chance that `own` attacks it in a way that passes `test`.
    pub fn our_reach(&self, own: &Board, test: impl Fn(Square, Square) -> bool) -> Grid {
        let mut missed = Grid::from_fn(|_| 1.0);
        for piece in Piece::ALL {
            for from in own.pieces.piece(piece) {
                for to in attacks(piece, self.own.turn, from, own.pieces.occupied()) {
                    if test(from, to) {
                        missed[to] *= 1.0 - self.clear_between(from, to);
                    }
                }
            }
        }
        Grid::from_fn(|square| 1.0 - missed[square])
    }

    /// Each square that each enemy piece may attack.
    pub fn for_each_attack(&self, mut visit: impl FnMut(Possibility)) {
        for piece in Piece::ALL {
            for from in Square::ALL.into_iter().filter(|&from| self.grid(piece)[from] > 0.0) {
                for to in attacks(piece, self.enemy(), from, self.own.ours()) {
                    let weight = self.grid(piece)[from] * self.clear_between(from, to);
                    visit(Possibility { piece, from, to, weight });
                }
            }
        }
    }

    /// The squares from which an enemy pawn would attack one of our pieces.
    pub fn pawn_posts(&self) -> BitBoard {
        let pieces = (self.own.ours() & !self.own.pieces.piece(Piece::King)).into_iter();
        pieces
            .fold(BitBoard::EMPTY, |posts, square| posts | get_pawn_attacks(square, self.own.turn))
    }

    /// Scales the grids to the number of pieces, with no square holding more than one.
    pub fn settle(&mut self) {
        const ROUNDS: usize = 3;
        let (free, our_king) = (!self.own.ours(), self.own.king(self.own.turn));
        self.pawns = self.pawns.clamp(0.0, self.pieces.min(8) as f32);
        self.grids.iter_mut().for_each(|grid| grid.scale(!free, 0.0));
        self.grids[Piece::King as usize].scale(get_king_moves(our_king), 0.0);
        for _ in 0..ROUNDS {
            self.fill(&[Piece::Pawn], self.pawns, free & !LAST_RANKS);
            self.fill(&OFFICERS, self.officers(), free);
            for square in free {
                let total: f32 =
                    self.grids[..Piece::King as usize].iter().map(|grid| grid[square]).sum();
                self.crowd[square] = total
                    .clamp(if self.pieces > 0 { LEAST_CHANCE } else { 0.0 }, 1.0 - LEAST_CHANCE);
                if total > 1.0 {
                    self.grids[..Piece::King as usize]
                        .iter_mut()
                        .for_each(|grid| grid[square] /= total);
                }
            }
        }
        self.crowd.scale(!free, 0.0);
        self.fill(&[Piece::King], 1.0, free & !get_king_moves(our_king));
    }

    /// Scales some grids to a total. If the evidence has left them empty, it starts them afresh.
    fn fill(&mut self, pieces: &[Piece], total: f32, possible: BitBoard) {
        const EMPTY: f32 = 1e-20;
        let sum: f32 = pieces.iter().map(|&piece| self.grid(piece).sum()).sum();
        let even = total / (pieces.len() as u32 * possible.len().max(1)) as f32;
        for &piece in pieces {
            let grid = &mut self.grids[piece as usize];
            if sum > EMPTY {
                grid.scale(BitBoard::FULL, total / sum);
            } else {
                *grid = Grid::from_fn(|square| if possible.has(square) { even } else { 0.0 });
            }
        }
    }
}

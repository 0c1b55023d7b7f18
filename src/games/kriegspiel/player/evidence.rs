//! How each of the referee's rulings changes the belief.

use cozy_chess::{
    BitBoard, Piece, Rank, Square, get_between_rays, get_king_moves, get_pawn_quiets,
};

use super::belief::{Belief, Grid, OFFICERS, Possibility};
use crate::games::chess_family::{
    Board, ChessMove, attacks, castling_targets, pawn_attacks, side_of,
};
use crate::games::kriegspiel::calls::{Announcement, Check, PawnTries, Ruling, Victim};
use crate::games::kriegspiel::tries::is_pawn_capture;

const MEN: [Piece; 5] = [Piece::Pawn, Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen];
/// What is left of a chance after evidence against it that a pin could also explain.
const UNLESS_PINNED: f32 = 0.02;
/// Keeps evidence usable that the belief had ruled out.
const SURPRISE: f32 = 1e-6;
const REMEMBERED_MOVES: usize = 16;

impl Belief {
    pub fn hear(&mut self, ruling: &Ruling) {
        let us = side_of(self.own.turn);
        match ruling {
            Ruling::Illegal(_, Some(attempt)) => self.we_were_refused(attempt.mv),
            Ruling::Illegal(_, None) => return,
            Ruling::Answered(side, any) => {
                self.hear_pawn_tries(
                    *side == us,
                    if *any { PawnTries::Some } else { PawnTries::None },
                );
            }
            Ruling::Begun(told) | Ruling::Legal(_, told) => {
                match ruling {
                    Ruling::Legal(Some(attempt), _) => self.we_moved(attempt.mv, told),
                    Ruling::Legal(None, _) => self.they_moved(told),
                    _ => {}
                }
                self.quiet_plies = if told.capture.is_some() { 0 } else { self.quiet_plies + 1 };
                self.checks.clone_from(&told.checks);
                self.settle();
                self.place_their_king(if told.to_move == us { &[] } else { &told.checks });
                self.place_their_checkers(if told.to_move == us { &told.checks } else { &[] });
                self.hear_pawn_tries(told.to_move == us, told.pawn_tries);
            }
        }
        self.settle();
    }

    fn we_moved(&mut self, mv: ChessMove, told: &Announcement) {
        if let Some((square, victim)) = told.capture {
            let is_en_passant = square != mv.to() || victim == Victim::EnPassant;
            self.pawns -= match victim {
                Victim::Untold if !is_en_passant => {
                    self.grid(Piece::Pawn)[square] / self.crowd[square].max(SURPRISE)
                }
                Victim::Piece => 0.0,
                _ => 1.0,
            };
            self.pieces = self.pieces.saturating_sub(1);
            self.take_officer_from(square, victim == Victim::Piece);
            let stood_on =
                if is_en_passant { Square::new(mv.to().file(), mv.from().rank()) } else { square };
            self.empty(stood_on.bitboard(), 0.0);
        }
        self.empty(get_between_rays(mv.from(), mv.to()), 0.0);
        if self.own.mover(mv) == Piece::Pawn {
            self.quiet_plies = 0;
        }
        self.own = Board { turn: self.own.turn, en_passant: None, ..self.own.after(mv) };
        self.recent.push(mv);
        self.recent.drain(..self.recent.len().saturating_sub(REMEMBERED_MOVES));
    }

    /// An officer taken on a square is likelier to be of a kind that was thought to be there.
    fn take_officer_from(&mut self, square: Square, is_officer: bool) {
        let there: f32 = OFFICERS.iter().map(|&piece| self.grid(piece)[square]).sum();
        for piece in OFFICERS.into_iter().filter(|_| is_officer && there > 0.0) {
            let grid = &mut self.grids[piece as usize];
            let (share, elsewhere) = (grid[square] / there, grid.sum() - grid[square]);
            let left = (grid.sum() - share).max(0.02 * elsewhere);
            grid.scale(BitBoard::FULL, (left / elsewhere.max(SURPRISE)).min(1.0));
        }
    }

    fn we_were_refused(&mut self, mv: ChessMove) {
        let (to, path) = (mv.to(), get_between_rays(mv.from(), mv.to()));
        match self.own.mover(mv) {
            Piece::King if self.own.is_castling(mv) => {
                let (king_to, rook_to) = castling_targets(mv);
                let near = get_king_moves(king_to) | get_king_moves(rook_to) | path;
                self.grids[Piece::King as usize].scale(!near, f32::from(self.pieces > 0));
            }
            Piece::King => self.someone_attacks(to, |_| true),
            // In check, nearly any try may fail for that reason alone.
            _ if !self.checks.is_empty() => {}
            _ if is_pawn_capture(&self.own, mv) => self.empty(to.bitboard(), UNLESS_PINNED),
            Piece::Pawn => self.someone_stands_on(path | to.bitboard(), &Piece::ALL),
            _ => self.someone_stands_on(path, &MEN),
        }
    }

    /// Moves one man's worth of chance, spread over the moves that fit the calls as a player who
    /// chose at random would spread it.
    fn they_moved(&mut self, told: &Announcement) {
        let mut moves = match told.capture {
            Some((square, _)) => self.captures_on(square),
            None => self.quiet_moves(),
        };
        let last_rank = Rank::Eighth.relative_to(self.enemy());
        let promotes = |mv: &Possibility| mv.piece == Piece::Pawn && mv.to.rank() == last_rank;
        if self.rules.tells_promotion {
            moves.retain(|mv| promotes(mv) == told.promotes);
            self.pawns -= f32::from(told.promotes);
        }
        if !self.checks.is_empty() {
            // Few moves of other pieces answer a check.
            let relevance = if told.capture.is_some() { 0.7 } else { 0.04 };
            moves
                .iter_mut()
                .filter(|mv| mv.piece != Piece::King)
                .for_each(|mv| mv.weight *= relevance);
        }

        let total: f32 = moves.iter().map(|mv| mv.weight).sum();
        let before = self.grids;
        if self.pieces == 0 {
            self.grids[Piece::King as usize] = Grid::ZERO;
        }
        for mv in moves.iter().filter(|_| total > 0.0) {
            let (share, grid) = (mv.weight / total, &mut self.grids[mv.piece as usize]);
            let remains = 0.01 * before[mv.piece as usize][mv.from];
            grid[mv.from] = (grid[mv.from] - share).max(remains.min(grid[mv.from]));
            self.pawns -= share * f32::from(promotes(mv) && !self.rules.tells_promotion);
        }
        for mv in moves.iter().filter(|_| total > 0.0) {
            let arrivals: &[Piece] = if promotes(mv) { &OFFICERS } else { &[mv.piece] };
            for &piece in arrivals {
                self.grids[piece as usize][mv.to] += mv.weight / total / arrivals.len() as f32;
            }
        }
        if let Some((square, victim)) = told.capture {
            self.we_lost(square, victim, total > 0.0);
        }
    }

    fn we_lost(&mut self, square: Square, victim: Victim, is_explained: bool) {
        let stood_on = match victim {
            Victim::EnPassant => {
                Square::new(square.file(), Rank::Fourth.relative_to(self.own.turn))
            }
            _ => square,
        };
        self.own.pieces.clear(stood_on.bitboard());
        self.own.castling &= !stood_on.bitboard();
        if !is_explained {
            self.pieces = self.pieces.max(1);
            OFFICERS.iter().for_each(|&piece| self.grids[piece as usize][square] = 0.25);
        }
    }

    fn captures_on(&self, square: Square) -> Vec<Possibility> {
        let is_defended = self.our_reach(&self.own, |_, _| true)[square];
        let mut moves = Vec::new();
        self.for_each_attack(|mv| {
            // A pawn capture is announced beforehand, so it is the likeliest to be tried.
            let keenness = match mv.piece {
                Piece::King => 1.0 - is_defended,
                Piece::Pawn => 3.0,
                _ => 1.0,
            };
            moves.extend(
                (mv.to == square).then_some(Possibility { weight: mv.weight * keenness, ..mv }),
            );
        });
        moves
    }

    fn quiet_moves(&self) -> Vec<Possibility> {
        let (guarded, ours) = (self.our_reach(&self.own, |_, _| true), self.own.ours());
        let mut moves = Vec::new();
        self.for_each_attack(|mv| {
            let is_open = if mv.piece == Piece::King { 1.0 - guarded[mv.to] } else { 1.0 };
            let weight = mv.weight * is_open * (1.0 - self.crowd[mv.to]);
            moves.extend(
                (mv.piece != Piece::Pawn && !ours.has(mv.to))
                    .then_some(Possibility { weight, ..mv }),
            );
        });
        for from in Square::ALL.into_iter().filter(|&from| self.grid(Piece::Pawn)[from] > 0.0) {
            for to in get_pawn_quiets(from, self.enemy(), ours) {
                let weight = self.grid(Piece::Pawn)[from]
                    * self.clear_between(from, to)
                    * (1.0 - self.crowd[to]);
                moves.push(Possibility { piece: Piece::Pawn, from, to, weight });
            }
        }
        moves
    }

    /// The enemy king is in exactly these checks.
    fn place_their_king(&mut self, checks: &[Check]) {
        let by_kind = Check::ALL.map(|check| {
            let reach = self.our_reach(&self.own, |from, to| Check::between(from, to) == check);
            Grid::from_fn(
                |square| if checks.contains(&check) { reach[square] } else { 1.0 - reach[square] },
            )
        });
        let fit = Grid::from_fn(|square| by_kind.iter().map(|grid| grid[square]).product());
        let king = Grid::from_fn(|square| self.grid(Piece::King)[square] * fit[square]);
        self.grids[Piece::King as usize] = if king.sum() > 0.0 { king } else { fit };
    }

    /// Our king is in exactly these checks.
    fn place_their_checkers(&mut self, checks: &[Check]) {
        let king = self.own.king(self.own.turn);
        for piece in MEN {
            // A piece attacks the king from wherever the same piece on the king's square would reach.
            for from in attacks(piece, self.own.turn, king, self.own.ours()) {
                if !checks.contains(&Check::between(from, king)) {
                    self.grids[piece as usize][from] *= 1.0 - self.clear_between(from, king);
                }
            }
        }
        for &check in checks {
            self.pieces = self.pieces.max(1);
            self.someone_attacks(king, |mv| {
                mv.piece != Piece::King && Check::between(mv.from, king) == check
            });
        }
    }

    fn hear_pawn_tries(&mut self, are_ours: bool, tries: PawnTries) {
        let pawns = self.own.pieces.piece(Piece::Pawn);
        let (squares, pieces): (_, &[Piece]) = match tries {
            PawnTries::From(from) if are_ours => (pawn_attacks(from, self.own.turn), &MEN),
            PawnTries::From(from) => (from, &[Piece::Pawn]),
            _ if are_ours => (pawn_attacks(pawns, self.own.turn), &MEN),
            _ => (self.pawn_posts(), &[Piece::Pawn]),
        };
        match tries {
            PawnTries::Untold => {}
            PawnTries::None if !self.checks.is_empty() => {}
            PawnTries::None => {
                pieces.iter().for_each(|&it| self.grids[it as usize].scale(squares, UNLESS_PINNED));
            }
            _ => {
                self.pieces = self.pieces.max(1);
                self.someone_stands_on(squares, pieces);
            }
        }
    }

    fn empty(&mut self, squares: BitBoard, remaining: f32) {
        self.grids.iter_mut().for_each(|grid| grid.scale(squares, remaining));
    }

    fn someone_stands_on(&mut self, squares: BitBoard, pieces: &[Piece]) {
        let on = |piece: Piece| {
            let grid = self.grid(piece);
            (squares & !self.own.ours()).into_iter().map(move |from| Possibility {
                piece,
                from,
                to: from,
                weight: grid[from],
            })
        };
        let suspects: Vec<Possibility> = pieces.iter().flat_map(|&piece| on(piece)).collect();
        self.one_of(&suspects);
    }

    fn someone_attacks(&mut self, square: Square, fits: impl Fn(&Possibility) -> bool) {
        let mut suspects = Vec::new();
        self.for_each_attack(|mv| {
            suspects.extend(Some(mv).filter(|mv| mv.to == square && fits(mv)));
        });
        self.one_of(&suspects);
    }

    /// Bayes' rule for the news that at least one of the suspects is really there.
    fn one_of(&mut self, suspects: &[Possibility]) {
        let share =
            |is_king: bool| suspects.iter().filter(move |it| (it.piece == Piece::King) == is_king);
        let no_man: f32 = share(false).map(|it| 1.0 - it.weight.min(1.0)).product();
        let no_king = 1.0 - share(true).map(|it| it.weight).sum::<f32>().min(1.0);
        let chance = (1.0 - no_man * no_king).max(SURPRISE);

        // The king is in one place only, so its being elsewhere needs a man to be the cause.
        let near: BitBoard = share(true).map(|it| it.from).collect();
        if !near.is_empty() {
            self.grids[Piece::King as usize]
                .scale(!near, if self.pieces == 0 { 0.0 } else { (1.0 - no_man).max(SURPRISE) });
        }
        for suspect in share(false) {
            let there = &mut self.grids[suspect.piece as usize][suspect.from];
            *there = (*there + suspect.weight * (1.0 - chance) / chance).min(1.0);
        }
    }
}

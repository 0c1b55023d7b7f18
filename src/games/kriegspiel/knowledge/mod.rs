//! What the calls prove about the enemy's pieces. It may miss a deduction, but it never makes a false one.

mod deduction;
#[cfg(test)]
mod tests;

use cozy_chess::{BitBoard, Color, Piece, Rank, Square, get_between_rays, get_line_rays};

use super::blind::BlindView;
use super::calls::Ruling;
use super::rule_sets::RuleSet;
use super::tries::{Army, is_pawn_capture};
use crate::games::chess_family::{ChessMove, LAST_RANKS, attacks, castling_targets, piece_name};
use crate::rules::{Inference, Notation, Position, Side};

#[derive(Clone)]
pub struct Knowledge {
    rules: &'static RuleSet,
    army: Army,
    /// Where each kind of enemy piece may stand.
    may: [BitBoard; Piece::NUM],
    /// Where some enemy piece does.
    occupied: BitBoard,
    /// How many pieces the enemy has, which is known only from the usual start.
    men: Option<u32>,
    /// For each check on the player's king, where it may come from.
    checks: Vec<BitBoard>,
    has_pawn_capture: bool,
    /// The tries that the calls have ruled out this turn.
    excluded: Vec<ChessMove>,
}

impl Knowledge {
    /// Nothing for someone who has no side.
    pub fn of(view: &BlindView) -> Option<Knowledge> {
        Knowledge::trace(view, |_, _| {})
    }

    /// Shows `each` the knowledge after every ruling, from the first.
    pub fn trace(view: &BlindView, mut each: impl FnMut(&Knowledge, &Ruling)) -> Option<Knowledge> {
        let mut knowledge = Knowledge::at_start(view.rules, view.armies?.0, view.has_usual_start);
        for ruling in Vec::from_iter(view.log.iter()).into_iter().rev() {
            knowledge.hear(ruling);
            each(&knowledge, ruling);
        }
        Some(knowledge)
    }

    fn at_start(rules: &'static RuleSet, army: Army, is_usual: bool) -> Knowledge {
        let usual = is_usual.then(|| Army::usual(!army.color).board());
        let anywhere = |piece| {
            !army.board().ours() & if piece == Piece::Pawn { !LAST_RANKS } else { BitBoard::FULL }
        };
        Knowledge {
            rules,
            army,
            may: usual.map_or(Piece::ALL.map(anywhere), |it| it.pieces.by_piece),
            occupied: usual.map_or(BitBoard::EMPTY, |it| it.ours()),
            men: usual.map(|it| it.ours().len()),
            checks: Vec::new(),
            has_pawn_capture: false,
            excluded: Vec::new(),
        }
    }

    /// Whether the try has to be legal.
    pub fn is_sure(&self, mv: ChessMove) -> bool {
        let board = self.army.board();
        let is_clear = self.path(mv).is_disjoint(self.anyone());
        if board.mover(mv) == Piece::King {
            let way = if board.is_castling(mv) {
                <[_; 2]>::from(castling_targets(mv))
            } else {
                [mv.to(); 2]
            };
            let may_castle = !board.is_castling(mv) || self.checks.is_empty();
            return is_clear
                && may_castle
                && way.into_iter().all(|square| !self.may_attack(square));
        }
        let meets_checks = self.checks.iter().all(|&from| from == mv.to().bitboard());
        let has_prey = !is_pawn_capture(&board, mv) || self.occupied.has(mv.to());
        is_clear && meets_checks && has_prey && !self.may_be_pinned(mv)
    }

    /// Whether the try has to fail.
    pub fn is_hopeless(&self, mv: ChessMove) -> bool {
        let (board, king) = (self.army.board(), self.king());
        let may_be_en_passant = is_pawn_capture(&board, mv) && self.may_be_en_passant(mv);
        let may_meet = |&from: &BitBoard| {
            from.into_iter().any(|it| it == mv.to() || get_between_rays(it, king).has(mv.to()))
        };
        let is_bound = match board.mover(mv) {
            Piece::King if board.is_castling(mv) => !self.checks.is_empty(),
            Piece::King => self.may[Piece::King as usize].is_subset(attacks(
                Piece::King,
                board.turn,
                mv.to(),
                BitBoard::EMPTY,
            )),
            _ => !may_be_en_passant && (self.checks.len() > 1 || !self.checks.iter().all(may_meet)),
        };
        let has_no_prey =
            is_pawn_capture(&board, mv) && !may_be_en_passant && !self.anyone().has(mv.to());
        is_bound
            || has_no_prey
            || self.excluded.contains(&mv)
            || !self.path(mv).is_disjoint(self.occupied)
    }

    /// Whether one of these tries has to be legal, if that is the `answer` to the question.
    pub fn is_sure_of_one(&self, tries: &[ChessMove], answer: Option<bool>) -> bool {
        let (board, mut open) = (self.army.board(), self.army.moves());
        open.retain(|&mv| !self.is_hopeless(mv));
        let (captures, others): (Vec<_>, Vec<_>) =
            open.into_iter().partition(|&mv| is_pawn_capture(&board, mv));
        let has_all = |moves: &[ChessMove]| {
            moves.iter().all(|mv| tries.iter().any(|it| it.route() == mv.route()))
        };
        let may_capture = answer != Some(false);
        tries.iter().any(|&mv| self.is_sure(mv))
            || (has_all(&captures) && answer.unwrap_or(self.has_pawn_capture))
            || (has_all(&others) && (!may_capture || has_all(&captures)))
    }

    pub fn inference(&self, turn: Option<Side>) -> Inference {
        let is_to_move = turn == Some(self.army.turn());
        let names =
            |squares: BitBoard| Vec::from_iter(squares.into_iter().map(|it| it.to_string()));
        let piece = |square: Square| {
            let kinds = Vec::from_iter(
                Piece::ALL.into_iter().filter(|&it| self.may[it as usize].has(square)),
            );
            (square.to_string(), if let [only] = kinds[..] { piece_name(only) } else { "piece" })
        };
        let tries = |test: fn(&Knowledge, ChessMove) -> bool| {
            let moves = self.army.moves().into_iter().filter(|&mv| is_to_move && test(self, mv));
            moves.map(|mv| self.army.notation(mv)).collect()
        };
        Inference {
            men: self.men,
            king: names(self.may[Piece::King as usize]),
            pieces: self.occupied.into_iter().map(piece).collect(),
            empty: names(!(self.anyone() | self.army.board().ours())),
            sure: tries(Knowledge::is_sure),
            hopeless: tries(Knowledge::is_hopeless),
        }
    }

    fn enemy(&self) -> Color {
        !self.army.color
    }

    fn king(&self) -> Square {
        self.army.board().king(self.army.color)
    }

    fn anyone(&self) -> BitBoard {
        self.may.iter().fold(BitBoard::EMPTY, |all, &it| all | it)
    }

    /// The pieces of either side that are known to be in the way.
    fn blockers(&self) -> BitBoard {
        self.army.board().ours() | self.occupied
    }

    /// The squares that a try needs empty.
    fn path(&self, mv: ChessMove) -> BitBoard {
        let is_push =
            self.army.board().mover(mv) == Piece::Pawn && mv.from().file() == mv.to().file();
        get_between_rays(mv.from(), mv.to())
            | if is_push { mv.to().bitboard() } else { BitBoard::EMPTY }
    }

    /// Where an enemy may stand that attacks a square, if only these pieces are in the way.
    fn attackers(&self, square: Square, blockers: BitBoard) -> BitBoard {
        let of_kind =
            |piece| attacks(piece, self.army.color, square, blockers) & self.may[piece as usize];
        Piece::ALL.into_iter().flat_map(of_kind).collect()
    }

    fn may_attack(&self, square: Square) -> bool {
        !self.attackers(square, self.blockers() ^ self.king().bitboard()).is_empty()
    }

    fn may_be_pinned(&self, mv: ChessMove) -> bool {
        let (king, from) = (self.king(), mv.from());
        let is_behind = |it: Square| get_between_rays(king, it).has(from);
        !get_line_rays(king, from).has(mv.to())
            && self.attackers(king, self.blockers() ^ from.bitboard()).into_iter().any(is_behind)
    }

    fn may_be_en_passant(&self, mv: ChessMove) -> bool {
        let passer = Square::new(mv.to().file(), mv.from().rank());
        passer.rank() == Rank::Fifth.relative_to(self.army.color)
            && self.may[Piece::Pawn as usize].has(passer)
    }
}

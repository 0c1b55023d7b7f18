//! What each ruling adds to a player's knowledge, and what an unseen move takes from it.

use cozy_chess::{BitBoard, Piece, Rank, Square, get_between_rays, get_pawn_quiets};

use super::Knowledge;
use crate::games::chess_family::{ChessMove, LAST_RANKS, attacks};
use crate::games::kriegspiel::calls::{Announcement, Check, PawnTries, Ruling};
use crate::games::kriegspiel::tries::is_pawn_capture;
use crate::rules::Position;

const KING: usize = Piece::King as usize;

impl Knowledge {
    pub(super) fn hear(&mut self, ruling: &Ruling) {
        match ruling {
            Ruling::Begun(announcement) => self.begin_turn(announcement),
            Ruling::Legal(attempt, announcement) => {
                match attempt {
                    Some(attempt) => self.play(attempt.mv, announcement),
                    None => self.let_enemy_move(announcement),
                }
                self.begin_turn(announcement);
            }
            Ruling::Illegal(_, Some(attempt)) => self.refuse(attempt.mv),
            &Ruling::Answered(side, any) if side == self.army.turn() => {
                self.hear_of_pawns(if any { PawnTries::Some } else { PawnTries::None });
            }
            Ruling::Illegal(..) | Ruling::Answered(..) => {}
        }
        self.conclude();
    }

    fn play(&mut self, mv: ChessMove, announcement: &Announcement) {
        let (path, victim) = (self.path(mv), announcement.victims_square());
        self.army = self.army.after(mv);
        self.vacate(path | self.army.board().ours() | victim.into_iter().collect());
        self.men = self.men.map(|men| men.saturating_sub(victim.is_some().into()));
    }

    /// Any piece may have made any move that the calls allow.
    fn let_enemy_move(&mut self, announcement: &Announcement) {
        let (enemy, blockers, victim) =
            (self.enemy(), self.blockers(), announcement.victims_square());
        let passed = victim.filter(|it| {
            it.rank() == Rank::Fifth.relative_to(enemy)
                && self.army.board().pieces.piece(Piece::Pawn).has(*it)
        });
        let passed =
            passed.map(|it| Square::new(it.file(), Rank::Sixth.relative_to(enemy)).bitboard());
        let landings = victim.map_or(!blockers, Square::bitboard);
        let (mut arrivals, mut movers) = ([BitBoard::EMPTY; Piece::NUM], BitBoard::EMPTY);
        for piece in
            Piece::ALL.into_iter().filter(|&it| it == Piece::Pawn || !announcement.promotes)
        {
            for from in self.may[piece as usize] {
                let targets = match (piece, victim) {
                    (Piece::Pawn, None) => get_pawn_quiets(from, enemy, blockers),
                    (Piece::Pawn, _) => {
                        attacks(piece, enemy, from, blockers)
                            & (landings | passed.unwrap_or_default())
                    }
                    _ => attacks(piece, enemy, from, blockers) & landings,
                };
                arrivals[piece as usize] |= targets;
                movers |= if targets.is_empty() { BitBoard::EMPTY } else { from.bitboard() };
            }
        }
        let promotions = arrivals[Piece::Pawn as usize] & LAST_RANKS;
        arrivals[Piece::Pawn as usize] ^= promotions;
        if announcement.promotes || !self.rules.tells_promotion {
            arrivals[Piece::Knight as usize..KING].iter_mut().for_each(|it| *it |= promotions);
        }
        for (rook, rook_to, king_to) in
            [(Square::A1, Square::D1, Square::C1), (Square::H1, Square::F1, Square::G1)]
        {
            let [king, rook, rook_to, king_to] =
                [Square::E1, rook, rook_to, king_to].map(|it| it.relative_to(enemy));
            let is_clear = victim.is_none() && get_between_rays(king, rook).is_disjoint(blockers);
            if is_clear && self.may[KING].has(king) && self.may[Piece::Rook as usize].has(rook) {
                arrivals[KING] |= king_to.bitboard();
                arrivals[Piece::Rook as usize] |= rook_to.bitboard();
                movers |= king.bitboard() | rook.bitboard();
            }
        }

        self.army = victim.map_or(self.army, |square| self.army.without(square));
        self.occupied &= !movers;
        let reached = arrivals.into_iter().flatten().collect::<BitBoard>();
        if reached.len() == 1 {
            self.vacate(reached);
            self.occupied |= reached;
        }
        self.may.iter_mut().zip(arrivals).for_each(|(may, arrivals)| *may |= arrivals);
    }

    fn begin_turn(&mut self, announcement: &Announcement) {
        (self.checks, self.excluded, self.has_pawn_capture) = Default::default();
        let is_own = announcement.to_move == self.army.turn();
        let (ours, theirs): (&[Check], &[Check]) =
            if is_own { (&announcement.checks, &[]) } else { (&[], &announcement.checks) };
        self.place_enemy_king(theirs);
        self.find_checkers(ours);
        if is_own {
            self.hear_of_pawns(announcement.pawn_tries);
        }
    }

    /// It stands where the player's pieces can give the checks that were called, and where they give no other.
    fn place_enemy_king(&mut self, checks: &[Check]) {
        let board = self.army.board();
        let others = self.may[..KING].iter().fold(board.ours(), |all, &it| all | it);
        let checked = |check: Check, blockers: BitBoard| {
            let from = |from| {
                attacks(board.pieces.kind_on(from), board.turn, from, blockers)
                    .into_iter()
                    .filter(move |&it| Check::between(from, it) == check)
            };
            board.ours().into_iter().flat_map(from).collect::<BitBoard>()
        };
        for check in Check::ALL {
            self.may[KING] &= if checks.contains(&check) {
                checked(check, board.ours())
            } else {
                !checked(check, others)
            };
        }
    }

    /// The same for the enemy's pieces and the player's king.
    fn find_checkers(&mut self, checks: &[Check]) {
        let (king, color) = (self.king(), self.army.color);
        let is_called = |from: &Square| checks.contains(&Check::between(*from, king));
        let crowd = self.anyone() | self.blockers();
        for piece in Piece::ALL {
            let in_sight = attacks(piece, color, king, crowd).into_iter();
            self.may[piece as usize] &=
                !in_sight.filter(|it| piece == Piece::King || !is_called(it)).collect::<BitBoard>();
        }
        for &check in checks {
            let suspects = self.attackers(king, self.blockers()).into_iter();
            let suspects: BitBoard =
                suspects.filter(|&from| Check::between(from, king) == check).collect();
            if let (1, Some(checker)) = (suspects.len(), suspects.next_square()) {
                self.vacate(get_between_rays(checker, king));
                self.occupied |= suspects;
                for piece in Piece::ALL
                    .into_iter()
                    .filter(|&it| !attacks(it, color, king, BitBoard::EMPTY).has(checker))
                {
                    self.may[piece as usize] &= !suspects;
                }
            }
            self.checks.push(suspects);
        }
    }

    fn hear_of_pawns(&mut self, told: PawnTries) {
        let board = self.army.board();
        self.has_pawn_capture |= !matches!(told, PawnTries::Untold | PawnTries::None);
        for mv in self.army.moves().into_iter().filter(|&mv| is_pawn_capture(&board, mv)) {
            if told == PawnTries::None
                || matches!(told, PawnTries::From(pawns) if !pawns.has(mv.from()))
            {
                self.refuse(mv);
            }
        }
    }

    /// Unless it may have been for the king's sake, something was in the way, or there was nothing to take.
    fn refuse(&mut self, mv: ChessMove) {
        let board = self.army.board();
        self.excluded.push(mv);
        if board.mover(mv) == Piece::King || !self.checks.is_empty() || self.may_be_pinned(mv) {
            return;
        }
        let suspects = self.path(mv) & self.anyone();
        if is_pawn_capture(&board, mv) {
            self.vacate(mv.to().bitboard());
        } else if suspects.len() == 1 {
            self.occupied |= suspects;
        }
    }

    /// What follows from there being one king, and from the number of pieces.
    fn conclude(&mut self) {
        let board = self.army.board();
        let captures = self
            .army
            .moves()
            .into_iter()
            .filter(|&mv| is_pawn_capture(&board, mv) && !self.is_hopeless(mv));
        let captures = Vec::from_iter(captures.filter(|_| self.has_pawn_capture));
        let prey: BitBoard = captures.iter().map(|mv| mv.to()).collect();
        if prey.len() == 1 && !captures.iter().any(|&mv| self.may_be_en_passant(mv)) {
            self.occupied |= prey;
        }
        if self.men == Some(self.occupied.len()) {
            self.vacate(!self.occupied);
        }
        let throne = if self.men == Some(1) {
            BitBoard::FULL
        } else if self.may[KING].len() == 1 {
            self.may[KING]
        } else {
            BitBoard::EMPTY
        };
        self.may[..KING].iter_mut().for_each(|it| *it &= !throne);
        let kings_alone = self.may[..KING].iter().fold(self.occupied, |left, &it| left & !it);
        if !kings_alone.is_empty() {
            self.may[KING] = kings_alone;
        }
        if self.may[KING].len() == 1 {
            self.occupied |= self.may[KING];
        }
    }

    fn vacate(&mut self, squares: BitBoard) {
        self.may.iter_mut().chain([&mut self.occupied]).for_each(|it| *it &= !squares);
    }
}

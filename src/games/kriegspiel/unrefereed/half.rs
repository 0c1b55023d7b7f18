//! One player's half of the game: what goes into each circuit, and what its result means to them.

use std::sync::Arc;

use cozy_chess::{BitBoard, File, Piece, Rank, Square};
use serde::{Deserialize, Serialize};

use super::circuit::{Calls, ENDINGS, Holding, Mover, REPEATABLE_MOVES, Slot, Waiter, double_step};
use super::hearsay::Hearsay;
use crate::games::chess_family::{ChessMove, FIFTY_MOVES, color_of};
use crate::games::kriegspiel::blind::BlindView;
use crate::games::kriegspiel::calls::{Announcement, Attempt, Check, PawnTries, Ruling, Victim};
use crate::games::kriegspiel::referee::{ANY, Referee};
use crate::games::kriegspiel::rule_sets::{CaptureCall, PawnCall};
use crate::games::kriegspiel::tries::{Army, seen_by};
use crate::games::kriegspiel::try_list::TryList;
use crate::rules::{Game, MoveCode, Notation, Outcome, Position, Side};

/// What one player has read from one circuit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    /// The number of the try that was played, from 1, for the player whose list it was.
    pub played: u8,
    pub calls: u128,
}

/// The player's side of the position after one ply.
#[derive(Clone, Copy)]
struct Stance {
    army: Army,
    /// Since this side moved a pawn, or either captured.
    quiet_plies: u16,
    passer: Option<File>,
}

pub struct Half {
    pub side: Side,
    /// At the start, and after each ruling that the player has heard.
    views: Vec<BlindView>,
    /// At the start, and after each ply.
    stances: Vec<Stance>,
    /// The stance that its last pawn move made.
    last_pawn_move: usize,
}

impl Half {
    pub fn new(start: &Referee, side: Side) -> Half {
        let board = start.board();
        let stance = Stance {
            army: Army::of(&board, color_of(side)),
            quiet_plies: board.quiet_plies,
            passer: board.en_passant.map(Square::file).filter(|_| start.turn() != side),
        };
        Half {
            side,
            views: vec![start.blind_view(Some(side))],
            stances: vec![stance],
            last_pawn_move: 0,
        }
    }

    pub fn view(&self) -> &BlindView {
        &self.views[self.views.len() - 1]
    }

    /// When the player had heard so many calls.
    pub fn view_after(&self, calls: usize) -> &BlindView {
        self.views.get(calls.saturating_sub(1)).unwrap_or(self.view())
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        self.view().announcement()?.ending.as_ref()
    }

    /// The game as this player has heard it, and what to play in it to reach the present.
    pub fn as_game(&self) -> (Arc<dyn Game>, Vec<MoveCode>) {
        Hearsay::of(self.side, self.views.clone())
    }

    pub fn mover(&self, list: &TryList, share: bool) -> Mover {
        let (stance, next) = (self.stance(), self.stances.len());
        let (plies, repeats) =
            (next - self.last_pawn_move, |mv| repeats(&self.stances, stance.army.after(mv)));
        Mover {
            holding: stance.holding(self.side, share),
            slots: Slot::all(list, &stance.army.board(), repeats),
            asks_after: list.asks_after(),
            last_pawn_move: if plies % 2 == 0 {
                1_u64.unbounded_shl(plies as u32 / 2 - 1)
            } else {
                0
            },
        }
    }

    /// For the opponent's turn: as things stand, or as they would after this move of the player's own.
    pub fn waiter(&self, after: Option<ChessMove>, share: bool) -> Waiter {
        let stance = after.map_or(self.stance(), |mv| self.stance().after(mv));
        let recent = &self.stances[self.stances.len().saturating_sub(2 * REPEATABLE_MOVES)..];
        let past = [recent, after.map(|_| stance).as_slice()].concat();
        Waiter {
            holding: stance.holding(!self.side, share),
            passer: stance.passer,
            repeats: repeats(&past, stance.army),
        }
    }

    /// Takes in the verdict on the player's own list. Nothing if no referee could have given it.
    pub fn hear_own(&mut self, list: &TryList, verdict: Verdict) -> Option<()> {
        let (calls, army) = (Calls::from_word(verdict.calls), self.stance().army);
        for (code, number) in list.under(calls.has_any == 1) {
            let attempt =
                || Some(Attempt { mv: code.into(), notation: army.notation(code.into()) });
            if code == ANY {
                self.add(Ruling::Answered(self.side, calls.has_any == 1));
            } else if number == Some(verdict.played.into()) {
                let (announcement, mut stance) =
                    (self.announcement(&calls)?, self.stance().after(code.into()));
                if stance.quiet_plies == 0 {
                    self.last_pawn_move = self.stances.len();
                }
                stance.quiet_plies =
                    if announcement.capture.is_some() { 0 } else { stance.quiet_plies };
                self.stances.push(stance);
                self.add(Ruling::Legal(attempt(), announcement));
                return Some(());
            } else {
                self.add(Ruling::Illegal(self.side, attempt()));
            }
        }
        (verdict.played == 0).then_some(())
    }

    /// The same for the opponent's list.
    pub fn hear_other(&mut self, verdict: Verdict) -> Option<()> {
        let (calls, mover) = (Calls::from_word(verdict.calls), !self.side);
        let before = self.stance();
        let mut stance =
            Stance { quiet_plies: before.quiet_plies.saturating_add(1), passer: None, ..before };
        let announcement =
            if calls.has_moved == 1 { Some(self.announcement(&calls)?) } else { None };
        if let Some(square) = announcement.as_ref().and_then(Announcement::victims_square) {
            stance.army.board().pieces.piece_on(square).filter(|&it| it != Piece::King)?;
            (stance.army, stance.quiet_plies) = (stance.army.without(square), 0);
        }
        let refusals = |count| std::iter::repeat_n(Ruling::Illegal(mover, None), count as usize);
        let answer = (calls.has_asked == 1).then_some(Ruling::Answered(mover, calls.has_any == 1));
        refusals(calls.refused)
            .chain(answer)
            .chain(refusals(calls.refused_since))
            .for_each(|it| self.add(it));
        if let Some(announcement) = announcement {
            self.stances.push(stance);
            self.add(Ruling::Legal(None, announcement));
        }
        Some(())
    }

    fn stance(&self) -> Stance {
        self.stances[self.stances.len() - 1]
    }

    fn add(&mut self, ruling: Ruling) {
        let mut view = self.view().clone();
        if matches!(ruling, Ruling::Legal(..)) {
            view.move_number = view.move_number.saturating_add((view.turn == Side::Black).into());
            (view.turn, view.armies) =
                (!view.turn, view.armies.map(|(first, _)| (first, self.stance().army)));
        }
        view.log.push_front_mut(ruling);
        self.views.push(view);
    }

    fn announcement(&self, calls: &Calls<u64>) -> Option<Announcement> {
        let (rules, mover) = (self.view().rules, self.view().turn);
        let square = Square::index(calls.square as usize);
        let victim = match (rules.captures, calls.is_special == 1) {
            (CaptureCall::PawnOrPiece, true) => Victim::Pawn,
            (CaptureCall::PawnOrPiece, false) => Victim::Piece,
            (CaptureCall::NamesEnPassant, true) => {
                (square.rank() == Rank::Sixth).then_some(Victim::EnPassant)?
            }
            _ => Victim::Untold,
        };
        let ending = ENDINGS
            .get(calls.ending.trailing_zeros() as usize)
            .map(|&reason| rules.ending(reason, !mover));
        let pawns = BitBoard(calls.pawn_tries);
        let pawn_tries = match rules.pawn_captures {
            _ if ending.is_some() => PawnTries::Untold,
            PawnCall::NotTold | PawnCall::AskAndCapture | PawnCall::AskAndTry => PawnTries::Untold,
            _ if pawns.is_empty() => PawnTries::None,
            PawnCall::WhetherAny => PawnTries::Some,
            PawnCall::HowMany => PawnTries::Count(calls.pawn_tries as usize),
            PawnCall::FromWhere => PawnTries::From(seen_by(color_of(!mover), pawns)),
        };
        Some(Announcement {
            to_move: !mover,
            capture: (calls.captures == 1).then(|| (square.relative_to(color_of(mover)), victim)),
            promotes: calls.promotes == 1,
            checks: (0..)
                .zip(Check::ALL)
                .filter(|(at, _)| calls.checks >> at & 1 == 1)
                .map(|it| it.1)
                .collect(),
            ending,
            pawn_tries,
        })
    }
}

impl Stance {
    /// Whether the move captures is not known yet.
    fn after(self, mv: ChessMove) -> Stance {
        let board = self.army.board();
        let quiet_plies =
            if board.mover(mv) == Piece::Pawn { 0 } else { self.quiet_plies.saturating_add(1) };
        Stance { army: self.army.after(mv), quiet_plies, passer: double_step(&board, mv) }
    }

    fn holding(self, mover: Side, share: bool) -> Holding {
        Holding {
            men: self.army.board().pieces.by_piece.map(|men| seen_by(color_of(mover), men)),
            is_idle: self.quiet_plies >= FIFTY_MOVES - 1,
            share,
        }
    }
}

/// Which earlier positions with the same side to move had this army, if it follows the `past`.
fn repeats(past: &[Stance], army: Army) -> u64 {
    let earlier = past.iter().rev().skip(1).step_by(2).take(REPEATABLE_MOVES);
    earlier.enumerate().map(|(age, stance)| u64::from(stance.army == army) << age).sum()
}

//! A blind view as it goes over a wire. It is made from the view alone, so it can hold nothing more.

use std::sync::Arc;

use cozy_chess::{BitBoard, Piece, Square};
use serde::{Deserialize, Serialize};

use super::blind::BlindView;
use super::calls::{Announcement, Attempt, Check, Log, PawnTries, Ruling, Victim};
use super::hearsay::Hearsay;
use super::rule_sets::RuleSet;
use super::tries::Army;
use crate::games::chess_family::color_of;
use crate::rules::{Game, MoveCode, Notation, Position, Side};

#[derive(Serialize, Deserialize)]
pub struct Testimony {
    /// The player's pieces at the start.
    army: Option<(Side, ([u64; Piece::NUM], u64))>,
    has_usual_start: bool,
    first_move_number: u16,
    rulings: Vec<Heard>,
}

/// A [`Ruling`], with any try as its code.
#[derive(Serialize, Deserialize)]
enum Heard {
    Begun(Side, Calls),
    Illegal(Option<MoveCode>),
    Answered(bool),
    Legal(Option<MoveCode>, Calls),
}

/// An [`Announcement`]. A game that has ended is sent whole instead.
#[derive(Serialize, Deserialize)]
struct Calls(Option<(u8, Victim)>, bool, Vec<Check>, Pawns);

#[derive(Serialize, Deserialize)]
enum Pawns {
    Untold,
    None,
    Some,
    Count(usize),
    From(u64),
}

impl Testimony {
    pub fn of(view: &BlindView) -> Testimony {
        let code = |attempt: &Option<Attempt>| attempt.as_ref().map(|it| it.mv.into());
        let heard = |ruling: &Ruling| match ruling {
            Ruling::Begun(it) => Heard::Begun(it.to_move, Calls::of(it)),
            Ruling::Illegal(_, attempt) => Heard::Illegal(code(attempt)),
            Ruling::Answered(_, any) => Heard::Answered(*any),
            Ruling::Legal(attempt, it) => Heard::Legal(code(attempt), Calls::of(it)),
        };
        let ends_move =
            |ruling: &&Ruling| matches!(ruling, Ruling::Legal(_, it) if it.to_move == Side::White);
        let whole_moves = view.log.iter().filter(ends_move).count() as u16;
        Testimony {
            army: view.armies.map(|(first, _)| (first.turn(), first.to_words())),
            has_usual_start: view.has_usual_start,
            first_move_number: view.move_number.saturating_sub(whole_moves),
            rulings: view.log.reverse().iter().map(heard).collect(),
        }
    }

    /// Nothing if no referee could have said it.
    pub fn as_game(&self, rules: &'static RuleSet) -> Option<(Arc<dyn Game>, Vec<MoveCode>)> {
        let (&Heard::Begun(turn, ref calls), rest) = self.rulings.split_first()? else {
            return None;
        };
        let army = match self.army {
            Some((side, words)) => Some(Army::from_words(color_of(side), words)?),
            None => None,
        };
        let mut views = vec![BlindView {
            rules,
            turn,
            move_number: self.first_move_number,
            armies: army.zip(army),
            has_usual_start: self.has_usual_start,
            log: Log::new_sync().push_front(Ruling::Begun(calls.announcement(turn)?)),
        }];
        for heard in rest {
            views.push(heard.added_to(views.last()?.clone())?);
        }
        Some(Hearsay::of(self.army.map_or(turn, |(side, _)| side), views))
    }
}

impl Heard {
    fn added_to(&self, mut view: BlindView) -> Option<BlindView> {
        let (side, own) = (view.turn, view.army_to_move());
        let attempt = |code: &Option<MoveCode>| match (own, *code) {
            (Some(army), Some(code)) => {
                let mv = army.moves().into_iter().find(|&mv| MoveCode::from(mv) == code)?;
                Some(Some(Attempt { mv, notation: army.notation(mv) }))
            }
            (None, None) => Some(None),
            _ => None,
        };
        let ruling = match self {
            Heard::Begun(..) => return None,
            Heard::Illegal(code) => Ruling::Illegal(side, attempt(code)?),
            Heard::Answered(any) => Ruling::Answered(side, *any),
            Heard::Legal(code, calls) => Ruling::Legal(attempt(code)?, calls.announcement(!side)?),
        };
        if let Ruling::Legal(attempt, announcement) = &ruling {
            if let Some((_, army)) = &mut view.armies {
                *army = match (attempt, announcement.victims_square()) {
                    (Some(attempt), _) => army.after(attempt.mv),
                    (None, Some(square)) if army.board().king(army.color) == square => return None,
                    (None, Some(square)) => army.without(square),
                    (None, None) => *army,
                };
            }
            view.move_number = view.move_number.saturating_add((side == Side::Black).into());
            view.turn = !side;
        }
        view.log.push_front_mut(ruling);
        Some(view)
    }
}

impl Calls {
    fn of(announcement: &Announcement) -> Calls {
        let pawns = match announcement.pawn_tries {
            PawnTries::Untold => Pawns::Untold,
            PawnTries::None => Pawns::None,
            PawnTries::Some => Pawns::Some,
            PawnTries::Count(count) => Pawns::Count(count),
            PawnTries::From(squares) => Pawns::From(squares.0),
        };
        let capture = announcement.capture.map(|(square, victim)| (square as u8, victim));
        Calls(capture, announcement.promotes, announcement.checks.clone(), pawns)
    }

    fn announcement(&self, to_move: Side) -> Option<Announcement> {
        let Calls(capture, promotes, checks, pawns) = self;
        Some(Announcement {
            to_move,
            capture: match *capture {
                Some((square, victim)) => Some((Square::try_index(square.into())?, victim)),
                None => None,
            },
            promotes: *promotes,
            checks: checks.clone(),
            ending: None,
            pawn_tries: match *pawns {
                Pawns::Untold => PawnTries::Untold,
                Pawns::None => PawnTries::None,
                Pawns::Some => PawnTries::Some,
                Pawns::Count(count) => PawnTries::Count(count),
                Pawns::From(squares) => PawnTries::From(BitBoard(squares)),
            },
        })
    }
}

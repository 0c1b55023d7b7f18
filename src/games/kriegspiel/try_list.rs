//! A turn's tries, ranked in advance: `exd5, Nf3, e5`, or `any, exd5, Qe2 if yes, Nf3`.

use serde::{Deserialize, Serialize};

use super::blind::BlindView;
use super::calls::{Attempt, NOT_POSSIBLE, Ruling};
use super::knowledge::Knowledge;
use super::referee::ANY;
use crate::games::chess_family::ChessMove;
use crate::rules::{MoveCode, Notation, Position, Ranking, Refusal, View, refuse};
use crate::text::quoted;

pub const MAX_TRIES: usize = 16;

/// Its bytes are equally many whatever it holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TryList {
    moves: [[u8; 2]; MAX_TRIES],
    /// A bit for each try that is made if the answer is no, and if it is yes. With no question, both are set.
    is_made: [[u8; 2]; 2],
    /// One more than the number of tries before the question, or else zero.
    question: u8,
}

#[derive(Clone, Copy)]
pub struct Ranked {
    pub mv: ChessMove,
    pub if_yes: bool,
    pub if_no: bool,
}

/// A try or the question, and the answer that it is meant for if only one.
type Entry = (MoveCode, Option<bool>);

impl TryList {
    pub fn read(text: &str, view: &BlindView) -> Result<TryList, Refusal> {
        let items = Vec::from_iter(
            text.split(',').map(str::trim).filter(|it| !it.is_empty()).take(MAX_TRIES + 2),
        );
        let entry = |item: &&str| {
            let condition = |(answer, words): (bool, &str)| {
                let (mv, rest) = item.split_at_checked(item.len().checked_sub(words.len())?)?;
                rest.eq_ignore_ascii_case(words).then_some((mv, Some(answer)))
            };
            let (mv, answer) = [(true, " if yes"), (false, " if no")]
                .into_iter()
                .find_map(condition)
                .unwrap_or((item, None));
            let code = view
                .read_try(mv)
                .map_err(|it| if items.len() > 1 { it.about(quoted(mv)) } else { it })?;
            Ok((code, answer))
        };
        TryList::of(&items.iter().map(entry).collect::<Result<Vec<_>, Refusal>>()?, view)
    }

    /// Each try is made under the answers that leave it possible, given that those before it have failed.
    pub fn of(entries: &[Entry], view: &BlindView) -> Result<TryList, Refusal> {
        let Some(army) = view.army_to_move() else { refuse!("it is not your turn") };
        let (mut list, mut branches, mut length) =
            (TryList::default(), [view.clone(), view.clone()], 0);
        for &(code, condition) in entries {
            if condition.is_some() && (list.question == 0 || code == ANY) {
                refuse!("\"if yes\" and \"if no\" are for the tries that come after any");
            }
            if code == ANY {
                branches[0].read_move("any")?;
                list.question = length as u8 + 1;
                for (branch, answer) in branches.iter_mut().zip([false, true]) {
                    branch.log.push_front_mut(Ruling::Answered(view.turn, answer));
                }
                continue;
            }
            let mv: ChessMove = code.into();
            if length == MAX_TRIES {
                refuse!("a list is past the limit of {MAX_TRIES} tries");
            }
            if !army.moves().contains(&mv) {
                refuse!("your own pieces rule that try out");
            }
            let (attempt, mut objection) = (Attempt { mv, notation: army.notation(mv) }, None);
            for (answer, branch) in
                branches.iter_mut().enumerate().filter(|it| condition != Some(it.0 == 0))
            {
                objection = branch.objection(&army, mv);
                if objection.is_none() {
                    list.is_made[answer][length / 8] |= 1 << (length % 8);
                    branch.log.push_front_mut(Ruling::Illegal(view.turn, Some(attempt.clone())));
                }
            }
            if list.tries().count() == length {
                let is_twice = list.tries().any(|it| it.mv == mv);
                let why = objection.filter(|_| !is_twice).unwrap_or("it is in the list already");
                return Err(Refusal::called(NOT_POSSIBLE, why).about(attempt.notation));
            }
            (list.moves[length], length) = (code.0.to_le_bytes(), length + 1);
        }
        if entries.is_empty() {
            refuse!("the list has no try in it");
        }
        Ok(list)
    }

    pub fn tries(&self) -> impl Iterator<Item = Ranked> {
        let ranked = |index: usize| {
            let [if_no, if_yes] =
                self.is_made.map(|bits| u16::from_le_bytes(bits) >> index & 1 == 1);
            Ranked { mv: MoveCode(u16::from_le_bytes(self.moves[index])).into(), if_yes, if_no }
        };
        (0..MAX_TRIES).map(ranked).take_while(|it| it.if_yes || it.if_no)
    }

    pub fn asks_after(&self) -> Option<usize> {
        usize::from(self.question).checked_sub(1)
    }

    /// Whether a player with this view could have made it.
    pub fn is_possible(&self, view: &BlindView) -> bool {
        TryList::of(&self.entries(), view).as_ref() == Ok(self)
    }

    /// What is put to the referee if this is the answer and every try fails, with each try's number from 1.
    pub fn under(&self, answer: bool) -> impl Iterator<Item = (MoveCode, Option<usize>)> {
        let mut numbers = 1..;
        let numbered = move |(code, condition): Entry| {
            (code, condition, (code != ANY).then(|| numbers.next()).flatten())
        };
        let made = self.entries().into_iter().map(numbered).filter(move |it| it.1 != Some(!answer));
        made.map(|(code, _, number)| (code, number))
    }

    pub fn describe(&self, view: &BlindView) -> Ranking {
        let entry = |(code, condition): Entry| {
            let mut info = view.describe(code);
            let words = condition.map_or("", |answer| if answer { " if yes" } else { " if no" });
            info.notation += words;
            info.coordinates += words;
            info
        };
        let knowledge = Knowledge::of(view);
        let is_sure = |answer| {
            let tries =
                Vec::from_iter(self.under(answer).filter(|it| it.0 != ANY).map(|it| it.0.into()));
            knowledge
                .as_ref()
                .is_some_and(|it| it.is_sure_of_one(&tries, self.asks_after().map(|_| answer)))
        };
        Ranking {
            tries: self.entries().into_iter().map(entry).collect(),
            is_sure: is_sure(false) && is_sure(true),
        }
    }

    fn entries(&self) -> Vec<Entry> {
        let entry = |it: Ranked| (it.mv.into(), (it.if_yes != it.if_no).then_some(it.if_yes));
        let mut entries: Vec<Entry> = self.tries().map(entry).collect();
        self.asks_after()
            .into_iter()
            .for_each(|at| entries.insert(at.min(entries.len()), (ANY, None)));
        entries
    }
}

//! One game of a match, played at a table like any other.

use std::time::{Duration, Instant};

use super::Match;
use crate::arena::openings::fair_opening;
use crate::command::Command;
use crate::engine::Computer;
use crate::rules::{BySide, Outcome, Past, Refusal, Side, Viewer, hash_words};
use crate::search::Signals;
use crate::store::occasion;
use crate::table::{Actor, Event, Options, Player, Table};

const RANDOM_OPENING_PLIES: usize = 6;

pub struct Played {
    /// From 0. Games `2n` and `2n + 1` share an opening.
    pub index: usize,
    /// The side that the first player had.
    pub first_side: Side,
    pub outcome: Outcome,
    /// The side that crashed, hung, moved illegally or ran out of time.
    pub forfeited: Option<Side>,
    pub pgn: String,
}

/// Nothing if the match was stopped first.
pub fn play(
    plan: &Match,
    book: &[Past],
    index: usize,
    signals: &Signals,
) -> Result<Option<Played>, Refusal> {
    let mut table = open_table(plan, book, index)?;
    let opener = plan.kind.rulebook.first_mover;
    let first_side = if index.is_multiple_of(2) { opener } else { !opener };
    // Each side has a computer of its own, so that neither profits from the other's thinking.
    let mut computers = BySide::from_fn(|_| Computer::new(plan.kind, None));
    let mut forfeited = None;
    for ((side, player), name) in
        [first_side, !first_side].into_iter().zip(&plan.players).zip(plan.names())
    {
        table.seat_player(side, player.clone());
        table.rename(side, &name);
        if let Err(fault) = computers[side].prepare(side, player, signals) {
            forfeited = forfeited.or(Some((side, fault)));
        }
    }

    let began = Instant::now();
    while let Some(job) =
        table.job().cloned().filter(|_| forfeited.is_none() && !signals.is_stopped())
    {
        let answer = computers[job.side].work(&job, signals);
        table.answer(job.id, answer, began.elapsed());
        forfeited = table.take_events().into_iter().find_map(|(_, event)| match event {
            Event::Failed { side, reason } => Some((side, reason)),
            _ => None,
        });
    }
    if let Some((side, reason)) = &forfeited {
        table.forfeit(*side, reason);
    }
    let flagged =
        Side::BOTH.into_iter().find(|&side| table.time_left(side) == Some(Duration::ZERO));
    let forfeited = forfeited.map(|(side, _)| side).or(flagged);
    let outcome = table.outcome().cloned().filter(|_| !signals.is_stopped());
    Ok(outcome.map(|outcome| Played { index, first_side, outcome, forfeited, pgn: table.to_pgn() }))
}

/// A table at the end of the opening, with people in its seats.
fn open_table(plan: &Match, book: &[Past], index: usize) -> Result<Table, Refusal> {
    let pair = index / 2;
    // Random openings stay moves, since not every protocol can set a position.
    let opening = match book {
        [] => {
            let seed = hash_words([plan.seed, pair as u64]);
            fair_opening(plan.kind, &plan.setup, RANDOM_OPENING_PLIES, seed)?
                .view(Viewer::Omniscient)
                .past()
        }
        book => book[pair % book.len()].clone(),
    };
    let options = Options {
        players: BySide::from_fn(|_| Some(Player::Human)),
        seed: Some(hash_words([plan.seed, pair as u64, index as u64])),
        undo_limit: Some(0),
        ..plan.timing.clone()
    };
    let mut table = Table::new(plan.kind, opening.start, &options, &occasion())?;
    table.set_tag("Event", "Boardroom match");
    table.set_tag("Round", index + 1);
    // The opening earns no increment, and the table makes its forced passes by itself.
    let clocks = BySide::from_fn(|side| table.time_left(side));
    for (side, text) in opening.moves {
        if side == table.turn() {
            table.apply(Actor::Keyboard, &Command::Move(text), Duration::ZERO)?;
        }
    }
    for side in Side::BOTH {
        table.apply(Actor::Keyboard, &Command::Time((side, clocks[side])), Duration::ZERO)?;
    }
    Ok(table)
}

//! Games of a match, played one after another at a table like any other.

use std::time::{Duration, Instant};

use super::adjudication::Adjudicator;
use super::{Allowance, Match, RUN_TAG};
use crate::arena::openings::fair_opening;
use crate::command::Command;
use crate::engine::Computer;
use crate::record::time_text::exact_clock;
use crate::record::{command, save_format::comment};
use crate::rules::{BySide, Outcome, Past, Refusal, Side, Viewer, hash_words};
use crate::search::{Depth, Limits, Score, Signals, TimeLeft};
use crate::store::occasion;
use crate::table::{Actor, Answer, Event, Job, Options, Player, Table};

const RANDOM_OPENING_PLIES: usize = 6;

/// How a game ended, as far as the standings care.
#[derive(Clone, Copy, Debug)]
pub struct Verdict {
    /// From 0. Games `2n` and `2n + 1` share their players and an opening.
    pub index: usize,
    pub winner: Option<Side>,
    /// The side that crashed, hung, moved illegally or ran out of time.
    pub forfeited: Option<Side>,
}

pub struct Played {
    pub verdict: Verdict,
    pub outcome: Outcome,
    pub pgn: String,
}

/// One side's limits, and what is left of them.
struct Budget {
    allowance: Allowance,
    remaining: Duration,
    moves_made: u32,
}

impl Budget {
    fn new(allowance: Allowance) -> Budget {
        Budget {
            allowance,
            remaining: allowance.clock.map(|it| it.control.initial).unwrap_or_default(),
            moves_made: 0,
        }
    }

    fn time_left(&self) -> Option<TimeLeft> {
        self.allowance.clock.map(|clock| TimeLeft {
            remaining: self.remaining,
            bonus: clock.control.increment + clock.control.delay,
            moves_to_go: clock.moves.map(|moves| moves.get() - self.moves_made % moves),
        })
    }

    /// With no allowance, the table's own limits stand.
    fn limits(&self, usual: Limits, opponent: &Budget) -> Limits {
        let Allowance { move_time, nodes, depth, .. } = self.allowance;
        if self.allowance == Allowance::default() {
            return usual;
        }
        let (depth, opponent_time) =
            (depth.map(|it| Depth::new(it.into())), opponent.time_left().map(|it| it.remaining));
        Limits { move_time, nodes, depth, clock: self.time_left(), opponent_time, ..usual }
    }

    /// Says whether the turn's time so far is within the clock. A side's first move is free.
    fn affords(&self, used: Duration) -> bool {
        self.allowance
            .clock
            .is_none_or(|it| self.moves_made == 0 || used < self.remaining + it.control.delay)
    }

    fn charge(&mut self, used: Duration) {
        self.moves_made += 1;
        let Some(clock) = self.allowance.clock else { return };
        if self.moves_made > 1 {
            self.remaining =
                self.remaining - used.saturating_sub(clock.control.delay) + clock.control.increment;
        }
        if clock.moves.is_some_and(|moves| self.moves_made % moves == 0) {
            self.remaining += clock.control.initial;
        }
    }
}

/// One thread's part in a match. Engines stay running from game to game.
pub struct Board<'m> {
    plan: &'m Match,
    book: &'m [Past],
    /// One for each entrant, so that none profits from another's thinking.
    computers: Vec<Option<Computer>>,
    adjudicator: Adjudicator<'m>,
    number: usize,
}

impl<'m> Board<'m> {
    pub fn new(plan: &'m Match, book: &'m [Past], number: usize) -> Result<Board<'m>, Refusal> {
        let (computers, adjudicator) = (
            plan.entrants.iter().map(|_| None).collect(),
            Adjudicator::new(plan.kind, &plan.adjudication)?,
        );
        Ok(Board { plan, book, computers, adjudicator, number })
    }

    /// Nothing if the match was stopped first. `watch` is shown the table after each move.
    pub fn play(
        &mut self,
        index: usize,
        signals: &Signals,
        watch: &dyn Fn(&Table),
    ) -> Result<Option<Played>, Refusal> {
        let (plan, seats) = (self.plan, self.plan.seats(index));
        let (mut table, mut failure) = (self.open_table(index)?, None);
        // Only those that play keep their processes and their memory.
        for (entrant, computer) in self.computers.iter_mut().enumerate() {
            computer.take_if(|_| entrant != seats.white && entrant != seats.black);
        }
        for side in Side::BOTH {
            let player = &plan.entrants[seats[side]].player;
            table.seat_player(side, player.clone());
            table.rename(side, &plan.names()[seats[side]]);
            let prepared = self.computer(seats[side]).prepare(side, player, signals);
            failure = failure.or(prepared.err().map(|fault| (side, fault)));
        }
        let mut budgets = BySide::from_fn(|side| Budget::new(plan.allowance_of(seats[side])));
        match Side::BOTH.map(|side| budgets[side].allowance.clock) {
            [Some(white), Some(black)] if white == black => {
                table.set_tag("TimeControl", white.tag());
            }
            clocks => Side::BOTH.into_iter().zip(clocks).for_each(|(side, clock)| {
                clock
                    .into_iter()
                    .for_each(|it| table.set_tag(&format!("{side}TimeControl"), it.tag()));
            }),
        }
        self.adjudicator.begin_game();
        let (mut flagged, mut used) = (None, Duration::ZERO);
        while let Some(job) =
            table.job().cloned().filter(|_| failure.is_none() && !signals.is_stopped())
        {
            let (side, plies, began) = (job.side, table.plies(), Instant::now());
            let job =
                Job { limits: budgets[side].limits(job.limits, &budgets[!side]), ..(*job).clone() };
            let answer = self.computer(seats[side]).work(&job, signals);
            used += began.elapsed();
            if !budgets[side].affords(used) {
                flagged = Some(side);
                table.drop_flag();
                break;
            }
            let Answer { score, depth, .. } = *answer.as_ref().unwrap_or(&Answer::default());
            table.answer(job.id, answer, Duration::ZERO);
            failure = table.take_events().into_iter().find_map(|(_, event)| match event {
                Event::Failed { side, reason } => Some((side, reason)),
                _ => None,
            });
            // A try that is turned down leaves the turn where it was.
            if table.plies() > plies {
                budgets[side].charge(used);
                table.comment_on_last_move(remark(
                    score.zip(depth),
                    std::mem::take(&mut used),
                    &budgets[side],
                ));
                let view =
                    table.job().map(|it| it.view.clone()).filter(|_| !plan.kind.rulebook.is_blind);
                let ruling =
                    view.and_then(|view| self.adjudicator.rule(&*view, plies, side, score));
                ruling.into_iter().for_each(|outcome| table.end_with(outcome));
                watch(&table);
            }
        }
        if let Some((side, reason)) = &failure {
            table.forfeit(*side, reason);
        }
        let forfeited = failure.map(|(side, _)| side).or(flagged);
        forfeited.into_iter().for_each(|side| self.computers[seats[side]] = None);
        Ok(table.outcome().cloned().filter(|_| !signals.is_stopped()).map(|outcome| Played {
            verdict: Verdict { index, winner: outcome.winner, forfeited },
            outcome,
            pgn: table.to_pgn(),
        }))
    }

    fn computer(&mut self, entrant: usize) -> &mut Computer {
        let (plan, number) = (self.plan, self.number);
        self.computers[entrant].get_or_insert_with(|| {
            let mut computer = Computer::new(plan.kind, None);
            computer.log =
                plan.log.as_ref().map(|log| log.of(format!("{}({number})", plan.names()[entrant])));
            computer
        })
    }

    /// A table at the end of the opening, with people in its seats.
    fn open_table(&self, index: usize) -> Result<Table, Refusal> {
        let (plan, round) = (self.plan, self.plan.round(index));
        // Random openings stay moves, since not every protocol can set a position.
        let opening = match self.book {
            [] => {
                let seed = hash_words([plan.seed, round as u64]);
                fair_opening(plan.kind, &plan.setup, RANDOM_OPENING_PLIES, seed)?
                    .view(Viewer::Omniscient)
                    .past()
            }
            book => book[round % book.len()].clone(),
        };
        let options = Options {
            players: BySide::from_fn(|_| Some(Player::Human)),
            seed: Some(hash_words([plan.seed, round as u64, index as u64])),
            undo_limit: Some(0),
            ..Options::default()
        };
        let mut table = Table::new(plan.kind, opening.start, &options, &occasion())?;
        table.set_tag(
            "Event",
            if plan.entrants.len() > 2 { "Boardroom tournament" } else { "Boardroom match" },
        );
        table.set_tag("Round", index + 1);
        table.set_tag(RUN_TAG, plan.run());
        // The table makes its forced passes by itself.
        for (side, text) in opening.moves {
            if side == table.turn() {
                table.apply(Actor::Keyboard, &Command::Move(text), Duration::ZERO)?;
            }
        }
        Ok(table)
    }
}

/// `+0.35/12 0.104s`, as other match runners write it, and the clock.
fn remark(found: Option<(Score, Depth)>, used: Duration, budget: &Budget) -> String {
    let thought = found.map(|(score, depth)| match score.plies_to_end() {
        Some(plies) => {
            format!("{}M{plies}/{} ", if score.is_loss() { '-' } else { '+' }, depth.plies())
        }
        None => format!("{:+.2}/{} ", f64::from(score.hundredths()) / 100.0, depth.plies()),
    });
    let clock = budget
        .time_left()
        .map(|it| format!(" {}", command(comment::MOVER_CLOCK, exact_clock(it.remaining))));
    format!(
        "{}{:.3}s{}",
        thought.unwrap_or_default(),
        used.as_secs_f64(),
        clock.unwrap_or_default()
    )
}

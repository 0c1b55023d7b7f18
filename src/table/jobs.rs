//! Thinking that the table needs done.

use std::sync::Arc;
use std::time::Duration;

use super::{Actor, Event, Offer, Player, Table};
use crate::command::EngineLine;
use crate::rules::{Game, MoveCode, Reason, Refusal, Side, View, Viewer, hash_words};
use crate::search::{Depth, Level, Limits, Score, TimeLeft};

/// For a player with no node limit of its own, in a game with neither a clock nor a move time.
const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(1);
/// Hints and draw offers are bounded by nodes, so that a seed repeats them too.
const ADVICE_NODES: u64 = 400_000;
/// A line is for keeping, so it gets a longer look.
const LINE_NODES: u64 = 1_000_000;
/// Such a look is not to be trusted any further.
const LINE_PLIES: usize = 8;
/// The computer takes a draw when it is this far behind...
const WORSE: Score = Score::new(-60);
/// ...or no better than this, once the game is [`LONG_GAME`] plies old or a draw is certain.
const LEVEL: Score = Score::new(15);
const LONG_GAME: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JobId(u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Move,
    Hint,
    /// The best line, to be added to the tree.
    Line,
    /// Whether this side takes a draw.
    DrawOffer(Side),
}

/// A request to find the best move in a view.
#[derive(Clone)]
pub struct Job {
    pub id: JobId,
    /// The side that the thinking is for.
    pub side: Side,
    pub view: Arc<dyn View>,
    pub player: Player,
    pub limits: Limits,
    pub seed: u64,
    /// It is a move against a person, who may like to be played as by another.
    pub is_social: bool,
    pub is_quick: bool,
    pub purpose: Purpose,
}

#[derive(Clone, Debug, Default)]
pub struct Answer {
    /// Absent only if the side that the job is for has no move, or is not to move.
    pub best: Option<MoveCode>,
    /// For the side to move, if the player says.
    pub score: Option<Score>,
    /// The play that is expected, from the best move on, if the player says.
    pub line: Vec<MoveCode>,
    pub depth: Option<Depth>,
    pub courtesy: Option<Courtesy>,
}

/// What a player does beside moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Courtesy {
    Resign,
    OfferDraw,
}

impl Table {
    /// The thinking that is wanted now. Whatever was on offer before should be cancelled.
    pub fn job(&self) -> Option<&Arc<Job>> {
        self.job.as_ref()
    }

    /// The position, while level 5 waits for a person to move in it.
    pub fn game_to_ponder(&self) -> Option<&Arc<dyn Game>> {
        let turn = self.turn();
        let is_waiting =
            !self.seat(turn).computer && self.seat(!turn).player().is_full_strength(self.kind());
        let is_on = self.outcome().is_none() && !self.paused && !self.editor.is_on;
        (is_waiting && is_on && !self.kind().rulebook.is_blind).then(|| &self.node().game)
    }

    /// A distant player's hint is their own affair.
    pub(super) fn is_thinking_for(&self, viewer: Viewer) -> bool {
        self.job.as_ref().is_some_and(|job| {
            self.distant.is_none()
                || job.purpose != Purpose::Hint
                || viewer == Viewer::Player(job.side)
        })
    }

    /// Takes the answer to a job, or the reason why there is none.
    pub fn answer(&mut self, id: JobId, answer: Result<Answer, Refusal>, now: Duration) {
        self.tick(now);
        let Some(job) = self.job.take_if(|job| job.id == id) else { return };
        self.errand = None;
        if let Err(reason) = answer.and_then(|answer| self.act_on(&job, answer)) {
            self.announce(Event::Failed { side: job.side, reason });
            // Asking again at once would only fail again.
            if job.purpose == Purpose::Move {
                self.pause();
            }
        }
        self.carry_on();
    }

    fn act_on(&mut self, job: &Job, answer: Answer) -> Result<(), Refusal> {
        let is_allowed =
            |mv: &MoveCode| job.view.moves().contains(mv) || job.view.question() == Some(*mv);
        let best = || answer.best.filter(is_allowed).ok_or(Refusal::new("it gave no legal move"));
        match job.purpose {
            Purpose::Move if answer.courtesy == Some(Courtesy::Resign) => {
                self.lose(job.side, Reason::Resignation, false);
            }
            // A step is over only when a try has been legal.
            Purpose::Move => {
                self.errand = (!self.play(best()?)? && self.paused).then_some(Purpose::Move);
                if answer.courtesy == Some(Courtesy::OfferDraw) && self.outcome().is_none() {
                    self.draw_offer = Some(job.side);
                    self.announce(Event::Offered(job.side, Offer::Draw));
                }
            }
            Purpose::Hint => {
                let asker =
                    if self.distant.is_some() { Actor::Player(job.side) } else { Actor::Keyboard };
                self.tell(asker, Event::Hint(job.view.describe(best()?)));
            }
            Purpose::Line => self.add_line(&EngineLine {
                from: self.cursor.at,
                approach: Vec::new(),
                moves: answer.line.into_iter().take(LINE_PLIES).collect(),
                score: answer.score,
            })?,
            Purpose::DrawOffer(_) => {
                let score = answer.score.map(|it| if job.side == self.turn() { it } else { -it });
                self.weigh_draw(job.side, score.unwrap_or(Score::DRAW));
            }
        }
        Ok(())
    }

    fn weigh_draw(&mut self, side: Side, score: Score) {
        let is_played_out =
            self.node().plies() >= LONG_GAME || (score == Score::DRAW && !self.is_secret());
        if score <= WORSE || (score <= LEVEL && is_played_out) {
            self.agree_draw();
        } else {
            self.announce(Event::DrawDeclined {
                side,
                is_ahead: score >= -WORSE && !self.is_secret(),
            });
        }
    }

    /// Keeps the job on offer if it is still the one wanted, and otherwise replaces it.
    pub(super) fn offer_job(&mut self) {
        let turn = self.turn();
        let plays_on = self.seat(turn).computer && !self.paused && !self.editor.is_on;
        let purpose = self.errand.or(plays_on.then_some(Purpose::Move));
        let Some(purpose) = purpose.filter(|_| self.outcome().is_none()) else {
            self.job = None;
            return;
        };
        let (side, player) = match purpose {
            Purpose::Move => (turn, self.seat(turn).stand_in.clone()),
            Purpose::Hint | Purpose::Line => (turn, Player::Level(Level::FULL)),
            Purpose::DrawOffer(side) => (side, Player::Level(Level::FULL)),
        };
        if self.job.as_ref().is_some_and(|job| job.purpose == purpose && job.player == player) {
            return;
        }
        self.jobs_made += 1;
        self.job = Some(Arc::new(Job {
            id: JobId(self.jobs_made),
            side,
            view: self.node().view(Viewer::Player(side)),
            limits: self.limits(purpose, &player),
            player,
            // The opponent's tries may be secret, so their number must not show through the seed.
            seed: hash_words([
                self.config.seed,
                (self.node().depth - self.node().tries[!side]) as u64,
            ]),
            is_social: purpose == Purpose::Move && !self.seat(!side).computer,
            is_quick: self.config.is_quick,
            purpose,
        }));
    }

    fn limits(&self, purpose: Purpose, player: &Player) -> Limits {
        if purpose != Purpose::Move {
            return Limits {
                nodes: Some(if purpose == Purpose::Line { LINE_NODES } else { ADVICE_NODES }),
                thrifty: purpose == Purpose::Hint,
                ..Limits::default()
            };
        }
        let bonus = self.control().increment + self.control().delay;
        let left = |remaining| TimeLeft { remaining, bonus, moves_to_go: None };
        let clock = self.time_left(self.turn()).map(left);
        let is_bounded = matches!(player, Player::Level(_) | Player::Rated(_))
            && !player.is_full_strength(self.kind());
        let fallback = (clock.is_none() && !is_bounded).then_some(DEFAULT_MOVE_TIME);
        let move_time = self.config.move_time.or(fallback);
        let opponent_time = self.time_left(!self.turn());
        Limits { move_time, clock, opponent_time, thrifty: true, ..Limits::default() }
    }
}

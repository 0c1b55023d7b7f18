//! The computer's Kriegspiel. It is handed a [`BlindView`], and so cannot see the enemy.
//!
//! Its [`belief`] is a [`pool`] of whole boards that fit the calls. It tries first the move that
//! would be best on those if it turned out legal ([`judgement`]): a refusal costs nothing. Against a
//! lone king it searches over the set of squares that the king can be on ([`hunt`]).

mod belief;
mod confinement;
mod cover;
mod enemy;
mod facts;
mod hunt;
mod judgement;
mod memory;
mod pool;
mod prospects;
mod shelter;
#[cfg(test)]
mod tests;
mod trail;
mod whim;
mod world;

use std::any::Any;
use std::time::Instant;

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use self::memory::Memory;
use super::blind::BlindView;
use super::tries::is_pawn_capture;
use crate::games::chess_family::ChessMove;
use crate::rules::{BySide, MoveCode, Position, Refusal, View, refuse};
use crate::search::{Engine, Line, Report, Request, Resources, Score, Signals, Timer};

/// How a level plays.
#[derive(Clone, Copy)]
struct Skill {
    /// The most that a move looks better than it is, in hundredths of a pawn.
    whim: f32,
    /// How much of the danger to its pieces it heeds, from 0 to 1.
    caution: f32,
    /// How many positions it looks at when hunting a lone king.
    nodes: f32,
    /// How many whole boards it keeps.
    worlds: f32,
}

const LEVELS: [Skill; 5] = [
    Skill { whim: 3000.0, caution: 0.0, nodes: 0.0, worlds: 32.0 },
    Skill { whim: 440.0, caution: 0.0, nodes: 0.0, worlds: 48.0 },
    Skill { whim: 170.0, caution: 0.3, nodes: 0.0, worlds: 96.0 },
    Skill { whim: 60.0, caution: 0.6, nodes: 1_000.0, worlds: 256.0 },
    Skill { whim: 4.0, caution: 1.0, nodes: 150_000.0, worlds: 2_000.0 },
];

impl Skill {
    fn at(level: f64) -> Skill {
        let (lower, upper) =
            (LEVELS[level.floor() as usize - 1], LEVELS[level.ceil() as usize - 1]);
        let between = |low: f32, high: f32| low + (high - low) * level.fract() as f32;
        Skill {
            whim: between(lower.whim, upper.whim),
            caution: between(lower.caution, upper.caution),
            nodes: between(lower.nodes, upper.nodes),
            worlds: between(lower.worlds, upper.worlds),
        }
    }
}

#[derive(Default)]
pub struct BlindPlayer {
    /// One computer may play both sides.
    memories: BySide<Memory>,
}

impl BlindPlayer {
    pub fn boxed() -> Box<dyn Engine> {
        Box::new(BlindPlayer::default())
    }
}

impl Engine for BlindPlayer {
    fn search(
        &mut self,
        view: &dyn View,
        request: &Request,
        signals: &Signals,
        _: &mut dyn FnMut(&Report),
    ) -> Result<Report, Refusal> {
        let Some((view, (first_army, _))) =
            as_blind(view).and_then(|view| Some((view, view.armies?)))
        else {
            refuse!("the Kriegspiel player needs one player's view");
        };
        let (began, timer) = (Instant::now(), Timer::start(&request.limits, signals));
        let skill = Skill::at(request.level.value());
        let (memory, worlds) = (&mut self.memories[first_army.turn()], skill.worlds as usize);
        let belief = &*memory.belief(view, first_army, worlds, &request.limits, signals, &timer);
        let tries = view.tries();
        let (worths, nodes) = match belief.lone_king() {
            Some(squares) if skill.nodes > 0.0 => {
                hunt::rank(belief, squares, &tries, (skill.nodes as u64, skill.whim), &timer)
            }
            _ => judgement::rank(belief, &tries, skill.caution, &timer),
        };

        let whim = whim::of(belief, skill.whim, request.seed);
        let mut ranked: Vec<(f32, ChessMove)> =
            worths.into_iter().zip(tries).map(|(it, mv)| (it + whim(mv), mv)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let lead = judgement::material_lead(belief) as i32;
        let score = Score::estimate(if view.army_to_move().is_some() { lead } else { -lead });
        let mut lines: Vec<Line> =
            ranked.iter().map(|&(_, mv)| Line::new(score, vec![mv.into()])).collect();
        // Trying each pawn capture would find out as much, but asking is quicker and tells the
        // opponent less.
        let wants_capture = ranked.first().is_some_and(|&(_, mv)| is_pawn_capture(&belief.own, mv));
        if let Some(question) = view.question().filter(|_| wants_capture) {
            lines.insert(0, Line::new(score, vec![question]));
        }
        lines.truncate(request.lines.max(1));
        Ok(Report {
            lines,
            score: Some(score),
            nodes,
            elapsed: began.elapsed(),
            ..Report::default()
        })
    }

    fn set_resources(&mut self, _: Resources) -> Result<(), Refusal> {
        Ok(())
    }

    fn forget(&mut self) {
        self.memories = BySide::default();
    }
}

fn as_blind(view: &dyn View) -> Option<&BlindView> {
    (view as &dyn Any).downcast_ref()
}

/// The baseline: it takes back where it was taken, then tries pawn captures, then moves at random.
pub fn recapture(view: &dyn View, seed: u64) -> Option<MoveCode> {
    let view = as_blind(view)?;
    let (board, tries) = (view.army_to_move()?.board(), view.tries());
    let taken_on = view.announcement()?.capture.map(|(square, _)| square);
    let urgency = |mv: ChessMove| {
        (Some(mv.to()) == taken_on, is_pawn_capture(&board, mv) && Some(mv.to()) != taken_on)
    };
    let most = tries.iter().map(|&mv| urgency(mv)).max()?;
    let urgent: Vec<ChessMove> = tries.into_iter().filter(|&mv| urgency(mv) == most).collect();
    urgent.choose(&mut rand_pcg::Pcg64::seed_from_u64(seed)).map(|&mv| mv.into())
}

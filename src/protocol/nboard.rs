use std::time::Duration;

use super::process::{Process, Wait};
use super::{Dialect, Info, Question};
use crate::record::ggf;
use crate::rules::Refusal;
use crate::search::Score;
use crate::text::first_word;

/// The protocol limits depth and not time. Any engine reaches this within a moment.
const DEFAULT_DEPTH: u32 = 8;
/// The share of its clock that an engine which does take a move time is given.
const EXPECTED_MOVES: u32 = 20;

#[derive(Default)]
pub struct NBoard {
    pings: u64,
}

impl NBoard {
    /// Stops the engine's thinking, and skips whatever it had still to say.
    fn synchronise(&mut self, process: &mut Process, wait: Wait) -> Result<(), Refusal> {
        self.pings += 1;
        let number = self.pings.to_string();
        process.send(format_args!("ping {number}"));
        process.expect(wait, |line| (first_word(line) == ("pong", &number)).then_some(()))
    }
}

impl Dialect for NBoard {
    fn greet(
        &mut self,
        process: &mut Process,
        settings: &[(String, String)],
        wait: Wait,
    ) -> Result<(), Refusal> {
        process.send(format_args!("nboard 2\nset depth {DEFAULT_DEPTH}"));
        for (name, value) in settings {
            process.send(format_args!("set {name} {value}"));
        }
        self.synchronise(process, wait)
    }

    fn ask(
        &mut self,
        process: &mut Process,
        question: &Question,
        wait: Wait,
    ) -> Result<(), Refusal> {
        let Question { past, limits, .. } = question;
        let start = past.start.position.as_deref().unwrap_or_default();
        process.send(format_args!("set game {}", ggf::write(start, &past.moves)));
        if let Some(depth) = limits.depth {
            process.send(format_args!("set depth {}", depth.plies()));
        }
        let share = limits.clock.map(|clock| clock.remaining / EXPECTED_MOVES);
        if let Some(time) = share.into_iter().chain(limits.move_time).min() {
            // Our own addition, which other engines ignore.
            process.send(format_args!(
                "set movetime {}ms",
                time.max(Duration::from_millis(1)).as_millis()
            ));
        }
        self.synchronise(process, wait)?;
        process.send("go");
        Ok(())
    }

    fn hear(
        &mut self,
        process: &mut Process,
        wait: Wait,
        informed: &mut dyn FnMut(Info),
    ) -> Result<String, Refusal> {
        process.expect(wait, |line| {
            let mut fields = line.strip_prefix("===")?.trim().split(['/', ' ']);
            let best = fields.next()?.to_owned();
            let discs =
                fields.next().and_then(|discs| discs.split(',').next()?.parse::<f64>().ok());
            if let Some(discs) = discs {
                let score = Score::estimate((discs * 100.0) as i32);
                informed(Info { score, moves: vec![best.clone()], ..Info::default() });
            }
            Some(best)
        })
    }

    fn interrupt(&mut self, process: &Process) {
        process.send("ping 0");
    }
}

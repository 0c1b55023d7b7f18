use rand::SeedableRng;
use rand::seq::IndexedRandom;

use crate::games::Entry;
use crate::rules::{Refusal, refuse};
use crate::search::{Engine, Request, Signals};
use crate::table::{Answer, Job, Player};

/// Does the jobs of one game, on the calling thread.
pub struct Computer {
    engine: Box<dyn Engine>,
}

impl Computer {
    pub fn new(entry: &Entry) -> Computer {
        Computer { engine: (entry.engine)() }
    }

    pub fn work(&mut self, job: &Job, signals: &Signals) -> Result<Answer, Refusal> {
        let answer = match &job.player {
            Player::Human => refuse!("a person has this seat"),
            Player::Random => {
                let mut rng = rand_pcg::Pcg64::seed_from_u64(job.seed);
                job.view.moves().choose(&mut rng).map(|&best| Answer { best, score: None })
            }
            &Player::Level(level) => {
                let request = Request { level, seed: job.seed, ..Request::within(job.limits) };
                let report = self.engine.search(&*job.view, &request, signals, &mut |_| {})?;
                report
                    .lines
                    .first()
                    .map(|line| Answer { best: line.moves[0], score: Some(line.score) })
            }
        };
        answer.ok_or(Refusal::new("there is no move"))
    }
}

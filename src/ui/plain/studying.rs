//! `review` and `analyse` in plain mode. A script waits for them, and a person does not.

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::console::{Console, Input};
use crate::client::{refusal_sentence, spoken};
use crate::engine::{Equipment, Notify, Task};
use crate::rules::Refusal;
use crate::session::{Study, Subject};
use crate::study::{self, Progress, Results};

/// Any more often would talk over a screen reader.
const PROGRESS_INTERVAL: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct Studies {
    /// The latest of each kind.
    running: Vec<(Study, Task<Progress>)>,
    last_word: Option<Instant>,
    pub is_by_ear: bool,
}

impl Studies {
    pub fn begin(
        &mut self,
        subject: Subject,
        equipment: Arc<Equipment>,
        console: &mut dyn Console,
    ) -> io::Result<()> {
        let Some(speaker) = console.speaker() else {
            return console.say(&answer(study::settle(subject, equipment), self.is_by_ear));
        };
        let (study, notify): (_, Notify) =
            (subject.study, Arc::new(move || drop(speaker.send(Input::News))));
        self.running.retain(|(other, _)| *other != study);
        self.last_word = None;
        match study::assign(subject, equipment, &notify) {
            Ok(task) => self.running.push((study, task)),
            Err(refusal) => console.say(&refusal_sentence(&refusal))?,
        }
        Ok(())
    }

    pub fn report(&mut self, console: &mut dyn Console) -> io::Result<()> {
        for progress in self.running.iter().flat_map(|(_, task)| task.news.try_iter()) {
            match progress {
                Progress::Done(results) => console.say(&answer(results, self.is_by_ear))?,
                Progress::Reviewed(..)
                    if self.last_word.is_some_and(|time| time.elapsed() < PROGRESS_INTERVAL) => {}
                Progress::Reviewed(done, count) => {
                    self.last_word = Some(Instant::now());
                    console.say(&format!("Reviewing: {done} of {count} moves done."))?;
                }
            }
        }
        Ok(())
    }
}

fn answer(results: Result<Results, Refusal>, is_by_ear: bool) -> String {
    results.map_or_else(
        |refusal| refusal_sentence(&refusal),
        |it| if is_by_ear { spoken(&it.text) } else { it.text },
    )
}

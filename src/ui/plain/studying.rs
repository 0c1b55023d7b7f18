//! `review` and `analyse` in plain mode. A script waits for them, and a person does not.

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::console::Input;
use super::{Console, refusal_sentence};
use crate::rules::Refusal;
use crate::search::Signals;
use crate::table::{Study, Table};
use crate::tools::study::{Assignment, Results};

/// Any more often would talk over a screen reader.
const PROGRESS_INTERVAL: Duration = Duration::from_secs(3);

/// Work on another thread, which stops when this is dropped.
pub struct Studying(Arc<Signals>);

impl Studying {
    pub fn begin(
        study: Study,
        table: &Table,
        console: &mut Console,
    ) -> io::Result<Option<Studying>> {
        let Some(speaker) = console.speaker() else {
            return console.say(&answer(Assignment::settle(study, table))).map(|()| None);
        };
        let (assignment, signals) = (Assignment::new(study, table), Arc::new(Signals::default()));
        let studying = Studying(Arc::clone(&signals));
        std::thread::Builder::new().name("study".to_owned()).spawn(move || {
            let say = |text| {
                if !signals.is_stopped() {
                    let _ = speaker.send(Input::Remark(text));
                }
            };
            let mut last_word: Option<Instant> = None;
            let mut progress = |done, count| {
                if last_word.is_none_or(|time| time.elapsed() >= PROGRESS_INTERVAL) {
                    last_word = Some(Instant::now());
                    say(format!("Reviewing: {done} of {count} moves done."));
                }
            };
            say(answer(assignment.and_then(|it| it.carry_out(&signals, &mut progress))));
        })?;
        Ok(Some(studying))
    }
}

impl Drop for Studying {
    fn drop(&mut self) {
        self.0.stop();
    }
}

fn answer(results: Result<Results, Refusal>) -> String {
    results.map_or_else(|refusal| refusal_sentence(&refusal), |results| results.text)
}

//! What a user lets the computer draw on.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use super::cores;
use super::outside::Outside;
use crate::games::GameKind;
use crate::rules::Refusal;
use crate::search::{Engine, Resources};
use crate::table::OutsideEngine;

/// A table of this size holds what one thread finds in a second.
const MEBIBYTES_A_SECOND: f64 = 32.0;
const MAX_MEBIBYTES: usize = 256;
/// More gain little, and the machine may have other work.
const MAX_USUAL_THREADS: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Equipment {
    /// Nothing for one on each core.
    pub threads: Option<usize>,
    /// Level 5 thinks on a person's time.
    pub ponders: bool,
    /// Folders of tablebases, parted as in `PATH`.
    pub syzygy: String,
    /// A Polyglot book, in the place of our own.
    pub book: Option<PathBuf>,
    /// A rated opponent takes its time, resigns and offers draws, as it does in the full screen.
    pub has_manners: bool,
    /// What analyses and reviews each game in the place of our own engine.
    pub analysts: BTreeMap<&'static str, OutsideEngine>,
}

impl Default for Equipment {
    fn default() -> Equipment {
        Equipment {
            threads: None,
            ponders: true,
            syzygy: String::new(),
            book: None,
            has_manners: false,
            analysts: BTreeMap::new(),
        }
    }
}

impl Equipment {
    pub fn thread_count(&self) -> usize {
        self.threads.unwrap_or_else(|| cores().min(MAX_USUAL_THREADS))
    }

    /// For searches that last about so long.
    pub fn resources_for(&self, time: Duration) -> Resources {
        let threads = self.thread_count();
        let wanted = (MEBIBYTES_A_SECOND * time.as_secs_f64() * threads as f64) as usize;
        let least = Resources::default().hash_mebibytes;
        Resources {
            hash_mebibytes: wanted.clamp(least, MAX_MEBIBYTES).next_power_of_two(),
            threads,
        }
    }

    /// The engine that studies a game.
    pub fn analyst(
        &self,
        kind: &'static GameKind,
        resources: Resources,
    ) -> Result<Box<dyn Engine>, Refusal> {
        let mut engine: Box<dyn Engine> = match self.analysts.get(kind.rulebook.name) {
            Some(engine) => Box::new(Outside::new(kind, engine)?),
            None => (kind.engine)(),
        };
        engine.set_resources(resources)?;
        engine.use_tablebases(&self.syzygy)?;
        Ok(engine)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_grows_with_the_time_and_the_threads_up_to_a_limit() {
        let size = |threads, millis| {
            let equipment = Equipment { threads: Some(threads), ..Equipment::default() };
            equipment.resources_for(Duration::from_millis(millis)).hash_mebibytes
        };
        assert_eq!(
            [size(1, 0), size(2, 1_000), size(3, 1_000), size(64, u64::MAX)],
            [16, 64, 128, 256]
        );
    }
}

//! One round of improvement: play, train, and match the new weights against the last.
//!
//! A folder holds `GAME-N.games`, `GAME-N.weights` and `GAME-N.match` for each generation, and the
//! best weights so far as `GAME.weights`. A round that was stopped goes on from what it had written.

use std::path::{Path, PathBuf};

use super::{Epoch, Recipe, Training, learning_of, use_weights, write};
use crate::arena::matches::{Match, Tally};
use crate::arena::selfplay::{Labelling, SelfPlay};
use crate::games::GameKind;
use crate::rules::Refusal;
use crate::search::{Level, Signals};
use crate::table::{OutsideEngine, Player};

pub struct Generation {
    pub kind: &'static GameKind,
    pub folder: PathBuf,
    pub positions: u64,
    pub labelling: Labelling,
    /// How many generations' games are trained on, this one included.
    pub window: usize,
    pub recipe: Recipe,
    pub games: usize,
    /// Below 5 a level counts nodes, so a busy machine does not sway the match.
    pub level: Level,
    pub threads: usize,
}

pub enum Stage<'a> {
    Playing(u64),
    Training(&'a Epoch),
    Matching(&'a Tally),
}

pub struct Verdict {
    pub number: usize,
    pub tally: Tally,
    /// Where the new weights are kept as the best, if they won.
    pub kept: Option<PathBuf>,
}

impl Generation {
    /// Nothing if `signals` stopped it.
    pub fn run(
        &self,
        signals: &Signals,
        mut progress: impl FnMut(Stage),
    ) -> Result<Option<Verdict>, Refusal> {
        let (kind, threads) = (self.kind, self.threads);
        learning_of(kind)?;
        let within_folder = |error| Refusal::from_io(error).within(self.folder.display());
        std::fs::create_dir_all(&self.folder).map_err(within_folder)?;
        let best = self.folder.join(format!("{}.weights", kind.rulebook.name));
        let last = best.exists().then_some(&*best);
        last.iter().try_for_each(|weights| use_weights(kind, weights))?;
        let number = (1..).find(|&number| !self.file(number, "match").exists()).unwrap_or_default();

        let new = self.file(number, "weights");
        if !new.exists() {
            let (out, seed) = (self.file(number, "games"), rand::random());
            let play = SelfPlay {
                kind,
                out,
                labelling: self.labelling.clone(),
                positions: self.positions,
                threads,
                seed,
            };
            play.run(signals, |stock| progress(Stage::Playing(stock.positions)))?;
            let recent = (0..=number).rev().take(self.window).map(|it| self.file(it, "games"));
            let files: Vec<PathBuf> = recent.filter(|file| file.exists()).collect();
            let training = Training { kind, files: &files, out: &new, recipe: &self.recipe };
            if signals.is_stopped() || !training.run(signals, |it| progress(Stage::Training(it)))? {
                return Ok(None);
            }
        }

        let tally = self.contest(&new, last)?.play(&Signals::default(), |_, standings| {
            progress(Stage::Matching(&standings.overall[0]));
            if signals.is_stopped() { Err(None) } else { Ok(()) }
        });
        let tally = match tally {
            Ok(standings) => standings.overall[0].clone(),
            Err(fault) => return fault.map_or(Ok(None), Err),
        };
        let has_won = tally.wins > tally.losses;
        if has_won {
            write(&best, Ok(std::fs::read(&new).map_err(within_folder)?))?;
        }
        write(&self.file(number, "match"), Ok(serde_json::json!(tally).to_string().into()))?;
        Ok(Some(Verdict { number, tally, kept: has_won.then_some(best) }))
    }

    fn file(&self, number: usize, extension: &str) -> PathBuf {
        self.folder.join(format!("{}-{number}.{extension}", self.kind.rulebook.name))
    }

    fn contest(&self, new: &Path, last: Option<&Path>) -> Result<Match, Refusal> {
        let entrants = vec![self.player(Some(new))?.into(), self.player(last)?.into()];
        Ok(Match { concurrency: self.threads, ..Match::new(self.kind, entrants, self.games) })
    }

    /// A process has one set of weights, so each side is a copy of this program.
    fn player(&self, weights: Option<&Path>) -> Result<Player, Refusal> {
        let program = std::env::current_exe().map_err(Refusal::from_io)?.display().to_string();
        let mut arguments = ["engine", self.kind.rulebook.name, "--level", &self.level.to_string()]
            .map(String::from)
            .to_vec();
        arguments.extend(weights.map(|path| format!("--weights={}", path.display())));
        let (protocol, settings) = (self.kind.protocols[0], Vec::new());
        Ok(Player::Outside(OutsideEngine { protocol, settings, program, arguments }))
    }
}

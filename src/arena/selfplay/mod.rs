//! Training data from an engine's games against itself.

mod data;
mod labeller;

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use self::data::DataFile;
pub use self::data::{ScoredGame, scan};
use self::labeller::Labeller;
pub use self::labeller::Labelling;
use super::openings::random_moves;
use crate::engine::spawn_searcher;
use crate::games::GameKind;
use crate::rules::{Refusal, Setup, hash_words, refuse};
use crate::search::Signals;

const OPENING_PLIES: std::ops::RangeInclusive<usize> = 4..=16;
/// One game in this many starts with one of the game's options, so that those are learnt too.
const OPTION_ODDS: u32 = 5;
/// A teacher is told the past before each move, and a long one would cost more than its search.
const TOLD_PLIES: usize = 20;

pub struct SelfPlay {
    pub kind: &'static GameKind,
    pub out: PathBuf,
    pub labelling: Labelling,
    /// Stop once the file holds this many positions.
    pub positions: u64,
    pub threads: usize,
    pub seed: u64,
}

/// What a file holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stock {
    pub games: u64,
    pub positions: u64,
}

impl SelfPlay {
    /// Adds games to the file until it is full enough or `signals` says stop.
    pub fn run(
        &self,
        signals: &Signals,
        mut progress: impl FnMut(Stock),
    ) -> Result<Stock, Refusal> {
        if self.kind.rulebook.is_blind {
            refuse!("self-play is for games in which nothing is hidden");
        }
        let mut file = DataFile::open(&self.out, self.kind.rulebook.name)?;
        progress(file.stock());
        let next_number = AtomicU64::new(file.next_number());
        let (sender, games) = crossbeam_channel::bounded(self.threads);
        let play_games = |sender: crossbeam_channel::Sender<_>| {
            let mut labeller = Labeller::start(self.kind, &self.labelling, signals);
            let mut play = || {
                let labeller = labeller.as_mut().map_err(|fault| fault.clone())?;
                self.play(labeller, next_number.fetch_add(1, Relaxed), signals)
            };
            while sender.send(play()).is_ok() {}
        };
        std::thread::scope(|scope| {
            // Dropping the receiver, however this ends, is what ends the threads.
            let games = games;
            for sender in std::iter::repeat_n(sender, self.threads) {
                spawn_searcher(scope, || play_games(sender))?;
            }
            while file.stock().positions < self.positions
                && let Ok(game) = games.recv()
                && !signals.is_stopped()
            {
                file.append(&game?)?;
                progress(file.stock());
            }
            file.close()
        })
    }

    /// The game depends on the seed and its number alone, so a resumed run repeats none. It ends
    /// as soon as a forced win is seen.
    fn play(
        &self,
        labeller: &mut Labeller,
        number: u64,
        signals: &Signals,
    ) -> Result<ScoredGame, Refusal> {
        let mut rng = rand_pcg::Pcg64::seed_from_u64(hash_words([self.seed, number]));
        let mut setup = Setup::default();
        if let Some(option) = self.kind.rulebook.options.choose(&mut rng)
            && let Some(value) = option.suggestions.choose(&mut rng)
            && rng.random_ratio(1, OPTION_ODDS)
            && labeller.knows(option.name)
        {
            setup = setup.with(option.name, *value);
        }
        // Lopsided openings are kept, as they show what a lead is worth.
        let first = self.kind.rulebook.start(&Setup { seed: rng.random(), ..setup })?;
        let opening = random_moves(&first, rng.random_range(OPENING_PLIES), rng.random());
        let start = opening.mover_view().setup();
        let (mut game, mut moves) = (self.kind.rulebook.start(&start)?, Vec::new());

        let mut recent = game.clone();
        labeller.new_game(signals)?;
        while game.outcome().is_none() && !signals.is_stopped() {
            let (mv, score) = labeller.label(&*recent.mover_view(), signals)?;
            moves.push((mv, score));
            if score.plies_to_end().is_some() {
                let winner = if score.is_loss() { !game.turn() } else { game.turn() };
                return Ok(ScoredGame { number, start, moves, winner: Some(winner) });
            }
            (game, recent) = (game.play(mv), recent.play(mv));
            if moves.len().is_multiple_of(TOLD_PLIES) && game.outcome().is_none() {
                recent = self.kind.rulebook.start(&game.mover_view().setup())?;
            }
        }
        Ok(ScoredGame {
            number,
            start,
            moves,
            winner: game.outcome().and_then(|outcome| outcome.winner),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::{REGISTRY, by_name};

    fn fill(
        kind: &'static GameKind,
        out: &std::path::Path,
        positions: u64,
    ) -> Result<Stock, Refusal> {
        let labelling = Labelling { teacher: None, nodes: 100, depth: None, scale: 1.0 };
        let plan =
            SelfPlay { kind, out: out.to_owned(), labelling, positions, threads: 1, seed: 1 };
        plan.run(&Signals::default(), |_| {})
    }

    #[test]
    fn every_games_data_replays_to_its_result() {
        let folder = tempfile::tempdir().unwrap();
        for kind in REGISTRY.iter().filter(|kind| !kind.rulebook.is_blind) {
            let path = folder.path().join(kind.rulebook.name);
            let stock = fill(kind, &path, 500).unwrap();
            let mut positions = 0;
            data::scan(&mut std::fs::File::open(&path).unwrap(), kind.rulebook.name, |scored| {
                let start = kind.rulebook.start(&scored.start).unwrap();
                let end = scored.moves.iter().fold(start, |game, (mv, _)| {
                    assert!(game.mover_view().moves().contains(mv));
                    game.play(*mv)
                });
                let foreseen = || {
                    let (_, score) = scored.moves.last().unwrap();
                    assert!(score.plies_to_end().is_some());
                    Some(if score.is_loss() { end.turn() } else { !end.turn() })
                };
                assert_eq!(end.outcome().map_or_else(foreseen, |it| it.winner), scored.winner);
                positions += scored.moves.len() as u64;
                Ok(())
            })
            .unwrap();
            assert!(positions >= 500 && positions == stock.positions);
        }
    }

    #[test]
    fn a_run_cut_off_in_mid_write_resumes_to_the_same_file() {
        let (folder, kind) = (tempfile::tempdir().unwrap(), by_name("reversi").unwrap());
        let (whole, resumed) = (folder.path().join("whole"), folder.path().join("resumed"));
        fill(kind, &whole, 400).unwrap();
        let bytes = std::fs::read(&whole).unwrap();
        for cut in [0, 5, bytes.len() / 2, bytes.len() - 1] {
            std::fs::write(&resumed, &bytes[..cut]).unwrap();
            fill(kind, &resumed, 400).unwrap();
            assert_eq!(std::fs::read(&resumed).unwrap(), bytes);
        }
    }

    #[test]
    fn a_file_that_is_damaged_or_not_ours_is_left_alone() {
        let (folder, kind) = (tempfile::tempdir().unwrap(), by_name("reversi").unwrap());
        let path = folder.path().join("data");
        fill(kind, &path, 400).unwrap();
        let mut bytes = std::fs::read(&path).unwrap();
        assert!(
            fill(by_name("chess").unwrap(), &path, 900)
                .unwrap_err()
                .to_string()
                .contains("not chess data")
        );
        bytes[100] ^= 1;
        std::fs::write(&path, &bytes).unwrap();
        assert!(fill(kind, &path, 900).unwrap_err().to_string().contains("damaged"));
        assert_eq!(std::fs::read(&path).unwrap(), bytes);
    }
}

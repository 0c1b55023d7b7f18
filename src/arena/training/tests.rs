use super::*;
use crate::arena::selfplay::{Labelling, SelfPlay};
use crate::games::{REGISTRY, by_name};
use crate::search::learning::{Inputs, Model};
use crate::search::{Accumulator, Score};

const RECIPE: Recipe = Recipe {
    is_fresh: true,
    width: Some(32),
    epochs: 4,
    rate: 0.003,
    decay: 0.1,
    targets: Targets { hindsight: 0.5, result: 0.1 },
};

fn games(kind: &'static GameKind, folder: &Path, positions: u64) -> [PathBuf; 1] {
    let out = folder.join(kind.rulebook.name);
    let labelling = Labelling { teacher: None, nodes: 10, depth: None, scale: 1.0 };
    let plan = SelfPlay { kind, out: out.clone(), labelling, positions, threads: 1, seed: 1 };
    plan.run(&Signals::default(), |_| {}).unwrap();
    [out]
}

#[test]
fn every_game_learns_something_of_games_that_it_has_not_seen() {
    let folder = tempfile::tempdir().unwrap();
    for &kind in REGISTRY.iter().filter(|kind| kind.learning.is_some()) {
        let (files, out) = (games(kind, folder.path(), 40_000), folder.path().join("weights"));
        let mut losses = Vec::new();
        let training = Training { kind, files: &files, out: &out, recipe: &RECIPE };
        assert!(training.run(&Signals::default(), |it| losses.push(it.validation_loss)).unwrap());
        assert!(losses[4] < 0.97 * losses[0], "{}: {losses:?}", kind.rulebook.name);
    }
}

#[test]
fn a_learnt_policy_picks_the_moves_of_unseen_games() {
    let (folder, kind) = (tempfile::tempdir().unwrap(), by_name("ataxx").unwrap());
    let (learning, files) = (kind.learning.unwrap(), games(kind, folder.path(), 40_000));
    let samples = Samples::read("ataxx", learning, &files, RECIPE.targets).unwrap();
    let weights = policies::learn(learning, &samples.training);
    let picked = samples.validation.iter().filter(|sample| {
        let mut moves = Vec::new();
        (learning.choices.as_ref().unwrap().list)(&sample.snapshot, sample.played, 0, &mut moves);
        let policy = |features: &[usize; 3]| features.map(|it| weights[it]).iter().sum::<i16>();
        moves[1..].iter().all(|other| policy(other) < policy(&moves[0]))
    });
    assert!(picked.count() * 5 > samples.validation.len());
}

#[test]
fn a_stopped_run_goes_on_to_the_same_weights() {
    let (folder, kind) = (tempfile::tempdir().unwrap(), by_name("ataxx").unwrap());
    let files = games(kind, folder.path(), 20_000);
    let run = |name: &str, recipe: &Recipe, stop_after: usize| {
        let (out, signals) = (folder.path().join(name), Signals::default());
        let stop = |epoch: &Epoch| {
            if epoch.number == stop_after {
                signals.stop();
            }
        };
        let training = Training { kind, files: &files, out: &out, recipe };
        training.run(&signals, stop).map(|_| std::fs::read(&out).ok())
    };
    assert_eq!(run("stopped", &RECIPE, 2).unwrap(), None);
    let other = run("stopped", &Recipe { epochs: 9, ..RECIPE }, usize::MAX).unwrap_err();
    assert!(other.to_string().contains("other data or options"));
    let whole = run("whole", &RECIPE, usize::MAX).unwrap();
    assert!(whole.is_some() && run("stopped", &RECIPE, usize::MAX).unwrap() == whole);
}

#[test]
fn the_trainer_and_the_engine_agree_on_the_embedded_weights() {
    let folder = tempfile::tempdir().unwrap();
    for &kind in REGISTRY.iter().filter(|kind| kind.learning.is_some()) {
        let (learning, files) = (kind.learning.unwrap(), games(kind, folder.path(), 20_000));
        let Model::Network { weights, sides, .. } = learning.model else { continue };
        let recipe = Recipe { is_fresh: false, width: None, ..RECIPE };
        let mut learner =
            Learner::new(learning, &recipe, &mut rand_pcg::Pcg64::seed_from_u64(0)).unwrap();
        let network = weights.get();
        assert!(
            learner.weights_file(learning, network.policies.clone())
                == postcard::to_stdvec(network)
        );

        let samples = Samples::read(kind.rulebook.name, learning, &files, RECIPE.targets).unwrap();
        let predictions = learner.predict(learning, &samples.validation);
        for (sample, predicted) in samples.validation.iter().zip(predictions) {
            let (mut inputs, bucket) = (Inputs::default(), sample.snapshot.bucket.into());
            (learning.expand)(&sample.snapshot, 0, &mut inputs);
            let mut sums = [Accumulator::default(), Accumulator::default()];
            sums.iter_mut().zip(&inputs).for_each(|(sums, inputs)| network.set(sums, inputs));
            let score: Score = match sides {
                1 => network.output([&sums[0]], bucket),
                _ => network.output(sums.each_ref(), bucket),
            };
            let chances = 1.0 / (1.0 + (-score.value() as f32 / learning.odds_scale as f32).exp());
            assert!((chances - predicted).abs() < 0.003);
        }
    }
}

#[test]
fn the_weights_of_another_game_are_refused() {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/games/ataxx/ataxx.weights");
    for game in ["chess", "reversi"] {
        let fault = use_weights(by_name(game).unwrap(), &file).unwrap_err().to_string();
        assert!(fault.ends_with(&format!("does not hold weights for {game}")));
    }
}

//! The quick form of fuzzing: each target on its samples, damaged at random.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::{TARGETS, Target};

const ROUNDS: usize = 600;
/// Parted by `|`. Text that is nearly right finds more than noise does.
const PATCHES: &str = "\n|\r|\n\n| |{|}|(|)|[|]|\"|\\|;|%|(;|;)|[%|--|/|0|8|k|K|p|x|o|$1|1.|1-0|\
                       4294967295|é|♘|“|\u{a0}|\0|\x1b[2J|\u{9b}|\u{202e}";

fn damage(rng: &mut Pcg64, bytes: &mut Vec<u8>, donor: &[u8]) {
    let (at, from) = (rng.random_range(0..=bytes.len()), rng.random_range(0..donor.len()));
    let patch = match rng.random_range(0..5) {
        0 => &[rng.random()],
        1 | 2 => Vec::from_iter(PATCHES.split('|')).choose(rng).unwrap().as_bytes(),
        3 => &donor[from..donor.len().min(from + rng.random_range(1..40))],
        _ => &[][..],
    };
    let lost = if rng.random_ratio(1, 20) { bytes.len() } else { rng.random_range(0..4) };
    bytes.splice(at..bytes.len().min(at + lost), patch.iter().copied());
}

#[test]
fn every_parser_takes_its_samples_and_survives_damage_to_them() {
    let mut failures = Vec::new();
    for Target { name, seeds, run } in TARGETS {
        let samples = seeds();
        for sample in &samples {
            assert!(run(sample), "{name}: {}", sample.escape_ascii());
        }
        for (seed, sample) in (0..).zip(samples.iter().cycle().take(ROUNDS)) {
            let rng = &mut Pcg64::seed_from_u64(seed);
            let (mut bytes, donor) = (sample.clone(), samples.choose(rng).unwrap());
            (0..rng.random_range(1..4)).for_each(|_| damage(rng, &mut bytes, donor));
            if std::panic::catch_unwind(|| run(&bytes)).is_err() {
                failures.push(format!("{name}: {}", bytes.escape_ascii()));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures[..failures.len().min(10)].join("\n"));
}

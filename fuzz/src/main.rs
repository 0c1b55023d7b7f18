//! Runs the target of `boardroom::fuzzing` that `PARSER` names, starting from its samples.

#![no_main]

use std::path::Path;
use std::sync::LazyLock;

use boardroom::fuzzing::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = std::env::var("PARSER").unwrap_or_default();
    let names = Vec::from_iter(TARGETS.iter().map(|target| target.name)).join(" ");
    let named = TARGETS.iter().find(|target| target.name == name);
    named.unwrap_or_else(|| panic!("set PARSER to one of: {names}"))
});

fn sow() {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(TARGET.name);
    std::fs::create_dir_all(&corpus).unwrap();
    for (number, seed) in (TARGET.seeds)().into_iter().enumerate() {
        std::fs::write(corpus.join(format!("seed-{number}")), seed).unwrap();
    }
}

libfuzzer_sys::fuzz_target!(init: sow(), |bytes: &[u8]| {
    (TARGET.run)(bytes);
});

use crate::{Desk, assert_has};

/// A change that is meant to alter play updates this file, and says so in its commit.
const SIGNATURE: &str = include_str!("bench.txt");

#[test]
fn the_node_counts_are_the_recorded_ones_with_or_without_extensions() {
    let counts = Desk::new().output("bench", "");
    SIGNATURE.split_inclusive('\n').for_each(|recorded| assert_has(&counts, recorded));
    let portable = Desk::new().command("bench").env("BOARDROOM_PORTABLE", "1").output().unwrap();
    assert_eq!(String::from_utf8(portable.stdout).unwrap(), counts);
}

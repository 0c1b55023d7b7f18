use crate::Desk;

/// A change that is meant to alter play updates this file, and says so in its commit.
const SIGNATURE: &str = include_str!("bench.txt");

#[test]
fn the_node_counts_are_the_recorded_ones() {
    assert_eq!(Desk::new().output("bench", ""), SIGNATURE);
}

#[test]
fn the_portable_code_searches_the_same_nodes() {
    let output = Desk::new().command("bench").env("BOARDROOM_PORTABLE", "1").output().unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap(), SIGNATURE);
}

//! Files that a release wrote. Every later version has to open them whole, so they never change.
//!
//! `states.jsonl` has a line for each: the file, what is typed, and fields of each state that follows.

use serde_json::Value;

use crate::{Desk, fixtures_of};

#[test]
fn every_game_in_format_1_opens_as_it_did() {
    assert_eq!(open_each(1), ["key", "settings.toml", "states.jsonl"]);
}

/// Auditing a finished game writes its letters again, so these also pin the circuit of each rule set.
#[test]
fn every_game_in_format_2_opens_as_it_did() {
    assert_eq!(open_each(2), ["progress.json", "progress.sqlite", "states.jsonl"]);
}

/// Gives the files that have no line.
fn open_each(format: u8) -> Vec<std::ffi::OsString> {
    let fixture = |name: &str| fixtures_of(format).join(name);
    let cases = std::fs::read_to_string(fixture("states.jsonl")).unwrap();
    let mut untried =
        Vec::from_iter(fixture("").read_dir().unwrap().map(|it| it.unwrap().file_name()));
    for case in cases.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let (desk, file) = (Desk::new(), case["file"].as_str().unwrap());
        untried.retain(|name| name != file);
        std::fs::create_dir(desk.path("home")).unwrap();
        desk.copy_fixture("key", "home/key");
        desk.write(file, &std::fs::read(fixture(file)).unwrap());
        let states = desk.json(&format!("open {file}"), case["input"].as_str().unwrap());
        let expected = case["states"].as_array().unwrap();
        assert_eq!(states.len(), expected.len());
        for (state, fields) in states.iter().zip(expected) {
            for (name, value) in fields.as_object().unwrap() {
                assert_eq!(&state[name], value, "{name} in {file}");
            }
        }
    }
    untried.sort();
    untried
}

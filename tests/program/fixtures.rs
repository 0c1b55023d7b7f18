//! Files that a release wrote. Every later version has to open them whole, so they never change.
//!
//! `states.jsonl` has a line for each: the file, what is typed, and fields of each state that follows.

use serde_json::{Value, json};

use crate::ssh::Guest;
use crate::{Desk, assert_has, fixtures_of, moves_of};

#[test]
fn every_game_in_format_1_opens_as_it_did() {
    assert_eq!(open_each(1), ["key", "settings.toml", "states.jsonl"]);
}

/// Auditing a finished game writes its letters again, so these also pin the circuit of each rule set.
#[test]
fn every_game_in_format_2_opens_as_it_did() {
    assert_eq!(open_each(2), ["homes", "progress.json", "progress.sqlite", "states.jsonl"]);
}

/// A desk whose Boardroom folder is a copy of one that was kept.
fn desk_with_home(name: &str) -> Desk {
    let (desk, kept) = (Desk::new(), fixtures_of(2).join("homes").join(name));
    for folder in ["", "games", "post"] {
        let home = desk.path("home").join(folder);
        std::fs::create_dir(&home).unwrap();
        let entries = kept.join(folder).read_dir().into_iter().flatten().flatten();
        for file in entries.filter(|it| it.path().is_file()) {
            std::fs::copy(file.path(), home.join(file.file_name())).unwrap();
        }
    }
    desk
}

#[test]
fn a_club_keeps_its_key_its_members_and_their_games() {
    let desk = desk_with_home("club");
    let (_server, club) = crate::club::serve(&desk, "--open");

    assert_eq!(club["fingerprint"], "SHA256:Vx2syXm4293FXjsW8uWw8AozdX5cym3p5/uVtB649BU");
    let [(_ann, first), (mut bob, _)] =
        [1, 2].map(|key| Guest::json(&club["port"], "root", Some(key)));
    assert_eq!((&first["you"], &first["white"]["name"]), (&json!("white"), &json!("ann")));
    assert_eq!(moves_of(&bob.ask("Nc6")), "e2e4 e7e5 g1f3 b8c6");
}

#[test]
fn a_hosted_blind_game_lets_its_guest_back_in() {
    let desk = desk_with_home("host");
    let mut command = desk.command("continue --json");
    command.env("BOARDROOM_LISTEN", "127.0.0.1:0");
    let mut host = crate::Conversation::with(command);
    let (mut guest, _) =
        Guest::json(&host.object()["invitation"]["port"], "private-45jj9jnjix3zmyjem2qj", None);
    guest.ask("d5");
    assert_eq!(moves_of(&host.reply("wait; exd5")), "e2e4 e4d5");
}

#[test]
fn what_a_folder_remembers_of_games_by_post_still_exposes_an_older_copy() {
    let desk = desk_with_home("post");
    for (format, warning) in [(1, "older than one you have"), (2, "answered this turn before")] {
        desk.write(
            "Don.ksg",
            &std::fs::read(fixtures_of(format).join("post-black-to-move.ksg")).unwrap(),
        );
        assert_has(desk.output("open Don --json", "password black"), warning);
    }
}

#[test]
fn a_ledger_from_a_later_version_is_refused_and_kept() {
    let desk = desk_with_home("post");
    let mut files = desk.path("home/post").read_dir().unwrap().map(|it| it.unwrap().path());
    let ledger = files.find(|it| it.extension().is_some_and(|it| it == "ledger")).unwrap();
    std::fs::write(&ledger, [2, 0]).unwrap();
    desk.write("Don.ksg", &std::fs::read(fixtures_of(2).join("post-black-to-move.ksg")).unwrap());
    assert_has(desk.output("open Don --json", "password black"), "a later Boardroom");
    assert_eq!(std::fs::read(ledger).unwrap(), [2, 0]);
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

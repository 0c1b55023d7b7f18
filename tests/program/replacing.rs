//! The one rule for replacing a file.

use crate::{Desk, assert_has, fixture, movetext};

const PEOPLE: &str = "play chess --black human";
const WRITERS: [&str; 3] = [
    "convert a.pgn --to pgn --out",
    "review a.pgn --move-time 1ms --out",
    "match chess 1 1 --games 1 --openings a.pgn --out",
];

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("a.pgn", "1. e4 e5 *");
    desk
}

#[test]
fn an_unrelated_file_is_replaced_only_by_force() {
    for writer in WRITERS {
        let desk = desk();
        desk.write("notes.txt", "Dear diary");
        assert_has(desk.refusal(&format!("{writer} notes.txt")), "give --force");
        assert_eq!(desk.read("notes.txt"), "Dear diary");
        desk.output(&format!("{writer} notes.txt --force"), "");
        assert!(desk.read("notes.txt").starts_with("[Event "), "{writer}");
    }
}

#[test]
fn the_key_a_sealed_game_and_the_input_are_never_replaced() {
    let desk = desk();
    desk.json("play kriegspiel", "e4; save mine");
    desk.copy_fixture("post-white-to-move.ksg", "letter.txt");
    std::fs::hard_link(desk.path("a.pgn"), desk.path("twin.pgn")).unwrap();
    std::fs::hard_link(desk.path("home/key"), desk.path("copy")).unwrap();
    for (name, cause) in [
        ("home/key", "it is the key"),
        ("copy", "it is the key"),
        ("mine.ksg", "a sealed game"),
        ("letter.txt", "a sealed game"),
        ("a.pgn", "the file being read"),
        ("twin.pgn", "the file being read"),
    ] {
        let before = desk.bytes(name);
        for writer in WRITERS {
            assert_has(desk.refusal(&format!("{writer} {name} --force")), cause);
        }
        if !name.ends_with(".pgn") {
            assert_has(&desk.last(PEOPLE, &format!("e4; overwrite {name}"))["error"], cause);
        }
        assert_eq!(desk.bytes(name), before);
    }
    assert_has(&desk.last("play kriegspiel", "d4; overwrite mine")["error"], "a sealed game");
    assert_eq!(desk.last("open mine", "a3; save mine")["error"], serde_json::Value::Null);
}

#[test]
fn the_input_is_known_when_a_shell_redirects_it() {
    let desk = desk();
    let input = || std::fs::File::open(desk.path("a.pgn")).unwrap();
    let replacing = desk.command("convert - --to pgn --out a.pgn --force").stdin(input()).output();
    let end = std::fs::File::options().append(true).open(desk.path("a.pgn")).unwrap();
    let appending = desk.command("convert a.pgn --to pgn").stdout(end).output();
    for output in [replacing, appending] {
        assert_has(String::from_utf8(output.unwrap().stderr).unwrap(), "the file being read");
    }
    assert_eq!(desk.read("a.pgn"), "1. e4 e5 *");
}

#[test]
fn a_command_replaces_its_own_output_until_someone_touches_it() {
    for writer in &WRITERS[..2] {
        let (desk, command) = (desk(), format!("{writer} out.pgn"));
        desk.output(&command, "");
        desk.write("a.pgn", "1. d4 d5 *");
        desk.output(&command, "");
        assert_has(desk.read("out.pgn"), "1. d4");

        desk.write("b.pgn", "1. c4 *");
        assert_has(desk.refusal(&command.replace("a.pgn", "b.pgn")), "did not write");
        let edited = desk.read("out.pgn") + "{my own note}";
        desk.write("out.pgn", &edited);
        assert_has(desk.refusal(&command), "did not write");
        assert_eq!(desk.read("out.pgn"), edited);
    }
}

#[test]
fn output_that_repeats_all_of_a_file_may_replace_it() {
    let (desk, command) = (Desk::new(), "convert - --to pgn --out out.pgn");
    desk.output(command, "1. e4 *");
    desk.output(command, "1. e4 * 1. d4 *");
    for fewer in ["1. e4 *", "1. c4 * 1. d4 * 1. a3 *"] {
        assert_has(desk.said(command, fewer).2, "did not write");
    }
    assert_eq!(movetext(&desk.read("out.pgn")), "1. d4 *");
}

#[test]
fn a_match_adds_only_to_pgn_in_utf8() {
    let (desk, command) = (Desk::new(), "match chess 1 1 --games 1 --out held");
    let game = "[White \"Zoë\"]\n\n1. e4 *";
    let wide = "\u{feff}".encode_utf16().chain(game.encode_utf16()).flat_map(u16::to_le_bytes);
    let database = [20, 26, 1, 1, 1, 0, 0, 0, 0, 0, 0xea, 7, 8].into_iter().chain([0; 71]);
    for held in [
        wide.collect(),
        database.collect(),
        game.chars().map(|c| c as u8).collect(),
        std::fs::read(fixture("post-over.ksg")).unwrap(),
        zstd::encode_all(game.as_bytes(), 1).unwrap(),
        b"(;GM[Othello]B[f5];)".to_vec(),
        b"[White \"A\"]\n\n1. e4 {cut sh".to_vec(),
    ] {
        desk.write("held", &held);
        desk.refusal(command);
        assert_eq!(desk.bytes("held"), held);
    }
    desk.write("held", game);
    desk.output(&format!("{command} --force"), "");
    assert!(desk.read("held").starts_with(game) && desk.read("held").contains("Boardroom match"));
}

#[test]
fn pgn_is_never_written_under_another_formats_name() {
    let desk = desk();
    for name in ["x.ggf", "x.wtb", "x.ksg", "x.pgn.gz", "x.EPD"] {
        for writer in WRITERS {
            assert_has(desk.refusal(&format!("{writer} {name}")), "end it in .pgn");
        }
        assert_has(&desk.last(PEOPLE, &format!("e4; save {name}"))["error"], ".pgn");
        assert!(!desk.path(name).exists());
    }
    assert_has(desk.refusal("convert a.pgn --to json --out x.pgn"), "end it in .json");
}

#[test]
fn a_turn_by_post_leaves_the_words_around_the_seal() {
    let sealed = std::fs::read_to_string(fixture("post-white-to-move.ksg")).unwrap();
    let quoted = String::from_iter(sealed.lines().map(|line| format!("> {line}\r\n")));
    for (before, seal, after) in
        [("Dear Zoë,\n\n", &sealed, "\nP.S. Tea?"), ("", &quoted, "Yours, Don\n")]
    {
        let (desk, letter) = (Desk::new(), format!("{before}{seal}{after}"));
        let wide =
            "\u{feff}".encode_utf16().chain(letter.encode_utf16()).flat_map(u16::to_le_bytes);
        for bytes in [letter.clone().into_bytes(), wide.collect()] {
            desk.write("Don.ksg", &bytes);
            assert_eq!(desk.last("open Don", "password white; a3")["stage"], "black-to-move");
            let text = desk.read("Don.ksg");
            assert!(text.contains(before) && text.ends_with(after), "{text}");
            assert_eq!((text.matches("BEGIN").count(), text.matches("-to-move").count()), (1, 1));
            assert_eq!(desk.last("open Don", "")["stage"], "black-to-move");
        }
    }
}

#[test]
fn a_missing_key_is_not_made_again_while_saves_need_it() {
    let desk = Desk::new();
    desk.json("play kriegspiel", "e4");
    std::fs::rename(desk.path("home/key"), desk.path("kept")).unwrap();
    assert_has(&desk.last("play kriegspiel", "d4")["messages"], "is missing, and is needed by 1");
    assert_has(desk.refusal("continue"), "is missing");
    assert_has(desk.said("convert - --to pgn --out home/key", "e4").2, "it is the key");
    assert!(!desk.path("home/key").exists());
    std::fs::rename(desk.path("kept"), desk.path("home/key")).unwrap();
    assert_eq!(desk.last("continue", "")["history"][0], "e2e4");
}

#[test]
fn a_name_may_be_as_long_as_the_system_allows() {
    let (desk, name) = (desk(), "n".repeat(246) + ".pgn");
    assert_eq!(desk.last(PEOPLE, &format!("e4; save {name}; e5; save {name}"))["ok"], true);
    desk.output(&format!("convert {name} --to json --out {}", "é".repeat(125)), "");
    assert_has(desk.read(&"é".repeat(125)), "e7e5");
    assert_has(&desk.last(PEOPLE, &format!("e4; save {}", "n".repeat(300)))["error"], "too long");
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;
    let desk = desk();
    std::fs::set_permissions(desk.path("a.pgn"), std::fs::Permissions::from_mode(0o600)).unwrap();
    desk.json(PEOPLE, "d4; overwrite a.pgn");
    assert_eq!(desk.path("a.pgn").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert_has(desk.read("a.pgn"), "1. d4");
}

#[cfg(unix)]
#[test]
fn what_a_killed_write_left_is_removed_by_the_next() {
    let desk = desk();
    let names = [
        ".boardroom-temporary-1",
        "..boardroom-temporary-2.x",
        ".boardroom-temporary-3",
        ".a.pgn.backup",
    ];
    names.iter().for_each(|name| desk.write(name, "half a game"));
    let in_use = std::fs::File::open(desk.path(names[2])).unwrap();
    in_use.lock().unwrap();
    desk.output("convert a.pgn --to pgn --out b.pgn", "");
    assert_eq!(names.map(|name| desk.path(name).exists()), [false, false, true, true]);
}

#[test]
fn the_words_that_begin_a_seal_do_not_make_a_game_one() {
    let (desk, code) = (Desk::new(), "QUJD".repeat(16));
    let marker = |word| format!("-----{word} BOARDROOM SEALED GAME-----");
    for text in [
        "1. e4 {BEGIN BOARDROOM SEALED GAME} e5 *".to_owned(),
        format!("[Event \"{}\"]\n1. e4 e5 *", marker("BEGIN")),
        format!("1. e4 {{\n{}\n{code}\n{}\n}} e5 *", marker("BEGIN"), marker("END")),
    ] {
        desk.write("a.pgn", &text);
        assert_eq!(desk.last("open a.pgn", "")["history"][1], "e7e5");
        assert_has(desk.output("convert a.pgn --to pgn", ""), "BEGIN BOARDROOM");
    }
}

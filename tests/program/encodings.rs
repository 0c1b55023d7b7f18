//! One encoding for a file, guessed or given.

use encoding_rs::{
    EUC_KR, Encoding, GBK, KOI8_R, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252,
};

use crate::{Desk, assert_has, games_in};

fn file(encoding: &'static Encoding, names: &[&str]) -> Vec<u8> {
    let games = names.iter().map(|name| format!("[White \"{name}\"]\n\n1. e4 *\n\n"));
    encoding.encode(&String::from_iter(games)).0.into_owned()
}

#[test]
fn names_come_out_right_in_each_encoding() {
    for (encoding, names) in [
        (WINDOWS_1250, &["Dvořák, Jiří", "Šťastný, Přemysl", "Čech, Oldřich"][..]),
        (WINDOWS_1251, &["Таль, Михаил", "Ботвинник, Михаил"]),
        (KOI8_R, &["Таль, Михаил", "Ботвинник, Михаил"]),
        (WINDOWS_1252, &["Hübner, Robert", "ÄÖÜ", "Réti, Richard"]),
        // The second byte of 表 and of ソ is a backslash.
        (SHIFT_JIS, &["羽生 善治", "表ソ", "小島 慎也さん"]),
        (GBK, &["丁立人", "侯逸凡", "中国象棋协会"]),
        (EUC_KR, &["김민준", "이세돌 선수"]),
    ] {
        let (games, warnings) = games_in(file(encoding, names));
        assert_eq!(
            Vec::from_iter(games.iter().map(|it| it["tags"]["White"].as_str().unwrap())),
            names
        );
        assert_eq!(warnings, "");
    }
}

#[test]
fn the_encoding_holds_however_late_it_shows_and_wherever_the_file_is_entered() {
    let mut names = vec!["Smith"; 5_000];
    names.extend(["Dvořák, Jiří", "Šťastný, Přemysl", "Smith", "Vlk, Ľ"]);
    for encoding in [WINDOWS_1250, encoding_rs::UTF_8] {
        let desk = Desk::new();
        desk.write("a.pgn", &file(encoding, &names));
        let states = desk.json("open a.pgn", "games vlk; game 5004; game 5001; game 7");
        assert_eq!(states[1]["games"][0]["white"], "Vlk, Ľ");
        let shown =
            Vec::from_iter(states[2..].iter().map(|it| it["white"]["name"].as_str().unwrap()));
        assert_eq!(shown, ["Vlk, Ľ", "Dvořák, Jiří", "Smith"]);
    }
}

#[test]
fn a_given_encoding_overrides_the_guess() {
    let desk = Desk::new();
    desk.write("a.pgn", &file(WINDOWS_1250, &["Mařa"]));
    for (name, read) in [("windows-1250", "Mařa"), ("latin-1", "Maøa")] {
        for command in ["convert a.pgn --to pgn", "open a.pgn", "review a.pgn --move-time 1ms"] {
            assert_has(desk.output(&format!("{command} --encoding {name}"), ""), read);
        }
    }
    assert_has(desk.said("convert a.pgn --to pgn --encoding utf8", "").2, "not UTF-8");
    assert_eq!(desk.said("convert a.pgn --to pgn --encoding klingon", "").0, 2);
}

#[test]
fn a_file_in_two_encodings_is_told_of() {
    let joined = [file(WINDOWS_1252, &["Hübner"]), file(encoding_rs::UTF_8, &["Réti"])].concat();
    assert_has(games_in(joined).1, "some lines look like UTF-8");
}

#[test]
fn typography_is_read_in_a_windows_encoding() {
    let text = WINDOWS_1252.encode("[White “Réti”]\n1.\u{a0}e4 e5 2. d4 2… d5 ½–½").0;
    let (games, _) = games_in(text);
    assert_eq!((&games[0]["tags"]["White"], &games[0]["result"]), (&"Réti".into(), &"draw".into()));
}

#[test]
fn the_signs_of_notation_do_not_sway_the_guess() {
    for name in ["ÄÖÜ", "Müller", "Smith"] {
        for moves in ["1. e4 e5 ½-½", "1. e4 ± e5 ½–½", "1.\u{a0}e4\u{a0}e5 1/2"] {
            let text = format!("[White \"{name}\"]\n[Result \"½-½\"]\n\n{moves}\n");
            let game = &games_in(WINDOWS_1252.encode(&text).0).0[0];
            assert_eq!((&game["tags"]["White"], &game["result"]), (&name.into(), &"draw".into()));
        }
    }
}

#[test]
fn one_damaged_byte_does_not_spoil_a_file_in_utf8() {
    let (games, warnings) = games_in(
        [
            "[Event \"Aé\"]\n1. e4 {caf".as_bytes(),
            b"\xe9} *\n",
            "[Event \"Bééé\"]\n1. d4 *\n".as_bytes(),
        ]
        .concat(),
    );
    assert_eq!([&games[0]["tags"]["Event"], &games[1]["tags"]["Event"]], ["Aé", "Bééé"]);
    assert_has(warnings, "not UTF-8");
}

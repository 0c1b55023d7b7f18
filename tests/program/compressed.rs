//! Compressed files, as the sites hand them out.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use crate::{Desk, assert_has, games_in, moves_of};

fn zipped(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in members {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// In zstd, gzip and bzip2, each of which may be followed by more of the same.
pub fn streams(text: &[u8]) -> [Vec<u8>; 3] {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    let mut bzip2 = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    gzip.write_all(text).and_then(|()| bzip2.write_all(text)).unwrap();
    [zstd::encode_all(text, 1).unwrap(), gzip.finish().unwrap(), bzip2.finish().unwrap()]
}

fn games(count: usize) -> String {
    String::from_iter((1..=count).map(|it| format!("[White \"Zoë {it}\"]\n\n1. e4 e5 *\n\n")))
}

#[test]
fn each_kind_is_converted_listed_and_opened_like_the_plain_file() {
    let (desk, text) = (Desk::new(), games(4_000));
    let plain = desk.output("convert - --to pgn", &text);
    let (first, second) = text.as_bytes().split_at(50_001);
    let joined = streams(first).into_iter().zip(streams(second)).map(|(a, b)| [a, b].concat());
    for packed in joined.chain([zipped(&[("twic.pgn", text.as_bytes())])]) {
        desk.write("a", &packed);
        assert!(desk.output("convert a --to pgn", "") == plain);
        assert!(desk.said("convert - --to pgn", &*packed).1 == plain);
        let state = desk.last("open a", "games; game 3999; d4; save b.pgn");
        assert_eq!((&state["white"]["name"], &state["ok"]), (&"Zoë 3999".into(), &true.into()));
        assert_has(desk.said("open - --game 4000 --json", &*packed).1, "Zoë 4000");
        assert_has(&desk.last("open a", "save a")["error"], "a holds");
        std::fs::remove_file(desk.path("b.pgn")).unwrap();
    }
}

#[test]
fn an_archive_gives_the_games_of_each_member_and_names_what_it_leaves() {
    let (games, warning) = games_in(zipped(&[
        ("a.PGN", b"[White \"R\xe9ti\"] 1. e4"),
        ("__MACOSX/._a.PGN", b"\0\x05\x16\x07"),
        ("README.txt", b"Thank you"),
        ("more/b.pgn", "[White \"Таль\"] 1. d4".as_bytes()),
    ]));
    assert_eq!(Vec::from_iter(games.iter().map(moves_of)), ["e2e4", "d2d4"]);
    assert_eq!([0, 1].map(|it| games[it]["tags"]["White"].as_str().unwrap()), ["Réti", "Таль"]);
    assert_has(warning, "\"README.txt\" in the archive is not read");
}

#[test]
fn a_download_that_was_cut_short_gives_what_it_has_and_says_so() {
    let (desk, text) = (Desk::new(), games(20_000));
    for packed in streams(text.as_bytes()) {
        let (status, out, err) = desk.said("convert - --to json", &packed[..packed.len() * 3 / 4]);
        assert!(status == 1 && out.lines().count() > 1_000, "{err}");
        assert_has(err, "may be cut short");
    }
    let archive = zipped(&[("a.pgn", text.as_bytes())]);
    assert_has(desk.said("convert - --to json", &archive[..999]).2, "may be cut short");
    assert_has(desk.said("convert - --to json", &b"\xfd7zXZ\0"[..]).2, "compressed with xz");
}

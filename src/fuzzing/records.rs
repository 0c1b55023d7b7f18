//! Files of games, in every format.

use std::io::{Cursor, Read, Write};
use std::time::Duration;

use super::{Seeds, check_file, check_reload, check_text, texts};
use crate::client::caption;
use crate::command::Command;
use crate::games::{Checked, Purpose, check};
use crate::record::{Detail, Reader};
use crate::store::convert::{Converter, Target};
use crate::table::{Actor, Occasion, Options, Table};
use crate::tree::Navigation;

pub const PGN: [&str; 4] = [
    "Title\n\n[Event \"a \\\"b\\\"\"]\n[White \"Zoë\"]\n\n{h\ti} 1. e4! {[%clk 0:01:00]} e5 (1... c5 $1 \
        (1... -- 2. d4) 2. Nf3 { [%eval #-3] [%clk 0:00:01] }) 2. Nf3 ; so\n2... Nc6 ½-½\n\n[Variant \"Chess960\"]\n\
        [FEN \"1r2k3/P7/8/8/8/8/8/1R2K2R w HBb - 0 9\"]\n9. a8=Q Kd7 10. O-O *\n",
    "[Variant \"Losers\"] 1. h3 {[%set teleport c4,f5]} h6 2. c4 (2. a3) a6 3. f6 *\n\
        [Variant \"Kriegspiel\"] 1. e4 {(:)} e5 {(:Qd4)} 0-1\n[Event \"x\"] 1. g2 a2 2. g1e1 *",
    "[pgn][White Smith]\n[Black \"Lee]\n[Result \"0-0\"]\n1. e4 {a {b} c} e5 } (1... c5) {d} 2. Sf3 Sc6 ) \
        3. Lb5 (3... a6 4. La4) 3... Lb4 0-0[/pgn]\n\n1. f3 e5 2. g4 Qh4#0-1\n1. d4 --- 2. Kd3 {e} 0.5-0.5\n",
    "[FEN \"8/8/8/3p4/8/8/8/8 w KQ e6 0 1\"]\n{No kings.} *\n\n[Variant \"Suicide\"]\n\
        [FEN \"8/8/p7/8/P7/P7/8/8 b\"]\n1... a5 *\n\n[Result \"1-0\"]\n1. e4 e5 2. Ke4 1-0\n",
];
pub const GGF: [&str; 1] = [
    "1 (;GM[Othello]DT[2003.12.15_12:33]PB[Zoë]TY[8]RE[-64.000:r]BO[8 -------- -------- -------- \
        ---O*--- ---*O--- -------- -------- -------- *]B[F5//1.5]W[d6/-2.25/0.5];)\n(;B[c4];)",
];
pub const TRANSCRIPTS: [&str; 1] =
    ["e6f6c4c5c6d6g7f4g4g6\ne7h8h6g5g8f8--b4 40-24\nF5 D6 C3 D3 C4 F4 F6 F3 E6 E7\nf5f6 # short\n"];
pub const POSITIONS: [&str; 2] = [
    "4k3/8/8/8/8/8/8/4K2R w K - bm O-O; id \"a\"; fmvn 9;\nx5o/7/7/7/7/7/o5x x 0 1 moves g2\n\
        FEN: 4k3/8/8/8/8/8/8/4K2R w K - 0 1\n1. O-O Ke7\n",
    "---------------------------OX------XXX-------------------------- O; D6:+0; F6:-2;\n\
        ---------------------------OX------XO--------------------------- X f5d6\n",
];

pub fn pgn() -> Seeds {
    let wide = PGN[0].encode_utf16().flat_map(u16::to_le_bytes).collect();
    [texts(&PGN), vec![wide]].concat()
}

pub fn packed() -> Seeds {
    let text = PGN[0].as_bytes();
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for name in ["a.pgn", "b.pgn", "c.txt"] {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text).unwrap();
    }
    let streams: [&mut dyn Read; 3] = [
        &mut zstd::stream::read::Encoder::new(text, 1).unwrap(),
        &mut flate2::read::GzEncoder::new(text, flate2::Compression::fast()),
        &mut bzip2::read::BzEncoder::new(text, bzip2::Compression::fast()),
    ];
    let mut seeds = vec![archive.finish().unwrap().into_inner()];
    for stream in streams {
        let mut seed = Vec::new();
        stream.read_to_end(&mut seed).unwrap();
        seeds.push(seed);
    }
    seeds
}

pub fn wthor() -> Seeds {
    let game = [0, 0, 1, 0, 2, 0, 40, 32, 56, 64, 33].into_iter().chain([0; 57]);
    let header = [20, 26, 1, 1, 2, 0, 0, 0, 0, 0, 0xea, 7, 8, 0, 0, 0];
    vec![header.into_iter().chain(game.clone()).chain(game).collect()]
}

/// Whatever is read can be found again, written, gone through, and played on and saved.
pub fn run(bytes: &[u8]) -> bool {
    let games = survivors(bytes);
    for game in &games {
        write_and_go_through(game.clone());
        match Table::from_game(game.clone(), &Options::default(), &Occasion::default()) {
            Ok(table) => check_reload(&table),
            Err(refusal) => check_text(refusal),
        }
    }
    !games.is_empty()
}

/// The games that are left, once it is known that every way of reading agrees on them.
fn survivors(bytes: &[u8]) -> Vec<Checked> {
    let games = |detail| {
        let Ok(mut reader) = Reader::new(bytes) else { return Vec::new() };
        reader.detail = detail;
        reader.collect()
    };
    let [whole, play, tags] = [Detail::Whole, Detail::Play, Detail::Tags].map(games);
    assert_eq!([play.len(), tags.len()], [whole.len(); 2]);
    let mut survivors = Vec::new();
    for ((found, played), skimmed) in whole.into_iter().zip(play).zip(tags) {
        let again =
            Reader::resume(Cursor::new(bytes), skimmed.place, Reader::new).unwrap().next().unwrap();
        assert_eq!((again.place, &again.record), (found.place, &found.record));
        let shown = check(again, Purpose::Show);
        let (game, quick) = (check(found, Purpose::Rewrite), check(played, Purpose::Check));
        assert_eq!(game.as_ref().ok().map(|it| &it.moves), quick.as_ref().ok().map(|it| &it.moves));
        match game {
            Ok(game) => assert_eq!(shown.as_ref().map(|it| &it.moves), Ok(&game.moves)),
            Err(fault) => check_text(fault),
        }
        survivors.extend(shown.inspect_err(|fault| check_text(fault)));
    }
    survivors
}

fn write_and_go_through(game: Checked) {
    for target in [Target::Pgn, Target::Ggf, Target::Transcript] {
        if target.require_room_for(&game).is_ok() {
            let mut converter = Converter::new(target, Vec::new());
            converter.add(game.clone()).unwrap();
            let written = converter.finish().0;
            check_file(&String::from_utf8_lossy(&written));
            let again = Reader::new(&written[..])
                .unwrap()
                .map(|it| check(it, Purpose::Check).unwrap().moves);
            assert_eq!(Vec::from_iter(again), std::slice::from_ref(&game.moves));
        }
    }
    let Ok(mut table) = Table::from_game(game, &Options::default(), &Occasion::default()) else {
        return;
    };
    table.open_as_record(None);
    let nodes =
        table.at_keyboard().cursor.map(|it| it.tree.ids()).filter(|_| !table.rulebook().is_blind);
    for node in nodes.into_iter().flatten().step_by(3) {
        table
            .apply(Actor::Keyboard, &Command::Goto(Navigation::Node(node)), Duration::ZERO)
            .unwrap();
        check_text(caption(&table.at_keyboard().cursor.unwrap()));
    }
}

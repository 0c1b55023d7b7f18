//! Files of every format, damaged at random. `BOARDROOM_MUTATIONS` asks for a longer run.

use std::io::Cursor;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::{AWKWARD, read};
use crate::games::{Checked, Purpose, check};
use crate::host::Reading;
use crate::record::{Detail, Reader};
use crate::table::Options;
use crate::tools::convert::{Converter, Target};

const TEXTS: [&str; 6] = [
    "Title\n\n[Event \"a \\\"b\\\"\"]\n[White \"Zoë\"]\n\n{hi} 1. e4! {[%clk 0:01:00]} e5 (1... c5 $1 \
        (1... -- 2. d4) 2. Nf3 { [%eval #-3] [%clk 0:00:01] }) 2. Nf3 ; so\n2... Nc6 ½-½\n\n[Variant \"Chess960\"]\n\
        [FEN \"1r2k3/P7/8/8/8/8/8/1R2K2R w HBb - 0 9\"]\n9. a8=Q Kd7 10. O-O *\n",
    "[Variant \"Losers\"] 1. h3 {[%set teleport c4,f5]} h6 2. c4 (2. a3) a6 3. f6 *\n\
        [Variant \"Kriegspiel\"] 1. e4 {(:)} e5 {(:Qd4)} 0-1\n[Event \"x\"] 1. g2 a2 2. g1e1 *",
    "1 (;GM[Othello]DT[2003.12.15_12:33]PB[Zoë]TY[8]RE[-64.000:r]BO[8 -------- -------- -------- \
        ---O*--- ---*O--- -------- -------- -------- *]B[F5//1.5]W[d6/-2.25/0.5];)\n(;B[c4];)",
    "e6f6c4c5c6d6g7f4g4g6\ne7h8h6g5g8f8--b4 40-24\nF5 D6 C3 D3 C4 F4 F6 F3 E6 E7\nf5f6 # short\n",
    "4k3/8/8/8/8/8/8/4K2R w K - bm O-O; id \"a\"; fmvn 9;\nx5o/7/7/7/7/7/o5x x 0 1 moves g2\n\
        FEN: 4k3/8/8/8/8/8/8/4K2R w K - 0 1\n1. O-O Ke7\n",
    "---------------------------OX------XXX-------------------------- O; D6:+0; F6:-2;\n\
        ---------------------------OX------XO--------------------------- X f5d6\n",
];
const SYNTAX: [&str; 12] =
    ["\n", "\r", "\n\n", " ", "}", "(;", ";)", "--", "\u{a0}", "4294967295", "[%", "\0"];

fn samples() -> Vec<Vec<u8>> {
    let game = [0, 0, 1, 0, 2, 0, 40, 32, 56, 64, 33].into_iter().chain([0; 57]);
    let header = [20, 26, 1, 1, 2, 0, 0, 0, 0, 0, 0xea, 7, 8, 0, 0, 0];
    let wthor = header.into_iter().chain(game.clone()).chain(game).collect();
    let wide = TEXTS[0].encode_utf16().flat_map(u16::to_le_bytes).collect();
    TEXTS.map(Vec::from).into_iter().chain([wthor, wide]).collect()
}

fn damage(rng: &mut Pcg64, bytes: &mut Vec<u8>, donor: &[u8]) {
    let (at, from) = (rng.random_range(0..=bytes.len()), rng.random_range(0..donor.len()));
    let patch = match rng.random_range(0..5) {
        0 => &[rng.random()],
        1 => AWKWARD.choose(rng).unwrap().as_bytes(),
        2 => SYNTAX.choose(rng).unwrap().as_bytes(),
        3 => &donor[from..donor.len().min(from + rng.random_range(1..40))],
        _ => &[][..],
    };
    let lost = if rng.random_ratio(1, 20) { bytes.len() } else { rng.random_range(0..4) };
    bytes.splice(at..bytes.len().min(at + lost), patch.iter().copied());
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
        let again = Reader::resume(Cursor::new(bytes), skimmed.place).unwrap().next().unwrap();
        assert_eq!((again.place, &again.record), (found.place, &found.record));
        let (game, quick) = (check(found, Purpose::Rewrite), check(played, Purpose::Check));
        assert_eq!(game.as_ref().ok().map(|it| &it.moves), quick.as_ref().ok().map(|it| &it.moves));
        survivors.extend(game);
    }
    survivors
}

fn write_and_go_through(game: Checked) {
    for target in [Target::Pgn, Target::Ggf, Target::Transcript] {
        if target.require_room_for(&game).is_ok() {
            let mut converter = Converter::new(target, Vec::new());
            converter.add(game.clone()).unwrap();
            let again = read(&converter.finish().0);
            assert_eq!(Vec::from_iter(again.iter().map(|it| &it.moves)), [&game.moves]);
        }
    }
    let Some(mut reading) = Reading::of(game, 1) else { return };
    for node in (0..reading.outline.nodes().len()).rev().step_by(3) {
        reading.at = node;
        reading.table(&Options::default()).unwrap();
    }
}

#[test]
fn whatever_is_read_from_a_damaged_file_can_be_found_again_written_and_gone_through() {
    let rounds = std::env::var("BOARDROOM_MUTATIONS").map_or(4_000, |it| it.parse().unwrap());
    let (samples, mut games, mut failures) = (samples(), 0, Vec::new());
    for seed in 0..rounds {
        let rng = &mut Pcg64::seed_from_u64(seed as u64);
        let (mut bytes, donor) =
            (samples[seed % samples.len()].clone(), samples.choose(rng).unwrap());
        (0..rng.random_range(1..5)).for_each(|_| damage(rng, &mut bytes, donor));
        match std::panic::catch_unwind(|| {
            survivors(&bytes).into_iter().map(write_and_go_through).count()
        }) {
            Ok(count) => games += count,
            Err(_) => failures.push(bytes.escape_ascii().to_string()),
        }
    }
    assert!(failures.is_empty(), "{}", failures[..failures.len().min(10)].join("\n"));
    assert!(games > rounds / 2);
}

//! Seeded random games, written in each format and read again.

use std::sync::Arc;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::{Converter, Target};
use crate::arena::openings::random_moves;
use crate::games::{Checked, GameKind, Purpose, REGISTRY, by_name, check};
use crate::record::save_format::result_text;
use crate::record::{Format, Found, Ply, Reader, Record, Variation, pgn};
use crate::rules::{Game, Setup, Side, Viewer};

const GAMES: u64 = 60;
const AWKWARD: [&str; 16] =
    ["a", "Réti", "♘", "\"", "\\", "[", "]", "{", "(", ")", ";", "%", "$1", "1-0", "1.", "“"];

fn phrase(rng: &mut Pcg64, barred: &[&str]) -> String {
    let words = std::iter::repeat_with(|| *AWKWARD.choose(rng).unwrap());
    let words = Vec::from_iter(words.filter(|it| !barred.contains(it)).take(5));
    format!("{} {}", words[..2].concat(), words[2..].concat())
}

/// A line with every pass in its place, and the game at its end.
fn line(
    rng: &mut Pcg64,
    mut game: Arc<dyn Game>,
    plies: usize,
    depth: usize,
) -> (Variation, Arc<dyn Game>) {
    let mut variation = Variation::default();
    variation.comments.extend((depth > 0 && rng.random_ratio(1, 4)).then(|| phrase(rng, &[])));
    while variation.plies.len() < plies || game.forced_pass().is_some() {
        let view = Arc::clone(&game).view(Viewer::Omniscient);
        let Some(&mv) = view.moves().choose(rng).filter(|_| game.outcome().is_none()) else {
            break;
        };
        let mut ply = Ply::new(view.describe(mv).notation, 0);
        while depth > 0 && rng.random_ratio(1, 6) {
            match rng.random_range(0..4) {
                0 => ply.notes.glyphs.push(rng.random()),
                1 => ply.notes.comments.push(format!("a{}\n[%clk 0:01:00] b", phrase(rng, &["{"]))),
                2 => ply.notes.comments.push(format!("}} {}", phrase(rng, &[]))),
                _ => {
                    let mut other = line(rng, Arc::clone(&game), 4, depth - 1).0;
                    other.afterword.extend(rng.random_ratio(1, 3).then(|| phrase(rng, &[])));
                    ply.notes.variations.push(other);
                }
            }
        }
        variation.plies.push(ply);
        game = game.play(mv);
    }
    (variation, game)
}

/// Half start from a position, and some go on to the end.
fn record(kind: &GameKind, seed: u64, depth: usize) -> Record {
    let (rng, rulebook) = (&mut Pcg64::seed_from_u64(seed), kind.rulebook);
    let (mut record, mut start) = (Record::default(), rulebook.start(&Setup::default()).unwrap());
    if seed % 2 == 1 && !rulebook.is_blind {
        let position = random_moves(&start, rng.random_range(1..8), seed).mover_view().setup();
        start = rulebook.start(&position).unwrap();
        record.tags.set("FEN", position.position.unwrap());
    }
    let plies = rng.random_range(2..90);
    let (main_line, end) = line(rng, start, plies, depth);
    record.main_line = main_line;
    record.result = Some(result_text(rulebook, end.outcome().map(|it| it.winner)).to_owned());
    record
}

fn read(bytes: &[u8]) -> Vec<Checked> {
    Reader::new(bytes).unwrap().map(|found| check(found, Purpose::Rewrite).unwrap()).collect()
}

/// The records as they were before writing and after reading, and what was said to be lost.
fn round_trip(
    records: &[Record],
    format: Format,
    target: Target,
) -> (Vec<Checked>, Vec<Checked>, Option<String>) {
    let place = Reader::new(&b"*"[..]).unwrap().next().unwrap().place;
    let found =
        |record: &Record| Found { place, format, record: Ok(record.clone()), remarks: Vec::new() };
    let before =
        Vec::from_iter(records.iter().map(|it| check(found(it), Purpose::Rewrite).unwrap()));
    let mut converter = Converter::new(target, Vec::new());
    before.iter().for_each(|game| converter.add(game.clone()).unwrap());
    let (text, losses) = converter.finish();
    let after = read(&text);
    assert_eq!(after.len(), records.len());
    (before, after, losses)
}

#[test]
fn pgn_holds_every_game_whole() {
    for kind in REGISTRY {
        let tagged = |seed| {
            let (mut record, rng) = (record(kind, seed, 3), &mut Pcg64::seed_from_u64(seed));
            if record.tags.get("FEN").is_some() {
                record.tags.set("SetUp", 1);
            }
            record.tags.set("Variant", kind.rulebook.variant);
            for name in ["White", "Event", "Odd_1"] {
                record.tags.set(name, phrase(rng, &[]) + " }]");
            }
            record
        };
        let records = Vec::from_iter((0..GAMES).map(tagged));
        let (_, after, losses) = round_trip(&records, Format::Pgn, Target::Pgn);
        assert_eq!(losses, None);
        for (record, again) in records.iter().zip(after) {
            // A long comment is wrapped.
            let words = |record: &Record| {
                Vec::from_iter(
                    pgn::movetext(&record.main_line, again.numbering)
                        .split_whitespace()
                        .map(str::to_owned),
                )
            };
            assert_eq!(
                (words(&again.record), &again.record.result),
                (words(record), &record.result)
            );
            assert!(record.tags.iter().all(|(name, it)| again.record.tags.get(name) == Some(it)));
            assert_eq!(again.warnings, []);
        }
    }
}

#[test]
fn ggf_holds_players_results_scores_and_times() {
    let tagged = |seed| {
        let (mut record, rng) =
            (record(by_name("reversi").unwrap(), seed, 0), &mut Pcg64::seed_from_u64(seed));
        for name in ["Site", "Date", "Time", "Black", "White", "BlackElo", "TimeLimit", "GGF_ZZ"] {
            record.tags.set(name, phrase(rng, &["[", "]"]));
        }
        for ply in record.main_line.plies.iter_mut().step_by(3) {
            ply.notes.comments.push(format!("[%score {}] [%emt 1.5]", rng.random_range(-64..=64)));
        }
        if record.result.as_deref() == Some("*") {
            record.result = Some("0-1".to_owned());
            record.tags.set("Termination", "resignation");
        }
        record
    };
    let (before, after, losses) =
        round_trip(&Vec::from_iter((0..GAMES).map(tagged)), Format::Ggf, Target::Ggf);
    assert_eq!(losses, None);
    for (game, again) in before.iter().zip(after) {
        assert_eq!(
            (&again.start, again.winner, again.warnings),
            (&game.start, game.winner, Vec::new())
        );
        assert_eq!(again.record.main_line, game.record.main_line);
        assert!(
            game.record.tags.iter().all(|(name, value)| again.record.tags.get(name) == Some(value))
        );
    }
}

#[test]
fn a_transcript_holds_the_start_and_the_moves() {
    let records =
        Vec::from_iter((0..4 * GAMES).map(|seed| record(by_name("reversi").unwrap(), seed, 0)));
    let (before, after, losses) = round_trip(&records, Format::Transcript, Target::Transcript);
    assert_eq!(losses, None);
    for (game, again) in before.into_iter().zip(after) {
        assert_eq!((again.start, again.moves, again.winner), (game.start, game.moves, game.winner));
    }
}

/// Boardroom writes no WTHOR, so the test does.
#[test]
fn wthor_holds_the_moves_and_the_winner() {
    let records =
        Vec::from_iter((0..GAMES).map(|seed| record(by_name("reversi").unwrap(), 2 * seed, 0)));
    let (games, ..) = round_trip(&records, Format::Pgn, Target::Pgn);
    let mut file = vec![20, 26, 1, 1, GAMES as u8, 0, 0, 0, 0, 0, 0xea, 7, 8, 0, 0, 0];
    for game in &games {
        let discs = game.winner.flatten().map_or(32, |it| if it == Side::Black { 40 } else { 24 });
        let squares = game.moves.iter().filter(|it| *it != "pass").map(|it| it.as_bytes());
        let codes = squares.map(|square| 10 * (square[1] - b'0') + square[0] - b'a' + 1);
        file.extend(
            [0, 0, 0, 0, 0, 0, discs, discs].into_iter().chain(codes).chain([0; 60]).take(68),
        );
    }
    let outline = |game: &Checked| (game.moves.clone(), game.winner.flatten());
    assert_eq!(
        Vec::from_iter(read(&file).iter().map(outline)),
        Vec::from_iter(games.iter().map(outline))
    );
}

#[test]
fn a_position_on_its_own_reads_back() {
    for kind in REGISTRY.iter().filter(|kind| kind.may_be_unnamed) {
        let start = kind.rulebook.start(&Setup::default()).unwrap();
        let setups =
            (0..GAMES).map(|seed| random_moves(&start, seed as usize, seed).mover_view().setup());
        let setups = Vec::from_iter(setups);
        let lines = Vec::from_iter(setups.iter().map(|it| it.position.as_deref().unwrap()));
        let again = read(lines.join("\n").as_bytes());
        assert!(again.iter().all(|game| game.kind.rulebook.name == kind.rulebook.name));
        assert_eq!(Vec::from_iter(again.into_iter().map(|game| game.start)), setups);
    }
}

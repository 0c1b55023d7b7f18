//! Tests that read the public data beside the checkout: `cargo test -- --ignored`.

use std::path::Path;

use crate::games::{Purpose, assume_game, by_name, check};
use crate::record::{Format, Reader};
use crate::rules::{Setup, Side};
use crate::table::{Occasion, Options, Table};

const LEAF_LIMIT: u64 = 2_000_000;

fn read(name: &str) -> Vec<u8> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data").join(name);
    std::fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn lines(name: &str) -> Vec<String> {
    String::from_utf8(read(name)).unwrap().lines().map(str::to_owned).collect()
}

/// Checks counts up to `BOARDROOM_PERFT_LEAVES`, and tallies how many it did.
#[derive(Default)]
struct Counts {
    checked: usize,
}

impl Counts {
    fn check(&mut self, game: &str, setup: &Setup, depth: &str, leaves: &str) {
        let limit =
            std::env::var("BOARDROOM_PERFT_LEAVES").map_or(LEAF_LIMIT, |it| it.parse().unwrap());
        let leaves: u64 = leaves.trim().parse().unwrap();
        if leaves > limit {
            return;
        }
        let count = (by_name(game).unwrap().perft)(setup, depth.parse().unwrap());
        assert_eq!(count, Ok(leaves), "{game} {setup:?} at depth {depth}");
        self.checked += 1;
    }

    fn expect(self, at_least: usize) {
        println!("{} counts match", self.checked);
        assert!(self.checked >= at_least);
    }
}

#[test]
#[ignore = "reads ../shared/data"]
fn perft_in_epd_files() {
    for (game, file, at_least) in [("chess", "standard.epd", 500), ("ataxx", "ataxx.epd", 80)] {
        let mut counts = Counts::default();
        for line in lines(&format!("perft/{file}")) {
            let mut fields = line.split(';');
            let setup = Setup::at(fields.next().unwrap());
            for (depth, leaves) in fields.filter_map(|field| field.split_once(' ')) {
                counts.check(game, &setup, &depth[1..], leaves);
            }
        }
        counts.expect(at_least);
    }
}

#[test]
#[ignore = "reads ../shared/data"]
fn perft_in_block_files() {
    let files =
        [("chess", "chess960", 3_000), ("chess", "tricky", 60), ("antichess", "antichess", 23)];
    for (game, file, at_least) in files {
        let (mut counts, mut setup) = (Counts::default(), Setup::default());
        for line in lines(&format!("perft/{file}.perft")) {
            match line.split_once(' ') {
                Some(("epd", position)) if game == "chess" => {
                    setup = Setup::at(position).with("chess960", "on");
                }
                Some(("epd", position)) => setup = Setup::at(position),
                Some(("perft", count)) => {
                    let (depth, leaves) = count.split_once(' ').unwrap();
                    counts.check(game, &setup, depth, leaves);
                }
                _ => {}
            }
        }
        counts.expect(at_least);
    }
}

#[test]
#[ignore = "reads ../shared/data"]
fn perft_in_tables() {
    let mut counts = Counts::default();
    for line in &lines("perft/reversi.tsv")[1..] {
        let (depth, leaves) = line.split_once('\t').unwrap();
        counts.check("reversi", &Setup::default(), depth, leaves);
    }
    for line in &lines("perft/teleports.tsv")[1..] {
        let fields: Vec<&str> = line.split('\t').collect();
        let setup =
            Setup::at(fields[2]).with("teleport", if fields[1] == "-" { "off" } else { fields[1] });
        for (depth, leaves) in ["1", "2", "3", "4"].into_iter().zip(&fields[3..]) {
            counts.check(fields[0], &setup, depth, leaves);
        }
    }
    counts.expect(68);
}

#[test]
#[ignore = "reads ../shared/data"]
fn a_real_blind_game_is_read_with_every_try() {
    let bytes = read("kriegspiel/darkboard-w16.pgn");
    let table =
        Table::from_pgn(&crate::record::decoded(&bytes), &Options::default(), &Occasion::default())
            .unwrap();
    let sheet = table.at_keyboard().sheet.entries;
    let moves = sheet.iter().filter(|kind| kind.ply.is_some()).count();
    assert_eq!((moves, sheet.iter().filter(|kind| kind.refused().is_some()).count()), (148, 37));
}

#[test]
#[ignore = "reads ../shared/data"]
fn ataxx_results() {
    let cases = lines("ataxx/results.tsv");
    assert!(cases.len() > 30);
    for (position, expected) in cases.iter().map(|line| line.split_once('\t').unwrap()) {
        let game = by_name("ataxx").unwrap().rulebook.start(&Setup::at(position)).unwrap();
        let result = game.outcome().map_or("None", |outcome| match outcome.winner {
            Some(Side::Black) => "BlackWin",
            Some(Side::White) => "WhiteWin",
            None => "Draw",
        });
        assert_eq!(result, expected, "{position}");
    }
}

/// Each file with its game, its number of games and, where the source says, of plies.
const GAME_FILES: [(&str, &str, usize, Option<usize>); 34] = [
    ("pgn/anastasian-lewis.pgn", "chess", 1, Some(84)),
    ("pgn/annotated.pgn", "chess", 1, Some(5)),
    ("pgn/antichess-programfox.pgn", "antichess", 2, None),
    ("pgn/chess960rwch.pgn", "chess", 20, None),
    ("pgn/chessbase-dortmund-latin1.pgn", "chess", 347, Some(27_742)),
    ("pgn/chessbase-empty-line.pgn", "chess", 1, None),
    ("pgn/chesscom-2024.pgn", "chess", 7, None),
    ("pgn/cutechess-fischerrandom.pgn", "chess", 4, None),
    ("pgn/headers-and-moves-on-the-same-line.pgn", "antichess", 3, None),
    ("pgn/kasparov-deep-blue-1997.pgn", "chess", 6, None),
    ("pgn/leading-whitespace.pgn", "chess", 4, None),
    ("pgn/lichess-bullet-game.pgn", "chess", 1, None),
    ("pgn/lichess_db_1000k.pgn", "chess", 438, Some(28_538)),
    ("pgn/molinari-bordais-1979.pgn", "chess", 1, Some(10)),
    ("pgn/nepomniachtchi-liren-game1.pgn", "chess", 1, None),
    ("pgn/pgn-standard-example.pgn", "chess", 1, None),
    ("pgn/stockfish-learning.pgn", "chess", 1, Some(154)),
    ("pgn/uci-moves.pgn", "chess", 1, None),
    ("pgn/utf8-bom.pgn", "chess", 2, Some(0)),
    ("pgn/wcc_2023.pgn", "chess", 3, None),
    ("kriegspiel/darkboard-w16.pgn", "kriegspiel", 1, Some(148)),
    ("ataxx/games-examples.pgn", "ataxx", 10, None),
    ("reversi/playok_normal.pgn", "reversi", 1, Some(62)),
    ("reversi/TestGames.ggf", "reversi", 12, Some(725)),
    ("reversi/WTH_1977.wtb", "reversi", 12, None),
    ("reversi/WTH_1985.wtb", "reversi", 954, None),
    ("reversi/fforum-1-19.obf", "reversi", 19, Some(0)),
    ("reversi/fforum-40-59.obf", "reversi", 20, Some(0)),
    ("tactics/wacnew.epd", "chess", 300, Some(0)),
    ("tactics/bratko-kopec.epd", "chess", 24, Some(0)),
    ("openings/noob_2moves.epd", "chess", 7_314, Some(0)),
    ("openings/ataxx.epd", "ataxx", 880, Some(0)),
    ("openings/antichess.epd", "antichess", 829, Some(0)),
    ("openings/losers.epd", "losers", 344, Some(0)),
];

#[test]
#[ignore = "reads ../shared/data"]
fn real_games_load_whole_and_save_the_same_twice() {
    let (options, occasion) = (Options::default(), Occasion::default());
    for (file, name, count, plies) in GAME_FILES {
        let (bytes, kind) = (read(file), by_name(name).unwrap());
        let (mut reader, mut lengths, mut unfinished) =
            (Reader::new(&bytes[..]).unwrap(), Vec::new(), 0);
        for mut found in &mut reader {
            // Nothing in a FEN tells these games from chess.
            if found.format == Format::Position && !kind.may_be_unnamed {
                assume_game(kind, &mut found.record.as_mut().unwrap().tags);
            }
            let game =
                check(found, Purpose::Check).unwrap_or_else(|fault| panic!("{file}: {fault}"));
            assert_eq!((game.kind.rulebook.name, &game.warnings[..]), (name, &[][..]), "{file}");
            lengths.push(game.moves.len());
            unfinished += usize::from(game.end.is_none());
            let table = Table::from_game(game.clone(), &options, &occasion).unwrap();
            assert_eq!(table.at_keyboard().status().history, game.moves);
            let text = table.to_pgn();

            assert_eq!(Table::from_pgn(&text, &options, &occasion).unwrap().to_pgn(), text);
        }
        assert_eq!((lengths.len(), reader.take_skipped()), (count, None), "{file}");
        assert!(plies.is_none_or(|plies| plies == lengths.iter().sum::<usize>()), "{file}");
        assert!(file != "reversi/WTH_1985.wtb" || unfinished == 8);
    }
}

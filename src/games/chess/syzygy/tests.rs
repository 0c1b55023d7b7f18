use std::path::{Path, PathBuf};

use cozy_chess::{BitBoard, Color, Piece, Square};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::material::Material;
use super::probing::Wdl;
use super::table::Metric;
use super::{Syzygy, open};
use crate::games::chess::{Chess, king_and_pawn};
use crate::games::chess_family::{Board, Placement};
use crate::rules::{Game, Notation, OpenGame, Position, Setup, Verdict};
use crate::search::{
    AlphaBeta, Depth, Engine, Limits, Report, Request, Score, Signals, Tablebases,
};

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/syzygy")
}

fn tables() -> Syzygy {
    Syzygy::open(folder().to_str().unwrap()).unwrap()
}

fn at(fen: &str) -> Chess {
    Chess::from_setup(&Setup::at(fen)).unwrap()
}

/// Legal positions with this material, for either colour.
fn positions(material: Material, seed: u64) -> impl Iterator<Item = Chess> {
    let (mut rng, template) = (Pcg64::seed_from_u64(seed), at("k7/8/8/8/8/8/8/KQ6 w").board);
    let place = move || {
        let (mut pieces, material) =
            (Placement::default(), *[material, material.swapped()].choose(&mut rng)?);
        for (color, piece) in
            Color::ALL.into_iter().flat_map(|color| Piece::ALL.map(|it| (color, it)))
        {
            for _ in 0..material.of_kind(piece)[color as usize] {
                let square = Some(Square::index(rng.random_range(0..64)));
                pieces.put(color, piece, square.filter(|&it| !pieces.occupied().has(it))?);
            }
        }
        let board = Board {
            pieces,
            turn: *Color::ALL.choose(&mut rng)?,
            castling: BitBoard::EMPTY,
            ..template
        };
        board.validate(true).ok().map(|()| Chess::new(board))
    };
    std::iter::repeat_with(place).flatten()
}

fn search(game: &OpenGame<Chess>, lines: usize) -> Report {
    let mut engine = AlphaBeta::<Chess>::default();
    engine.set_resources(crate::search::Resources { hash_mebibytes: 1, threads: 1 }).unwrap();
    engine.use_tablebases(folder().to_str().unwrap()).unwrap();
    let limits = Limits { depth: Some(Depth::new(4)), ..Limits::default() };
    engine
        .run(game, &Request { lines, ..Request::within(limits) }, &Signals::default(), &mut |_| {})
        .unwrap()
}

#[test]
fn a_folder_without_tables_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let name = folder.path().to_str().unwrap();
    for stray in ["KQvK.rtbz", "KQvQ.rtbw", "KQQQQQQQvK.rtbw", "notes.rtbw"] {
        std::fs::write(folder.path().join(stray), "").unwrap();
    }
    assert!(open(name).err().unwrap().to_string().contains("holds no Syzygy tables"));
    assert!(open("/no/such/folder").err().unwrap().to_string().contains("/no/such/folder"));

    std::fs::write(folder.path().join("KQvK.RTBW"), [7; 80]).unwrap();
    assert_eq!(open(name).unwrap().verdict(&at("k7/8/8/8/8/8/8/K1Q5 w")), None);
}

/// A wrong index or a wrong code would break this almost at once.
#[test]
#[ignore = "reads ../shared/data"]
fn every_table_agrees_with_itself_a_move_later() {
    let tables = tables();
    let materials =
        Vec::from_iter(tables.files.keys().filter(|it| it.1 == Metric::Wdl).map(|it| it.0));
    assert_eq!(materials.len(), 35);
    for position in
        materials.into_iter().flat_map(|it| positions(it, 1).take(150)).filter(Chess::has_moves)
    {
        let (wdl, dtz) = (tables.wdl(&position).unwrap(), tables.dtz(&position).unwrap());
        let moves = position.moves();
        let best = moves.iter().map(|&mv| -tables.wdl(&position.after(mv)).unwrap()).max();
        assert_eq!(Some(wdl), best, "{:?}", position.setup());
        let best = moves
            .iter()
            .map(|&mv| tables.probe(&position, mv).unwrap())
            .max_by_key(|it| it.score());
        assert!(best.unwrap().dtz.abs_diff(dtz) <= 1, "{:?}", position.setup());
    }
}

#[test]
#[ignore = "reads ../shared/data"]
fn our_own_king_and_pawn_agrees_with_the_table() {
    let tables = tables();
    for position in positions(Material::named("KPvK").unwrap(), 2).take(400_000) {
        let (board, pawn) =
            (position.board, position.pieces().piece(Piece::Pawn).next_square().unwrap());
        let owner = board.pieces.color_on(pawn).unwrap();
        let is_won =
            king_and_pawn::is_won(owner, [pawn, board.king(owner), board.king(!owner)], board.turn);
        assert_eq!(is_won, tables.wdl(&position) != Some(Wdl::Draw), "{:?}", position.setup());
    }
}

#[test]
#[ignore = "reads ../shared/data"]
fn the_count_toward_fifty_moves_and_en_passant_are_allowed_for() {
    let best = |fen| search(&OpenGame::new(at(fen)), 1).lines[0].clone();
    assert!(best("8/8/4k3/8/8/8/1NB5/4K3 w - - 0 1").score.is_from_tablebase());
    let late = best("8/8/4k3/8/8/8/1NB5/4K3 w - - 80 99");
    assert!(late.score == Score::DRAW && late.probe.unwrap().dtz > 20);
    assert_eq!(best("7k/8/6K1/8/8/8/8/R7 w - - 99 99").score, Score::win_in(1));
    let verdict = |fen| best(fen).probe.unwrap().verdict;
    assert_eq!(verdict("8/8/8/8/pP6/8/8/5K1k b - b3"), Verdict::Win);
    assert_ne!(verdict("8/8/8/1P6/p7/8/8/1K5k b - -"), Verdict::Win);
}

#[test]
#[ignore = "reads ../shared/data"]
fn a_shallow_search_wins_every_won_ending_against_perfect_defence() {
    let tables = tables();
    for name in ["KBNvK", "KQvKR", "KRvKN", "KPvKP"] {
        let is_won = |it: &Chess| tables.wdl(it) == Some(Wdl::Win);
        for start in positions(Material::named(name).unwrap(), 3).filter(is_won).take(3) {
            let mut game = OpenGame::new(start);
            while game.outcome().is_none() {
                game = game.after(search(&game, 1).lines[0].moves[0].into());
            }
            assert_eq!(game.outcome().unwrap().winner, Some(start.turn()), "{:?}", start.setup());
        }
    }
}

#[test]
#[ignore = "reads ../shared/data"]
fn a_capture_into_the_tables_is_seen_from_outside_them() {
    let report = search(&OpenGame::new(at("8/8/4k3/8/8/1r6/2B5/1N2K3 w")), 1);
    assert!(report.probes.is_empty() && report.lines[0].score.is_from_tablebase());
}

#[test]
#[ignore = "reads ../shared/data"]
fn a_damaged_table_never_panics() {
    let (scratch, mut rng) = (tempfile::tempdir().unwrap(), Pcg64::seed_from_u64(4));
    let folders = std::env::join_paths([scratch.path(), &folder()]).unwrap();
    let mut unanswered = 0;
    for name in ["KPvK.rtbw", "KPvK.rtbz", "KRvKR.rtbw", "KPvKP.rtbz", "KNNvK.rtbw"] {
        let (sound, path) =
            (std::fs::read(folder().join(name)).unwrap(), scratch.path().join(name));
        let material = Material::named(name.split('.').next().unwrap()).unwrap();
        for round in 0..300 {
            let mut bytes = sound.clone();
            let reach = [40, 400, sound.len()][round % 3];
            (0..3).for_each(|_| bytes[rng.random_range(0..reach)] = rng.random());
            std::fs::write(&path, bytes).unwrap();
            let tables = Syzygy::open(folders.to_str().unwrap()).unwrap();
            unanswered += positions(material, round as u64)
                .take(8)
                .filter(|it| tables.dtz(it).is_none())
                .count();
        }
        std::fs::remove_file(path).unwrap();
    }
    assert!(unanswered > 1_000);
}

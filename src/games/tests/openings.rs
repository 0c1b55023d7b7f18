//! The books, the names of openings, the puzzles, and play at a rating.

use std::collections::HashMap;
use std::sync::Arc;

use crate::games::{GameKind, REGISTRY, by_name};
use crate::rules::{Game, Setup};
use crate::search::{Elo, Limits, Request, Signals};
use crate::store::puzzle_file::Rows;

fn open_games() -> impl Iterator<Item = &'static GameKind> {
    REGISTRY.iter().copied().filter(|kind| !kind.rulebook.is_blind)
}

fn after<'m>(
    kind: &GameKind,
    start: &Setup,
    moves: impl IntoIterator<Item = &'m str>,
) -> Arc<dyn Game> {
    let start = kind.rulebook.start(start).unwrap();
    moves.into_iter().fold(start, |game, text| game.play_text(text).expect(text))
}

fn name(game: &str, moves: &str) -> Option<String> {
    let kind = by_name(game).unwrap();
    let past = after(kind, &Setup::default(), moves.split_whitespace()).mover_view().past();
    (kind.opening)(&past.start, &mut past.moves.iter().map(|it| it.1.as_str()))
        .map(|it| it.to_string())
}

#[test]
fn an_opening_is_named_by_its_position_and_under_every_symmetry() {
    assert_eq!(name("chess", ""), None);
    assert_eq!(name("chess", "Nf3 Nc6 e4 e5 Bb5").unwrap(), "C60 Ruy Lopez");
    assert_eq!(
        name("chess", "e4 e5 Nf3 Nc6 Bb5 Nf6 O-O Nxe4 a4 h5").unwrap(),
        name("chess", "e4 e5 Nf3 Nc6 Bb5 Nf6 O-O Nxe4").unwrap()
    );
    for tiger in ["f5 d6 c3 d3 c4", "c4 e3 f6 e6 f5", "d3 c5 f6 f5 e6", "e6 f4 c3 c4 d3"] {
        assert_eq!(name("reversi", tiger).unwrap(), "Tiger");
    }
    for (known, moves) in
        include_str!("../reversi/names.txt").lines().map(|it| it.split_once(" = ").unwrap())
    {
        assert_eq!(name("reversi", moves).unwrap(), known);
    }
}

#[test]
fn every_line_of_a_book_is_legal_and_no_first_move_or_reply_has_half_its_weight() {
    for kind in open_games() {
        let (book, start) = (kind.book.unwrap(), after(kind, &Setup::default(), []));
        book.lines().for_each(|(_, moves)| drop(after(kind, &Setup::default(), moves)));
        for elo in [400, 1200, 2000, 4000].map(Elo) {
            let moves = |game: &Arc<dyn Game>| book.moves(kind.rulebook, &*game.mover_view(), elo);
            let firsts = moves(&start).into_iter().map(|it| start.play(it.0));
            for game in firsts.chain([Arc::clone(&start)]) {
                let weights = Vec::from_iter(moves(&game).into_iter().map(|it| it.1));
                // Reversi has only two sound replies.
                let most = weights.iter().sum::<f64>()
                    * if kind.margin_unit.is_some() { 0.51 } else { 0.48 };
                assert!(
                    !weights.is_empty() && weights.iter().all(|&it| it <= most),
                    "{:?} at {elo}: {weights:?}",
                    game.mover_view().past()
                );
            }
        }
    }
}

#[test]
fn each_open_game_has_five_hundred_different_puzzles_that_play_through() {
    for kind in open_games() {
        let mut ratings = HashMap::new();
        for row in Rows::of(kind.puzzles.as_bytes()).unwrap().unwrap().map(Result::unwrap) {
            after(kind, &Setup::at(&row.position), row.moves.split(' '));
            assert!(row.moves.split(' ').count().is_multiple_of(2));
            ratings.insert(row.id, row.rating);
        }
        assert!(ratings.len() >= 500, "{}", kind.rulebook.name);
        assert!(ratings.values().max().unwrap() - ratings.values().min().unwrap() > 1000);
    }
}

#[test]
fn the_weakest_opponent_still_recaptures_and_mates_in_one() {
    let kind = by_name("chess").unwrap();
    let mut engine = (kind.engine)();
    for (moves, answers) in [
        ("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6", "dxc6 bxc6"),
        ("f3 e5 g4", "Qh4#"),
        ("d4 d5 c4 e6 cxd5", "exd5 Qxd5"),
    ] {
        let view = after(kind, &Setup::default(), moves.split(' ')).mover_view();
        for seed in 0..100 {
            let request =
                Request { elo: Some(Elo::LEAST), seed, ..Request::within(Limits::default()) };
            let report = engine.search(&*view, &request, &Signals::default(), &mut |_| {}).unwrap();
            let played = view.describe(report.lines[0].moves[0]).notation;
            assert!(answers.split(' ').any(|it| it == played), "{played} after {moves}");
        }
    }
}

#[test]
fn a_ladder_rises_all_the_way() {
    for ladder in open_games().map(|kind| kind.ladder.unwrap()) {
        assert!(
            ladder.rungs.is_sorted_by(|a, b| a < b) && ladder.levels.is_sorted_by(|a, b| a < b)
        );
        assert!(ladder.rungs[0] <= Elo::LEAST.0 as i16 && ladder.rungs[9] < ladder.levels[4]);
        assert!(ladder.full_strength() <= Elo::MOST);
    }
}

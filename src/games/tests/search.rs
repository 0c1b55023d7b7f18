//! The search, tried on every game.

use super::{position, to_depth};
use crate::games::ataxx::Ataxx;
use crate::games::chess::Chess;
use crate::games::forced_capture::{Antichess, Losers};
use crate::rules::{MoveCode, Notation, OpenGame, Position, Setup};
use crate::search::{AlphaBeta, Limits, Report, Request, Resources, Score, Searchable, Signals};

pub fn search<P: Notation + Searchable>(game: &OpenGame<P>, request: &Request) -> Report {
    let mut engine = AlphaBeta::<P>::boxed();
    engine.set_resources(Resources { hash_mebibytes: 1, threads: 1 }).unwrap();
    engine.search(game, request, &Signals::default(), &mut |_| {}).unwrap()
}

fn at_level(level: &str, seed: u64) -> Request {
    Request { level: level.parse().unwrap(), seed, ..Request::within(Limits::default()) }
}

pub fn info<P: Notation + Searchable>(game: &OpenGame<P>, request: &Request) -> String {
    game.position().notation(search(game, request).lines[0].moves[0].into())
}

pub fn game_after<P: Notation>(start: &str, moves: &str) -> OpenGame<P> {
    let play = |game: OpenGame<P>, text| game.after(game.position().read_move(text).unwrap());
    moves.split_whitespace().fold(OpenGame::new(position(start)), play)
}

#[test]
fn every_level_takes_the_fastest_win() {
    let mate = game_after::<Chess>("7k/8/5K2/8/8/8/8/1R4Q1 w", "");
    let promotion = game_after::<Chess>("6k1/2P2ppp/8/8/8/8/8/K7 w", "");
    let wipeout = game_after::<Ataxx>("x2o3/7/7/7/7/7/6x x", "");
    for (seed, level) in (0..24).zip(["1", "2.5", "4"].into_iter().cycle()) {
        let request = Request { limits: to_depth(6).limits, ..at_level(level, seed) };
        assert_eq!(search(&mate, &request).lines[0].score, Score::win_in(1));
        assert!(info(&promotion, &request).starts_with("c8="));
        assert_eq!(search(&wipeout, &request).lines[0].score, Score::win_in(1));
    }
}

#[test]
fn a_deep_win_is_found_at_its_true_distance() {
    let mate_in_three = game_after::<Chess>("r5rk/5p1p/5R2/4B3/8/8/7P/7K w", "");
    assert_eq!(search(&mate_in_three, &to_depth(12)).lines[0].score, Score::win_in(5));
    let fed_to_the_pawn = game_after::<Antichess>("8/1p6/8/8/8/8/P7/8 w", "");
    assert!(search(&fed_to_the_pawn, &to_depth(12)).lines[0].score.is_proven());
}

#[test]
fn a_search_that_ends_on_a_rising_score_still_has_a_line() {
    let rising = game_after::<Chess>("6k1/8/5K1P/7b/6P1/5B2/8/8 w", "");
    for nodes in (1..=12).map(|step| Some(step * 5_000)) {
        let report = search(&rising, &Request::within(Limits { nodes, ..Limits::default() }));
        assert!(report.lines[0].moves.len() >= 3, "{nodes:?}");
    }
}

#[test]
fn a_quiet_mate_is_not_pruned() {
    let cornered = game_after::<Chess>("7k/8/6K1/8/8/8/8/1R6 b", "");
    assert_eq!(search(&cornered, &to_depth(2)).lines[0].score, -Score::win_in(2));
}

#[test]
fn a_mate_in_one_is_seen_without_a_search() {
    for (fen, mates) in [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w", true),
        ("6k1/5pp1/8/8/8/8/8/R3K3 w", false),
        ("6k1/2r2ppp/8/8/8/8/8/R3K3 w", false),
        ("6rk/6pp/8/6N1/8/8/8/4K3 w", true),
        ("7k/7p/8/8/8/3B4/8/4K1RQ w", true),
        ("7k/8/5K2/8/8/8/8/1B6 w", false),
        ("kbK5/p7/pP6/8/8/8/8/8 w", true),
    ] {
        assert_eq!(position::<Chess>(fen).can_mate(), mates, "{fen}");
    }
}

#[test]
fn a_side_that_is_threatened_with_mate_is_not_taken_to_be_safe() {
    let attack = "4rbr1/2k1p1pp/p3Q2n/q1p5/4PP2/2N1BBPP/PP6/3RKR2 w - - 0 29";
    assert!(search(&game_after::<Chess>(attack, ""), &to_depth(9)).lines[0].score.is_proven());
}

#[test]
fn captures_are_followed_past_the_horizon() {
    let poisoned = game_after::<Chess>("4k3/8/4p3/3p4/8/8/3Q4/4K3 w", "");
    assert_ne!(info(&poisoned, &to_depth(1)), "Qxd5");
}

#[test]
fn the_side_that_is_ahead_neither_stalemates_nor_repeats() {
    let cornered = game_after::<Chess>("k7/8/8/1Q6/8/8/8/K7 w", "");
    let shuffled = game_after::<Chess>("7k/8/8/8/8/8/R7/K7 b", "Kh7 Rb2 Kh8 Ra2 Kh7 Rb2 Kh8");
    for seed in 0..100 {
        assert_ne!(info(&cornered, &at_level("1", seed)), "Qb6");
        assert_ne!(info(&shuffled, &at_level("1", seed)), "Ra2");
    }
}

#[test]
fn the_side_that_is_behind_takes_a_repetition() {
    let lost = game_after::<Chess>("7k/8/8/8/8/8/R7/K7 w", "Rb2 Kh7 Ra2 Kh8 Rb2 Kh7 Ra2");
    assert_eq!(info(&lost, &to_depth(4)), "Kh8");
}

#[test]
fn a_low_level_varies_with_the_seed_and_only_with_it() {
    let game = OpenGame::new(Chess::from_setup(&Setup::default()).unwrap());
    let openings = || (0..12).map(|seed| info(&game, &at_level("2", seed))).collect::<Vec<_>>();
    let first = openings();
    assert_eq!(first, openings());
    assert!(first.iter().any(|opening| *opening != first[0]));
}

#[test]
fn level_one_never_gives_a_queen_away_in_plain_sight() {
    let game = game_after::<Chess>("rnb1kbnr/pppp1ppp/8/4p3/4P2q/5N2/PPPP1PPP/RNBQKB1R b KQkq", "");
    for seed in 0..100 {
        let reply = game.after(search(&game, &at_level("1", seed)).lines[0].moves[0].into());
        assert!(search(&reply, &to_depth(2)).lines[0].score < Score::new(500));
    }
}

#[test]
fn a_stopped_search_still_has_a_legal_move() {
    let game = OpenGame::new(Losers::from_setup(&Setup::default()).unwrap());
    let signals = Signals::default();
    signals.stop();
    let request = Request::within(Limits::default());
    let report =
        AlphaBeta::<Losers>::boxed().search(&game, &request, &signals, &mut |_| {}).unwrap();
    assert!(report.nodes < 2_000);
    assert!(game.position().moves().contains(&report.lines[0].moves[0].into()));
}

#[test]
fn several_lines_and_threads_give_distinct_legal_moves_best_first() {
    let game = OpenGame::new(Chess::from_setup(&Setup::default()).unwrap());
    let mut engine = AlphaBeta::<Chess>::boxed();
    engine.set_resources(Resources { hash_mebibytes: 1, threads: 2 }).unwrap();
    let request = Request { lines: 3, ..to_depth(7) };
    let lines = engine.search(&game, &request, &Signals::default(), &mut |_| {}).unwrap().lines;
    let firsts: Vec<MoveCode> = lines.iter().map(|line| line.moves[0]).collect();
    assert!(firsts[0] != firsts[1] && firsts[1] != firsts[2] && firsts[0] != firsts[2]);
    assert!(lines.is_sorted_by(|a, b| a.score >= b.score));
    for line in lines {
        line.moves.iter().fold(*game.position(), |position, &mv| {
            assert!(position.is_legal(mv.into()));
            position.after(mv.into())
        });
    }
}

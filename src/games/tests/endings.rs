//! The chess endings that are known without tablebases.

use super::search::{game_after, info, search};
use super::to_depth;
use crate::games::chess::Chess;
use crate::rules::{Game, Side};
use crate::search::{AlphaBeta, Limits, Request, Signals};

fn worth(fen: &str) -> i32 {
    search(&game_after::<Chess>(fen, ""), &to_depth(6)).lines[0].score.value()
}

#[test]
fn the_standard_draws_count_for_little() {
    for fen in [
        "k7/8/8/P7/8/8/3B4/4K3 w",
        "4k3/3b4/8/8/p7/p7/8/K7 b",
        "7k/8/8/7P/7P/6K1/8/8 w",
        "k7/P7/8/3K4/3N4/8/8/8 w",
        "8/8/4k3/8/4K3/4P3/8/8 w",
        "8/8/4k3/8/8/8/1NN5/4K3 w",
        "8/8/4k3/8/8/2b5/R7/5K2 w",
        "8/3k4/4b1p1/2P4p/3B3P/2K3P1/8/8 w",
        "4k3/R7/1r6/3KP3/8/8/8/8 w",
        "7K/8/8/8/Q7/8/5pk1/8 w",
        "8/6K1/8/8/Q7/8/5qk1/8 w",
    ] {
        assert!(worth(fen).abs() < 100, "{fen}: {}", worth(fen));
    }
}

#[test]
fn their_neighbours_are_still_wins() {
    for fen in [
        "k7/8/8/P7/8/8/4B3/4K3 w",
        "k7/8/8/1P6/8/8/3B4/4K3 w",
        "8/4k3/8/4K3/8/4P3/8/8 w",
        "8/8/4k3/8/8/8/1NB5/4K3 w",
        "8/8/4k3/8/8/8/R7/5K2 w",
        "7K/8/8/8/Q7/8/4pk2/8 w",
    ] {
        assert!(worth(fen) > 250, "{fen}: {}", worth(fen));
    }
}

#[test]
fn a_capture_that_leaves_the_wrong_bishop_is_declined() {
    let game = game_after::<Chess>("6k1/8/5K1P/7b/6P1/5B2/8/8 w", "");
    assert_ne!(info(&game, &to_depth(8)), "gxh5");
}

#[test]
fn a_zugzwang_is_found_in_spite_of_the_null_move() {
    let morphy = game_after::<Chess>("kbK5/pp6/1P6/8/8/8/8/R7 w", "");
    let limits = Limits { nodes: Some(100_000), thrifty: true, ..Limits::default() };
    assert_eq!(info(&morphy, &Request::within(limits)), "Ra6");
    let rooks = game_after::<Chess>("8/8/p1p5/1p5p/1P5p/8/PPP2K1p/4R1rk w", "");
    assert_eq!(info(&rooks, &Request::within(Limits { nodes: Some(1_500_000), ..limits })), "Rf1");
}

#[test]
fn bishop_and_knight_mate_within_the_fifty_moves() {
    let mut game = game_after::<Chess>("8/8/4k3/8/8/8/1NB5/4K3 w", "");
    let request =
        Request::within(Limits { nodes: Some(40_000), thrifty: true, ..Limits::default() });
    while game.outcome().is_none() {
        game = game.after(search(&game, &request).lines[0].moves[0].into());
    }
    assert_eq!(game.outcome().unwrap().winner, Some(Side::White));
}

#[test]
fn the_hash_table_of_earlier_moves_does_not_lead_that_mate_astray() {
    let request =
        Request::within(Limits { nodes: Some(40_000), thrifty: true, ..Limits::default() });
    for (fen, hunter) in [
        ("8/8/4k3/8/8/8/1NB5/4K3 w", Side::White),
        ("k7/8/8/8/8/8/8/2B1K1N1 w", Side::White),
        ("K7/8/8/8/8/8/8/n3b2k b", Side::Black),
    ] {
        let (mut game, mut engine) = (game_after::<Chess>(fen, ""), AlphaBeta::<Chess>::default());
        while game.outcome().is_none() {
            let report = engine.run(&game, &request, &Signals::default(), &mut |_| {}).unwrap();
            game = game.after(report.lines[0].moves[0].into());
        }
        assert_eq!(game.outcome().unwrap().winner, Some(hunter), "{fen}");
    }
}

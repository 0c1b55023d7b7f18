//! Published move counts that are quick to reach. The rest are in `shared_data`.

use crate::games::by_name;
use crate::rules::Setup;

fn count(game: &str, setup: &Setup, depth: u32) -> u64 {
    (by_name(game).unwrap().perft)(setup, depth).unwrap()
}

#[test]
fn from_the_usual_start() {
    for (game, depth, leaves) in [
        ("chess", 5, 4_865_609),
        ("antichess", 4, 153_299),
        ("losers", 4, 152_955),
        ("ataxx", 5, 4_752_668),
        ("reversi", 9, 3_005_288),
    ] {
        assert_eq!(count(game, &Setup::default(), depth), leaves, "{game}");
        assert_eq!(count(game, &Setup::default(), 0), 1);
    }
}

#[test]
fn from_awkward_positions() {
    for (game, position, depth, leaves) in [
        ("chess", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 4, 4_085_603),
        ("chess", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 5, 674_624),
        ("chess", "r1k1r2q/p1ppp1pp/8/8/8/8/P1PPP1PP/R1K1R2Q w KQkq -", 4, 285_754),
        ("chess", "4rrk1/pbbp2p1/1ppnp3/3n1pqp/3N1PQP/1PPNP3/PBBP2P1/4RRK1 w Ff -", 3, 71_908),
        ("antichess", "8/2p5/8/8/8/8/P7/8 w - -", 13, 30_873),
        ("ataxx", "7/7/7/7/ooooooo/ooooooo/xxxxxxx x 0 1", 5, 452_980),
        ("ataxx", "7/7/7/7/-------/-------/x5o x 0 1", 6, 174),
        ("ataxx", "x5o/7/7/7/7/7/o5x x 100 1", 1, 0),
    ] {
        assert_eq!(count(game, &Setup::at(position), depth), leaves, "{position}");
    }
}

#[test]
fn with_teleports() {
    for (game, setup, pair, leaves) in [
        ("antichess", Setup::default(), "c4,f5", 145_624),
        ("losers", Setup::default(), "e3,d6", 128_814),
        ("losers", Setup::at("4k3/8/8/8/3p4/8/4P3/R3K3 w Q - 0 1"), "e3,b5", 7_180),
        ("losers", Setup::at("8/7p/5k2/8/8/8/P2P4/1N2K3 b - - 0 1"), "c3,f6", 6_789),
    ] {
        assert_eq!(count(game, &setup.with("teleport", pair), 4), leaves, "{game} {pair}");
    }
}

//! Single rulings: what is accepted, what is refused and why, and how games end.

use std::sync::Arc;

use crate::games::by_name;
use crate::rules::{Game, Refusal, Setup, Side, Viewer};

const REVERSI_TO_A_PASS: &str = "e6 f6 c4 c5 c6 d6 g7 f4 g4 g6 e7 h8 h6 g5 g8 f8";
const CASTLING: &str = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";

/// `game` is a name and any options, as in `losers teleport=c4,f5`.
fn start(game: &str, position: &str) -> Result<Arc<dyn Game>, Refusal> {
    let mut words = game.split(' ');
    let kind = by_name(words.next().unwrap())?;
    let setup = if position.is_empty() { Setup::default() } else { Setup::at(position) };
    let options = words.map(|option| option.split_once('=').unwrap());
    kind.rulebook.start(&options.fold(setup, |setup, (name, value)| setup.with(name, value)))
}

fn play(game: &str, position: &str, moves: &str) -> Result<Arc<dyn Game>, Refusal> {
    moves.split_whitespace().try_fold(start(game, position)?, |game, text| {
        Ok(game.play(game.clone().view(Viewer::Omniscient).read_move(text)?))
    })
}

fn text_after(game: &str, position: &str, moves: &str) -> String {
    play(game, position, moves).unwrap().view(Viewer::Omniscient).setup().position.unwrap()
}

fn written(game: &str, position: &str, text: &str) -> String {
    let view = start(game, position).unwrap().view(Viewer::Omniscient);
    let info =
        view.describe(view.read_move(text).unwrap_or_else(|fault| panic!("{text}: {fault}")));
    format!("{} {}", info.notation, info.coordinates)
}

fn ending(game: &str, position: &str, moves: &str) -> Option<(Option<Side>, String)> {
    play(game, position, moves).unwrap().outcome().map(|it| (it.winner, it.reason.to_string()))
}

#[test]
fn any_unambiguous_spelling_is_read() {
    let promoting = "3r3k/4P3/8/8/8/8/8/K7 w";
    let two_on_c3 = "4k3/8/8/8/8/2p5/1P1B4/4K3 w";
    for (game, position, spellings, expected) in [
        ("chess", "", "Nf3 nf3 NF3 ♘f3 ♞f3 g1f3 G1-F3 Ng1–f3 Ngf3 N1f3 Nf3!?", "Nf3 g1f3"),
        ("chess", "", "b4 B4 b2b4 B2B4 Pb4", "b4 b2b4"),
        ("chess", CASTLING, "O-O 0-0 o-o OO e1g1 e1h1 Kg1", "O-O e1g1"),
        ("chess", CASTLING, "O-O-O 0-0-0+ e1c1", "O-O-O e1c1"),
        ("chess chess960=on", CASTLING, "O-O e1h1 e1g1", "O-O e1h1"),
        ("chess", "4k3/8/8/8/8/8/8/5K1R w K", "Kg1 f1g1", "Kg1 f1g1"),
        ("chess", promoting, "e8=Q e8Q e8q e7e8q e8(Q) e8♕", "e8=Q+ e7e8q"),
        ("chess", promoting, "exd8=B ed8b xd8B", "exd8=B e7d8b"),
        ("chess", two_on_c3, "bxc3 bc3 b2c3", "bxc3 b2c3"),
        ("chess", two_on_c3, "Bxc3 Bc3 d2c3", "Bxc3 d2c3"),
        ("chess", two_on_c3, "bf4 BF4", "Bf4 d2f4"),
        ("chess", "4k3/8/8/3pP3/8/8/8/4K3 w - d6", "exd6 exd6e.p. ed6", "exd6 e5d6"),
        ("chess", "4k3/8/8/8/1b6/2N5/8/4K1N1 w - - 0 1", "Nge2 Ne2", "Ne2 g1e2"),
        ("antichess", "7k/4P3/8/8/8/8/8/8 w", "e8=K e7e8k", "e8=K e7e8k"),
        ("ataxx", "", "g2 G2 g1g2 g1-g2", "g2 g2"),
        ("ataxx", "", "a7c5 A7-C5", "a7c5 a7c5"),
        ("reversi", "", "f5 F5", "f5 f5"),
    ] {
        for text in spellings.split(' ') {
            assert_eq!(written(game, position, text), expected, "{text}");
        }
    }
}

#[test]
fn each_refused_move_has_its_reason() {
    for (game, position, moves, reason) in [
        ("chess", "8/8/8/r2Pp2K/8/8/4k3/8 w - e6 0 1", "dxe6", "that leaves your king in check"),
        ("chess", "", "e4 a6 e5 d5 a3 a5 exd6", "only straight after the pawn's double step"),
        ("chess", "", "e4 e5 Qh5 f6", "that leaves your king in check from the queen on h5"),
        ("chess", "4k3/8/8/8/8/2p5/KP5r/4B3 w", "bxc3", "leaves your king in check"),
        ("chess", "", "Bc4", "the way from f1 to c4 is blocked on e2"),
        ("chess", "", "Nd2", "your own pawn is on d2"),
        ("chess", "", "Nd4", "no knight of yours can reach d4"),
        ("chess", "", "e3e4", "you have no piece on e3"),
        ("chess", "", "exd3", "a pawn moves diagonally only to capture"),
        ("chess", "", "e4 e5 e5", "a pawn cannot capture straight ahead"),
        ("chess", "", "e9", "is not a move"),
        ("chess", "", "O-O", "you cannot castle with a piece on f1"),
        ("chess", CASTLING, "Rh2 Rh7 Rh1 Rh8 O-O", "no right to castle kingside"),
        ("chess", "4kr2/8/8/8/8/8/8/4K2R w K", "O-O", "f1 is attacked"),
        ("chess", "3kr3/8/8/8/8/8/8/4K2R w K", "O-O", "out of check"),
        ("chess", "4k3/8/8/8/8/2N5/8/4K1N1 w", "Ne2", "is ambiguous: Nge2 or Nce2"),
        ("chess", "7k/4P3/8/8/8/8/8/K7 w", "e8", "say what the pawn becomes: e8=Q+, e8=R+"),
        ("losers", "7k/4P2p/8/8/8/8/8/K7 w", "e8=K", "a pawn cannot become a king"),
        ("antichess", "8/8/8/1p1p4/4P3/8/8/5B2 w", "e5", "you must capture: Bxb5 or exd5"),
        ("antichess", CASTLING, "O-O", "there is no castling"),
        (
            "antichess teleport=c4,f5",
            "",
            "c4 a6 e3 a5 Bc4",
            "your own pawn is on f5, which bars both",
        ),
        ("antichess teleport=e3,h6", "8/8/8/8/3p4/8/4P3/8 w", "e4 dxe3", "onto or over a teleport"),
        ("losers teleport=c4,f5", "k4r2/8/8/8/8/2K5/P7/8 w", "Kc4", "leaves your king in check"),
        ("ataxx", "", "d4", "no stone of yours is within two squares of d4"),
        ("ataxx", "", "c5", "to jump there, type a7c5"),
        ("ataxx", "", "a1a2", "you have no stone on a1"),
        ("ataxx", "", "a7d7", "d7 is more than two squares from a7"),
        ("ataxx", "", "0000", "you may pass only if you have no move"),
        ("ataxx layout=pillars", "", "a7c5", "c5 is a gap"),
        ("reversi", "", "d4", "d4 is already taken"),
        ("reversi", "", "a1", "would turn nothing; you can play c4, d3, e6 or f5"),
    ] {
        let refusal = play(game, position, moves).err().expect(moves).to_string();
        assert!(refusal.contains(reason), "{moves}: {refusal}");
    }
}

#[test]
fn each_refused_start_has_its_reason() {
    for (game, position, reason) in [
        ("chess", "8/8/8/8/8/8/8/K7 w", "Black needs exactly one king"),
        ("chess", "8/8/8/8/8/8/8/Kk6 w", "Black is in check but not to move"),
        ("chess", "k7/8/8/8/8/8/8/K6P w", "a pawn cannot stand on h1"),
        ("chess", "k7/8/8/8/8/8/K7 w", "has 7"),
        ("chess", "k7/9/8/8/8/8/8/K7 w", "row 7, \"9\", has 9 squares"),
        ("chess", "k7/8/8/8/8/8/8/K7 w Z", "is not a castling field"),
        ("chess", "k7/8/8/8/8/8/8/K7 w - e9", "the en passant field"),
        ("antichess rules=classic", "", "lichess, suicide or giveaway"),
        ("chess chess960=960", "", "0 to 959"),
        ("chess teleport=c4,f5", "", "Chess has no teleport option"),
        ("losers teleport=c4,c4", "", "must be different"),
        ("losers teleport=c2,f5", "", "ranks 3 to 6, and c2 is not"),
        ("losers teleport=c4", "", "exactly two squares"),
        ("antichess teleport=c4,f5", "8/8/8/5p2/2P5/8/8/8 w", "only one of the two"),
        ("ataxx", "x5o/7/7/7/7/7/o5q x", "\"q\" is not x, o or -"),
        ("ataxx layout=maze", "", "is not a layout"),
        ("reversi", "XO X", "65 characters, not 3"),
    ] {
        let refusal = start(game, position).err().expect(reason).to_string();
        assert!(refusal.contains(reason), "{position}: {refusal}");
    }
}

#[test]
fn games_end_as_the_rules_say() {
    let (white, black) = (Some(Side::White), Some(Side::Black));
    for (game, position, moves, winner, reason) in [
        ("chess", "", "e4 e5 Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", None, "threefold repetition"),
        ("chess", "8/8/2p5/3b1K1k/4p3/4PpR1/5P2/8 w - - 99 113", "Rh3", white, "checkmate"),
        ("chess", "8/8/2p5/3b1K1k/4p3/4PpR1/5P2/8 w - - 99 113", "Rg1", None, "fifty-move rule"),
        ("chess", "k7/8/8/1Q6/8/8/8/K7 w", "Qb6", None, "stalemate"),
        ("chess", "k7/8/8/8/8/8/r7/KN6 w", "Kxa2", None, "insufficient material"),
        ("antichess", "8/8/8/3p4/4P3/8/8/8 w", "exd5", black, "losing every piece"),
        ("antichess", "8/8/4p3/8/4P3/8/8/8 w", "e5", black, "stalemate"),
        ("antichess", "8/8/8/2b5/8/8/p7/1B6 w", "Bxa2", None, "insufficient material"),
        ("losers", "", "f3 e5 g4 Qh4", white, "being checkmated"),
        ("losers", "k7/8/8/3p4/4P3/8/8/K7 w", "exd5", black, "having only the king left"),
        ("ataxx", "x1o4/7/7/7/7/7/7 x", "b7", black, "stone count"),
        ("ataxx", "x5o/7/7/7/7/7/o5x x 99 1", "a7c5", None, "fifty-move rule"),
        ("reversi", "", "d3 c3 b3 d2 e1 d6 d7 e3 f4", black, "disc count"),
    ] {
        let all_but_last = moves.rsplit_once(' ').map_or("", |(earlier, _)| earlier);
        assert_eq!(ending(game, position, all_but_last), None, "{moves}");
        assert_eq!(ending(game, position, moves), Some((winner, reason.to_owned())), "{moves}");
    }
    assert_eq!(ending("antichess teleport=c4,d4", "8/8/8/2b5/8/8/8/1B6 w", ""), None);
    let wipeout = play("reversi", "", "d3 c3 b3 d2 e1 d6 d7 e3 f4").unwrap().outcome().unwrap();
    assert!(wipeout.explanation.starts_with("64 to 0"));
}

#[test]
fn a_legal_en_passant_right_tells_positions_apart() {
    let twice_round = "e4 Nf6 e5 d5 Nf3 Nc6 Ng1 Nb8 Nf3 Nc6 Ng1 Nb8";
    assert_eq!(ending("chess", "", twice_round), None);
    let pinned = "4k1n1/4p3/8/r2P3K/8/8/8/6N1 b";
    assert!(ending("chess", pinned, "e5 Nf3 Ne7 Ng1 Ng8 Nf3 Ne7 Ng1 Ng8").is_some());
}

#[test]
fn positions_follow_from_moves() {
    for (game, position, moves, expected) in [
        ("chess", "r3k2r/6P1/8/8/8/8/8/4K3 w kq", "gxh8=N", "r3k2N/8/8/8/8/8/8/4K3 b q - 0 1"),
        ("losers", "r3k2r/6P1/8/8/8/8/8/4K3 w kq", "gxh8=N", "r3k2N/8/8/8/8/8/8/4K3 b q - 0 1"),
        ("chess", "4k3/8/8/8/8/8/8/4K2R w K", "", "4k3/8/8/8/8/8/8/4K2R w K - 0 1"),
        ("chess", "4k3/8/8/8/8/8/8/4K2R w - - 120 90", "Rh2", "4k3/8/8/8/8/8/7R/4K3 b - - 121 90"),
        ("chess chess960=0", "", "", "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1"),
        (
            "antichess teleport=c4,f5",
            "7k/8/8/5p2/8/8/8/2R5 w",
            "Rxc4",
            "7k/8/8/5R2/8/8/8/8 b - - 0 1",
        ),
        ("ataxx", "", "g2 a2 g3 a2a4 a7a5 a1b3", "6o/7/x6/o6/1o4x/6x/6x x 3 4"),
    ] {
        assert_eq!(text_after(game, position, moves), expected);
    }
}

#[test]
fn a_pass_is_forced_and_has_many_spellings() {
    let game = play("reversi", "", REVERSI_TO_A_PASS).unwrap();
    assert_eq!((game.turn(), game.outcome()), (Side::Black, None));
    for text in ["--", "PA", "PS", "pass", "Pass"] {
        assert_eq!(game.clone().view(Viewer::Omniscient).read_move(text).ok(), game.forced_pass());
    }
    assert!(game.forced_pass().is_some());
}

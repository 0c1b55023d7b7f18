use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use cozy_chess::{BitBoard, Color, Piece, Square};
use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::belief::Belief;
use super::cover::Cover;
use super::facts::{is_legal, legal_moves};
use super::memory::Memory;
use super::prospects::{MATE, Stakes};
use super::shelter::{Enemy, Holes};
use super::{BlindPlayer, as_blind, recapture};
use crate::games::chess_family::{Board, ChessMove, centrality};
use crate::games::kriegspiel::referee::Referee;
use crate::games::kriegspiel::rule_sets::NAMES;
use crate::games::kriegspiel::tries::Army;
use crate::rules::{Game, MoveCode, Setup, Side, Viewer, hash_words};
use crate::search::{Engine, Limits, Request, Signals, Timer};

fn after(rules: &str, position: &str, tries: &str) -> Arc<dyn Game> {
    let setup = if position.is_empty() { Setup::default() } else { Setup::at(position) };
    let start = Referee::start(&setup.with("rules", rules)).unwrap();
    tries.split_whitespace().fold(start, |game, text| game.play_text(text).unwrap())
}

fn truth(game: &Arc<dyn Game>) -> Board {
    Board::from_fen(&Arc::clone(game).view(Viewer::Omniscient).setup().position.unwrap()).unwrap()
}

/// Of the side to move.
fn belief(memory: &mut Memory, game: &Arc<dyn Game>, worlds: usize) -> Arc<Belief> {
    let (view, limits, signals) = (game.mover_view(), Limits::default(), Signals::default());
    let view = as_blind(&*view).unwrap();
    let timer = Timer::start(&limits, &signals);
    memory.belief(view, view.armies.unwrap().0, worlds, &limits, &signals, &timer)
}

fn ranking(
    engine: &mut BlindPlayer,
    game: &Arc<dyn Game>,
    request: &Request,
    signals: &Signals,
) -> Vec<MoveCode> {
    let report = engine.search(&*game.mover_view(), request, signals, &mut |_| {}).unwrap();
    report.lines.iter().map(|line| line.moves[0]).collect()
}

fn request(level: &str, seed: u64) -> Request {
    Request { level: level.parse().unwrap(), seed, lines: 99, ..Request::within(Limits::default()) }
}

/// The computer tries until one is legal.
fn moved(
    engine: &mut BlindPlayer,
    mut game: Arc<dyn Game>,
    level: &str,
    seed: u64,
) -> Arc<dyn Game> {
    let side = game.turn();
    while game.turn() == side && game.outcome().is_none() {
        let seed = hash_words([seed, game.mover_view().call_count() as u64]);
        game = game.play(ranking(engine, &game, &request(level, seed), &Signals::default())[0]);
    }
    game
}

#[test]
fn the_belief_keeps_to_the_truth_under_every_rule_set() {
    let mut lone_kings = 0;
    for (seed, rules) in (0..14).zip(NAMES.into_iter().cycle()) {
        let (mut game, mut memory) = (after(rules, "", ""), Memory::default());
        for attempt in 0..1_500 {
            if game.outcome().is_some() {
                break;
            }
            let (view, board) = (game.mover_view(), truth(&game));
            let question = view.question().filter(|_| attempt % 3 == 0);
            let mv = question.or(recapture(&*view, seed << 16 | attempt)).unwrap();
            if game.turn() == Side::White {
                let belief = belief(&mut memory, &game, 32);
                let ours = Army::of(&board, board.turn);
                assert!(belief.facts.fit(&board), "{rules}: {}", board.fen());
                assert_eq!(belief.own.pieces, ours.board().pieces);
                for world in belief.worlds() {
                    assert_eq!(Army::of(&world.board, board.turn), ours);
                    assert_eq!(world.men().len() + 1, board.theirs().len());
                }
                assert!(belief.lone_king().is_none_or(|it| it.has(board.king(!board.turn))));
                lone_kings += usize::from(belief.lone_king().is_some());
            }
            let next = game.play(mv);
            assert!(
                question.is_some() || is_legal(&board, mv.into()) == (next.turn() != game.turn())
            );
            game = next;
        }
    }
    assert!(lone_kings > 0);
}

#[test]
fn a_try_that_is_refused_in_check_tells_where_the_checker_is() {
    let is_on_h5 = |tries: &str| {
        let belief = belief(&mut Memory::default(), &after("classic", "", tries), 500);
        let worlds = belief.worlds().iter();
        worlds.filter(|world| world.men().has(Square::H5)).count()
    };
    let check = "e3 f6 Qf3 d6 Qg3 h5 Bd3 h4 Bg6";
    let (before, after) = (is_on_h5(check), is_on_h5(&format!("{check} Rh5")));
    // A rook that cannot go to h5 has no checker to take there.
    assert!(4 * after < before, "{before} {after}");
}

#[test]
fn mates_by_two_officers_are_seen_from_our_own_pieces() {
    let cost = |fen: &str| {
        let own = Board::from_fen(fen).unwrap();
        let own = Army::of(&own, own.turn).board();
        Holes::of(
            &own,
            &Cover::of(&own.pieces, own.turn),
            &Enemy { numbers: [8.0, 2.0, 2.0, 2.0, 1.0, 1.0], ..Enemy::default() },
        )
    };
    let start = cost("rnbqkbnr/pppppppp/8/8/8/8/8/4K3 b");
    // A guard in front of the pawns can be traded off, and one behind them cannot.
    let by_knight = cost("rnbqkb1r/pppppppp/7n/8/8/8/8/4K3 b").cost;
    let by_queen = cost("rnb1kbnr/ppppqppp/4p3/8/8/8/8/4K3 b").cost;
    assert!(
        by_queen < by_knight && by_knight < start.cost,
        "{by_queen} {by_knight} {}",
        start.cost
    );
    assert!(cost("rnbqkbnr/ppppp2p/5p2/6p1/8/8/8/4K3 b").is_urgent());
    assert!(!start.is_urgent());
    // With the king on d7, only the rook keeps a bishop off f7.
    assert!(
        cost("rnbq1b1r/pppkpppp/8/8/8/8/8/4K3 b").cost
            > cost("rnbq1r2/pppkpppp/8/8/8/8/8/4K3 b").cost
    );
}

#[test]
fn a_capture_that_is_answered_by_mate_counts_as_mate() {
    let board = Board::from_fen("rnbqkbnr/1pppp2p/p4p2/7p/4P3/3P4/PPP2PPP/RNBQK1NR w").unwrap();
    let own = Army::of(&board, Color::Black).board();
    let holes = Holes::of(
        &own,
        &Cover::of(&own.pieces, own.turn),
        &Enemy { numbers: [8.0, 2.0, 1.0, 2.0, 1.0, 1.0], ..Enemy::default() },
    );
    let stakes = Stakes {
        caution: 1.0,
        stalemate: 0.0,
        bareness: 0.0,
        revealed: BitBoard::EMPTY,
        are_pawn_tries_told: true,
    };
    assert!(stakes.prospects(&board, &holes, Square::H5.bitboard()) < -MATE);
    assert!(stakes.prospects(&board, &holes, BitBoard::EMPTY) > -MATE / 2.0);
}

#[test]
fn it_beats_the_baseline_from_set_positions_under_every_rule_set() {
    let positions =
        ["r3k3/pp3ppp/8/8/8/8/PPP2PPP/R2QK2R w KQq", "1n2k3/3ppp2/8/8/8/8/PPPPPPPP/RNBQKBNR b KQ"];
    let mut wins = 0;
    let starts = NAMES.into_iter().flat_map(|rules| positions.map(|it| (rules, it)));
    for (number, (rules, position)) in (0..).zip(starts) {
        let (mut game, mut engine) = (after(rules, position, ""), BlindPlayer::default());
        // With the same seeds, the rule sets would play much the same game.
        for seed in 600 * number..600 * (number + 1) {
            game = match game.turn() {
                _ if game.outcome().is_some() => break,
                Side::White => moved(&mut engine, game, "4.02", seed),
                Side::Black => game.play(recapture(&*game.mover_view(), seed).unwrap()),
            };
        }
        wins += usize::from(game.outcome().is_some_and(|it| it.winner == Some(Side::White)));
    }
    assert!(wins >= 9, "{wins}");
}

#[test]
fn lines_learnt_by_heart_seldom_mate() {
    for line in
        ["e4 Qf3 Bc4 Qf7", "c4 Nc3 Qa4 Nb5 Nd6", "Nf3 Ne5 e4 Bc4 Bf7", "e4 Nf3 d3 Ne5 Qf3 Qf7"]
    {
        let mates = |&seed: &u64| {
            let (mut game, mut engine) = (after("classic", "", ""), BlindPlayer::default());
            for text in line.split(' ') {
                game = game.play_text(text).unwrap_or(game);
                if game.turn() == Side::Black && game.outcome().is_none() {
                    game = moved(&mut engine, game, "4.1", seed);
                }
            }
            game.outcome().is_some_and(|outcome| outcome.winner == Some(Side::White))
        };
        assert!((0..20).filter(mates).count() <= 3, "{line}");
    }
}

#[test]
fn every_level_varies_its_opening() {
    for level in ["1", "2", "3", "4", "5"] {
        let formation = |seed| {
            let mut engine = BlindPlayer::default();
            let turn = |game, text| moved(&mut engine, game, level, seed).play_text(text).unwrap();
            truth(&["Nh6", "Ng8"].into_iter().fold(after("classic", "", ""), turn)).key()
        };
        assert!((0..10).map(formation).collect::<HashSet<_>>().len() >= 8, "{level}");
    }
}

#[test]
fn the_choice_does_not_depend_on_earlier_searches_even_if_they_were_cancelled() {
    let (mut game, mut engine) = (after("classic", "", ""), BlindPlayer::default());
    let (request, running, stopped) = (request("4", 7), Signals::default(), Signals::default());
    stopped.stop();
    for _ in 0..30 {
        assert!(!ranking(&mut engine, &game, &request, &stopped).is_empty());
        let tries = ranking(&mut engine, &game, &request, &running);
        assert_eq!(tries, ranking(&mut BlindPlayer::default(), &game, &request, &running));
        game = game.play(tries[0]);
    }
}

#[test]
fn with_no_time_it_still_has_a_try_and_judges_few_boards() {
    let game = after("classic", "", "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6");
    let request = Request::within(Limits { move_time: Some(Duration::ZERO), ..Limits::default() });
    let view = game.mover_view();
    let report =
        BlindPlayer::default().search(&*view, &request, &Signals::default(), &mut |_| {}).unwrap();
    assert!(view.moves().contains(&report.lines[0].moves[0]));
    assert!(report.nodes < 1_000, "{}", report.nodes);
}

#[test]
fn a_king_that_was_taken_to_be_alone_is_found_not_to_be() {
    let is_alone = |tries| {
        let game = after("classic", "3rk3/8/8/8/8/8/1R6/K7 w", tries);
        belief(&mut Memory::default(), &game, 100).lone_king().is_some()
    };
    assert!(is_alone("Rb3 Rc8") && !is_alone("Rb3 Ra8"));
}

#[test]
fn king_and_rook_mate_a_king_that_keeps_to_the_middle() {
    let mates = |&seed: &u64| {
        let mut game = after("classic", "8/8/8/4k3/8/8/8/KR6 w", "");
        let (mut engine, mut rng) = (BlindPlayer::default(), rand_pcg::Pcg64::seed_from_u64(seed));
        while game.outcome().is_none() {
            let (board, mut moves) = (truth(&game), Vec::new());
            legal_moves(&board).for_each(|mv| moves.push(mv));
            let rook = board.pieces.piece(Piece::Rook);
            let liking = |mv: &ChessMove| (rook.has(mv.to()), centrality(mv.to()));
            let best = moves.iter().map(liking).max();
            moves.retain(|mv| Some(liking(mv)) == best);
            game = match game.turn() {
                Side::White => moved(&mut engine, game, "5", seed),
                Side::Black => game.play((*moves.choose(&mut rng).unwrap()).into()),
            };
        }
        game.outcome().is_some_and(|outcome| outcome.winner == Some(Side::White))
    };
    assert!((0..2).all(|seed| mates(&seed)));
}

#[test]
fn a_man_who_has_captured_beside_the_king_is_feared_as_a_helper() {
    // The queen would mate on e6, which the bishop behind the king does not guard.
    let board = Board::from_fen("rnbq1b1r/pppkp1pp/8/8/8/8/8/4K3 b").unwrap();
    let own = Army::of(&board, Color::Black).board();
    let mut enemy = Enemy { numbers: [8.0, 2.0, 2.0, 2.0, 1.0, 1.0], ..Enemy::default() };
    let is_urgent =
        |enemy: &Enemy| Holes::of(&own, &Cover::of(&own.pieces, own.turn), enemy).is_urgent();
    assert!(!is_urgent(&enemy));
    enemy.lodged[Piece::Bishop as usize] = Square::F7.bitboard();
    assert!(is_urgent(&enemy));
}

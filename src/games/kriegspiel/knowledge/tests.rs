use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::*;
use crate::games::kriegspiel::referee::{ANY, Referee};
use crate::games::kriegspiel::rule_sets::NAMES;
use crate::rules::{Game, Setup, View};

fn after(rules: &str, tries: &str) -> BlindView {
    let mut referee = Referee::new(&Setup::default().with("rules", rules)).unwrap();
    let view = |referee: &Referee| referee.blind_view(Some(referee.turn()));
    tries.split_whitespace().for_each(|text| referee.put(view(&referee).read_move(text).unwrap()));
    view(&referee)
}

#[test]
fn nothing_that_is_deduced_is_false() {
    let (mut rng, mut sure, mut hopeless, mut located) =
        (rand_pcg::Pcg64::seed_from_u64(1), 0, 0, 0);
    let set = "r3k2r/pP1p2p1/8/2P1P3/1p3p2/8/P1P3Pp/R3K2R w KQkq - 0 1";
    for (game, rules) in NAMES.iter().cycle().take(280).enumerate() {
        let setup = if game % 3 == 0 { Setup::at(set) } else { Setup::default() };
        let mut referee = Referee::new(&setup.with("rules", *rules)).unwrap();
        let mut known =
            Side::BOTH.map(|side| (Knowledge::of(&referee.blind_view(Some(side))).unwrap(), 1));
        for _ in 0..400 {
            let (board, view) = (referee.board(), referee.blind_view(Some(referee.turn())));
            for (side, (knowledge, heard)) in Side::BOTH.into_iter().zip(&mut known) {
                let log = referee.blind_view(Some(side)).log;
                log.iter()
                    .take(log.len() - std::mem::replace(heard, log.len()))
                    .for_each(|it| knowledge.hear(it));
                let enemy = Army::of(&board, knowledge.enemy()).board();
                assert!(
                    enemy
                        .pieces
                        .by_piece
                        .iter()
                        .zip(knowledge.may)
                        .all(|(is, may)| is.is_subset(may)),
                    "{}",
                    board.fen()
                );
                assert!(knowledge.occupied.is_subset(enemy.ours()), "{}", board.fen());
                assert!(knowledge.men.is_none_or(|men| men == enemy.ours().len()));
                located += knowledge.occupied.len();
            }
            let Some(army) = view.army_to_move() else { break };
            let knowledge = &known[army.color as usize].0;
            let legal = referee.legal_moves();
            for mv in army.moves() {
                let (is_sure, is_hopeless) = (knowledge.is_sure(mv), knowledge.is_hopeless(mv));
                assert!(
                    if legal.contains(&mv) { !is_hopeless } else { !is_sure },
                    "{mv:?} in {}",
                    board.fen()
                );
                (sure, hopeless) = (sure + u32::from(is_sure), hopeless + u32::from(is_hopeless));
            }
            let mut moves = view.moves();
            moves.extend(view.question().into_iter().flat_map(|_| [ANY; 8]));
            referee.put(*moves.choose(&mut rng).unwrap());
        }
    }
    assert!(
        sure > 100_000 && hopeless > 100_000 && located > 10_000,
        "{sure} {hopeless} {located}"
    );
}

#[test]
fn the_calls_tell_what_they_should() {
    let inference = |rules, tries| after(rules, tries).inferences(1).remove(0);
    let has = |list: &[String], item: &str| list.iter().any(|it| it == item);
    let start = inference("classic", "");
    assert_eq!((start.men, start.pieces.len(), start.sure.len()), (Some(16), 16, 20));
    assert_eq!(inference("classic", "e4 e5 e5").pieces["e5"], "pawn");
    assert_eq!(inference("classic", "e4 d5 exd5 Qxd5").men, Some(15));
    let checked = inference("classic", "e4 f6 Qh5");
    assert!(
        checked.pieces.contains_key("h5")
            && has(&checked.hopeless, "a6")
            && !has(&checked.hopeless, "g6")
    );
    assert!(
        has(&inference("classic", "e4 e5").empty, "d5")
            && !has(&inference("berkeley", "e4 e5").empty, "d5")
    );
}

#[test]
fn a_list_is_sure_if_one_try_is_or_if_it_has_every_pawn_capture_that_was_announced() {
    for (rules, tries, list, is_sure) in [
        ("classic", "e4 e5", "e5", false),
        ("classic", "e4 e5", "e5, Nf3", true),
        ("classic", "e4 d5", "exd5", false),
        ("classic", "e4 d5", "exd5, exf5", true),
        ("classic", "e4 f6 Qh5", "Kf7", false),
        ("berkeley-any", "e4 d5", "any, exd5, Nf3", false),
        ("berkeley-any", "e4 d5", "any, exd5, exf5, Nf3", true),
        ("english", "e4 d5", "any, exd5, Nf3", true),
    ] {
        assert_eq!(after(rules, tries).read_ranking(list).unwrap().is_sure, is_sure, "{list}");
    }
}

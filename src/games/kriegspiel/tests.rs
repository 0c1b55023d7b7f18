use std::sync::Arc;

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::rule_sets::NAMES;
use super::{KIND, RULEBOOK};
use crate::rules::{Game, MoveCode, Setup, Side, View, Viewer};
use crate::search::{Engine, Limits, Request, Signals};

fn start(rules: &str, position: &str) -> Arc<dyn Game> {
    let setup = if position.is_empty() { Setup::default() } else { Setup::at(position) };
    RULEBOOK.start(&setup.with("rules", rules)).unwrap()
}

fn after(rules: &str, position: &str, tries: &str) -> Arc<dyn Game> {
    tries
        .split_whitespace()
        .fold(start(rules, position), |game, text| game.play_text(text).unwrap())
}

fn view(game: &Arc<dyn Game>, side: Side) -> Arc<dyn View> {
    Arc::clone(game).view(Viewer::Player(side))
}

fn last_words(game: &Arc<dyn Game>, side: Side) -> String {
    view(game, side).calls(1).remove(0).words.join(" | ")
}

fn choose(engine: &mut dyn Engine, view: &dyn View, level: &str, seed: u64) -> Option<MoveCode> {
    let request =
        Request { level: level.parse().unwrap(), seed, ..Request::within(Limits::default()) };
    let report = engine.search(view, &request, &Signals::default(), &mut |_| {}).unwrap();
    report.lines.first().map(|line| line.moves[0])
}

#[test]
fn each_rule_set_makes_its_calls_word_for_word() {
    let (promoting, en_passant) = ("1r5k/P7/8/8/8/8/8/K7 w", "4k3/8/8/3pP3/8/8/8/4K3 w - d6");
    let two_tries = "4k3/3p4/8/2P1P3/8/8/8/4K3 b";
    for (rules, position, tries, words) in [
        ("classic", "", "e4 d5", "White to move with possible pawn capture(s)"),
        ("classic", "", "e4 d5 exd5", "Pawn gone on d5 | Black to move"),
        (
            "classic",
            promoting,
            "axb8=Q",
            "Piece gone on b8 | White promotes | Black is in check on the rank | Black to move",
        ),
        ("cincinnati", promoting, "axb8=N", "Piece gone on b8 | Insufficient"),
        ("wild16", "", "e4 d5", "White to move with 1 pawn try"),
        ("wild16", two_tries, "d5", "White to move with 2 pawn tries"),
        ("wild16", "r6k/1P6/8/8/8/8/8/1K6 b", "Kh7", "White to move with 1 pawn try"),
        ("rand", two_tries, "d6", "White to move with pawn tries from c5, e5"),
        ("berkeley", en_passant, "exd6", "Capture on d5 | Black to move"),
        ("english", en_passant, "exd6", "Capture en passant on d6 | Black to move"),
        ("classic", "", "e4 f6 Qh5", "Black is in check on the short diagonal | Black to move"),
        ("classic", "", "e4 d6 Bb5", "Black is in check on the long diagonal | Black to move"),
        (
            "classic",
            "4k3/8/8/8/4N3/8/8/K3R3 w",
            "Nf6",
            "Black is in check by a knight | Black is in check on the file | Black to move",
        ),
        (
            "classic",
            "",
            "f3 e5 g4 Qh4",
            "White is in check on the short diagonal | White loses - checkmate!",
        ),
        ("classic", "k7/8/8/1Q6/8/8/8/K7 w", "Qb6", "Black cannot move - stalemate!"),
    ] {
        let words = words.replace(
            "Insufficient",
            "Draw by insufficient material: neither side could ever give checkmate.",
        );
        for side in Side::BOTH {
            assert_eq!(
                last_words(&after(rules, position, tries), side),
                format!("Legal move | {words}")
            );
        }
    }
}

#[test]
fn an_illegal_try_is_heard_as_the_rules_say_and_never_named() {
    for (rules, is_public) in [("classic", true), ("wild16", false)] {
        let game = after(rules, "", "e4 e5 e5");
        assert_eq!(
            (game.turn(), last_words(&game, Side::White).as_str()),
            (Side::White, "Illegal move")
        );
        let overheard = view(&game, Side::Black).calls(1).remove(0);
        assert_eq!(overheard.words == ["Illegal move"] && overheard.attempt.is_none(), is_public);
    }
}

#[test]
fn what_the_player_could_know_to_fail_is_not_possible() {
    for (rules, tries, text) in [
        ("classic", "", "Bc4"),
        ("classic", "", "exd3"),
        ("classic", "e4 e5 e5", "e5"),
        ("rand", "e4 d5", "axb3"),
        ("berkeley-any", "any", "exd3"),
        ("berkeley-any", "any", "any"),
        ("berkeley-any", "e4 d5 any axb3", "Nf3"),
        ("english", "e4 d5 any", "Nf3"),
    ] {
        let refusal = after(rules, "", tries).play_text(text).err().unwrap();
        assert_eq!(refusal.call(), Some("Not possible"), "{rules}: {tries} {text}");
    }
    assert_eq!(after("english", "", "e4 d5 any axb3 Nf3").turn(), Side::Black);
    assert_eq!(last_words(&after("english", "", "e4 d5 any"), Side::Black), "Any? Try");
    assert_eq!(start("classic", "").play_text("e9").err().unwrap().call(), None);
}

#[test]
fn each_rule_set_has_its_own_draws() {
    let ends = |position, tries| {
        NAMES.map(|rules| after(rules, position, tries).outcome().map(|it| it.winner))
    };
    let (drawn, on) = (Some(None), None);
    assert_eq!(ends("", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8"), [on, drawn, on, on, on, on, on]);
    assert_eq!(ends("k7/8/8/8/8/8/8/KR6 w - - 99 80", "Rb2"), [drawn, drawn, on, on, on, on, on]);
    let won = Some(Some(Side::White));
    assert_eq!(
        ends("k7/8/8/1Q6/8/8/8/K7 w", "Qb6"),
        [drawn, drawn, drawn, won, drawn, drawn, drawn]
    );
}

#[test]
fn en_passant_looks_like_any_other_pawn_capture() {
    let views =
        ["e4 a6 e5 d5", "e4 a6 e5 f6"].map(|tries| view(&after("classic", "", tries), Side::White));
    assert_eq!((views[0].moves(), views[0].setup()), (views[1].moves(), views[1].setup()));
}

/// All that a player can get from a view, the computer's choice included.
fn everything(view: &dyn View) -> String {
    let tries: Vec<_> = view.moves().into_iter().map(|mv| view.describe(mv)).collect();
    let errors = ["Nf3", "exd5", "O-O", "Qh5", "Ke2", "any"].map(|text| view.read_move(text));
    let (calls, hint) =
        (view.calls(view.call_count()), choose(&mut *(KIND.engine)(), view, "3", 1));
    format!(
        "{:?}",
        (view.scene(), view.setup(), view.past(), view.move_number(), tries, errors, calls, hint)
    )
}

#[test]
fn games_that_differ_only_in_what_is_hidden_look_the_same() {
    let mut compared = 0;
    for (seed, rules) in (0..140).zip(NAMES.into_iter().cycle()) {
        let mut rng = rand_pcg::Pcg64::seed_from_u64(seed);
        let mut games = [start(rules, ""), start(rules, "")];
        // White tries the same in both. Black goes its own way in each, for as long as White
        // hears the same.
        let heard = |game: &Arc<dyn Game>| view(game, Side::White).calls(usize::MAX);
        while heard(&games[0]) == heard(&games[1]) && games[0].outcome().is_none() {
            let views = games.each_ref().map(|game| view(game, Side::White));
            assert_eq!(everything(&*views[0]), everything(&*views[1]));
            compared += 1;
            let mv = *views[0].moves().choose(&mut rng).unwrap();
            games = games.map(|game| game.play(mv));
            for game in &mut games {
                while game.turn() == Side::Black && game.outcome().is_none() {
                    *game = game.play(*game.mover_view().moves().choose(&mut rng).unwrap());
                }
            }
        }
    }
    assert!(compared > 400, "{compared}");
}

/// White is the computer, and Black tries at random.
fn winner_against_random(mut game: Arc<dyn Game>, level: &str, seed: u64) -> Option<Side> {
    let (mut engine, mut rng) = ((KIND.engine)(), rand_pcg::Pcg64::seed_from_u64(seed));
    for attempt in 0..3_000 {
        if let Some(outcome) = game.outcome() {
            return outcome.winner;
        }
        let view = game.mover_view();
        let mv = match game.turn() {
            Side::White => choose(&mut *engine, &*view, level, seed << 16 | attempt).unwrap(),
            Side::Black => *view.moves().choose(&mut rng).unwrap(),
        };
        assert!(view.moves().contains(&mv) || view.question() == Some(mv));
        game = game.play(mv);
    }
    None
}

#[test]
fn the_computer_beats_random_play_under_every_rule_set() {
    for rules in NAMES {
        let wins = (0..4).filter(|&seed| {
            winner_against_random(start(rules, ""), "4", seed) == Some(Side::White)
        });
        assert!(wins.count() >= 2, "{rules}");
    }
}

#[test]
fn the_computer_hunts_down_a_lone_king() {
    let game = start("classic", "8/8/8/4k3/8/8/8/KQ6 w");
    assert!(
        (0..5).all(|seed| winner_against_random(game.clone(), "4.2", seed) == Some(Side::White))
    );
}

#[test]
fn the_computer_and_the_baseline_take_back() {
    let game = after("classic", "", "e4 e6 a3 d5 exd5");
    let view = game.mover_view();
    for mv in [choose(&mut *(KIND.engine)(), &*view, "5", 1), super::player::recapture(&*view, 1)] {
        assert!(view.describe(mv.unwrap()).coordinates.ends_with("d5"));
    }
}

//! Distant players, with made-up time.

use std::time::Duration;

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::{seats, table};
use crate::games::REGISTRY;
use crate::rules::{BySide, Reason, Setup, Side, Viewer};
use crate::table::{Actor, Distance, Occasion, Options, Presence, Table};

pub const WHITE: Actor = Actor::Player(Side::White);
pub const BLACK: Actor = Actor::Player(Side::Black);
const SECOND: Duration = Duration::from_secs(1);
const HOSTED: Distance = Distance {
    keyboard: Some(Side::White),
    lends_engine: true,
    patience: Duration::from_mins(2),
    is_mirror: false,
};

pub fn apart(game: &str, clock: Option<&str>) -> Table {
    let options = Options { clock: clock.map(|it| it.parse().unwrap()), ..seats("human", "human") };
    let mut table = table(game, "", &options).table;
    table.seat_apart(HOSTED, BySide::default());
    table
}

/// Gives the refusal, if there is one.
pub fn say(table: &mut Table, actor: Actor, line: &str) -> String {
    let said = line.parse().and_then(|command| table.apply(actor, &command, table.now));
    said.err().map(|it| it.to_string()).unwrap_or_default()
}

fn play(table: &mut Table, moves: &str) {
    for text in moves.split(' ') {
        assert_eq!(say(table, Actor::Player(table.turn()), text), "");
    }
}

fn history(table: &Table) -> String {
    table.at_keyboard().status().history.join(" ")
}

#[test]
fn a_takeback_goes_to_before_the_askers_last_move_and_lapses_with_a_move() {
    let mut table = apart("chess", None);
    assert!(say(&mut table, WHITE, "takeback").contains("no move"));
    play(&mut table, "e4 e5 Nf3 Nc6");
    assert_eq!(say(&mut table, WHITE, "takeback"), "");
    assert!(say(&mut table, WHITE, "takeback").contains("already"));
    assert_eq!(
        (say(&mut table, BLACK, "takeback"), history(&table)),
        (String::new(), "e2e4 e7e5".to_owned())
    );
    say(&mut table, BLACK, "takeback");
    play(&mut table, "d4");
    say(&mut table, WHITE, "takeback");
    assert_eq!(history(&table), "e2e4 e7e5 d2d4");
    assert_eq!(say(&mut table, BLACK, "decline"), "");
    assert!(say(&mut table, BLACK, "decline").contains("nothing"));
    assert!(!table.to_pgn().contains("Nf3"));

    let mut blind = apart("kriegspiel", None);
    play(&mut blind, "e4");
    assert!(say(&mut blind, WHITE, "takeback").contains("no takeback"));
}

#[test]
fn help_takes_both_players_and_stops_no_clock() {
    let mut table = apart("chess", Some("1+0"));
    play(&mut table, "e4 e5");
    let may_study = |table: &Table| {
        [Viewer::Player(Side::White), Viewer::Player(Side::Black), Viewer::Spectator]
            .map(|it| table.snapshot(it).may_study())
    };
    say(&mut table, WHITE, "hints on");
    assert!(
        ["hint", "analyse", "review"].iter().all(|it| say(&mut table, WHITE, it).contains("both"))
    );
    assert_eq!(may_study(&table), [false; 3]);
    say(&mut table, BLACK, "hints on");
    assert_eq!(
        (say(&mut table, WHITE, "hint"), may_study(&table)),
        (String::new(), [true, true, false])
    );
    table.tick(5 * SECOND);
    assert_eq!(table.time_left(Side::White), Some(55 * SECOND));
    say(&mut table, BLACK, "hints off");
    assert!(table.job().is_none() && table.to_pgn().contains("[HintsAllowed"));
}

#[test]
fn an_absent_player_can_be_claimed_against_only_after_the_stated_time() {
    let mut table = apart("chess", None);
    play(&mut table, "e4");
    assert!(say(&mut table, WHITE, "claim").contains("not away"));
    table.set_presence(Side::Black, Presence::Away, 10 * SECOND);
    table.set_presence(Side::Black, Presence::Here, 100 * SECOND);
    table.set_presence(Side::Black, Presence::Away, 110 * SECOND);
    table.tick(229 * SECOND);
    assert!(say(&mut table, WHITE, "claim").contains("more to come back"));
    table.tick(230 * SECOND);
    assert_eq!(say(&mut table, WHITE, "claim"), "");
    let saved = super::load(&table.to_pgn()).unwrap().table;
    let outcome = saved.outcome().unwrap();
    assert_eq!((outcome.winner, outcome.reason), (Some(Side::White), Reason::Forfeit));
}

#[test]
fn a_first_move_cannot_be_put_off_for_ever() {
    let mut table = apart("chess", Some("1+0"));
    table.tick(119 * SECOND);
    assert_ne!(say(&mut table, BLACK, "claim"), "");
    table.tick(120 * SECOND);
    assert_ne!(say(&mut table, WHITE, "claim"), "");
    assert_eq!(say(&mut table, BLACK, "claim"), "");
}

#[test]
fn after_a_restart_the_clocks_stand_until_both_are_back() {
    let mut table = apart("chess", Some("1+0"));
    play(&mut table, "e4 e5");
    table.seat_apart(HOSTED, BySide::from_fn(|_| Presence::Awaited));
    table.set_presence(Side::Black, Presence::Here, 500 * SECOND);
    assert!(say(&mut table, BLACK, "claim").contains("more to come back"));
    table.set_presence(Side::White, Presence::Here, 600 * SECOND);
    table.tick(610 * SECOND);
    assert_eq!(table.time_left(Side::White), Some(50 * SECOND));
}

#[test]
fn lag_is_credited_until_its_quota_is_spent() {
    // At 5+0 each move gains a second of quota, from a start of three, and the first move has added one.
    let charges = |lag: Duration| {
        let mut table = apart("chess", Some("5+0"));
        play(&mut table, "a3 a6");
        table.measure_lag(Side::White, lag);
        ["b3 b6", "c3 c6", "d3 d6", "e3 e6"].map(|moves| {
            let before = table.time_left(Side::White).unwrap();
            table.tick(table.now + 10 * SECOND);
            play(&mut table, moves);
            (before - table.time_left(Side::White).unwrap()).as_millis()
        })
    };
    assert_eq!(charges(SECOND / 5), [9800; 4]);
    assert_eq!(charges(60 * SECOND), [6000, 9000, 9000, 9000]);
}

/// Reports are missed at random, and go through JSON.
#[test]
fn a_mirror_shows_what_the_table_would() {
    let kinds = REGISTRY.iter().flat_map(|&kind| {
        let rules = kind
            .rulebook
            .options
            .iter()
            .filter(|it| it.name == "rules")
            .flat_map(|it| it.suggestions);
        rules
            .map(|it| Setup::default().with("rules", *it))
            .chain([Setup::default()])
            .map(move |it| (kind, it))
    });
    for (seed, (kind, setup)) in kinds.enumerate() {
        let (mut rng, occasion) =
            (rand_pcg::Pcg64::seed_from_u64(seed as u64), Occasion::default());
        let mut table = Table::new(kind, setup, &seats("human", "human"), &occasion).unwrap();
        table.seat_apart(HOSTED, BySide::default());
        let mut mirrors = [BLACK, Actor::Spectator].map(|actor| {
            (actor, Table::mirror(&table.pairing(String::new(), actor), &occasion).unwrap())
        });
        for step in 0..=150 {
            let (mover, view) = (table.turn(), table.node().game.mover_view());
            let moves = Vec::from_iter(view.moves().into_iter().chain(view.question()));
            match moves.choose(&mut rng) {
                _ if step == 150 => drop(say(&mut table, BLACK, "resign")),
                _ if step % 17 == 16 => {
                    [WHITE, BLACK].into_iter().for_each(|it| drop(say(&mut table, it, "takeback")));
                }
                Some(&mv) => {
                    drop(say(&mut table, Actor::Player(mover), &view.describe(mv).coordinates));
                }
                None => {}
            }
            for (actor, mirror) in mirrors.iter_mut().filter(|_| step % 5 == 0 || step % 7 == 0) {
                let wire = serde_json::to_string(&table.report(*actor)).unwrap();
                mirror
                    .follow(&serde_json::from_str(&wire).unwrap(), false, Duration::ZERO)
                    .unwrap();
                let shown = [&table, mirror].map(|it| it.snapshot(it.viewer_of(*actor)));
                let [real, copy] = shown.map(|it| {
                    (it.status(), it.scene, it.view.calls(it.view.call_count()), it.outcome)
                });
                assert_eq!(real, copy, "{} {seed} {step}", kind.rulebook.name);
            }
        }
    }
}

use super::distance::{BLACK, WHITE, apart, say};
use super::{seats, table};
use crate::client::words_for;
use crate::rules::{Side, Viewer};
use crate::table::{Actor, Occasion, Options, Table};

#[test]
fn each_actor_may_do_only_what_is_theirs() {
    let mut table = apart("chess", None);
    for (actor, line, refusal) in [
        (BLACK, "e4", "it is White's turn"),
        (Actor::Spectator, "e4", "you are only watching"),
        (Actor::Spectator, "resign", "you are only watching"),
        (Actor::Spectator, "history", ""),
        (WHITE, "e4", ""),
        (WHITE, "undo", "with a distant player there is no undo; to ask for one, type: takeback"),
        (WHITE, "time black 1s", "that cannot be done in a game with a distant player"),
        (BLACK, "save x", "the files here are not yours; to keep the game, type: copy game"),
        (WHITE, "save x", ""),
        (BLACK, "hint", "the engine gives no help in this game unless both players allow it"),
        (BLACK, "name white Fool", "that is not your seat"),
        (BLACK, "name black Bea", ""),
        (WHITE, "draw", ""),
        (WHITE, "draw", "you have already offered a draw; Black can accept it"),
        (WHITE, "resign", ""),
    ] {
        assert_eq!(say(&mut table, actor, line), refusal, "{actor:?} {line}");
    }
    assert_eq!(table.outcome().unwrap().winner, Some(Side::Black));
}

/// Everything that an actor is told and shown in a game of Kriegspiel with these lines.
fn all_known_to(actor: Actor, lines: &[(Actor, &str)]) -> String {
    let (mut table, mut known) = (apart("kriegspiel", None), String::new());
    let questions =
        ["history", "calls", "moves", "where all", "copy position", "copy game", "replay"]
            .map(|line| (actor, line));
    for &(speaker, line) in lines.iter().chain(&questions) {
        let refusal = say(&mut table, speaker, line);
        let state = table.snapshot(table.viewer_of(actor));
        let own = table.take_events().into_iter().filter(|(audience, _)| audience.includes(actor));
        known.extend(own.filter_map(|(_, event)| words_for(&event, &state)));
        known += &format!(
            "{} {:?} {:?}\n",
            if speaker == actor { &refusal } else { "" },
            state.status(),
            state.scene
        );
        assert!(state.cursor.is_none() && table.snapshot(Viewer::Omniscient).cursor.is_none());
    }
    known
}

#[test]
fn a_spectator_of_a_blind_game_gets_only_what_both_players_heard() {
    let one = [(WHITE, "e4"), (WHITE, "guess d5 queen"), (BLACK, "a6"), (WHITE, "Nf3")];
    let other = [(WHITE, "d3"), (WHITE, "guess h5 rook"), (BLACK, "Nc6"), (WHITE, "b3")];
    let seen = all_known_to(Actor::Spectator, &one);
    assert!(seen.contains("Black to move"));
    assert_eq!(seen, all_known_to(Actor::Spectator, &other));
    assert_eq!(
        all_known_to(BLACK, &one),
        all_known_to(BLACK, &[other[0], other[1], one[2], other[3]])
    );
    assert_ne!(all_known_to(BLACK, &one), all_known_to(BLACK, &other));
}

#[test]
fn neither_the_count_of_steps_nor_the_last_seed_tells_of_hidden_play() {
    let mut game = table("kriegspiel", "4k3/8/8/8/8/4p3/4P3/4K3 w", &Options::default());
    say(&mut game.table, Actor::Keyboard, "e3");
    assert_eq!(
        [game.table.at_keyboard(), game.table.snapshot(Viewer::Spectator)].map(|it| it.undo_count),
        [1, 0]
    );

    let next_seed = |table: &Table, seed| {
        table
            .next_game(&Occasion { seed, ..Occasion::default() }, false)
            .unwrap()
            .job()
            .unwrap()
            .seed
    };
    let options = seats("2", "human");
    let [unseeded, seeded] = [None, Some(5)]
        .map(|seed| table("kriegspiel", "", &Options { seed, ..options.clone() }).table);
    assert_ne!(next_seed(&unseeded, 1), next_seed(&unseeded, 2));
    assert_eq!(next_seed(&seeded, 1), next_seed(&seeded, 2));
}

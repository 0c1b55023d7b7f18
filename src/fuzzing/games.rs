//! Positions, moves and typed commands. The first byte of the input picks the game.

use std::sync::Arc;
use std::time::Duration;

use super::{Seeds, check_reload, check_text, check_view, game_and_text};
use crate::arena::matches::Sprt;
use crate::arena::openings::{opening_in, random_moves};
use crate::client::{masked, words_for};
use crate::games::{GameKind, REGISTRY, pasted};
use crate::record::{Reader, TimeControl};
use crate::rules::{Game, Setup, Viewer};
use crate::search::{self, Limits, Signals};
use crate::table::{Actor, Answer, Occasion, Options, Player, Table};

fn start(kind: &GameKind) -> Arc<dyn Game> {
    kind.rulebook.start(&Setup::default()).unwrap()
}

fn for_every_game(samples: impl Fn(&GameKind) -> Vec<String>) -> Seeds {
    let pick = |(index, kind): (u8, &&GameKind)| {
        samples(kind).into_iter().map(move |text| [&[index], text.as_bytes()].concat())
    };
    (0..).zip(REGISTRY).flat_map(pick).collect()
}

/// A line for the position, and then one for the value of each option. Any may be empty.
pub fn position_seeds() -> Seeds {
    for_every_game(|kind| {
        let after = |plies| random_moves(&start(kind), plies, 1).view(Viewer::Omniscient).setup();
        let options = kind.rulebook.options.iter().zip(1..).flat_map(|(option, line)| {
            option.suggestions.iter().map(move |value| "\n".repeat(line) + value)
        });
        let positions = [0, 9, 40].into_iter().filter_map(|plies| after(plies).position);
        positions.chain(options).collect()
    })
}

pub fn positions(bytes: &[u8]) -> bool {
    let (kind, text) = game_and_text(bytes);
    for found in Reader::new(text.as_bytes()).into_iter().flatten() {
        let _ = opening_in(kind, &Setup::default(), found).map_err(check_text);
    }
    let mut lines = text.split('\n').map(|line| Some(line.to_owned()).filter(|it| !it.is_empty()));
    let position = lines.next().flatten();
    let given = kind.rulebook.options.iter().zip(lines);
    let options =
        given.filter_map(|(option, value)| Some((option.name.to_owned(), value?))).collect();
    let Ok(game) = pasted::position(kind, &Setup { position, options, ..Setup::default() })
        .map_err(check_text)
    else {
        return false;
    };
    check_view(kind, &*Arc::clone(&game).view(Viewer::Omniscient));
    let limits = Limits { nodes: Some(30), ..Limits::default() };
    let request =
        search::Request { level: "1".parse().unwrap(), ..search::Request::within(limits) };
    let view = game.mover_view();
    let report =
        (kind.engine)().search(&*view, &request, &Signals::default(), &mut |_| {}).unwrap();
    let is_allowed = |mv| view.moves().contains(&mv) || view.question() == Some(mv);
    assert!(report.lines.iter().all(|line| is_allowed(line.moves[0])));
    true
}

/// A move on each line.
pub fn move_seeds() -> Seeds {
    for_every_game(|kind| {
        let game_in = |uses_coordinates: bool| {
            let (mut game, mut text) = (start(kind), String::new());
            for ply in 0..60 {
                let view = game.mover_view();
                let moves = if game.outcome().is_some() { break } else { view.moves() };
                let info = view.describe(moves[ply * 7 % moves.len()]);
                text.extend([
                    if uses_coordinates { &*info.coordinates } else { &info.notation },
                    "\n",
                ]);
                game = game.play(info.code);
            }
            text
        };
        vec![game_in(true), game_in(false)]
    })
}

pub fn moves(bytes: &[u8]) -> bool {
    let (kind, text) = game_and_text(bytes);
    let (mut game, mut has_moved) = (start(kind), false);
    for line in text.split('\n') {
        let view = game.mover_view();
        if let Ok(mv) = view.read_move(line).map_err(check_text) {
            assert!(view.moves().contains(&mv) || view.question() == Some(mv));
            (game, has_moved) = (game.play(mv), true);
        }
        if game.outcome().is_some() {
            break;
        }
    }
    has_moved
}

/// A command on each line. An empty line is the computer's answer, or a move for a person.
pub fn command_seeds() -> Seeds {
    const SCRIPTS: [&str; 5] = [
        "\n\nname white Zoë \"Z\"\ntime black 1:30\n\nundo 2\nredo\nhint\n\nwhere white\nmoves\nhistory\nclock",
        "human black\n\ndraw\n\nteleport c4 f5\n\nlevel white 2.5\ncomputer white\npause\nstep\n\nunpause\nresign\nu",
        "e4\n\nguess d5 queen\nany\ncalls\nresign\nreplay white\nreplay 2\nhelp\nboard\nreview",
        "\n\n\n\nedit on\nback 2\n\ncomment a {b} [%cal Ge2e4]\nglyph !?\npromote\nline\n\nback\ndelete\ntag Result 1-0\nundo 2\nredo\ncopy game\nedit off\n\n",
        "5+3\n2s+20ms\nuci:Hash=64 'a b' c\n-10,5\ngames ann\ngoto 3\nvariation 1\nnext 2\nsave a\npassword x\n\n",
    ];
    for_every_game(|_| SCRIPTS.map(String::from).to_vec())
}

pub fn commands(bytes: &[u8]) -> bool {
    let (kind, text) = game_and_text(bytes);
    let options = Options { clock: "1+2".parse().ok(), undo_limit: Some(5), ..Options::default() };
    let mut table = Table::new(kind, Setup::default(), &options, &Occasion::default()).unwrap();
    let mut now = Duration::ZERO;
    for (number, line) in text.split('\n').enumerate() {
        now += Duration::from_secs(1);
        // The command line's own values have parsers too.
        let _ = line.parse::<Player>().map_err(check_text);
        let _ = line.parse::<TimeControl>().map_err(check_text);
        let _ = line.parse::<Sprt>().map_err(check_text);
        masked(line);

        let pick = |moves: &[_]| moves.get(number % moves.len().max(1)).copied();
        if let Some(job) = table.job().filter(|_| line.is_empty()).cloned() {
            let best = pick(&job.view.moves());
            table.answer(
                job.id,
                Ok(Answer { best, line: Vec::from_iter(best), ..Answer::default() }),
                now,
            );
        } else {
            let view = table.at_keyboard().view;
            let any_move = pick(&view.moves())
                .filter(|_| line.is_empty())
                .map(|mv| view.describe(mv).notation);
            if let Ok(command) = any_move.as_deref().unwrap_or(line).parse().map_err(check_text) {
                let _ = table.apply(Actor::Keyboard, &command, now).map_err(check_text);
            }
        }
        let state = table.at_keyboard();
        table
            .take_events()
            .iter()
            .filter_map(|(_, event)| words_for(event, &state))
            .for_each(check_text);
    }
    check_reload(&table);
    table.has_play()
}

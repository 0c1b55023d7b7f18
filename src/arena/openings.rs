//! Where engine games start, so that they differ.

use std::fmt::Display;
use std::sync::Arc;

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use crate::games::{Checked, GameKind, Purpose, assume_options, check};
use crate::record::{Found, ReadError};
use crate::rules::{Game, Past, Refusal, Setup, Viewer, hash_words, refuse};
use crate::search::{Limits, Request, Resources, Signals};
use crate::store::GameFile;

/// An opening is fair if a search of this many nodes finds neither side ahead by [`FAIR`].
const JUDGING_NODES: u64 = 4_000;
const FAIR: i32 = 150;
const MAX_TRIES: u64 = 40;

/// The game after `plies` random moves, or fewer if it ends first.
pub fn random_moves(start: &Arc<dyn Game>, plies: usize, seed: u64) -> Arc<dyn Game> {
    let mut rng = rand_pcg::Pcg64::seed_from_u64(seed);
    (0..plies).fold(Arc::clone(start), |game, _| match game.mover_view().moves().choose(&mut rng) {
        Some(&mv) if game.outcome().is_none() => game.play(mv),
        _ => game,
    })
}

/// Random moves after which the game is about even, or the most even of those tried.
pub fn fair_opening(
    kind: &GameKind,
    setup: &Setup,
    plies: usize,
    seed: u64,
) -> Result<Arc<dyn Game>, Refusal> {
    let start = kind.rulebook.start(&Setup { seed, ..setup.clone() })?;
    if kind.rulebook.is_blind {
        // Both players have to have seen a blind game from its start.
        return Ok(start);
    }
    let request = Request::within(Limits { nodes: Some(JUDGING_NODES), ..Limits::default() });
    let mut engine = (kind.engine)();
    engine.set_resources(Resources { hash_mebibytes: 1, threads: 1 })?;
    let mut fairest = (i32::MAX, Arc::clone(&start));
    for attempt in 0..MAX_TRIES {
        let game = random_moves(&start, plies, hash_words([seed, attempt]));
        let report =
            engine.search(&*game.mover_view(), &request, &Signals::default(), &mut |_| {})?;
        let line = report.lines.first().filter(|_| game.outcome().is_none());
        if let Some(lead) =
            line.map(|line| line.score.value().abs()).filter(|&lead| lead < fairest.0)
        {
            fairest = (lead, game);
        }
        if fairest.0 <= FAIR {
            break;
        }
    }
    Ok(fairest.1)
}

/// The openings of a file of positions or games. One that cannot be used is only warned of.
pub fn read_openings(
    kind: &GameKind,
    options: &Setup,
    file: &GameFile,
    mut warn: impl FnMut(String),
) -> Result<Vec<Past>, Refusal> {
    let (mut games, mut openings) = (file.games()?.one_to_a_line(), Vec::new());
    let mut warn = |text: &dyn Display| warn(format!("{file}: {text}"));
    while let Some(found) = games.next() {
        games.take_warnings().iter().for_each(|it| warn(it));
        match opening_in(kind, options, found) {
            Ok((opening, warnings)) => {
                warnings.iter().for_each(|it| warn(it));
                openings.push(opening);
            }
            Err(fault) => warn(&format_args!("{fault}; this opening is skipped")),
        }
    }
    games.take_warnings().iter().for_each(|it| warn(it));
    if openings.is_empty() {
        return Err(file.refusal(format_args!("it holds no opening of {}", kind.rulebook.title)));
    }
    Ok(openings)
}

pub fn opening_in(
    kind: &GameKind,
    options: &Setup,
    mut found: Found,
) -> Result<(Past, Vec<ReadError>), ReadError> {
    let place = found.place;
    let placed = |fault: Refusal| place.of(fault.into());
    if let Ok(record) = &mut found.record {
        assume_options(kind, options, &mut record.tags).map_err(placed)?;
    }
    let game = check(found, Purpose::Check)?;
    played(kind, &game).map(|opening| (opening, game.warnings)).map_err(placed)
}

fn played(kind: &GameKind, opening: &Checked) -> Result<Past, Refusal> {
    let (rulebook, own) = (kind.rulebook, opening.kind.rulebook);
    if own.name != rulebook.name {
        refuse!("it is a game of {}, not of {}", own.title, rulebook.title);
    }
    let mut game = rulebook.start(&Setup { may_be_diagram: false, ..opening.start.clone() })?;
    for text in &opening.moves {
        game = game.play_text(text)?;
        if game.outcome().is_some() {
            break;
        }
    }
    if let Some(outcome) = game.outcome() {
        refuse!("the game is already over: {}", outcome.to_string().trim_end_matches('.'));
    }
    Ok(game.view(Viewer::Omniscient).past())
}

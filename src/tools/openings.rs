//! Where engine games start, so that they differ.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::sync::Arc;

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use crate::games::Entry;
use crate::lines::read_line;
use crate::rules::{Game, Refusal, Setup, hash_words, refuse, require_short};
use crate::search::{Limits, Request, Resources, Signals};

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
    entry: &Entry,
    setup: &Setup,
    plies: usize,
    seed: u64,
) -> Result<Arc<dyn Game>, Refusal> {
    let start = entry.rulebook.start(&Setup { seed, ..setup.clone() })?;
    if entry.rulebook.is_blind {
        // Both players have to have seen a blind game from its start.
        return Ok(start);
    }
    let request = Request::within(Limits { nodes: Some(JUDGING_NODES), ..Limits::default() });
    let mut engine = (entry.engine)();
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

/// A file with a position on each line, as in EPD. What follows a position is ignored, and so are
/// blank lines and those that start with `#`.
pub fn read_openings(entry: &Entry, options: &Setup, path: &Path) -> Result<Vec<Setup>, Refusal> {
    let file = std::fs::File::open(path).map_err(Refusal::from_io);
    let openings = file.and_then(|file| openings_in(entry, options, BufReader::new(file)));
    openings.map_err(|fault| fault.within(format_args!("cannot read {}", path.display())))
}

pub fn openings_in(
    entry: &Entry,
    options: &Setup,
    mut input: impl BufRead,
) -> Result<Vec<Setup>, Refusal> {
    let (mut openings, mut number) = (Vec::new(), 0);
    while let Some(line) = read_line(&mut input).map_err(Refusal::from_io)? {
        number += 1;
        let within = |fault: Refusal| fault.within(format_args!("line {number}"));
        require_short(&line).map_err(within)?;
        let text = line.trim_start_matches('\u{feff}').split([';', '#']).next().unwrap_or_default();
        if !text.trim().is_empty() {
            openings.push(read_opening(entry, options, text).map_err(within)?);
        }
    }
    if openings.is_empty() {
        refuse!("it holds no position");
    }
    Ok(openings)
}

fn read_opening(entry: &Entry, options: &Setup, text: &str) -> Result<Setup, Refusal> {
    /// EPD's operations follow this many fields, where a FEN has its counters.
    const EPD_FIELDS: usize = 4;
    let is_field =
        |(index, word): &(usize, &str)| *index < EPD_FIELDS || word.parse::<u32>().is_ok();
    let fields: Vec<&str> =
        text.split_whitespace().enumerate().take_while(is_field).map(|(_, it)| it).collect();
    let setup = Setup { position: Some(fields.join(" ")), ..options.clone() };
    match entry.rulebook.start(&setup)?.outcome() {
        Some(outcome) => refuse!("the game is already over: {outcome}"),
        None => Ok(setup),
    }
}

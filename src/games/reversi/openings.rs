//! The openings that players have named, and balanced random ones.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::Reversi;
use crate::games::openings::{Book, NAMED_PLIES, Opening};
use crate::rules::{Game, MoveCode, Notation, OpenGame, Position, Refusal, Setup, refuse};
use crate::search::{
    AlphaBeta, Engine, Limits, Request, Resources, Signals, no_thread, search_thread,
};
use crate::text::quoted;

pub const OPTION: &str = "opening";
pub const XOT: &str = "xot";
const XOT_PLIES: usize = 8;
/// A quick search weeds out the lopsided, and a longer one has to find the rest within two discs.
const XOT_TRIALS: [(u64, i32); 2] = [(300, 400), (60_000, 200)];

pub static BOOK: Book = Book::new(include_str!("book.txt"));

const NAMES: &str = include_str!("names.txt");

static BY_KEY: LazyLock<HashMap<u64, &str>> = LazyLock::new(|| {
    let entry = |line: &'static str| {
        let (name, moves) = line.split_once(" = ")?;
        let start = Reversi::from_setup(&Setup::default()).ok()?;
        Some((key(&moves.split(' ').try_fold(start, played)?), name))
    };
    NAMES.lines().filter_map(entry).collect()
});

fn key(position: &Reversi) -> u64 {
    position.canonical(MoveCode::NULL).0
}

fn played(position: Reversi, text: &str) -> Option<Reversi> {
    Some(position.after(position.read_move(text).ok()?))
}

pub fn name(start: &Setup, moves: &mut dyn Iterator<Item = &str>) -> Option<Opening> {
    let start = Reversi::from_setup(start).ok()?;
    let positions = std::iter::successors(Some(start), |&it| played(it, moves.next()?));
    let names = positions.take(NAMED_PLIES).filter_map(|it| BY_KEY.get(&key(&it)));
    names.last().map(|&name| Opening { code: None, name })
}

pub fn begin(setup: &Setup) -> Result<Arc<dyn Game>, Refusal> {
    /// A form asks for the same start with every frame.
    static LAST: Mutex<Option<(u64, Reversi)>> = Mutex::new(None);
    match setup.option(OPTION).map(str::to_lowercase).as_deref() {
        None | Some("usual") => return OpenGame::<Reversi>::start(setup),
        Some(XOT) if setup.position.is_none() => {}
        Some(XOT) => refuse!("give a position or an opening, not both"),
        Some(other) => refuse!("{} is not an opening: say usual or {XOT}", quoted(other)),
    }
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    let position = match *last {
        Some((seed, position)) if seed == setup.seed => position,
        _ => {
            let seed = setup.seed;
            let thread =
                search_thread("opening").spawn(move || balanced(seed)).map_err(no_thread)?;
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?
        }
    };
    *last = Some((setup.seed, position));
    Ok(Arc::new(OpenGame::new(position)))
}

fn balanced(seed: u64) -> Result<Reversi, Refusal> {
    let (start, mut rng) =
        (Reversi::from_setup(&Setup::default())?, rand_pcg::Pcg64::seed_from_u64(seed));
    let mut engine = AlphaBeta::<Reversi>::default();
    engine.set_resources(Resources { hash_mebibytes: 1, threads: 1 })?;
    loop {
        let step = |position: Reversi, _| Some(position.after(*position.moves().choose(&mut rng)?));
        let Some(position) = (0..XOT_PLIES).try_fold(start, step) else { continue };
        let is_level = |&(nodes, most): &(u64, i32)| {
            let request = Request::within(Limits { nodes: Some(nodes), ..Limits::default() });
            let report =
                engine.run(&OpenGame::new(position), &request, &Signals::default(), &mut |_| {});
            report.ok().and_then(|it| it.score).is_some_and(|it| it.value().abs() <= most)
        };
        if XOT_TRIALS.iter().all(is_level) {
            return Ok(position);
        }
    }
}

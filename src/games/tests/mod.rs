mod audits;
mod conformance;
mod endings;
mod independent;
mod openings;
mod perft;
mod rulings;
mod search;
mod shared_data;

use rand::SeedableRng;
use rand_pcg::Pcg64;

pub use self::audits::Audits;
use super::{GameKind, REGISTRY};
use crate::rules::{Notation, Setup};
use crate::search::{Depth, Limits, Request};

fn to_depth(plies: i32) -> Request {
    Request::within(Limits { depth: Some(Depth::new(plies)), ..Limits::default() })
}

fn open_games() -> impl Iterator<Item = &'static GameKind> {
    REGISTRY.iter().copied().filter(|kind| !kind.rulebook.is_blind)
}

/// The usual start, and the start with each suggested value of each option.
fn setups(kind: &GameKind) -> Vec<Setup> {
    let options = kind.rulebook.options.iter();
    let varied = options
        .flat_map(|it| it.suggestions.iter().map(|value| Setup::default().with(it.name, *value)));
    [Setup::default()].into_iter().chain(varied).collect()
}

fn rng(seed: u64) -> Pcg64 {
    Pcg64::seed_from_u64(seed)
}

fn position<P: Notation>(text: &str) -> P {
    P::from_setup(&Setup::at(text)).unwrap()
}

/// The positions of one game of random moves, the last one included.
fn random_game<P: Notation>(setup: &Setup, seed: u64) -> impl Iterator<Item = P> + use<P> {
    use rand::seq::IndexedRandom;
    let mut rng = rng(seed);
    std::iter::successors(Some(P::from_setup(setup).unwrap()), move |position: &P| {
        let mv = *position.moves().choose(&mut rng)?;
        position.ending().is_none().then(|| position.after(mv))
    })
}

mod conformance;
mod independent;
mod perft;
mod rulings;
mod search;
mod shared_data;

use rand::SeedableRng;
use rand_pcg::Pcg64;

use crate::rules::{Notation, Setup};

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

//! Finding a position's games among those that only share the stored part of its key.

use std::io;

use super::salt;
use super::segment::{Reading, Segment};
use crate::games::GameKind;
use crate::rules::{MoveCode, View, hash_words};

/// With more visits in a segment a position is one of very few, which a stranger is most unlikely
/// to meet, and confirming each would double the time of the slowest answers.
const MOST_CONFIRMED: usize = 256;

pub struct Query {
    key: u64,
    /// For each code, its move's place in the list.
    places: Vec<u16>,
    /// The key that each move leads to.
    sequels: Vec<u64>,
}

/// A game of a segment, and the place of its move in the query's list.
pub type Visit = (u16, u16);

/// What stands in the index for the position after no move.
pub fn epilogue(key: u64) -> u64 {
    hash_words([key, u64::from(MoveCode::NULL.0)])
}

impl Query {
    /// Of symmetric moves the last stands for all, and the place after the last move is for the
    /// games that made none. A blind game cannot be asked about.
    pub fn new(kind: &GameKind, view: &dyn View, moves: &[MoveCode]) -> Option<Query> {
        let (key, salt) = (view.key()?, salt(kind));
        let (mut places, mut sequels) = (vec![u16::MAX; 1 << 16], Vec::new());
        for (&mv, place) in moves.iter().zip(0..) {
            places[usize::from(view.canonical(mv)?.1.0)] = place;
            sequels.push(view.key_after(mv)? ^ salt);
        }
        places[usize::from(MoveCode::NULL.0)] = moves.len() as u16;
        sequels.push(epilogue(key ^ salt));
        Some(Query { key: key ^ salt, places, sequels })
    }

    /// A game counts if its move is legal, and if it also has the position that the move leads to.
    pub(super) fn visits(&self, segment: &Segment, read: Reading) -> io::Result<Vec<Visit>> {
        let mut visits = segment.entries(read, self.key)?;
        visits.iter_mut().for_each(|(_, code)| *code = self.places[usize::from(*code)]);
        visits.retain(|&(_, place)| place != u16::MAX);
        if visits.len() <= MOST_CONFIRMED {
            for (&sequel, place) in self.sequels.iter().zip(0..) {
                if visits.iter().any(|it| it.1 == place) {
                    let next = segment.entries(read, sequel)?;
                    let went_on = |game| next.binary_search_by_key(&game, |it| it.0).is_ok();
                    visits.retain(|it| it.1 != place || went_on(it.0));
                }
            }
        }
        Ok(visits)
    }
}

#[cfg(test)]
mod tests {
    use super::super::segment::Draft;
    use super::super::{entry_of, visits_of};
    use super::*;
    use crate::games::by_name;
    use crate::record::Reader;
    use crate::rules::Setup;

    #[test]
    fn a_game_that_only_shares_the_stored_bits_of_a_key_is_not_counted() {
        let chess = by_name("chess").unwrap();
        let game = chess.rulebook.start(&Setup::default()).unwrap().play_text("e4").unwrap();
        let view = game.mover_view();
        let (key, e5) = (view.key().unwrap(), view.read_move("e5").unwrap());
        let query = Query::new(chess, &*view, &[e5]).unwrap();

        let (mut draft, twin) = (Draft::default(), key ^ 1 << 20);
        for found in Reader::new(&b"1. e4 e5 *\n\n1. e4 *\n\n1. d4 *\n"[..]).unwrap() {
            let (summary, result, visits) = entry_of(found).unwrap();
            draft.add((0, summary.clone()), result, &visits);
            for stranger in [&[(twin, e5), (7, MoveCode::NULL)][..], &[(twin, MoveCode::NULL)]] {
                draft.add((0, summary.clone()), result, &visits_of(chess, stranger));
            }
        }
        let mut bytes = Vec::new();
        let segment = draft.write(&mut bytes, 0).unwrap();
        let read = |offset, length| Ok(bytes[offset as usize..][..length].to_vec());
        assert_eq!(segment.entries(&read, query.key).unwrap().len(), 8);
        assert_eq!(query.visits(&segment, &read).unwrap(), [(0, 0), (3, 1)]);
    }
}

//! Once the game is over and both have disclosed their choices: writing every letter again, to compare its hash.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::party::{Diary, Disclosure, Party};
use super::transcript::{Deed, Transcript};

use crate::rules::{BySide, Game, MoveCode, Refusal, Side};

/// How many letters are as the program would have written them. The author of the next, if any, has cheated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Honest(pub usize);

/// `goes_on` is told how many letters are done, and may call the audit off.
pub fn audit(
    transcript: &Transcript,
    disclosures: &BySide<Disclosure>,
    mut goes_on: impl FnMut(usize) -> bool,
) -> Result<Option<Honest>, Refusal> {
    let mut again = Transcript { terms: transcript.terms.clone(), entries: Vec::new() };
    let party =
        |side: Side| Party::resume(&again, side, Diary::new(disclosures[side].seed.clone()));
    let mut parties = BySide { white: party(Side::White)?, black: party(Side::Black)? };
    let mut lists = BySide::from_fn(|side| disclosures[side].lists.iter());
    for (index, entry) in transcript.entries.iter().enumerate() {
        let author = transcript.author(index);
        let list = (entry.deed == Deed::Tries).then(|| lists[author].next()).flatten();
        match parties[author].write(&mut again, entry.deed, list) {
            Ok(letter) if again.entries.last() == Some(entry) => {
                parties[!author].read(&again, &letter);
            }
            _ => return Ok(Some(Honest(index))),
        }
        if !goes_on(index + 1) {
            return Ok(None);
        }
    }
    Ok(Some(Honest(transcript.entries.len())))
}

/// The whole game as far as it was honest: its start, and all that the lists put to a referee who has the board.
pub fn whole_game(
    transcript: &Transcript,
    disclosures: &BySide<Disclosure>,
    Honest(letters): Honest,
) -> Result<(Arc<dyn Game>, Vec<MoveCode>), Refusal> {
    let (mut referee, mut moves) = (transcript.terms.start()?, Vec::new());
    let (start, mut lists) =
        (Arc::new(referee.clone()), BySide::from_fn(|side| disclosures[side].lists.iter()));
    for _ in transcript.entries.iter().take(letters).filter(|it| it.deed == Deed::Tries) {
        let (mover, answer) = (referee.turn(), referee.has_pawn_capture());
        for (code, _) in lists[mover].next().into_iter().flat_map(|list| list.under(answer)) {
            referee.put(code);
            moves.push(code);
            if referee.turn() != mover {
                break;
            }
        }
    }
    Ok((start, moves))
}

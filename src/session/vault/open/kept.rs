//! The Boardroom folder's copy of the last file that a player signed.
//!
//! An opponent who goes back to an earlier file and plays otherwise has true signatures. Only this shows it.

use super::letter::Letter;
use crate::rules::{Refusal, Side, refuse};
use crate::seal::{self, Envelope};
use crate::session::vault::safe::Safe;
use crate::store::Home;
use crate::store::files::SEALED;
use crate::store::writing::write_atomically;
use crate::table::Options;

/// A folder that cannot be written to costs only this check, so it does not stop play.
pub fn keep(text: &str, safe: &Safe, side: Side) {
    let _ = safe.note_path(side, SEALED).map(|path| write_atomically(&path, text));
}

/// The kept copy, if it has gone further. Refuses an envelope that has gone another way.
pub fn later_than(envelope: &Envelope, home: &Home) -> Result<Option<Envelope>, Refusal> {
    let (safe, mut later) =
        (Safe::holding(envelope.clone(), home.clone(), &Options::default()), None);
    for side in Side::BOTH {
        let Ok(path) = safe.note_path(side, SEALED) else { continue };
        let Some(kept) = std::fs::read(&path).ok().and_then(|text| seal::read(&text).ok()) else {
            continue;
        };
        match later.as_ref().unwrap_or(envelope) {
            furthest if leads_to(&kept, furthest) => {}
            furthest if leads_to(furthest, &kept) => later = Some(kept),
            _ => refuse!(
                "its past has been rewritten: it does not go on from the game that {side} last signed, which is kept as {}",
                path.display()
            ),
        }
    }
    Ok(later)
}

fn leads_to(earlier: &Envelope, later: &Envelope) -> bool {
    let keeps_player = |side| {
        earlier.label.locks[side].is_none() || earlier.label.locks[side] == later.label.locks[side]
    };
    let [earlier, later] =
        [earlier, later].map(|it| Letter::in_envelope(it).map(|it| it.actions).unwrap_or_default());
    Side::BOTH.into_iter().all(keeps_player) && later.starts_with(&earlier)
}

//! Kriegspiel: chess in which each player sees only their own pieces, and a referee makes calls.
//!
//! [`referee`] holds the true board. A player, the computer included, gets a [`blind::BlindView`].

mod blind;
mod calls;
mod hearsay;
mod knowledge;
mod player;
mod referee;
mod rule_sets;
mod testimony;
#[cfg(test)]
mod tests;
mod tries;
mod try_list;
pub mod unrefereed;
mod whole;

use super::chess::Chess;
use super::chess_family::dropped_rights;
use super::{GameKind, Implied};
use crate::record::{Record, tries_in};
use crate::rules::{GameOption, Rulebook, Side};

const RULES: &str = "rules";
const RULES_TAG: &str = "Rules";

pub static KIND: GameKind = GameKind {
    variants: &["wild/16", "w16"],
    signature: wild16_signature,
    engine: player::BlindPlayer::boxed,
    baseline: Some(player::recapture),
    protocols: &[],
    has_tablebases: false,
    ladder: None,
    ..GameKind::open_game::<Chess>(&RULEBOOK)
};

static RULEBOOK: Rulebook = Rulebook {
    name: "kriegspiel",
    title: "Kriegspiel",
    variant: "Kriegspiel",
    first_mover: Side::White,
    is_blind: true,
    primer: "Chess in which you see only your own pieces. Try moves like e4, Nf3 or exd5 until \
             one is legal, and listen to the referee.",
    guide: "Kriegspiel is chess in which you see only your own pieces. You win by checkmate.\n\
            On your turn you try moves until one is legal, and that one is played. The referee says \
            \"Illegal move\" if something hidden is in the way or the move would leave you in check. \
            That costs nothing, and tells you something.\n\
            Both players hear where each capture happens, and the direction of each check. The long \
            diagonal is the longer of the two through the king's square. Most rule sets also say \
            when you have a pawn capture, which you can then find by trying.\n\
            Keep your pieces protected, and take back where you were taken. You can put guesses on \
            the board to remember where enemy pieces may be. When the game is over, everything is shown.",
    options: &[GameOption {
        name: RULES,
        title: "Rule set",
        form: "NAME",
        about: "What the referee announces, and which draws there are.",
        unset: None,
        suggestions: &rule_sets::NAMES,
        tag: Some(RULES_TAG),
        variants: &[],
    }],
    editing: None,
    begin: referee::Referee::start,
    illustrate: None,
    mend: |setup| dropped_rights(setup, false),
};

/// Comments like `{(Xe4,P1:Nf3)}` tell a game from chess. They are the form of the servers that
/// play by the wild 16 rules.
fn wild16_signature(record: &Record) -> Option<Implied> {
    let comments = &record.main_line.plies.first()?.notes.comments;
    comments.iter().find_map(|comment| tries_in(comment))?;
    Some(&[(RULES_TAG, "wild16")])
}

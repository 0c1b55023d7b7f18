//! Signatures on a game by post.
//!
//! Each action is hashed onto the chain of those before it, and a player signs the end of the chain.
//! So one signature of each player's vouches for the whole past up to their last action, and nothing
//! after it may be theirs.

use serde::{Deserialize, Serialize};

use crate::rules::{BySide, Refusal, Side, refuse};
use crate::seal::{Key, Label, Lock, Stage, digest, to_bytes};
use crate::table::{Author, SignedAction, Table};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Claim {
    /// How many actions it vouches for.
    actions: u32,
    offers_draw: bool,
    /// The opponent had a lock by then, and it is part of what is signed.
    knows_opponent: bool,
    /// How often this player has gone back to an older copy, and how often they know the other to have.
    pub returns: u32,
    pub returns_heard: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Seal {
    pub claim: Claim,
    signature: Vec<u8>,
}

pub fn chain(actions: &[SignedAction]) -> [u8; 32] {
    actions
        .iter()
        .fold([0; 32], |before, action| digest(&[&before[..], action.text.as_bytes()].concat()))
}

pub fn sign(
    claim: Claim,
    side: Side,
    key: &Key,
    id: [u8; 16],
    locks: &BySide<Option<Lock>>,
    table: &Table,
) -> Result<Seal, Refusal> {
    let actions = table.signed_actions();
    let (offers_draw, knows_opponent) = (table.draw_offer() == Some(side), locks[!side].is_some());
    let claim = Claim { actions: actions.len() as u32, offers_draw, knows_opponent, ..claim };
    Ok(Seal { signature: key.sign(&message(&claim, side, id, locks, &actions)?), claim })
}

pub fn verify(label: &Label, seals: &BySide<Option<Seal>>, table: &Table) -> Result<(), Refusal> {
    let actions = table.signed_actions();
    for side in Side::BOTH {
        let (Some(lock), Some(Seal { claim, signature })) = (&label.locks[side], &seals[side])
        else {
            if matches!(label.stage, Stage::Join(_))
                && actions.len() == 1
                && label.locks[side].is_none()
            {
                continue;
            }
            refuse!("{side}'s signature is missing");
        };
        let is_signed = |(signed, _): &(&[SignedAction], _)| {
            message(claim, side, label.id, &label.locks, signed)
                .is_ok_and(|it| lock.has_signed(&it, signature))
        };
        let Some((_, since)) = actions.split_at_checked(claim.actions as usize).filter(is_signed)
        else {
            refuse!("its past has been rewritten: it is not the game that {side} signed");
        };
        let is_forged = |action: &SignedAction| match action.author {
            Author::Player(author) => author == side,
            Author::Both => !claim.offers_draw,
            Author::Neither => true,
        };
        if since.iter().any(is_forged) || (table.draw_offer() == Some(side) && !claim.offers_draw) {
            refuse!("it holds a forged move: {side} never signed it");
        }
    }
    let fits = match label.stage {
        Stage::Join(side) => actions.len() == 1 && label.locks[side].is_none(),
        Stage::ToMove(side) => table.outcome().is_none() && table.turn() == side,
        Stage::ToAcknowledge(_) | Stage::Over => table.outcome().is_some(),
    };
    if !fits || !table.has_door() {
        refuse!("its stage, {}, does not fit its moves", label.stage);
    }
    Ok(())
}

fn message(
    claim: &Claim,
    side: Side,
    id: [u8; 16],
    locks: &BySide<Option<Lock>>,
    actions: &[SignedAction],
) -> Result<Vec<u8>, Refusal> {
    let opponent = locks[!side].as_ref().filter(|_| claim.knows_opponent);
    to_bytes(&("boardroom turn 1", id, side, claim, &locks[side], opponent, chain(actions)))
}

//! What an opponent who has altered the program could try. Honest play is in `tests/program/open_post.rs`.

use super::letter::Letter;
use crate::rules::{BySide, Setup, Side};
use crate::seal::{self, Envelope, Lock, Stage};
use crate::session::vault::safe::{Holder, Safe, table_for_two};
use crate::store::Home;
use crate::table::Table;

struct Forger {
    safe: Safe,
    black: Holder,
    letter: Letter,
}

fn table(game: &str, actions: &[&str]) -> Table {
    let mut table =
        table_for_two(game, Setup::default(), &BySide::from_fn(|it| it.to_string())).unwrap();
    table.play_by_post();
    actions.iter().for_each(|action| table.enact(action).unwrap());
    table
}

impl Forger {
    /// White has signed this table.
    fn given(table: &Table) -> Forger {
        let mut safe = Safe::new(Home::default());
        let [white, black] = Side::BOTH.map(|side| {
            let (lock, key) = Lock::with_secret(side.to_string().as_bytes()).unwrap();
            safe.locks[side] = Some(lock);
            Holder { side, key }
        });
        let letter = Letter::new(table).continued(&safe, Some(&white), table).unwrap();
        Forger { safe, black, letter }
    }

    fn signs(&self, table: &Table) -> Envelope {
        let letter = self.letter.continued(&self.safe, Some(&self.black), table).unwrap();
        letter.pack(&self.safe, table).unwrap()
    }
}

fn verdict(envelope: &Envelope) -> String {
    Letter::unpack(envelope).map_or_else(|fault| fault.to_string(), |_| "accepted".to_owned())
}

#[test]
fn only_the_signers_own_actions_are_accepted() {
    let forger = Forger::given(&table("chess", &["e2e4"]));
    for (actions, expected) in [
        (&["e2e4", "e7e5"][..], "accepted"),
        (&["e2e4", "Black resigns"], "accepted"),
        (&["f2f3", "e7e5"], "rewritten"),
        (&[], "rewritten"),
        (&["e2e4", "e7e5", "f2f3"], "forged move: White"),
        (&["e2e4", "e7e5", "White resigns"], "forged move: White"),
        (&["e2e4", "draw"], "forged move: White"),
    ] {
        let verdict = verdict(&forger.signs(&table("chess", actions)));
        assert!(verdict.contains(expected), "{actions:?}: {verdict}");
    }
}

#[test]
fn an_offer_that_was_signed_can_be_accepted() {
    let mut offered = table("chess", &["e2e4"]);
    offered.set_draw_offer(Some(Side::White));
    assert_eq!(
        verdict(&Forger::given(&offered).signs(&table("chess", &["e2e4", "draw"]))),
        "accepted"
    );
}

#[test]
fn the_game_and_the_others_name_and_key_cannot_be_changed() {
    let mut forger = Forger::given(&table("antichess", &["e2e3"]));
    let mut honest = table("antichess", &["e2e3", "b7b5"]);
    let mut other_game = forger.signs(&honest);
    other_game.label.game = "Losers".to_owned();
    assert!(verdict(&other_game).contains("rewritten"));

    let mut misdirected = forger.signs(&honest);
    misdirected.label.stage = Stage::ToMove(Side::Black);
    assert!(verdict(&misdirected).contains("altered"));

    honest.rename(Side::White, "Dunce");
    assert!(verdict(&forger.signs(&honest)).contains("rewritten"));

    let (lock, key) = Lock::with_secret(b"a stranger").unwrap();
    (forger.safe.locks[Side::Black], forger.black.key) = (Some(lock), key);
    assert!(verdict(&forger.signs(&table("antichess", &["e2e3", "b7b5"]))).contains("rewritten"));
}

#[test]
fn a_move_that_the_rules_forbid_is_refused() {
    let played = table("chess", &["e2e4", "e7e5"]);
    let envelope = Forger::given(&table("chess", &["e2e4"])).signs(&played);
    for forbidden in ["e7e4", "--", "0000"] {
        let mut letter = Letter::in_envelope(&envelope).unwrap();
        letter.actions[1] = forbidden.to_owned();
        let bytes = seal::to_bytes(&letter).unwrap();
        let forged = Envelope::seal(envelope.label.clone(), &bytes, BySide::default()).unwrap();
        assert!(verdict(&forged).contains("cannot be made"), "{forbidden}");
    }
}

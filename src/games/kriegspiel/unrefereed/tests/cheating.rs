//! An opponent who has altered the program. What is done to whole files is in `session/vault/`.

use super::super::half::Half;
use super::super::party::Letter;
use super::*;
use crate::seal::to_bytes;

/// 1. e4 e5, and White is to write the third letter.
fn begun() -> Correspondence {
    let mut game = Correspondence::new(&Setup::default());
    ["e4", "e5"].into_iter().for_each(|tries| game.send_tries(tries));
    game
}

impl Correspondence {
    fn send_altered(&mut self, mut party: Party, tries: &str, alter: impl FnOnce(&mut Letter)) {
        let list = TryList::read(tries, party.half.view()).unwrap();
        let mut letter = party.compose(&self.transcript, Deed::Tries, Some(&list)).unwrap();
        alter(&mut letter);
        self.letter = to_bytes(&letter).unwrap();
        self.transcript.entries.push(Entry::new(Deed::Tries, &self.letter));
        self.diaries[party.half.side] = party.diary;
    }

    /// Ends the game as the next player has to, or else by resigning.
    fn end(&mut self) -> Deed {
        let party = self.next();
        let deed = party.duty().unwrap_or(Deed::Resigns);
        self.send(party, deed, None);
        deed
    }
}

#[test]
fn a_letter_that_does_not_decode_ends_the_game_and_its_author_is_named() {
    let alterations: [fn(&mut Letter); 5] = [
        |letter| letter.turn.as_mut().unwrap().tables.reverse(),
        |letter| letter.turn.as_mut().unwrap().tables.truncate(9),
        |letter| letter.verdict.as_mut().unwrap()[0].reverse(),
        |letter| letter.request = None,
        |letter| letter.turn = None,
    ];
    for alter in alterations {
        let mut game = begun();
        game.send_altered(game.next(), "Nf3", alter);
        assert_eq!((game.end(), game.audit()), (Deed::Protests, Honest(2)));
    }
}

#[test]
fn a_false_circuit_that_decodes_is_found_by_the_audit() {
    // It is the circuit of another list than the one that is disclosed.
    let mut game = begun();
    game.send_tries("Qh5");
    let claimed = TryList::read("Nf3", begun().next().half.view()).unwrap();
    game.send_tries("Nc6");
    assert_eq!(game.end(), Deed::Resigns);
    assert_eq!(game.audit(), Honest(5));
    game.diaries.white.disclosure.lists[1] = claimed;
    assert_eq!(game.audit(), Honest(2));
}

#[test]
fn false_pieces_go_unnoticed_until_the_audit() {
    let mut game = begun();
    let (mut party, richer) = (game.next(), Setup::at("4k3/8/8/8/4P3/Q7/PPPP1PPP/RNBQKBN1 w"));
    party.half = Half::new(&Referee::new(&richer).unwrap(), Side::White);
    game.send_altered(party, "Nf3", |_| {});
    game.send_tries("a6");
    assert_eq!((game.end(), game.audit()), (Deed::Resigns, Honest(2)));
    let (_, moves) = whole_game(&game.transcript, &game.disclosures(), game.audit()).unwrap();
    assert_eq!(moves.len(), 2);
}

#[test]
fn a_false_seed_a_false_protest_and_a_false_return_are_named() {
    let mut game = begun();
    game.end();
    game.diaries.black.disclosure.seed = Seed([9; 32]);
    assert_eq!(game.audit(), Honest(1));

    for deed in [Deed::Protests, Deed::Returns, Deed::Concludes] {
        let mut game = begun();
        game.end();
        game.transcript.entries[2].deed = deed;
        assert_eq!(game.audit(), Honest(2));
        assert!(deed.is_final() || game.next().duty() == Some(Deed::Protests));
    }
}

#[test]
fn two_letters_for_one_turn_share_no_label() {
    let [one, other] = ["Nf3", "Nc3"].map(|tries| {
        let (game, mut party) = (begun(), begun().next());
        let list = TryList::read(tries, party.half.view()).unwrap();
        party.compose(&game.transcript, Deed::Tries, Some(&list)).unwrap().turn.unwrap().tables
    });
    assert!(one.iter().zip(&other).all(|(one, other)| one != other));
}

//! Files from an opponent who has altered the program. Honest play is in `tests/program/no_referee.rs`.

use std::time::Duration;

use super::*;
use crate::games::unrefereed::Entry;
use crate::rules::Setup;
use crate::session::vault::safe::table_for;
use crate::session::vault::{Refereeing, Vault};
use crate::store::Home;
use crate::table::Options;

const PASSWORDS: BySide<&str> = BySide { white: "w", black: "b" };

struct Game {
    folder: tempfile::TempDir,
    text: String,
}

impl Game {
    /// 1. e4 e5, with White to move.
    fn begun(rules: &str) -> Game {
        let (folder, names) =
            (tempfile::tempdir().unwrap(), BySide::from_fn(|side| side.to_string()));
        let (path, setup) = (folder.path().join("a.ksg"), Setup::default().with("rules", rules));
        let mut table = table_for("kriegspiel", setup, &names).unwrap();
        Vault::start_by_post(&path, &mut table, Home::default(), Refereeing::Shared).unwrap();
        let mut game = Game { text: std::fs::read_to_string(path).unwrap(), folder };
        for (side, line) in [(Side::Black, ""), (Side::White, "e4"), (Side::Black, "e5")] {
            game.turn(side, line).unwrap();
        }
        game
    }

    /// Each side has a Boardroom folder of its own.
    fn open(&self, side: Side) -> Result<(Vault, Table), Refusal> {
        let (path, home) = (
            self.folder.path().join("a.ksg"),
            Home::at(&self.folder.path().join(side.to_string())),
        );
        std::fs::write(&path, &self.text).unwrap();
        Vault::open(self.text.clone().into(), &path, home, &Options::default())
    }

    fn turn(&mut self, side: Side, line: &str) -> Result<(Vault, Table), Refusal> {
        let (mut vault, mut table) = self.open(side)?;
        vault.answer(PASSWORDS[side], &mut table, false)?;
        table.apply(Actor::Keyboard, &line.parse()?, Duration::ZERO)?;
        vault.keep_up(&mut table)?;
        self.text = std::fs::read_to_string(self.folder.path().join("a.ksg")).unwrap();
        Ok((vault, table))
    }

    /// Changes the file, and signs it again as that side.
    fn alter(&mut self, side: Side, change: impl FnOnce(&mut Dossier, &mut Claim)) {
        let envelope = seal::read(self.text.as_bytes()).unwrap();
        let safe = Safe::holding(envelope.clone(), Home::default(), &Options::default());
        let holder = safe.holder(&[side], PASSWORDS[side]).unwrap();
        let mut dossier: Dossier =
            seal::from_bytes(&envelope.open(&[(side, &holder.key)]).unwrap()).unwrap();
        let mut claim = dossier.claim(side).unwrap().clone();
        change(&mut dossier, &mut claim);
        dossier.sign(claim, &holder, &safe.locks).unwrap();
        let sealed =
            Envelope::seal(envelope.label, &seal::to_bytes(&dossier).unwrap(), envelope.notes);
        self.text = seal::write(&sealed.unwrap()).unwrap();
    }

    /// The record, as each side's own audit has it.
    fn record(&self) -> String {
        let [white, black] = Side::BOTH.map(|side| {
            let (mut vault, mut table) = self.open(side).unwrap();
            let honest = vault.audit().unwrap().run(|_| true).unwrap().unwrap();
            assert!(table.is_secret());
            vault.conclude(honest, &mut table).unwrap();
            table.export()
        });
        assert_eq!(white, black);
        white
    }
}

#[track_caller]
fn assert_has(text: impl ToString, part: &str) {
    assert!(text.to_string().contains(part), "no {part:?} in {}", text.to_string());
}

#[test]
fn a_false_circuit_ends_the_game_and_loses_it() {
    let mut game = Game::begun("classic");
    game.turn(Side::White, "Nf3").unwrap();
    game.alter(Side::White, |dossier, _| {
        dossier.letter[100_000..200_000].reverse();
        dossier.transcript.entries[2] = Entry::new(Deed::Tries, &dossier.letter);
    });
    let (vault, _) = game.turn(Side::Black, "").unwrap();
    assert_eq!(
        (vault.stage(), vault.finding()),
        (Some(Stage::ToAcknowledge(Side::White)), Some(Finding::Unverified))
    );
    game.turn(Side::White, "").unwrap();
    assert_has(game.record(), "[Audit \"White cheated at move 2: the file is not what");
    assert_has(game.record(), "e5 {(:)} 0-1");
}

#[test]
fn a_second_file_for_one_turn_is_not_evaluated_and_is_named() {
    let mut game = Game::begun("classic");
    let before = game.text.clone();
    game.turn(Side::White, "e5").unwrap();
    game.turn(Side::Black, "").unwrap();
    let reply = std::mem::replace(&mut game.text, before);

    std::fs::rename(game.folder.path().join("White"), game.folder.path().join("elsewhere"))
        .unwrap();
    game.turn(Side::White, "Qh5").unwrap();
    let second = game.text.clone();
    assert_has(game.turn(Side::Black, "").err().unwrap(), "White has sent two different files");
    assert_eq!(std::fs::read_to_string(game.folder.path().join("a.ksg")).unwrap(), second);

    let kept = std::fs::read(game.folder.path().join("a-kept-1.ksg")).unwrap();
    assert_eq!(seal::read(&kept).unwrap().label, seal::read(reply.as_bytes()).unwrap().label);
    game.text = String::from_utf8(kept).unwrap();
    for (side, line) in [(Side::White, "Nf3"), (Side::Black, "resign"), (Side::White, "")] {
        game.turn(side, line).unwrap();
    }
    assert_has(game.record(), "[Audit \"White cheated at move 2: they sent two different files");
}

#[test]
fn an_honest_signature_is_no_proof_of_a_second_file() {
    let mut game = Game::begun("classic");
    game.turn(Side::White, "resign").unwrap();
    game.turn(Side::Black, "").unwrap();
    game.alter(Side::Black, |dossier, claim| {
        claim.accusation = dossier.parts.white.clone().map(|it| it.1);
    });
    assert_has(game.record(), "[Audit \"verified\"]");
}

#[test]
fn a_withheld_seed_leaves_the_game_unverified_and_the_board_hidden() {
    let mut game = Game::begun("classic");
    game.turn(Side::White, "resign").unwrap();
    game.turn(Side::Black, "").unwrap();
    game.alter(Side::Black, |_, claim| claim.disclosure = None);
    let (vault, table) = game.turn(Side::White, "").unwrap();
    assert!(vault.audit().is_none() && table.is_secret());
    assert_eq!(
        (vault.stage(), vault.finding()),
        (Some(Stage::ToAcknowledge(Side::Black)), Some(Finding::Unverified))
    );
    let record = vault.unverified_record(&table).unwrap().unwrap();
    ["[Audit \"unverified\"]", "[Result \"0-1\"]", "As White saw it: 1. e4 ?"]
        .iter()
        .for_each(|it| assert_has(&record, it));
}

#[test]
fn nobody_changes_what_the_other_has_signed() {
    type Forgery = fn(&mut Dossier);
    let forgeries: [(Forgery, &str); 6] = [
        (
            |it| it.parts.white.as_mut().unwrap().0.name = "Eve".to_owned(),
            "not the game that White signed",
        ),
        (|it| it.parts.white.as_mut().unwrap().0.diary.clear(), "not the game that White signed"),
        (|it| it.transcript.entries[0].digest = [0; 16], "not the game that White signed"),
        (
            |it| it.transcript.terms.rules = Some("rand".to_owned()),
            "not the game that White signed",
        ),
        (|it| it.transcript.entries[1].deed = Deed::AgreesToDraw, "forged move: White"),
        (
            |it| {
                it.transcript
                    .entries
                    .push(Entry { deed: Deed::Resigns, ..it.transcript.entries[1] });
            },
            "forged move: White",
        ),
    ];
    let mut game = Game::begun("classic");
    for (forge, fault) in forgeries {
        let honest = game.text.clone();
        game.alter(Side::Black, |dossier, _| forge(dossier));
        assert_has(game.turn(Side::White, "").err().unwrap(), fault);
        game.text = honest;
    }
}

#[test]
fn a_game_of_650_moves_fits_in_700_kb() {
    const LETTERS: usize = 1_300;
    // These have the largest circuit and the longest calls.
    for rules in ["wild16", "rand"] {
        let mut game = Game::begun(rules);
        let envelope = seal::read(game.text.as_bytes()).unwrap();
        let safe = Safe::holding(envelope, Home::default(), &Options::default());
        let longest = Side::BOTH.map(|side| {
            let mut diary = Vec::new();
            game.alter(side, |_, claim| diary.clone_from(&claim.diary));
            let diary = safe.holder(&[side], PASSWORDS[side]).unwrap().key.unwrap(&diary).unwrap();
            let diary = seal::from_bytes::<Diary>(&diary).unwrap().lengthened(LETTERS, rules);
            safe.locks[side].as_ref().unwrap().wrap(&seal::to_bytes(&diary).unwrap()).unwrap()
        });
        for (side, diary) in Side::BOTH.into_iter().zip(longest) {
            game.alter(side, |dossier, claim| {
                dossier.transcript.entries.resize(LETTERS, dossier.transcript.entries[1]);
                claim.diary = diary;
            });
        }
        println!("{rules}: {} bytes", game.text.len());
        assert!(game.text.len() < 700_000, "{rules}: {}", game.text.len());
    }
}

#[test]
fn an_ending_without_its_authors_seed_does_not_get_the_others() {
    let mut game = Game::begun("classic");
    game.turn(Side::White, "resign").unwrap();
    game.alter(Side::White, |_, claim| claim.disclosure = None);
    assert_has(game.turn(Side::Black, "").err().unwrap(), "withholds their seed");
}

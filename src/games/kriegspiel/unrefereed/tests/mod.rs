mod cheating;
mod referee;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::*;
use crate::games::chess_family::ChessMove;
use crate::games::kriegspiel::blind::BlindView;

use crate::games::kriegspiel::referee::{ANY, Referee};
use crate::games::kriegspiel::rule_sets::NAMES;
use crate::garbling::Seed;
use crate::rules::{BySide, Setup, Side, View};

impl Diary {
    /// As after so many letters, each with the longest calls.
    pub fn lengthened(mut self, letters: usize, rules: &str) -> Diary {
        let rules = crate::games::kriegspiel::rule_sets::RuleSet::named(rules).unwrap();
        let bits = circuit::for_rules(rules).output_widths()[1];
        self.verdicts.resize(letters, half::Verdict { played: 16, calls: (1 << bits) - 1 });
        self.disclosure.lists.resize(letters / 2, TryList::default());
        self
    }
}

/// Two players who exchange letters, each with nothing but their diary between turns.
struct Correspondence {
    transcript: Transcript,
    diaries: BySide<Diary>,
    letter: Vec<u8>,
}

impl Correspondence {
    fn new(setup: &Setup) -> Correspondence {
        let terms = Terms::new([7; 16], setup, Referee::new(setup).unwrap().turn(), "2026.01.31");
        let diaries = BySide::from_fn(|side| Diary::new(Seed([side as u8 + 1; 32])));
        Correspondence {
            transcript: Transcript { terms, entries: Vec::new() },
            diaries,
            letter: Vec::new(),
        }
    }

    /// The player whose letter is next, once they have read the last.
    fn next(&self) -> Party {
        let side = self.transcript.author(self.transcript.entries.len());
        let mut party = Party::resume(&self.transcript, side, self.diaries[side].clone()).unwrap();
        if !self.letter.is_empty() {
            party.read(&self.transcript, &self.letter);
        }
        party
    }

    fn send(&mut self, mut party: Party, deed: Deed, list: Option<&TryList>) {
        self.letter = party.write(&mut self.transcript, deed, list).unwrap();
        self.diaries[party.half.side] = party.diary;
    }

    fn send_tries(&mut self, tries: &str) {
        let party = self.next();
        let list = TryList::read(tries, party.half.view()).unwrap();
        self.send(party, Deed::Tries, Some(&list));
    }

    fn disclosures(&self) -> BySide<Disclosure> {
        BySide::from_fn(|side| self.diaries[side].disclosure.clone())
    }

    fn audit(&self) -> Honest {
        audit(&self.transcript, &self.disclosures(), |_| true).unwrap().unwrap()
    }
}

/// Tries in a random order, with those first that are to be `favoured`.
fn random_list(view: &BlindView, rng: &mut Pcg64, favoured: impl Fn(ChessMove) -> bool) -> TryList {
    let mut tries = view.tries();
    tries.shuffle(rng);
    tries.sort_by_cached_key(|&mv| !favoured(mv));
    tries.truncate(*[1, 3, 8, 16, 16].choose(rng).unwrap());
    let mut entries = Vec::from_iter(tries.into_iter().map(|mv| (mv.into(), None)));
    if view.question().is_some() && rng.random_bool(0.5) {
        let at = rng.random_range(0..=entries.len().min(3));
        entries[at..].iter_mut().for_each(|it| it.1 = rng.random_bool(0.2).then(|| rng.random()));
        entries.insert(at, (ANY, None));
    }
    // A condition can make a try impossible.
    while TryList::of(&entries, view).is_err() {
        entries.pop().unwrap();
    }
    TryList::of(&entries, view).unwrap()
}

/// Puts a list to the referee one try at a time, and gives the number of the one that was played, or zero.
fn put_in_turn(referee: &mut Referee, list: &TryList) -> usize {
    let (mover, mut answer) = (referee.turn(), None);
    for (index, ranked) in list.tries().map(Some).chain([None]).enumerate() {
        if list.asks_after() == Some(index) {
            answer = Some(referee.has_pawn_capture());
            referee.put(ANY);
        }
        if let Some(ranked) =
            ranked.filter(|it| if answer == Some(true) { it.if_yes } else { it.if_no })
        {
            assert!(referee.blind_view(Some(mover)).tries().contains(&ranked.mv));
            referee.put(ranked.mv.into());
        }
        if referee.turn() != mover {
            return index + 1;
        }
    }
    0
}

#[track_caller]
fn assert_same_view(heard: &BlindView, referee: &Referee, side: Side) {
    let told = referee.blind_view(Some(side));
    let summary = |it: &BlindView| {
        (
            Vec::from_iter(it.log.iter().take(20).cloned()),
            it.log.len(),
            it.armies,
            it.turn,
            it.move_number,
        )
    };
    assert_eq!(summary(heard), summary(&told), "{} in {}", told.rules.name, referee.board().fen());
}

#[test]
fn garbled_games_are_heard_as_games_in_the_clear_and_pass_the_audit() {
    let starts = [
        "r3k2r/pP1p2p1/8/2P1P3/1p3p2/8/P1P3Pp/R3K2R b KQkq - 0 9",
        "k7/3p4/1K6/4P3/8/8/8/2Q4R w - - 90 60",
    ];
    let (mut rng, mut deeds) = (Pcg64::seed_from_u64(1), Vec::new());
    for (rules, start) in NAMES.iter().flat_map(|rules| starts.map(|start| (rules, start))) {
        let setup = Setup::at(start).with("rules", *rules);
        let (mut game, mut referee) = (Correspondence::new(&setup), Referee::new(&setup).unwrap());
        while !game.transcript.last().is_some_and(|it| it.1.is_final()) {
            let party = game.next();
            assert_same_view(party.half.view(), &referee, party.half.side);
            let deed = party.duty().unwrap_or(if game.transcript.entries.len() < 12 {
                Deed::Tries
            } else {
                Deed::Resigns
            });
            let list = (deed == Deed::Tries).then(|| {
                random_list(party.half.view(), &mut rng, |mv| referee::is_eventful(&referee, mv))
            });
            list.iter().for_each(|list| _ = put_in_turn(&mut referee, list));
            game.send(party, deed, list.as_ref());
            deeds.push(deed);
        }
        assert_same_view(game.next().half.view(), &referee, game.next().half.side);
        let honest = game.audit();
        assert_eq!(honest, Honest(game.transcript.entries.len()));
        let (start, moves) = whole_game(&game.transcript, &game.disclosures(), honest).unwrap();
        let calls =
            |game: Arc<dyn Game>| game.view(crate::rules::Viewer::Omniscient).calls(usize::MAX);
        assert_eq!(
            calls(moves.into_iter().fold(start, |game, mv| game.play(mv))),
            calls(Arc::new(referee))
        );
    }
    assert!(
        [Deed::Returns, Deed::Concludes, Deed::Resigns].iter().all(|deed| deeds.contains(deed))
    );
}

#[test]
fn a_position_is_not_repeated_if_it_first_stood_with_an_en_passant_capture() {
    // Only in the second can Black take, and only the circuits ever know.
    for (start, lists_to_draw) in
        [("4k1n1/8/8/8/p7/8/4P3/4K1N1 w", 9), ("4k1n1/8/8/8/3p4/8/4P3/4K1N1 w", 10)]
    {
        let mut game = Correspondence::new(&Setup::at(start).with("rules", "wild16"));
        let mut tries = ["e4"].into_iter().chain(["Nf6", "Nh3", "Ng8", "Ng1"].into_iter().cycle());
        while game.next().duty().is_none() {
            game.send_tries(tries.next().unwrap());
        }
        assert_eq!(
            (game.transcript.entries.len(), game.next().duty()),
            (lists_to_draw, Some(Deed::Concludes))
        );
    }
}

#[test]
fn nothing_that_the_opponent_gets_is_longer_for_a_longer_list() {
    for rules in ["wild16", "english"] {
        let lengths = ["a3", "e4, d4, c4, Nf3, Nc3, h4, h3, g4"].map(|tries| {
            let mut game = Correspondence::new(&Setup::default().with("rules", rules));
            game.send_tries(tries);
            (game.letter.len(), crate::seal::to_bytes(&game.diaries.white).unwrap().len())
        });
        assert_eq!(lengths[0], lengths[1]);
    }
}

#[test]
fn a_list_is_read_as_it_would_be_tried() {
    let mut referee =
        Referee::new(&Setup::at("4k3/8/8/8/4P3/8/8/4K1N1 w").with("rules", "english")).unwrap();
    let read = |referee: &Referee, text: &str| {
        referee
            .blind_view(Some(Side::White))
            .read_ranking(text)
            .map_or_else(|it| it.to_string(), |it| it.to_string())
    };
    for (text, reading) in [
        (" e2e4,", "Not possible"),
        ("g1f3 ,e5,", "Nf3, e5"),
        ("any, Nf3, exd5, e5, Nh3 IF YES", "any, Nf3 if no, exd5 if yes, e5, Nh3 if yes"),
        ("e5, Nf3, e5", "e5: Not possible: it is in the list already"),
        ("e5, Qh5", "\"Qh5\": Not possible"),
        ("e5 if yes", "\"if yes\" and \"if no\" are for the tries that come after any"),
        (
            "any, exd5 if no",
            "exd5: Not possible: the referee has said that you have no pawn capture",
        ),
        ("any, any", "Not possible: you have already asked this turn"),
        (",", "the list has no try in it"),
    ] {
        assert!(read(&referee, text).starts_with(reading), "{text}: {}", read(&referee, text));
    }
    referee = Referee::new(&Setup::default()).unwrap();
    let pawns = "a3,a4,b3,b4,c3,c4,d3,d4,e3,e4,f3,f4,g3,g4,h3,h4";
    assert_eq!(read(&referee, pawns), pawns.replace(',', ", "));
    assert!(read(&referee, &format!("{pawns},Nf3")).contains("limit of 16 tries"));
}

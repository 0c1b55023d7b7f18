//! One player's part in the protocol: reading the opponent's letter, and writing the next.

use serde::{Deserialize, Serialize};

use super::circuit::{self, TurnCircuit};
use super::half::{Half, Verdict};
use super::transcript::{Deed, Entry, Transcript};
use crate::games::kriegspiel::try_list::{MAX_TRIES, TryList};
use crate::garbling::transfer::{Answer, Chooser, Request};
use crate::garbling::{Decoder, Label, OutputKey, Rows, Seed, colours, evaluate, garble};
use crate::rules::{BySide, Refusal, Side, refuse};
use crate::seal::{from_bytes, to_bytes};

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Letter {
    /// The labels of the try played and of the calls, from the circuit in the letter before.
    pub verdict: Option<[Vec<Label>; 2]>,
    pub turn: Option<GarbledTurn>,
    /// For the labels of the author's pieces in the next circuit.
    pub request: Option<Request>,
    /// For that request, if no try has yet to decide where the pieces stand.
    pub correction: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct GarbledTurn {
    pub answer: Answer,
    pub tables: Vec<Label>,
    /// The labels of the try go back unread, and must not be able to carry more than a number.
    pub played: Decoder,
    pub calls: Decoder,
    /// For each try, the correction to the request should that try be played.
    pub corrections: Rows,
}

/// All that a player has chosen. Every letter of theirs follows from it, so it is what the audit asks for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Disclosure {
    pub(super) seed: Seed,
    pub(super) lists: Vec<TryList>,
}

/// What a player keeps from one letter of theirs to the next. Its length depends on nothing secret.
#[derive(Clone, Serialize, Deserialize)]
pub struct Diary {
    pub disclosure: Disclosure,
    /// On each circuit that they have had one for, in order.
    pub(super) verdicts: Vec<Verdict>,
    /// Of the secret that the circuits keep about each side's last pawn move.
    shares: BySide<bool>,
    /// The secret of their last request, if they have made one.
    chooser: Option<Chooser>,
    /// To the three words of their last circuit, until its verdict comes.
    keys: Option<[OutputKey; 3]>,
}

impl Diary {
    pub fn new(seed: Seed) -> Diary {
        let disclosure = Disclosure { seed, lists: Vec::new() };
        Diary {
            disclosure,
            verdicts: Vec::new(),
            shares: BySide::default(),
            chooser: None,
            keys: None,
        }
    }
}

pub struct Party {
    pub diary: Diary,
    pub(super) half: Half,
    circuit: &'static TurnCircuit,
    /// How many calls the player had heard when they made their last list.
    pub calls_before_list: usize,
    /// The opponent's request with its correction, and the labels that are to go back to them.
    request: Option<(Request, Vec<u8>)>,
    verdict: Option<[Vec<Label>; 2]>,
    is_wronged: bool,
    /// The number of the try that was played, or zero, if the letter just read has told it.
    pub played: Option<usize>,
}

impl Party {
    /// The player as they were when the diary was last written.
    pub fn resume(transcript: &Transcript, side: Side, mut diary: Diary) -> Result<Party, Refusal> {
        let start = transcript.terms.start()?;
        if diary.verdicts.is_empty() && side != transcript.terms.first {
            diary.shares[side] = start.board().en_passant.is_some();
        }
        let (mut half, mut lists, mut calls_before_list) =
            (Half::new(&start, side), diary.disclosure.lists.iter(), 0);
        let mut verdicts = diary.verdicts.iter();
        for index in
            (0..transcript.entries.len()).filter(|&it| transcript.entries[it].deed == Deed::Tries)
        {
            let list = (transcript.author(index) == side).then(|| lists.next()).flatten();
            calls_before_list = list.map_or(calls_before_list, |_| half.view().log.len());
            let Some(&verdict) = verdicts.next() else { break };
            match list {
                Some(list) => half.hear_own(list, verdict),
                None => half.hear_other(verdict),
            };
        }
        let circuit = circuit::for_rules(half.view().rules);
        let mut party = Party {
            diary,
            half,
            circuit,
            calls_before_list,
            request: None,
            verdict: None,
            is_wronged: false,
            played: None,
        };
        if transcript.entries.is_empty() && side == transcript.terms.first {
            // The start is no secret, so the first request is one that either player can make.
            let waiter = Half::new(&start, !side).waiter(None, false);
            let (chooser, inputs) = (first_chooser(transcript), &circuit.evaluators);
            party.request = Some((
                chooser.request(inputs.width()),
                chooser.correction(&inputs.bits_of(&waiter)),
            ));
        }
        Ok(party)
    }

    /// Takes in the last letter of the transcript, which is the opponent's.
    pub fn read(&mut self, transcript: &Transcript, letter: &[u8]) {
        self.is_wronged =
            from_bytes(letter).ok().and_then(|it| self.decode(transcript, it)).is_none();
    }

    /// The letter that the player has no choice but to write, if any.
    pub fn duty(&self) -> Option<Deed> {
        match self.half.outcome() {
            _ if self.is_wronged => Some(Deed::Protests),
            Some(_) => Some(Deed::Concludes),
            None => (self.half.view().turn != self.half.side).then_some(Deed::Returns),
        }
    }

    /// Whether the player's last list is still out.
    pub fn awaits_verdict(&self) -> bool {
        self.diary.keys.is_some()
    }

    /// Writes the next letter and enters it in the transcript. A list goes with [`Deed::Tries`].
    pub(super) fn write(
        &mut self,
        transcript: &mut Transcript,
        deed: Deed,
        list: Option<&TryList>,
    ) -> Result<Vec<u8>, Refusal> {
        let letter = to_bytes(&self.compose(transcript, deed, list)?)?;
        transcript.entries.push(Entry::new(deed, &letter));
        Ok(letter)
    }

    pub(super) fn compose(
        &mut self,
        transcript: &Transcript,
        deed: Deed,
        list: Option<&TryList>,
    ) -> Result<Letter, Refusal> {
        let is_free = matches!(deed, Deed::Tries | Deed::Resigns | Deed::AgreesToDraw);
        let is_listed = list.is_some_and(|it| it.is_possible(self.half.view()));
        if self.duty().map_or(!is_free, |duty| duty != deed) || is_listed != (deed == Deed::Tries) {
            refuse!("that is not what the game allows now");
        }
        // Two different letters for one turn must share no randomness, or both labels of a wire could get out.
        let context = to_bytes(&(transcript.head(usize::MAX), deed, list))?;
        let (seed, inputs) =
            (self.diary.disclosure.seed.within(&context), &self.circuit.evaluators);
        let mut letter = Letter {
            verdict: self.verdict.take().filter(|_| !self.is_wronged),
            ..Letter::default()
        };
        if deed.is_final() {
            return Ok(letter);
        }
        let chooser = Chooser(seed.within(b"request"));
        let share = self.diary.shares[!self.half.side];
        let correction =
            |after| chooser.correction(&inputs.bits_of(&self.half.waiter(after, share)));
        if let Some(list) = list {
            // Unused slots get rows too, so that the list's length does not show.
            let moves = list.tries().map(|it| Some(it.mv)).chain(std::iter::repeat(None));
            let rows = Vec::from_iter((1..=MAX_TRIES as u128).zip(moves.map(correction)));
            letter.turn = Some(
                self.garble(transcript, list, rows, &seed)
                    .ok_or(Refusal::new("it cannot be garbled"))?,
            );
        } else {
            letter.correction = correction(None);
        }
        letter.request = Some(chooser.request(inputs.width()));
        self.diary.chooser = Some(chooser);
        Ok(letter)
    }

    fn garble(
        &mut self,
        transcript: &Transcript,
        list: &TryList,
        rows: Vec<(u128, Vec<u8>)>,
        seed: &Seed,
    ) -> Option<GarbledTurn> {
        let (offset, salt) = (Label::offset(seed), transcript.salt(transcript.entries.len()));
        let (request, correction) = self.request.take()?;
        let (answer, zeros) = request.answer(&correction, offset, seed, salt)?;
        let mover = self.half.mover(list, self.diary.shares[self.half.side]);
        let (tables, keys) = garble(self.circuit, &mover, &zeros, offset, salt)?;
        let turn = GarbledTurn {
            answer,
            tables,
            played: keys[0].blind_decoder(salt),
            calls: keys[1].decoder(salt),
            corrections: keys[0].rows(rows, salt)?,
        };
        self.diary.keys = Some(keys);
        self.diary.disclosure.lists.push(list.clone());
        self.calls_before_list = self.half.view().log.len();
        Some(turn)
    }

    /// Nothing if the letter cannot be one that the program wrote.
    fn decode(&mut self, transcript: &Transcript, letter: Letter) -> Option<()> {
        let (side, (_, deed), width) =
            (self.half.side, transcript.last()?, self.circuit.evaluators.width());
        if let Some([played, calls, shared]) = self.diary.keys.take() {
            let labels = letter.verdict?;
            let verdict =
                Verdict { played: played.read(&labels[0])? as u8, calls: calls.read(&labels[1])? };
            self.half.hear_own(self.diary.disclosure.lists.last()?, verdict)?;
            self.note(side, verdict, shared.share());
            self.played = Some(verdict.played.into());
        }
        if deed.is_final() {
            return Some(());
        }
        let is_theirs = self.half.view().turn != side;
        (self.half.outcome().is_none() && is_theirs == (deed == Deed::Tries)).then_some(())?;
        let correction = if is_theirs {
            self.evaluate(transcript, &letter.turn?)?
        } else {
            Some(letter.correction)
        };
        if let Some(correction) = correction {
            self.request =
                Some((letter.request.filter(|it| it.is_sound(width, &correction))?, correction));
        }
        Some(())
    }

    /// Gives the correction to the opponent's request, if a try was played.
    fn evaluate(&mut self, transcript: &Transcript, turn: &GarbledTurn) -> Option<Option<Vec<u8>>> {
        let salt = transcript.salt(transcript.entries.len() - 1);
        let chooser = self.diary.chooser.take().unwrap_or_else(|| first_chooser(transcript));
        let inputs = chooser.receive(&turn.answer, self.circuit.evaluators.width(), salt)?;
        let [played, calls, shared] = evaluate(self.circuit, &turn.tables, &inputs, salt)?;
        turn.played.read(&played, salt)?;
        let verdict = Verdict { played: 0, calls: turn.calls.read(&calls, salt)? };
        self.half.hear_other(verdict)?;
        self.note(!self.half.side, verdict, colours(&shared));
        let has_moved = self.half.view().turn == self.half.side;
        let correction = if has_moved { Some(turn.corrections.open(&played, salt)?) } else { None };
        self.verdict = Some([played, calls]);
        Some(correction)
    }

    fn note(&mut self, mover: Side, verdict: Verdict, share: u128) {
        self.diary.verdicts.push(verdict);
        if self.half.view().turn != mover {
            self.diary.shares[mover] = share == 1;
        }
    }
}

fn first_chooser(transcript: &Transcript) -> Chooser {
    Chooser(Seed(transcript.head(0)))
}

//! Plain lines, for people, pipes and screen readers: every event is a sentence.

mod board;
mod console;
mod editor;
pub mod exploring;
mod handover;
pub mod learning;
pub mod lobby;
pub mod menu;
mod studying;

use std::io;

use crossbeam_channel::never;

pub use self::board::diagram;
pub use self::console::{Console, Input, Stdio};
use self::exploring::{indexing_bar, show_indexing};
use self::studying::Studies;
use crate::client::{
    LISTED_GAMES, Pager, PasswordDialogue, Shown, explore, games_in_words, primer, question_before,
    refusal_sentence, spoken, welcome, words_for,
};
use crate::command::Command;
use crate::games::Opening;
use crate::progress::progress_bar;
use crate::rules::{Call, Viewer};
use crate::session::{Connection, Event, State, Wake};

pub fn run(connection: &mut dyn Connection, console: &mut dyn Console) -> io::Result<()> {
    console.say(&introduction(&connection.state(), console.is_by_ear()))?;
    welcome(&connection.state()).map_or(Ok(()), |words| console.say(&words))?;
    let mut narrator = Narrator {
        held_call: None,
        connection,
        console,
        board_is_stale: true,
        is_stepping: false,
        studies: Studies::default(),
        pager: Pager::default(),
        opening: None,
    };
    let conversation = narrator.report().and_then(|()| narrator.converse());
    narrator.connection.quit();
    conversation?;
    narrator.console.stop_listening();
    narrator.report()?;
    connection.farewell().map_or(Ok(()), |farewell| console.say(&farewell))
}

struct Narrator<'n> {
    connection: &'n mut dyn Connection,
    console: &'n mut dyn Console,
    board_is_stale: bool,
    /// The board last changed by a step through a record, where the person has each side in turn.
    is_stepping: bool,
    studies: Studies,
    pager: Pager,
    /// By ear, a call waits until it is clear how often it comes.
    held_call: Option<(Call, usize)>,
    /// As it was last told.
    opening: Option<Opening>,
}

impl Narrator<'_> {
    fn converse(&mut self) -> io::Result<()> {
        let (mut input_is_open, mut is_listening) = (true, false);
        while let state = self.connection.state()
            && !state.has_quit
            && !state.training.as_ref().is_some_and(|it| it.is_exhausted)
            && (input_is_open || state.is_thinking || state.is_waiting)
        {
            if state.audit_progress.is_some() && !is_listening {
                if !self.await_audit()? {
                    break;
                }
                continue;
            }
            if let Some(gate) =
                state.gate.filter(|_| !is_listening && self.console.is_interactive())
            {
                if !handover::pass_gate(gate, self.connection, self.console)? {
                    break;
                }
                self.report()?;
                continue;
            }
            if !std::mem::replace(&mut is_listening, true) {
                handover::remind_script(self.connection, self.console)?;
                self.console.listen();
            }
            // A script's next line is meant for after the computer's reply, but two computers would
            // never stop to read it.
            let waits =
                !self.console.is_interactive() && (state.is_reply_due() || state.is_waiting);
            let input = if input_is_open && !waits { self.console.input() } else { never() };
            match self.connection.wait(&input, None) {
                Wake::Input(Input::EarlyLine(_)) if !self.await_reply()? => break,
                Wake::Input(Input::Line(line) | Input::EarlyLine(line)) => {
                    is_listening = false;
                    self.submit(&line)?;
                }
                Wake::Input(Input::Leave) => break,
                Wake::InputClosed => input_is_open = false,
                Wake::Input(Input::News) | Wake::Progress => self.report()?,
            }
        }
        Ok(())
    }

    fn submit(&mut self, line: &str) -> io::Result<()> {
        if self.console.is_by_ear() && matches!(line.parse(), Ok(Command::History)) {
            return self.console.say(&board::history(&self.connection.state()));
        }
        let question =
            line.parse().ok().and_then(|it| question_before(&it, &self.connection.state()));
        if let Some(question) = question.filter(|_| self.console.is_interactive())
            && !self.is_confirmed(&question)?
        {
            return self.console.say("Nothing was done.");
        }
        // At a terminal, a password is asked for without echo, and typed twice.
        let dialogue = PasswordDialogue::for_line(line, &self.connection.state());
        let refusal = match dialogue.filter(|_| self.console.is_interactive()) {
            Some(dialogue) => {
                handover::converse(dialogue, self.connection, self.console).map(|_| None)?
            }
            None => self.connection.submit(line).err().filter(|refusal| !refusal.is_ruling()),
        };
        self.report()?;
        refusal.map_or(Ok(()), |refusal| self.console.say(&refusal_sentence(&refusal)))
    }

    fn is_confirmed(&mut self, question: &str) -> io::Result<bool> {
        self.console.say(&format!("{question} Type yes or no."))?;
        let answer = self.console.ask().unwrap_or_default().trim().to_lowercase();
        Ok(matches!(answer.as_str(), "y" | "yes"))
    }

    /// Says whether the person is still there.
    fn await_audit(&mut self) -> io::Result<bool> {
        self.console.say("Auditing every turn.")?;
        let (bar, input) = (
            progress_bar(0),
            if self.console.is_interactive() { self.console.input() } else { never() },
        );
        while let Some((done, letters)) = self.connection.state().audit_progress {
            bar.set_length(letters as u64);
            bar.set_position(done as u64);
            if let Wake::Input(Input::Leave) | Wake::InputClosed =
                self.connection.wait(&input, None)
            {
                return Ok(false);
            }
        }
        bar.finish_and_clear();
        self.report().map(|()| true)
    }

    /// Holds a pasted line back as a script's would be. Says whether the person is still there.
    fn await_reply(&mut self) -> io::Result<bool> {
        while self.connection.state().is_reply_due() {
            match self.connection.wait(&self.console.input(), None) {
                Wake::Input(Input::News) | Wake::Progress => self.report()?,
                Wake::Input(_) | Wake::InputClosed => return Ok(false),
            }
        }
        Ok(true)
    }

    /// Tells what has happened, and shows the board once there is something to look at.
    fn report(&mut self) -> io::Result<()> {
        let (state, mut wants_board) = (self.connection.state(), false);
        let (mut is_standing_told, mut is_set_up) = (false, false);
        self.studies.report(self.console)?;
        for event in self.connection.take_events() {
            is_standing_told = matches!(event, Event::Ended(_) | Event::Called(_));
            // An exercise's position has just been told, with its last move already made.
            let follows_start = std::mem::replace(&mut is_set_up, matches!(event, Event::Began(_)));
            if follows_start
                && self.console.is_by_ear()
                && state.is_training
                && matches!(event, Event::Moved { .. })
            {
                self.console.say("That is after this move.")?;
            }
            self.board_is_stale |= event.shows_board();
            if event.shows_board() && !matches!(event, Event::Board) {
                self.is_stepping = matches!(event, Event::Stepped(_) | Event::Edited(..));
            }
            wants_board |= matches!(event, Event::Board);
            match (&mut self.held_call, event) {
                (Some((held, times)), Event::Called(call)) if *held == call => *times += 1,
                (_, Event::Called(call)) if self.console.is_by_ear() && !call.is_move => {
                    self.release_call()?;
                    self.held_call = Some((call, 1));
                }
                (_, event) => {
                    self.release_call()?;
                    self.narrate(event, &state)?;
                }
            }
        }
        if !state.is_thinking {
            self.release_call()?;
        }
        // The reply is moments away, and two boards in a row are tiresome to listen to.
        let is_worth_showing = !(state.is_thinking && state.has_person())
            && state.viewer != Viewer::Spectator
            && state.training.as_ref().is_none_or(|it| it.puzzle.is_some());
        self.board_is_stale &= !(self.console.is_by_ear() && is_standing_told);
        if wants_board || (self.board_is_stale && is_worth_showing) {
            self.board_is_stale = false;
            let opening = state.opening();
            if let Some(opening) = opening.filter(|_| wants_board || opening != self.opening) {
                let name = if self.console.is_by_ear() {
                    opening.name.to_owned()
                } else {
                    opening.to_string()
                };
                self.console.say(&format!("Opening: {name}."))?;
            }
            self.opening = opening;
            self.console.say(&match self.console.is_by_ear() {
                true => board::in_words(&state, wants_board),
                false => board::picture(&state, !self.is_stepping),
            })?;
        }
        if self.console.is_interactive() {
            self.console.offer(Shown::of(&state));
        }
        Ok(())
    }

    fn release_call(&mut self) -> io::Result<()> {
        self.held_call
            .take()
            .map_or(Ok(()), |(call, times)| self.console.say(&spoken(&call.repeated(times))))
    }

    fn narrate(&mut self, event: Event, state: &State) -> io::Result<()> {
        let is_by_ear = self.console.is_by_ear();
        let words = match &event {
            _ if !is_by_ear => words_for(&event, state),
            Event::Moved { side, info, .. } => Some(format!("{side}: {}.", info.narration)),
            Event::Hint(info) => Some(format!("Hint: {}.", info.narration)),
            // What people have written stays as they wrote it.
            Event::Said { .. } | Event::Warning(_) | Event::Renamed { .. } | Event::Copied(..) => {
                words_for(&event, state)
            }
            _ => words_for(&event, state).map(|words| spoken(&words)),
        };
        let console = &mut *self.console;
        match (event, words) {
            (Event::BoardSwitched(is_on), words) => {
                console.set_by_ear(!is_on);
                self.board_is_stale = is_on;
                words.map_or(Ok(()), |words| console.say(&words))
            }
            // By ear, a new exercise is nothing without its position.
            (Event::Began(_), Some(words)) if state.is_training && is_by_ear => {
                console.say(&format!("{words}\n{}", state.locate("all").unwrap_or_default()))
            }
            (Event::Study(subject), _) => {
                self.studies.is_by_ear = is_by_ear;
                self.studies.begin(*subject, state.equipment.clone(), console)
            }
            (Event::Listed(asked), _) => console.say(
                &self
                    .pager
                    .page(state, asked.as_deref())
                    .map(|page| if is_by_ear { spoken(&page) } else { page })
                    .unwrap_or_else(|it| refusal_sentence(&it)),
            ),
            (Event::Explored { words, lists_games }, _) => {
                let bar = indexing_bar();
                let found = explore(state, &words, LISTED_GAMES, |it| show_indexing(&bar, it));
                bar.finish_and_clear();
                let (findings, warnings) = match found {
                    Ok(found) => found,
                    Err(refusal) => return console.say(&refusal_sentence(&refusal)),
                };
                warnings.into_iter().try_for_each(|it| console.warn(&format!("Warning: {it}.")))?;
                console.say(&if lists_games {
                    games_in_words(&findings, false)
                } else {
                    findings.to_string()
                })
            }
            (Event::Copied(_, text), _) if !console.copy(&text)? => console.say(text.trim_end()),
            (Event::Replayed { entries, eyes }, Some(words)) if !is_by_ear => {
                console.say(&(words + &board::replayed(state, entries, eyes)))
            }
            (Event::Warning(_), Some(words)) => console.warn(&words),
            (Event::Began(_), Some(words)) if !state.is_training => {
                console.say(&format!("{words}\n{}", introduction(state, is_by_ear)))
            }
            (_, words) => words.map_or(Ok(()), |words| console.say(&words)),
        }
    }
}

fn introduction(state: &State, is_by_ear: bool) -> String {
    if let Some(training) = &state.training {
        return format!(
            "{}. Type a move, hint, solution, skip for the next, or help.",
            training.title
        );
    }
    let rulebook = state.rulebook();
    let sides = [rulebook.first_mover, !rulebook.first_mover].into_iter();
    let named = sides.filter(|&side| state.names[side] != side.to_string());
    let players = String::from_iter(named.map(|side| {
        let seat = &state.seats[side];
        let rating = seat
            .player()
            .rating(state.kind)
            .filter(|_| seat.level().is_some() && seat.name.is_none());
        let rating = rating.map(|it| format!(", rated {it}")).unwrap_or_default();
        format!(" {side}: {}{rating}.", state.names[side])
    }));
    let ground = board::ground_in_words(state)
        .filter(|_| is_by_ear)
        .map(|it| format!(" {it}"))
        .unwrap_or_default();
    let seat = match (state.company, state.you) {
        (None, _) => String::new(),
        (_, Some(side)) => format!(" You play {side}."),
        (_, None) => " You are watching.".to_owned(),
    };
    format!(
        "{}.{players}{seat}{ground}\n{}\nType help for the commands.",
        state.title,
        primer(state)
    )
}

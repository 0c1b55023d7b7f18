use std::fmt::Display;

use super::process::{Process, Wait};
use super::{Dialect, Info, Question};
use crate::games::GameKind;
use crate::rules::{Past, Refusal, Setup, Side, refuse};

use crate::text::quoted;

pub struct Gtp {
    kind: &'static GameKind,
    /// The game as the engine has it, if that is known.
    told: Option<Past>,
    /// The side that a move was asked for and has not yet come.
    owes_move: Option<Side>,
    /// Edax takes `time_left` as an order to play at its highest level, and keeps its own clock.
    wants_time_left: bool,
}

impl Gtp {
    pub fn new(kind: &'static GameKind) -> Gtp {
        Gtp { kind, told: None, owes_move: None, wants_time_left: true }
    }

    /// Starts the engine's game afresh.
    fn clear(&self, process: &mut Process, start: &Setup, wait: Wait) -> Result<(), Refusal> {
        order(process, "clear_board", wait)?;
        let usual = self.kind.rulebook.start(&Setup::default())?.mover_view().setup();
        if let Some(position) = start.position.as_ref().filter(|_| *start != usual) {
            let fault = "it cannot start from a set position, which GTP has no command for";
            order(process, &format!("boardroom-position {position}"), wait)
                .map_err(|_| Refusal::new(fault))?;
        }
        Ok(())
    }
}

/// The seconds that the engine has, and for how many moves, or 0 for the whole game. GTP knows no
/// fractions.
fn time_of(question: &Question) -> Option<(u64, u8)> {
    let for_game = question.limits.clock.map(|clock| (clock.remaining.as_secs(), 0));
    for_game.or(question.limits.move_time.map(|time| (time.as_secs().max(1), 1)))
}

/// A command that engines need not know.
fn suggest(process: &mut Process, command: impl Display, wait: Wait) -> Result<(), Refusal> {
    process.send(command);
    reply(process, wait).map(drop)
}

impl Dialect for Gtp {
    fn greet(
        &mut self,
        process: &mut Process,
        settings: &[(String, String)],
        wait: Wait,
    ) -> Result<(), Refusal> {
        // Only engines that play several games know this command.
        suggest(process, format_args!("set_game {}", self.kind.gtp_name), wait)?;
        process.send("name");
        self.wants_time_left =
            !reply(process, wait)?.is_ok_and(|name| name.to_lowercase().contains("edax"));
        let size = self.kind.rulebook.start(&Setup::default())?.mover_view().scene().size;
        order(process, &format!("boardsize {size}"), wait)?;
        settings
            .iter()
            .try_for_each(|(name, value)| order(process, &format!("{name} {value}"), wait))
    }

    fn set_up(&mut self, process: &mut Process, start: &Setup, wait: Wait) -> Result<(), Refusal> {
        self.told = None;
        self.clear(process, start, wait)
    }

    fn settle(&mut self, process: &mut Process, wait: Wait) -> Result<(), Refusal> {
        if self.owes_move.is_some() {
            self.hear(process, wait, &mut |_| {})?;
        }
        Ok(())
    }

    fn ask(
        &mut self,
        process: &mut Process,
        question: &Question,
        wait: Wait,
    ) -> Result<(), Refusal> {
        let past = &question.past;
        let known = self
            .told
            .take()
            .filter(|told| told.start == past.start && past.moves.starts_with(&told.moves));
        if known.is_none() {
            // Edax reads a move's time from the main time, and starts its clocks with the board.
            if let Some((seconds, stones)) = time_of(question) {
                let (main, period) = (seconds.max(1), seconds * u64::from(stones));
                suggest(process, format_args!("time_settings {main} {period} {stones}"), wait)?;
            }
            self.clear(process, &past.start, wait)?;
        }
        for (side, vertex) in &past.moves[known.map_or(0, |told| told.moves.len())..] {
            let played = order(process, &format!("play {} {vertex}", colour(*side)), wait);
            // Some engines pass by themselves, and refuse to be told.
            played.or_else(|fault| if vertex == "pass" { Ok(()) } else { Err(fault) })?;
        }
        if let Some((seconds, stones)) = time_of(question).filter(|_| self.wants_time_left) {
            let side = colour(question.turn);
            suggest(process, format_args!("time_left {side} {seconds} {stones}"), wait)?;
        }
        process.send(format_args!("genmove {}", colour(question.turn)));
        (self.told, self.owes_move) = (Some(past.clone()), Some(question.turn));
        Ok(())
    }

    fn hear(
        &mut self,
        process: &mut Process,
        wait: Wait,
        _: &mut dyn FnMut(Info),
    ) -> Result<String, Refusal> {
        let vertex = match reply(process, wait)? {
            Ok(vertex) => vertex.to_ascii_lowercase(),
            Err(why) => refuse!("it would not move: {}", quoted(&why)),
        };
        if let Some((told, side)) = self.told.as_mut().zip(self.owes_move.take()) {
            told.moves.push((side, vertex.clone()));
        }
        Ok(vertex)
    }

    fn interrupt(&mut self, _: &Process) {}
}

/// The first line of the next reply, as a success or a failure.
fn reply(process: &mut Process, wait: Wait) -> Result<Result<String, String>, Refusal> {
    process.expect(wait, |line| match line.split_at_checked(1)? {
        ("=", text) => Some(Ok(text.trim().to_owned())),
        ("?", text) => Some(Err(text.trim().to_owned())),
        _ => None,
    })
}

fn order(process: &mut Process, command: &str, wait: Wait) -> Result<(), Refusal> {
    process.send(command);
    match reply(process, wait)? {
        Ok(_) => Ok(()),
        Err(why) => refuse!("it refused {}: {}", quoted(command), quoted(&why)),
    }
}

fn colour(side: Side) -> String {
    side.to_string().to_ascii_lowercase()
}

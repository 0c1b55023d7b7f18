//! Talking to an outside engine in UCI, UAI, GTP or NBoard. UAI is UCI with another name.
//!
//! It has one process a game, and is told the whole game before each move.

mod gtp;
mod nboard;
mod process;
mod uci;

use std::time::Duration;

use self::process::{Process, Wait, with_home};
use crate::games::{GameKind, Protocol};
use crate::rules::{Past, Refusal, Setup, Side, View, refuse};
use crate::search::{Limits, Score, Signals};
use crate::table::{Answer, OutsideEngine};
use crate::text::{listed, quoted};

/// How long an engine may take to start, or to answer anything but a request for a move.
const PATIENCE: Duration = Duration::from_secs(10);
/// How far past its time an engine may be before it counts as hung.
const GRACE: Duration = Duration::from_secs(2);
/// How long a search to a depth or a count of nodes may take.
const UNTIMED: Duration = Duration::from_secs(60);

/// What an engine is asked to move in.
struct Question<'a> {
    past: Past,
    turn: Side,
    limits: &'a Limits,
}

/// One protocol's side of the conversation.
trait Dialect: Send {
    fn greet(
        &mut self,
        process: &mut Process,
        settings: &[(String, String)],
        wait: Wait,
    ) -> Result<(), Refusal>;

    /// Has the engine forget what it has learnt, if the protocol can.
    fn new_game(&mut self, _process: &mut Process, _wait: Wait) -> Result<(), Refusal> {
        Ok(())
    }

    /// Whether the engine can play with one of the game's options.
    #[cfg(feature = "train")]
    fn knows(&self, _game_option: &str) -> bool {
        true
    }

    /// Gives the engine the options or the position of a start, where it has to be told those apart.
    fn set_up(
        &mut self,
        _process: &mut Process,
        _start: &Setup,
        _wait: Wait,
    ) -> Result<(), Refusal> {
        Ok(())
    }

    /// Waits out a move that was asked for and is no longer wanted, if the engine will still send it.
    fn settle(&mut self, _process: &mut Process, _wait: Wait) -> Result<(), Refusal> {
        Ok(())
    }

    /// Brings the engine to the position, and asks for its move.
    fn ask(
        &mut self,
        process: &mut Process,
        question: &Question,
        wait: Wait,
    ) -> Result<(), Refusal>;

    /// The move asked for, as the engine wrote it, and its score if it gave one.
    fn hear(
        &mut self,
        process: &mut Process,
        wait: Wait,
    ) -> Result<(String, Option<Score>), Refusal>;

    /// Tells the engine that its move is no longer wanted, if the protocol can.
    fn interrupt(&mut self, process: &Process);
}

pub struct Client {
    name: String,
    process: Process,
    dialect: Box<dyn Dialect>,
    /// How long it had for the last move that it was asked for.
    allowed: Duration,
}

impl Client {
    pub fn start(
        engine: &OutsideEngine,
        kind: &'static GameKind,
        signals: &Signals,
    ) -> Result<Client, Refusal> {
        Client::check(engine, kind)?;
        Client::greet(Process::start(engine)?, engine, kind, signals)
    }

    #[cfg(any(test, fuzzing))]
    pub fn reciting(
        replies: &[u8],
        engine: &OutsideEngine,
        kind: &'static GameKind,
    ) -> Result<Client, Refusal> {
        Client::greet(Process::reciting(replies), engine, kind, &Signals::default())
    }

    fn greet(
        mut process: Process,
        engine: &OutsideEngine,
        kind: &'static GameKind,
        signals: &Signals,
    ) -> Result<Client, Refusal> {
        let mut dialect: Box<dyn Dialect> = match engine.protocol {
            Protocol::Uci | Protocol::Uai => Box::new(uci::Uci::new(kind, engine.protocol)),
            Protocol::Gtp => Box::new(gtp::Gtp::new(kind)),
            Protocol::NBoard => Box::new(nboard::NBoard::default()),
        };
        let settings =
            Vec::from_iter(engine.settings.iter().map(|(name, it)| (name.clone(), with_home(it))));
        let greeting = dialect.greet(&mut process, &settings, Wait::at_most(PATIENCE, signals));
        greeting.map_err(|fault| process.explained(fault).within(engine))?;
        Ok(Client { name: engine.to_string(), process, dialect, allowed: Duration::ZERO })
    }

    /// Refuses, without running anything, an engine that could never play this game.
    pub fn check(engine: &OutsideEngine, kind: &GameKind) -> Result<(), Refusal> {
        if kind.protocols.is_empty() {
            refuse!("no engine protocol can play {}", kind.rulebook.title);
        }
        if !kind.protocols.contains(&engine.protocol) {
            let protocols = listed(kind.protocols.iter().map(|protocol| protocol.keyword()), "or");
            refuse!(
                "{} engines speak {protocols}, not {}",
                kind.rulebook.title,
                engine.protocol.keyword()
            );
        }
        match which::which(with_home(&engine.program)) {
            Ok(_) => Ok(()),
            Err(_) => refuse!("there is no program {} that can be run", engine.program),
        }
    }

    #[cfg(feature = "train")]
    pub fn new_game(&mut self, signals: &Signals) -> Result<(), Refusal> {
        let begun = self.dialect.new_game(&mut self.process, Wait::at_most(PATIENCE, signals));
        begun.map_err(|fault| self.blamed(fault))
    }

    #[cfg(feature = "train")]
    pub fn knows(&self, game_option: &str) -> bool {
        self.dialect.knows(game_option)
    }

    pub fn think(
        &mut self,
        view: &dyn View,
        limits: &Limits,
        signals: &Signals,
    ) -> Result<Answer, Refusal> {
        let answer = self.converse(view, limits, signals);
        if signals.is_stopped() {
            self.dialect.interrupt(&self.process);
            return answer;
        }
        answer.map_err(|fault| self.blamed(fault))
    }

    /// Refuses a start that the engine cannot be brought to.
    pub fn set_up(&mut self, start: &Setup, signals: &Signals) -> Result<(), Refusal> {
        let done = self.dialect.set_up(&mut self.process, start, Wait::at_most(PATIENCE, signals));
        done.map_err(|fault| self.blamed(fault))
    }

    fn blamed(&self, fault: Refusal) -> Refusal {
        self.process.explained(fault).within(&self.name)
    }

    fn converse(
        &mut self,
        view: &dyn View,
        limits: &Limits,
        signals: &Signals,
    ) -> Result<Answer, Refusal> {
        let question = Question { past: view.past(), turn: view.turn(), limits };
        self.dialect
            .settle(&mut self.process, Wait::at_most(self.allowed.max(PATIENCE), signals))?;
        // A half-told position could not be picked up again, so telling it is never cut short.
        self.dialect.ask(
            &mut self.process,
            &question,
            Wait::at_most(PATIENCE, &Signals::default()),
        )?;
        let on_clock = limits.clock.map(|clock| clock.remaining + clock.bonus);
        self.allowed = on_clock.or(limits.move_time).unwrap_or(UNTIMED) + GRACE;
        let (text, score) =
            self.dialect.hear(&mut self.process, Wait::at_most(self.allowed, signals))?;
        let illegal =
            |why: Refusal| why.within(format_args!("its move {} is illegal", quoted(&text)));
        Ok(Answer {
            best: Some(view.read_move(&text).map_err(illegal)?),
            score,
            ..Answer::default()
        })
    }
}

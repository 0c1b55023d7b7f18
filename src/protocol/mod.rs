//! Talking to an outside engine in UCI, UAI, GTP or NBoard. UAI is UCI with another name.
//!
//! It is told the whole game before each move.

mod gtp;
mod log;
mod nboard;
mod process;
mod uci;

use std::time::Duration;

use self::process::{Process, Wait, with_home};
use crate::games::{GameKind, Protocol};
use crate::rules::{MoveCode, Past, Refusal, Setup, Side, View, refuse};
use crate::search::{Depth, Limits, Score, Signals};
use crate::table::{Answer, OutsideEngine};
use crate::text::{listed, quoted};

pub use self::log::Log;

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

/// What an engine says of a line of play while it thinks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Info {
    /// From 0 for the best line.
    pub rank: usize,
    pub score: Score,
    pub depth: Option<Depth>,
    pub nodes: u64,
    /// As the engine wrote them.
    pub moves: Vec<String>,
}

/// One protocol's side of the conversation.
trait Dialect: Send {
    fn greet(
        &mut self,
        process: &mut Process,
        settings: &[(String, String)],
        wait: Wait,
    ) -> Result<(), Refusal>;

    fn can_restart(&self) -> bool {
        false
    }

    /// Has the engine forget what it has learnt, if the protocol can.
    fn new_game(&mut self, _process: &mut Process, _wait: Wait) -> Result<(), Refusal> {
        Ok(())
    }

    /// Whether the engine can play with one of the game's options.
    #[cfg(feature = "train")]
    fn knows(&self, _game_option: &str) -> bool {
        true
    }

    /// Sets an option if the engine has it, and its user has left it alone.
    fn suggest(&mut self, _process: &Process, _name: &str, _value: &str) {}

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

    /// The move asked for, as the engine wrote it.
    fn hear(
        &mut self,
        process: &mut Process,
        wait: Wait,
        informed: &mut dyn FnMut(Info),
    ) -> Result<String, Refusal>;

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
        Client::logged(engine, kind, None, signals)
    }

    pub fn logged(
        engine: &OutsideEngine,
        kind: &'static GameKind,
        log: Option<Log>,
        signals: &Signals,
    ) -> Result<Client, Refusal> {
        Client::check(engine, kind)?;
        let mut process = Process::start(engine)?;
        process.log = log;
        Client::greet(process, engine, kind, signals)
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

    /// Whether [`Client::new_game`] leaves it as good as new.
    pub fn can_restart(&self) -> bool {
        self.dialect.can_restart()
    }

    pub fn new_game(&mut self, signals: &Signals) -> Result<(), Refusal> {
        let begun = self.dialect.new_game(&mut self.process, Wait::at_most(PATIENCE, signals));
        begun.map_err(|fault| self.blamed(fault))
    }

    #[cfg(feature = "train")]
    pub fn knows(&self, game_option: &str) -> bool {
        self.dialect.knows(game_option)
    }

    /// Sets an option if the engine has it, and its user has left it alone.
    pub fn suggest(
        &mut self,
        name: &str,
        value: impl ToString,
        signals: &Signals,
    ) -> Result<(), Refusal> {
        self.settle(signals).map_err(|fault| self.blamed(fault))?;
        self.dialect.suggest(&self.process, name, &value.to_string());
        Ok(())
    }

    pub fn think(
        &mut self,
        view: &dyn View,
        limits: &Limits,
        signals: &Signals,
    ) -> Result<Answer, Refusal> {
        let on_clock = limits.clock.map(|clock| clock.remaining + clock.bonus);
        let (allowed, mut last) = (on_clock.or(limits.move_time).unwrap_or(UNTIMED), None);
        let mut informed =
            |info: Info| last = (info.rank == 0).then_some((info.score, info.depth)).or(last);
        let best = self.search(view, limits, allowed, signals, &mut informed)?;
        let (score, depth) = last.unzip();
        Ok(Answer { best: Some(best), score, depth: depth.flatten(), ..Answer::default() })
    }

    /// The best move. The engine counts as hung a little after it has had what is `allowed`.
    pub fn search(
        &mut self,
        view: &dyn View,
        limits: &Limits,
        allowed: Duration,
        signals: &Signals,
        informed: &mut dyn FnMut(Info),
    ) -> Result<MoveCode, Refusal> {
        let question = Question { past: view.past(), turn: view.turn(), limits };
        let best = self.converse(&question, allowed, signals, informed).and_then(|text| {
            view.read_move(&text)
                .map_err(|why| why.within(format_args!("its move {} is illegal", quoted(&text))))
        });
        if signals.is_stopped() {
            self.dialect.interrupt(&self.process);
            return best;
        }
        best.map_err(|fault| self.blamed(fault))
    }

    /// Refuses a start that the engine cannot be brought to.
    pub fn set_up(&mut self, start: &Setup, signals: &Signals) -> Result<(), Refusal> {
        let done = self.dialect.set_up(&mut self.process, start, Wait::at_most(PATIENCE, signals));
        done.map_err(|fault| self.blamed(fault))
    }

    fn blamed(&self, fault: Refusal) -> Refusal {
        self.process.explained(fault).within(&self.name)
    }

    fn settle(&mut self, signals: &Signals) -> Result<(), Refusal> {
        self.dialect.settle(&mut self.process, Wait::at_most(self.allowed.max(PATIENCE), signals))
    }

    fn converse(
        &mut self,
        question: &Question,
        allowed: Duration,
        signals: &Signals,
        informed: &mut dyn FnMut(Info),
    ) -> Result<String, Refusal> {
        self.settle(signals)?;
        // A half-told position could not be picked up again, so telling it is never cut short.
        self.dialect.ask(
            &mut self.process,
            question,
            Wait::at_most(PATIENCE, &Signals::default()),
        )?;
        self.allowed = allowed.saturating_add(GRACE);
        self.dialect.hear(&mut self.process, Wait::at_most(self.allowed, signals), informed)
    }
}

use std::sync::Arc;
use std::time::Duration;

use super::go::Go;
use super::search::Search;
use super::uci_options::UciOptions;
use super::{Dialect, NAME, Next, Output, VERSION};
use crate::engine::book::book_move;
use crate::games::{GameKind, Protocol};
use crate::rules::{Game, Refusal, Setup, refuse};
use crate::search::{Elo, Level, Report, Request, Signals};
use crate::table::Player;
use crate::text::{first_word, quoted};

const MAX_PERFT_DEPTH: u32 = 128;
const MAX_WARNINGS: usize = 10;
/// Beside the protocol's own name, and that name with `newgame`.
const COMMANDS: [&str; 10] = [
    "isready",
    "setoption",
    "position",
    "go",
    "perft",
    "stop",
    "ponderhit",
    "debug",
    "register",
    "quit",
];

pub struct Uci {
    options: UciOptions,
    /// The arguments of the last `position`. They are read again when an option changes.
    position: String,
    game: Result<Arc<dyn Game>, Refusal>,
    search: Search,
    /// The engine has the memory and threads that the options ask for.
    is_equipped: bool,
    output: Output,
}

impl Uci {
    pub fn new(kind: &'static GameKind, protocol: Protocol, level: Level, output: Output) -> Uci {
        let (options, position) = (UciOptions::new(kind, protocol, level), "startpos".to_owned());
        let game = read_position(&position, &options);
        Uci { options, position, game, search: Search::new(kind), is_equipped: false, output }
    }

    fn warn(&self, text: impl std::fmt::Display) {
        self.output.send(format_args!("info string warning: {text}"));
    }

    fn introduce(&self) {
        self.output.send(format_args!("id name {NAME} {VERSION}\nid author the {NAME} developers"));
        for declaration in self.options.declarations() {
            self.output.send(format_args!("option name {declaration}"));
        }
        self.output.send(format_args!("{}ok", self.options.protocol.keyword()));
    }

    fn set_option(&mut self, arguments: &str) -> Result<(), Refusal> {
        let Some((_, rest)) = from_word(arguments, |word| word == "name").map(first_word) else {
            refuse!("write: setoption name NAME value VALUE")
        };
        let name = rest
            .split_whitespace()
            .take_while(|&word| word != "value")
            .collect::<Vec<_>>()
            .join(" ");
        // A folder's name keeps its spaces.
        let value = from_word(rest, |word| word == "value").map_or("", |it| first_word(it).1);
        if name.eq_ignore_ascii_case("clear hash") {
            self.search.with_engine(|engine| engine.forget());
            return Ok(());
        }

        let mut options = self.options.clone();
        options.set(&name, value)?;
        read_position("startpos", &options)?;
        let is_new_game = !std::ptr::eq(options.kind, self.options.kind);
        if is_new_game {
            self.search.finish();
            (self.search, self.is_equipped) = (Search::new(options.kind), false);
            self.position = "startpos".to_owned();
        }
        let probing = if is_new_game || name.eq_ignore_ascii_case("syzygypath") {
            self.search.with_engine(|engine| engine.use_tablebases(&options.tablebases))
        } else {
            Ok(())
        };
        self.is_equipped &= options.resources == self.options.resources;
        self.game = read_position(&self.position, &options);
        self.options = options;
        probing
    }

    /// If the memory asked for is not there, the engine goes on with its default.
    fn equip(&mut self) {
        let resources = self.options.resources;
        if !std::mem::replace(&mut self.is_equipped, true)
            && let Err(refusal) = self.search.with_engine(|engine| engine.set_resources(resources))
        {
            self.complain(&refusal);
        }
    }

    fn go(&mut self, arguments: &str) -> Result<(), Refusal> {
        let game = self.game.clone()?;
        let mut go = Go::read(arguments, &*game.mover_view())?;
        for fault in go.skipped.iter().take(MAX_WARNINGS) {
            self.warn(format_args!("searchmoves leaves out {fault}"));
        }
        if let Some(depth) = go.perft {
            return self.perft(&game, depth);
        }
        self.equip();
        if let Some(clock) = &mut go.limits.clock {
            clock.remaining =
                clock.remaining.saturating_sub(Duration::from_millis(self.options.overhead as u64));
        }
        let signals = Signals::default();
        if go.ponders {
            signals.begin_pondering();
        }
        let UciOptions { kind, level, lines, seed, elo, limits_strength, shows_wdl, .. } =
            self.options;
        let (output, is_endless) = (self.output.clone(), go.is_endless());
        let seed = seed.unwrap_or_else(rand::random);
        let elo = limits_strength.then_some(elo);
        if self.options.has_book && !is_endless && !go.ponders && go.only.is_empty() {
            let (view, polyglot) = (game.mover_view(), self.options.polyglot.as_deref());
            let rating = elo.or(Player::Level(level).rating(kind)).unwrap_or(Elo::MOST);
            if let Some(mv) = book_move(kind, polyglot, &*view, rating, seed)? {
                self.search.finish();
                output.send(format_args!("bestmove {}", view.describe(mv).coordinates));
                return Ok(());
            }
        }
        let request =
            Request { level, elo, seed, lines, only: go.only, ..Request::within(go.limits) };
        self.search.start(signals, is_endless, move |engine, signals| {
            let mut progress =
                |report: &Report| send_info(&output, &game, report, shows_wdl.then_some(kind));
            let report = engine.search(&*game.mover_view(), &request, signals, &mut progress);
            report.iter().for_each(progress);
            while !signals.is_stopped() && (go.is_infinite || signals.is_pondering()) {
                std::thread::sleep(Duration::from_millis(1));
            }
            let best = report.ok().and_then(|report| report.lines.into_iter().next());
            match &game.describe_line(&best.map(|line| line.moves).unwrap_or_default())[..] {
                [] => output.send("bestmove 0000"),
                [only] => output.send(format_args!("bestmove {}", only.coordinates)),
                [best, reply, ..] => {
                    output.send(format_args!(
                        "bestmove {} ponder {}",
                        best.coordinates, reply.coordinates
                    ));
                }
            }
        })
    }

    fn perft(&mut self, game: &Arc<dyn Game>, depth: u32) -> Result<(), Refusal> {
        if !(1..=MAX_PERFT_DEPTH).contains(&depth) {
            refuse!("perft goes from depth 1 to {MAX_PERFT_DEPTH}");
        }
        self.search.finish();
        let (view, mut total) = (game.mover_view(), 0);
        for mv in view.moves() {
            let leaves = (self.options.kind.perft)(&game.play(mv).mover_view().setup(), depth - 1)?;
            self.output.send(format_args!("{}: {leaves}", view.describe(mv).coordinates));
            total += leaves;
        }
        self.output.send(format_args!("\nNodes searched: {total}"));
        Ok(())
    }
}

impl Dialect for Uci {
    fn obey(&mut self, line: &str) -> Result<Next, Refusal> {
        let keyword = self.options.protocol.keyword();
        let is_command = |word: &str| {
            COMMANDS.contains(&word) || matches!(word.strip_prefix(keyword), Some("" | "newgame"))
        };
        let line = from_word(line, is_command).unwrap_or(line);
        let (command, arguments) = first_word(line);
        match (command, command.strip_prefix(keyword)) {
            (_, Some("")) => self.introduce(),
            (_, Some("newgame")) => self.search.with_engine(|engine| engine.forget()),
            ("isready", _) => {
                if !self.search.is_working() {
                    self.equip();
                }
                self.output.send("readyok");
            }
            ("setoption", _) => self.set_option(arguments)?,
            ("position", _) => {
                self.position = arguments.to_owned();
                self.game = read_position(arguments, &self.options);
                self.game.as_ref().map_err(Refusal::clone)?;
                let (setup, _) = read_start(arguments, &self.options)?;
                (self.options.kind.rulebook.mend)(&setup).into_iter().for_each(|it| self.warn(it));
            }
            ("go", _) => {
                // A client waits for a best move whatever happens.
                if let Err(refusal) = self.go(arguments) {
                    self.search.finish();
                    self.complain(&refusal);
                    self.output.send("bestmove 0000");
                }
            }
            ("perft", _) => self.go(line)?,
            ("stop", _) => self.search.stop(),
            ("ponderhit", _) => self.search.end_pondering(),
            ("debug" | "register", _) => {}
            ("quit", _) => return Ok(Next::Quit),
            _ => refuse!("there is no command {}", quoted(command)),
        }
        Ok(Next::Line)
    }

    fn complain(&self, refusal: &Refusal) {
        self.output.send(format_args!("info string error: {refusal}"));
    }

    fn finish(&mut self) {
        self.search.finish();
    }
}

/// The line from its first `known` word on. The protocol asks that any others be passed over.
fn from_word(mut line: &str, is_known: impl Fn(&str) -> bool) -> Option<&str> {
    while !is_known(first_word(line).0) {
        line = Some(first_word(line).1).filter(|rest| !rest.is_empty())?;
    }
    Some(line)
}

/// The start that `position` gives, and its moves.
fn read_start<'a>(arguments: &'a str, options: &UciOptions) -> Result<(Setup, &'a str), Refusal> {
    let (start, moves) = arguments.split_once("moves").unwrap_or((arguments, ""));
    match from_word(start, |word| matches!(word, "startpos" | "fen")).map(first_word) {
        // Moves that have lost their keyword must not be taken for the start.
        Some(("startpos", rest)) if !rest.contains(char::is_numeric) => {
            Ok((options.setup(None), moves))
        }
        Some(("fen", fen)) => Ok((options.setup(Some(fen)), moves)),
        _ => refuse!("a position is startpos or fen FEN, then any moves"),
    }
}

fn read_position(arguments: &str, options: &UciOptions) -> Result<Arc<dyn Game>, Refusal> {
    let (setup, moves) = read_start(arguments, options)?;
    moves.split_whitespace().try_fold(options.kind.rulebook.start(&setup)?, |game, text| {
        game.play_text(text).map_err(|fault| fault.within(format_args!("move {}", quoted(text))))
    })
}

/// With the chances of each result, if told the game.
fn send_info(output: &Output, game: &Arc<dyn Game>, report: &Report, wdl: Option<&GameKind>) {
    let Report { deepest_ply, nodes, table_fullness, .. } = report;
    let (depth, millis) = (report.depth.plies(), report.elapsed.as_millis());
    let rate = (*nodes as f64 / report.elapsed.as_secs_f64().max(1e-6)) as u64;
    for (line, number) in report.lines.iter().zip(1..) {
        let mut score = match line.score.moves_to_end() {
            Some(moves) => format!("mate {moves}"),
            None => format!("cp {}", line.score.hundredths()),
        };
        score.extend(
            wdl.map(|kind| kind.wdl(line.score)).map(|[w, d, l]| format!(" wdl {w} {d} {l}")),
        );
        let moves: Vec<String> =
            game.describe_line(&line.moves).into_iter().map(|it| it.coordinates).collect();
        output.send(format_args!(
            "info depth {depth} seldepth {deepest_ply} multipv {number} score {score} nodes {nodes} \
             nps {rate} hashfull {table_fullness} time {millis} pv {}",
            moves.join(" ")
        ));
    }
    if report.lines.is_empty() {
        let is_lost = game.outcome().is_some_and(|outcome| outcome.winner == Some(!game.turn()));
        output.send(format_args!("info depth 0 score {} 0", if is_lost { "mate" } else { "cp" }));
    }
}

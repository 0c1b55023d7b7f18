//! The protocol of the NBoard program, version 2. Evaluations are in discs.

use std::sync::Arc;

use super::search::Search;
use super::{Dialect, NAME, Next, Output, black_lead};
use crate::games::GameKind;
use crate::record::save_format::setup_from_tags;
use crate::record::{ggf, read_duration};
use crate::rules::{Game, Refusal, Setup, Side, refuse};
use crate::search::{Depth, Level, Limits, Line, Report, Request, Score, Signals};
use crate::text::{first_word, printable, quoted};

const DEFAULT_DEPTH: Depth = Depth::new(12);

pub struct NBoard {
    kind: &'static GameKind,
    level: Level,
    limits: Limits,
    /// The game after each move, its start first.
    games: Vec<Arc<dyn Game>>,
    search: Search,
    output: Output,
}

impl NBoard {
    pub fn new(kind: &'static GameKind, level: Level, output: Output) -> NBoard {
        let limits = Limits { depth: Some(DEFAULT_DEPTH), ..Limits::default() };
        let games = Vec::from_iter(kind.rulebook.start(&Setup::default()).ok());
        NBoard { kind, level, limits, games, search: Search::new(kind), output }
    }

    fn set(&mut self, (name, value): (&str, &str)) -> Result<(), Refusal> {
        match name {
            // The protocol's name for solving the game, exactly or for the winner.
            "depth" if matches!(value, "100%" | "100%W") => self.limits.depth = Some(Depth::MAX),
            "depth" => self.limits.depth = Some(Depth::new(count(value)?.into())),
            "game" => {
                // After a game that cannot be read, moves must not be made in the one before.
                self.games.clear();
                let record = ggf::read(value, 0)?;
                let mut games = vec![
                    self.kind.rulebook.start(&setup_from_tags(self.kind.rulebook, &record.tags))?,
                ];
                for ply in &record.main_line.plies {
                    games.push(games[games.len() - 1].play_text(&ply.text)?);
                }
                self.games = games;
            }
            "level" => self.level = value.parse()?,
            "movetime" => self.limits.move_time = Some(read_duration(value)?),
            _ => {}
        }
        Ok(())
    }

    fn game(&self) -> Result<Arc<dyn Game>, Refusal> {
        self.games.last().cloned().ok_or(Refusal::new("no game is set"))
    }

    fn go(&mut self) -> Result<(), Refusal> {
        let (game, output) = (self.game()?, self.output.clone());
        let limits = Limits { thrifty: true, ..self.limits };
        let request =
            Request { level: self.level, seed: rand::random(), ..Request::within(limits) };
        self.search.start(Signals::default(), false, move |engine, signals| {
            let report = engine
                .search(&*game.mover_view(), &request, signals, &mut |_| {})
                .unwrap_or_default();
            let seconds = report.elapsed.as_secs_f64();
            output.send(format_args!("nodestats {} {seconds:.3}", report.nodes));
            match report.lines.first() {
                Some(line) => {
                    let best =
                        ggf::move_text(&game.mover_view().describe(line.moves[0]).coordinates);
                    output.send(format_args!("=== {best}/{:.2}/{seconds:.3}", discs(line)));
                }
                None => output.send("=== PA"),
            }
        })
    }

    fn hint(&mut self, lines: usize) -> Result<(), Refusal> {
        let (game, output) = (self.game()?, self.output.clone());
        let request = Request { lines, ..Request::within(self.limits) };
        let moves_left = (self.kind.moves_to_solve)(&*game.mover_view());
        self.search.start(Signals::default(), false, move |engine, signals| {
            output.send("status thinking");
            let mut progress = |report: &Report| {
                let is_exact = |line: &Line| {
                    moves_left.is_some_and(|left| report.depth >= left)
                        && (line.score.is_proven() || line.score == Score::DRAW)
                };
                for line in &report.lines {
                    let depth = if is_exact(line) {
                        "100%".to_owned()
                    } else {
                        report.depth.plies().to_string()
                    };
                    let moves = game.describe_line(&line.moves);
                    let moves =
                        String::from_iter(moves.iter().map(|it| ggf::move_text(&it.coordinates)));
                    output.send(format_args!("search {moves} {:.2} 0 {depth}", discs(line)));
                }
            };
            let _ = engine.search(&*game.mover_view(), &request, signals, &mut progress);
            output.send("status");
        })
    }

    /// Evaluates each position of the game, from the last back, so that each helps the next.
    /// NBoard draws these as Black's lead, whoever is to move.
    fn analyse(&mut self) -> Result<(), Refusal> {
        let (games, output, request) =
            (self.games.clone(), self.output.clone(), Request::within(self.limits));
        self.search.start(Signals::default(), false, move |engine, signals| {
            for (moves_made, game) in games.iter().enumerate().rev() {
                let report = engine.search(&*game.mover_view(), &request, signals, &mut |_| {});
                let searched = report.unwrap_or_default().lines.first().map(discs);
                let for_black = |lead| if game.turn() == Side::Black { lead } else { 0.0 - lead };
                let lead = searched.map(for_black).or_else(|| Some(black_lead(game)?.into()));
                if let Some(lead) = lead.filter(|_| !signals.is_stopped()) {
                    output.send(format_args!("analysis {moves_made} {lead:.2}"));
                }
            }
        })
    }
}

impl Dialect for NBoard {
    fn obey(&mut self, line: &str) -> Result<Next, Refusal> {
        let (command, arguments) = first_word(line);
        match command {
            "nboard" => self.output.send(format_args!("set myname {NAME}")),
            "set" => self.set(first_word(arguments))?,
            "move" => self.games.push(self.game()?.play_text(ggf::bare_move(arguments))?),
            "go" => self.go()?,
            "hint" => self.hint(count(arguments)?.into())?,
            "analyze" => self.analyse()?,
            "ping" => {
                self.search.stop();
                self.output.send(format_args!("pong {}", printable(arguments)));
            }
            "learn" => self.output.send("learned"),
            "quit" => return Ok(Next::Quit),
            // The protocol asks that lines which are not understood be ignored.
            _ => {}
        }
        Ok(Next::Line)
    }

    fn complain(&self, refusal: &Refusal) {
        self.output.send(format_args!("status error: {refusal}"));
    }

    fn finish(&mut self) {
        self.search.finish();
    }
}

fn count(text: &str) -> Result<u8, Refusal> {
    match text.parse() {
        Ok(count) => Ok(count),
        Err(_) => refuse!("{} is not a number from 0 to 255", quoted(text)),
    }
}

fn discs(line: &Line) -> f64 {
    f64::from(line.score.hundredths()) / 100.0
}

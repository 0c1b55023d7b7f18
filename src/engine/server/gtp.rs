//! The Go Text Protocol, as Othello programs use it. A forced pass may be played or left out.

use std::sync::Arc;
use std::time::Duration;

use super::search::Search;
use super::{Dialect, NAME, Next, Output, VERSION, black_lead};
use crate::games::GameKind;
use crate::rules::{BySide, Figure, Game, Refusal, Setup, Side, refuse};
use crate::search::{Level, Limits, Request, Signals, TimeLeft};
use crate::text::{first_word, same_name};

const COMMANDS: &str = "protocol_version name version known_command list_commands quit boardsize \
    clear_board komi play genmove reg_genmove undo time_settings time_left final_score showboard \
    set_game list_games boardroom-level boardroom-position";
const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(1);

pub struct Gtp {
    kind: &'static GameKind,
    level: Level,
    /// The game before each move, and as it stands. Empty until it is first needed.
    games: Vec<Arc<dyn Game>>,
    /// What the clocks start at, and what they show.
    control: Option<TimeLeft>,
    clocks: BySide<Option<TimeLeft>>,
    /// The number of the command being answered, if it has one.
    id: String,
    search: Search,
    output: Output,
}

impl Gtp {
    pub fn new(kind: &'static GameKind, level: Level, output: Output) -> Gtp {
        let (search, clocks) = (Search::new(kind), BySide::default());
        Gtp {
            kind,
            level,
            games: Vec::new(),
            control: None,
            clocks,
            id: String::new(),
            search,
            output,
        }
    }

    fn reply_to(&mut self, command: &str, arguments: &str) -> Result<String, Refusal> {
        let (first, rest) = first_word(arguments);
        match command {
            "protocol_version" => return Ok("2".to_owned()),
            "name" => return Ok(NAME.to_owned()),
            "version" => return Ok(VERSION.to_owned()),
            "known_command" => return Ok(COMMANDS.split(' ').any(|it| it == first).to_string()),
            "list_commands" => return Ok(COMMANDS.replace(' ', "\n")),
            "list_games" => return Ok(self.kind.gtp_name.to_owned()),
            "genmove" | "reg_genmove" => {
                return self.generate(first.parse()?, command == "genmove");
            }
            "final_score" => return self.final_score(),
            "showboard" => return self.board(),
            "set_game" if !self.kind.is_variant(arguments) => refuse!("unsupported game"),
            "boardsize" if first != self.game()?.mover_view().scene().size.to_string() => {
                refuse!("unacceptable size");
            }
            "clear_board" | "boardsize" => self.start(&Setup::default())?,
            "boardroom-position" => self.start(&Setup::at(arguments))?,
            "boardroom-level" => self.level = first.parse()?,
            "play" => self.play(first.parse()?, rest)?,
            "undo" if self.games.len() < 2 => refuse!("cannot undo"),
            "undo" => drop(self.games.pop()),
            "time_settings" => self.set_control(numbers(arguments)?),
            "time_left" => {
                let [seconds, stones] = numbers(rest)?;
                self.clocks[first.parse()?] = Some(time_left(seconds, stones));
            }
            "komi" | "set_game" | "quit" => {}
            _ => refuse!("unknown command"),
        }
        Ok(String::new())
    }

    fn start(&mut self, setup: &Setup) -> Result<(), Refusal> {
        self.games = vec![self.kind.rulebook.start(setup)?];
        self.clocks = BySide::from_fn(|_| self.control);
        self.search.with_engine(|engine| engine.forget());
        Ok(())
    }

    fn game(&mut self) -> Result<Arc<dyn Game>, Refusal> {
        if self.games.is_empty() {
            self.games.push(self.kind.rulebook.start(&Setup::default())?);
        }
        Ok(Arc::clone(&self.games[self.games.len() - 1]))
    }

    /// The game with `side` to move, after the other's forced pass if there is one.
    fn game_for(&mut self, side: Side) -> Result<Arc<dyn Game>, Refusal> {
        let game = self.game()?;
        match game.forced_pass() {
            _ if game.turn() == side || game.outcome().is_some() => Ok(game),
            Some(pass) => Ok(game.play(pass)),
            None => refuse!("illegal move: it is {}'s turn", !side),
        }
    }

    fn play(&mut self, side: Side, vertex: &str) -> Result<(), Refusal> {
        let game = self.game_for(side)?;
        if game.outcome().is_none() || !same_name(vertex, "pass") {
            let mv = game.mover_view().read_move(vertex).map_err(|it| it.within("illegal move"))?;
            self.games.push(game.play(mv));
        }
        Ok(())
    }

    fn generate(&mut self, side: Side, plays: bool) -> Result<String, Refusal> {
        let (game, clock) = (self.game_for(side)?, self.clocks[side]);
        let move_time = clock.is_none().then_some(DEFAULT_MOVE_TIME);
        let limits = Limits { clock, move_time, thrifty: true, ..Limits::default() };
        let request =
            Request { level: self.level, seed: rand::random(), ..Request::within(limits) };
        let ((sender, reports), view) = (crossbeam_channel::bounded(1), game.mover_view());
        self.search.start(Signals::default(), false, move |engine, signals| {
            let _ = sender.send(engine.search(&*view, &request, signals, &mut |_| {}));
        })?;
        let report = reports.recv().map_err(Refusal::new)??;
        if let Some(clock) = self.clocks[side].as_mut().filter(|clock| clock.moves_to_go.is_none())
        {
            clock.remaining = clock.remaining.saturating_sub(report.elapsed);
        }
        let Some(line) = report.lines.first() else { return Ok("pass".to_owned()) };
        self.games.extend(plays.then(|| game.play(line.moves[0])));
        let vertex = game.mover_view().describe(line.moves[0]).coordinates;
        Ok(if vertex == "pass" { vertex } else { vertex.to_ascii_uppercase() })
    }

    fn set_control(&mut self, [main, period, stones]: [u32; 3]) {
        self.control = match (main, period, stones) {
            (0, 0, _) | (_, 1.., 0) => None,
            // Until `time_left` says more, each move gets its share of a period.
            (main, 1.., 1..) if main <= period => {
                let remaining = Duration::from_secs(period.into()) / stones;
                Some(TimeLeft { remaining, ..time_left(period, 1) })
            }
            _ => Some(time_left(main, 0)),
        };
        self.clocks = BySide::from_fn(|_| self.control);
    }

    fn final_score(&mut self) -> Result<String, Refusal> {
        Ok(match black_lead(&self.game()?) {
            None => refuse!("cannot score"),
            Some(0) => "0".to_owned(),
            Some(lead) => format!("{}+{}", if lead > 0 { 'B' } else { 'W' }, lead.abs()),
        })
    }

    fn board(&mut self) -> Result<String, Refusal> {
        let game = self.game()?;
        let scene = game.mover_view().scene();
        let mut text = format!("{} to move\n ", game.turn());
        text.extend((0..scene.size).flat_map(|column| [' ', scene.column_letter(column)]));
        for (row, cells) in (0..).zip(scene.cells.chunks(scene.size.into())) {
            text += &format!("\n{}", scene.row_number(row));
            text.extend(
                cells.iter().flat_map(|cell| [' ', cell.figure.map_or('.', Figure::letter)]),
            );
        }
        Ok(text)
    }
}

impl Dialect for Gtp {
    fn obey(&mut self, line: &str) -> Result<Next, Refusal> {
        let line = line.split('#').next().unwrap_or_default();
        let (id, line) = Some(first_word(line))
            .filter(|(id, _)| id.parse::<u64>().is_ok())
            .unwrap_or(("", line));
        self.id = id.to_owned();
        let (command, arguments) = first_word(line);
        if !command.is_empty() || !id.is_empty() {
            let reply = self.reply_to(command, arguments)?;
            self.output.send(format_args!("={id} {reply}\n"));
        }
        Ok(if command == "quit" { Next::Quit } else { Next::Line })
    }

    fn complain(&self, refusal: &Refusal) {
        self.output.send(format_args!("?{} {refusal}\n", self.id));
    }
}

fn time_left(seconds: u32, stones: u32) -> TimeLeft {
    let (remaining, moves_to_go) =
        (Duration::from_secs(seconds.into()), (stones > 0).then_some(stones));
    TimeLeft { remaining, bonus: Duration::ZERO, moves_to_go }
}

fn numbers<const N: usize>(text: &str) -> Result<[u32; N], Refusal> {
    let numbers: Option<Vec<u32>> = text.split_whitespace().map(|word| word.parse().ok()).collect();
    numbers.and_then(|numbers| numbers.try_into().ok()).ok_or(Refusal::new("syntax error"))
}

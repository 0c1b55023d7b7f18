//! The arguments of UCI's `go`.

use std::time::Duration;

use crate::rules::{BySide, MoveCode, Refusal, View, refuse};
use crate::search::{Depth, Limits, TimeLeft};
use crate::text::quoted;

const KEYWORDS: &str =
    "wtime btime winc binc movestogo movetime depth nodes mate perft ponder infinite searchmoves";

#[derive(Debug, Default)]
pub struct Go {
    pub limits: Limits,
    pub only: Vec<MoveCode>,
    pub ponders: bool,
    /// No best move may be sent before `stop`.
    pub is_infinite: bool,
    pub perft: Option<u32>,
    /// Why each entry of `searchmoves` that is left out could not be played.
    pub skipped: Vec<Refusal>,
}

impl Go {
    /// Words that it does not know are skipped, as the protocol asks.
    pub fn read(arguments: &str, view: &dyn View) -> Result<Go, Refusal> {
        let mut go = Go::default();
        let (mut times, mut bonuses) = (BySide::<Option<Duration>>::default(), BySide::default());
        let mut moves_to_go = None;
        let mut words = arguments.split_whitespace().peekable();
        while let Some(word) = words.next() {
            let mut number = || read_number(word, words.next());
            match word {
                "wtime" => times.white = Some(Duration::from_millis(number()?)),
                "btime" => times.black = Some(Duration::from_millis(number()?)),
                "winc" => bonuses.white = Duration::from_millis(number()?),
                "binc" => bonuses.black = Duration::from_millis(number()?),
                "movestogo" => moves_to_go = Some(narrowed(number()?)).filter(|&moves| moves > 0),
                "movetime" => go.limits.move_time = Some(Duration::from_millis(number()?)),
                "depth" => go.limits.depth = Some(Depth::new(number()?.min(1_000) as i32)),
                "nodes" => go.limits.nodes = Some(number()?),
                "mate" => go.limits.win_within = Some(narrowed(number()?)),
                "perft" => go.perft = Some(narrowed(number()?)),
                "ponder" => go.ponders = true,
                "infinite" => go.is_infinite = true,
                "searchmoves" => {
                    while let Some(text) =
                        words.next_if(|word| !KEYWORDS.split(' ').any(|it| it == *word))
                    {
                        match view.read_move(text) {
                            Ok(mv) => go.only.push(mv),
                            Err(fault) => go.skipped.push(fault.within(quoted(text))),
                        }
                    }
                }
                _ => {}
            }
        }
        let (side, bonus) = (view.turn(), bonuses[view.turn()]);
        let remaining = times[side].or(times[!side]);
        go.limits.clock = remaining.map(|remaining| TimeLeft { remaining, bonus, moves_to_go });
        go.limits.thrifty = go.limits.clock.is_some();
        Ok(go)
    }

    /// Whether it might, at full strength, never end without `stop`.
    pub fn is_endless(&self) -> bool {
        self.is_infinite || Limits { win_within: None, ..self.limits } == Limits::default()
    }
}

/// A clock that has run over may be sent as a negative number, which counts as nothing left.
fn read_number(name: &str, text: Option<&str>) -> Result<u64, Refusal> {
    match text.map(str::parse::<f64>) {
        Some(Ok(number)) if number.is_finite() => Ok(number as u64),
        _ => refuse!("{name} needs a number, not {}", quoted(text.unwrap_or_default())),
    }
}

fn narrowed(number: u64) -> u32 {
    number.try_into().unwrap_or(u32::MAX)
}

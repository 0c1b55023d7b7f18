//! The commands that change nothing.

use super::browsing::FILE_COMMANDS;
use super::usage::{AMENDMENTS, BLIND_COMMANDS, COMMANDS, OPEN_COMMANDS};
use super::{Event, Query, Table, clock_face};
use crate::record::pgn;
use crate::rules::{Cell, Figure, Ground, Refusal, Scene, Shape, Side, refuse};
use crate::text::{counted, first_word, listed, quoted};

impl Table {
    pub(super) fn reply_to(&self, query: &Query) -> Result<Event, Refusal> {
        Ok(Event::Told(match query {
            Query::Board => return Ok(Event::Board),
            Query::Study(study) => return self.course_for(*study).map(|_| Event::Study(*study)),
            Query::Moves => self.legal_moves(),
            Query::History => self.moves_so_far(),
            Query::Clock => self.clock_sentence().unwrap_or("This game has no clock.".to_owned()),
            Query::Where(what) => locate(&self.view().scene(), what)?,
            Query::Calls => self.calls_so_far()?,
            Query::Help => self.help(),
        }))
    }

    /// What the clocks show, if either side has one.
    pub fn clock_sentence(&self) -> Option<String> {
        let reading = |side| match self.time_left(side) {
            Some(time) => format!("{side} has {}", clock_face(time)),
            None => format!("{side} has no clock"),
        };
        let first = self.rulebook().first_mover;
        let has_clock = Side::BOTH.iter().any(|&side| self.time_left(side).is_some());
        has_clock.then(|| format!("{}, {}.", reading(first), reading(!first)))
    }

    fn legal_moves(&self) -> String {
        if self.outcome().is_some() {
            return "The game is over, so there are no moves.".to_owned();
        }
        let view = self.view();
        if view.moves().is_empty() {
            return format!("It is {}'s turn.", self.turn());
        }
        let mut moves: Vec<String> =
            view.moves().iter().map(|&mv| view.describe(mv).notation).collect();
        moves.sort();
        format!("{} has {}: {}.", self.turn(), counted(moves.len(), "move"), moves.join(", "))
    }

    fn calls_so_far(&self) -> Result<String, Refusal> {
        if !self.rulebook().is_blind {
            refuse!("there is no referee in this game");
        }
        let view = self.view();
        Ok(view
            .calls(view.call_count())
            .iter()
            .map(ToString::to_string)
            .collect::<Vec<_>>()
            .join("\n"))
    }

    fn moves_so_far(&self) -> String {
        let mut resumes = true;
        let numbered = self.score_sheet().into_iter().map(|entry| {
            let label =
                entry.ply.and_then(|ply| pgn::Numbering::default().after(ply).label(resumes));
            resumes = entry.ply.is_none();
            match label {
                Some(label) => format!("{label} {}", entry.text),
                None if resumes => format!("({})", entry.text),
                None => entry.text,
            }
        });
        let text = numbered.collect::<Vec<String>>().join(" ");
        if text.is_empty() { "No move has been made.".to_owned() } else { text }
    }

    pub(super) fn numbering(&self) -> pgn::Numbering {
        pgn::Numbering::default()
            .after(self.rulebook().plies_before(&*self.line.start.mover_view()))
    }

    fn help(&self) -> String {
        let offered = |(usage, _): &&(&str, &str)| {
            self.rulebook().require_option(first_word(usage).0).is_ok()
        };
        let commands = AMENDMENTS
            .iter()
            .filter(offered)
            .chain(BLIND_COMMANDS.iter().filter(|_| self.rulebook().is_blind))
            .chain(OPEN_COMMANDS.iter().filter(|_| !self.rulebook().is_blind))
            .chain(&COMMANDS)
            .chain(&FILE_COMMANDS);
        let lines = commands.map(|(usage, effect)| format!("\n  {usage:<20}{effect}"));
        self.rulebook().primer.to_owned() + &lines.collect::<String>()
    }
}

/// Answers `where e4`, `where gaps`, `where knight`, `where black`, `where white queen` or `where N`.
fn locate(scene: &Scene, what: &str) -> Result<String, Refusal> {
    let what = what.to_lowercase();
    if let Some(spot) = Scene::spots(scene.size).find(|&spot| scene.name(spot) == what) {
        return Ok(match scene.cell(spot) {
            Cell { figure: Some(it), .. } => {
                format!("{}'s {} is on {what}.", it.side, it.shape.name())
            }
            Cell { ground: Ground::Gap, .. } => format!("There is a gap on {what}."),
            Cell { ground: Ground::Teleport, .. } => format!("There is a teleport on {what}."),
            _ => format!("You see nothing on {what}."),
        });
    }
    let grounds = [("gap", Ground::Gap), ("teleport", Ground::Teleport)];
    let singular = what.strip_suffix('s').unwrap_or(&what);
    if let Some((name, ground)) = grounds.into_iter().find(|(name, _)| *name == singular) {
        let squares = scene.names_where(|cell| cell.ground == ground);
        return Ok(match squares.as_slice() {
            [] => format!("There are no {name}s."),
            [square] => format!("There is a {name} on {square}."),
            _ => format!("There are {name}s on {}.", listed(squares, "and")),
        });
    }
    let (first, rest) = first_word(&what);
    let side = first.parse::<Side>().ok().filter(|_| first.len() > 1);
    let kind = if side.is_some() { rest } else { &what };
    let is_named = |figure: Figure| {
        let name = figure.shape.name();
        matches!(kind, "" | "all" | "piece" | "pieces")
            || kind == name
            || kind.strip_suffix('s') == Some(name)
            || kind == figure.letter().to_ascii_lowercase().to_string()
    };
    let sides = Side::BOTH.into_iter().filter(|&it| side.is_none_or(|side| side == it));
    let figures = sides.flat_map(|side| Shape::ALL.map(|shape| Figure { side, shape }));
    let figures: Vec<Figure> = figures.filter(|&figure| is_named(figure)).collect();
    if figures.is_empty() {
        refuse!("{} is no piece, side or square: try where king, or where black", quoted(&what));
    }
    let sentence = |figure: Figure| {
        let squares = scene.names_where(|cell| cell.figure == Some(figure));
        let verb = if squares.len() == 1 { " is" } else { "s are" };
        let (side, name) = (figure.side, figure.shape.name());
        (!squares.is_empty())
            .then(|| format!("{side}'s {name}{verb} on {}.", listed(squares, "and")))
    };
    let sentences: Vec<String> = figures.into_iter().filter_map(sentence).collect();
    Ok(if sentences.is_empty() {
        "You see none on the board.".to_owned()
    } else {
        sentences.join(" ")
    })
}

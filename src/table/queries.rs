//! The commands that change nothing.

use super::{Actor, Event, Snapshot, Table};
use crate::command::Copying;
use crate::record::{clock_face, pgn};
use crate::rules::{BySide, Cell, Figure, Ground, MoveInfo, Refusal, Shape, Side, refuse};
use crate::text::{counted, first_word, listed, quoted};

impl Table {
    pub(super) fn copy(&mut self, actor: Actor, what: Copying) -> Result<(), Refusal> {
        let text = match what {
            Copying::Position => {
                self.node().view(self.sight(self.viewer_of(actor))).setup().position
            }
            Copying::Game => (!self.is_secret()).then(|| self.export()),
        };
        let Some(text) = text else { refuse!("it is hidden until the game is over") };
        self.tell(actor, Event::Copied(what, text));
        Ok(())
    }
}

impl Snapshot {
    /// What the clocks show, if either side has one.
    pub fn clock_sentence(&self) -> Option<String> {
        let reading = |side| match self.clocks[side] {
            Some(time) => format!("{side} has {}", clock_face(time)),
            None => format!("{side} has no clock"),
        };
        let first = self.rulebook().first_mover;
        (self.clocks != BySide::default())
            .then(|| format!("{}, {}.", reading(first), reading(!first)))
    }

    pub(super) fn legal_moves(&self) -> String {
        let mut moves =
            Vec::from_iter(self.playable().iter().map(|&mv| self.view.describe(mv).notation));
        moves.sort();
        match moves.len() {
            _ if self.outcome.is_some() => "The game is over, so there are no moves.".to_owned(),
            0 => format!("It is {}'s turn.", self.turn),
            count => format!("{} has {}: {}.", self.turn, counted(count, "move"), moves.join(", ")),
        }
    }

    pub(super) fn calls_so_far(&self) -> String {
        let calls = self.view.calls(self.view.call_count());
        Vec::from_iter(calls.chunk_by(|a, b| a == b).map(|run| run[0].repeated(run.len())))
            .join("\n")
    }

    pub(super) fn moves_so_far(&self) -> String {
        let mut resumes = true;
        let numbered = self.sheet.entries.iter().map(|entry| {
            let label =
                entry.ply.and_then(|ply| pgn::Numbering::default().after(ply).label(resumes));
            resumes = entry.ply.is_none();
            match label {
                _ if let Some(text) = entry.info.as_ref().and_then(MoveInfo::numbered) => text,
                Some(label) => format!("{label} {}", entry.text),
                None if resumes => format!("({})", entry.text),
                None => entry.text.clone(),
            }
        });
        let text = numbered.collect::<Vec<String>>().join(" ");
        if text.is_empty() { "No move has been made.".to_owned() } else { text }
    }

    /// Answers `where e4`, `where gaps`, `where knight`, `where black`, `where white queen` or `where N`.
    pub fn locate(&self, what: &str) -> Result<String, Refusal> {
        let (scene, what) = (&self.scene, what.to_lowercase());
        if let Some(spot) = scene.spot_named(&what) {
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
            refuse!(
                "{} is no piece, side or square: try where king, or where black",
                quoted(&what)
            );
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
}

//! What is said of a move: words, glyphs, and the commands that draw on the board or give a score.

use serde::Serialize;

use crate::record::save_format::comment::OURS;
use crate::record::{
    command, commands_in, disarm_commands, embedded_commands, glyph, spoken, take_commands,
};
use crate::rules::{Scene, Side, Spot};
use crate::search::Score;
use crate::text::printable;

const ARROWS: &str = "cal";
const SQUARES: &str = "csl";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Annotation {
    /// Numeric annotation glyphs: 1 is `!`, 2 is `?`.
    pub glyphs: Vec<u8>,
    /// The comments that lead up to the move.
    pub preface: Vec<String>,
    pub comments: Vec<String>,
    /// The comments after the variation that the move begins, or else after all those in its place.
    pub afterword: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, derive_more::Display)]
#[serde(rename_all = "lowercase")]
#[display(rename_all = "lowercase")]
pub enum Colour {
    Green,
    Red,
    Yellow,
    Blue,
}

/// An arrow, or a marked square if it has no tail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    pub colour: Colour,
    pub from: Option<Spot>,
    pub to: Spot,
}

impl Annotation {
    /// Whether it has glyphs, words or marks, rather than nothing or only clocks and scores.
    pub fn has_remarks(&self) -> bool {
        let has_marks =
            || embedded_commands(&self.comments).any(|(name, _)| [ARROWS, SQUARES].contains(&name));
        !self.glyphs.is_empty()
            || self.texts().any(|it| !it.is_empty() && !spoken(it).is_empty())
            || has_marks()
    }

    /// Puts these words in place of those after the move. A command stays unless they have their own of its name.
    pub fn set_comment(&mut self, text: &str) {
        let mut typed = [text.to_owned()];
        disarm_commands(&mut typed, &OURS);
        let is_kept = |(name, _): &(&str, &str)| commands_in(&typed, name).next().is_none();
        let kept = embedded_commands(&self.comments)
            .filter(is_kept)
            .map(|(name, value)| command(name, value));
        // Some programs look for commands only in a move's first comment.
        let comment = Vec::from_iter(kept.chain(typed.clone())).join(" ");
        self.comments = Vec::from_iter(Some(comment.trim().to_owned()).filter(|it| !it.is_empty()));
        // A command with nothing in it, such as `[%cal]`, is how a person removes one.
        let emptied =
            embedded_commands(&typed).filter(|(_, value)| value.is_empty()).map(|(name, _)| name);
        take_commands(&mut self.comments, &Vec::from_iter(emptied));
    }

    /// Adds a glyph in place of any that it contradicts.
    pub fn set_glyph(&mut self, new: u8) {
        self.glyphs.retain(|&old| !glyph::excludes(old, new));
        self.glyphs.insert(self.glyphs.partition_point(|&old| old < new), new);
    }

    /// The value of a command after the move, such as its `clk`.
    pub fn command(&self, name: &str) -> Option<String> {
        commands_in(&self.comments, name).next().map(|value| printable(value).into_owned())
    }

    /// The score that the record gives the position, as the record writes it.
    pub fn evaluation(&self) -> Option<String> {
        self.command("eval").or_else(|| self.command("score"))
    }

    /// Those of `[%cal Ge2e4]` and `[%csl Rd5]` that are on this board.
    pub fn marks(&self, scene: &Scene) -> Vec<Mark> {
        let read = |item: &str| {
            let (letter, squares) = item.trim().split_at_checked(1)?;
            let colour = match letter {
                "R" => Colour::Red,
                "Y" => Colour::Yellow,
                "B" => Colour::Blue,
                _ => Colour::Green,
            };
            let (from, to) = squares.split_at_checked(squares.len().checked_sub(2)?)?;
            let (from, to) = (
                if from.is_empty() { None } else { Some(scene.spot_named(from)?) },
                scene.spot_named(to)?,
            );
            Some(Mark { colour, from: from.filter(|&from| from != to), to })
        };
        let lists =
            embedded_commands(&self.comments).filter(|(name, _)| [ARROWS, SQUARES].contains(name));
        lists.flat_map(|(_, list)| list.split(',')).filter_map(read).collect()
    }

    pub(super) fn texts(&self) -> impl Iterator<Item = &[String]> {
        [&self.preface[..], &self.comments, &self.afterword].into_iter()
    }
}

/// The mover's score before a move, as other programs write it after that move: for White, `0.35` or `#-3`.
pub fn eval_command(score: Score, mover: Side) -> String {
    let score = if mover == Side::White { score } else { -score };
    command(
        "eval",
        match score.plies_to_end() {
            Some(plies) => format!("#{}{}", if score < Score::DRAW { "-" } else { "" }, plies / 2),
            None => format!("{:.2}", f64::from(score.hundredths()) / 100.0),
        },
    )
}

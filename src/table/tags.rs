//! The tags that a person may set.

use super::{Edit, Table};
use crate::record::pgn::MAX_TAGS;
use crate::record::save_format::{is_own_tag, read_result};
use crate::rules::{Outcome, Reason, Refusal, Side, refuse};
use crate::text::{printable, quoted};
use crate::tree::ROOT;

/// The standard's limit.
const MAX_TAG_CHARS: usize = 255;
/// A save adds its own, and has to stay within what can be read.
const MAX_KEPT_TAGS: usize = MAX_TAGS - 50;
const TAGS_OF_THE_START: [&str; 3] = ["FEN", "SetUp", "Variant"];
const USUAL_TAGS: [&str; 9] =
    ["Event", "Site", "Date", "Round", "White", "Black", "Result", "Annotator", "ECO"];

impl Table {
    pub(super) fn tag(&mut self, name: &str, value: &str) -> Result<(), Refusal> {
        let name =
            USUAL_TAGS.into_iter().find(|usual| usual.eq_ignore_ascii_case(name)).unwrap_or(name);
        let mut fixed = TAGS_OF_THE_START
            .into_iter()
            .chain(["PlyCount"])
            .chain(self.rulebook().options.iter().filter_map(|it| it.tag));
        if !name.starts_with(|c: char| c.is_ascii_alphabetic())
            || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        {
            refuse!("{} is no name for a tag, which has letters, digits and _", quoted(name));
        }
        if is_own_tag(name)
            || fixed.any(|it| it.eq_ignore_ascii_case(name))
            || (self.config.control.is_some() && name.eq_ignore_ascii_case("TimeControl"))
        {
            refuse!("the {name} tag follows from the game, and cannot be set");
        }
        if name.len().max(value.chars().count()) > MAX_TAG_CHARS {
            refuse!("a tag is past the limit of {MAX_TAG_CHARS} characters");
        }
        let value = Some(printable(value).into_owned()).filter(|it| !it.is_empty());
        self.edit(|table| {
            if name == "Result" {
                table.set_result(value.as_deref().unwrap_or("*"))?;
            }
            if let Some(side) = Side::BOTH.into_iter().find(|side| side.to_string() == name) {
                table.config.seats[side].name.clone_from(&value);
            }
            let is_written_afresh =
                !table.is_imported() && ["White", "Black", "Result"].contains(&name);
            match value.as_ref().filter(|_| !is_written_afresh) {
                Some(value) => table.set_tag(name, value),
                None => drop(table.cursor.tree.tags_mut().take(name)),
            }
            table.require_few_tags()?;
            Ok(Edit::Tagged { name: name.to_owned(), value })
        })
    }

    pub(super) fn require_few_tags(&self) -> Result<(), Refusal> {
        let is_extra = |(name, _): &(&str, &str)| {
            !USUAL_TAGS.iter().chain(&TAGS_OF_THE_START).any(|it| it.eq_ignore_ascii_case(name))
        };
        if self.tree().tags().iter().filter(is_extra).count() > MAX_KEPT_TAGS {
            refuse!(
                "the game is past the limit of {MAX_KEPT_TAGS} tags for a game that is played on"
            );
        }
        Ok(())
    }

    fn set_result(&mut self, text: &str) -> Result<(), Refusal> {
        let winner = read_result(self.rulebook().first_mover, text);
        if winner.is_none() && text != "*" {
            refuse!("{} is not a result like 1-0, 0-1, 1/2-1/2 or *", quoted(text));
        }
        let (was_over, ending) = (self.node().is_ending(), self.take_ending());
        let end = self.tree().end_of_line(ROOT);
        match (self.tree()[end].outcome(), winner) {
            (Some(outcome), _) if Some(outcome.winner) != winner => {
                refuse!("the board decides the result: {outcome}")
            }
            (None, Some(winner)) => {
                let outcome = ending.filter(|it| it.winner == winner).unwrap_or(Outcome::new(
                    winner,
                    Reason::Recorded,
                    "",
                ));
                let ending = self.cursor.tree.add_ending(end, outcome);
                if was_over || (self.cursor.at == end && !self.editor.is_on) {
                    self.cursor.at = ending;
                }
            }
            _ => {}
        }
        Ok(())
    }
}

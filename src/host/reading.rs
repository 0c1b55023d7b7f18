//! A recorded game, and a place in it or in one of its variations.

use std::sync::Arc;

use super::{Catalogue, occasion};
use crate::games::{Checked, Entry};
use crate::record::outline::{Node, Outline, START, is_forced_pass, spoken};
use crate::record::{Record, Tags, commands_in};
use crate::rules::{Refusal, Side, refuse};
use crate::table::{Leap, Options, Study, Table, is_own_format};
use crate::text::{counted, listed, printable};

#[derive(Clone)]
pub struct Reading {
    pub entry: &'static Entry,
    /// The game's place in its file, from 1.
    pub number: usize,
    pub tags: Tags,
    /// The winner or the draw, if the game has ended.
    pub winner: Option<Option<Side>>,
    is_diagram: bool,
    pub outline: Arc<Outline>,
    /// A node of the outline.
    pub at: usize,
}

impl Reading {
    /// At the end of the main line. A blind game is gone through at its table, and has no reading.
    pub fn of(game: Checked, number: usize) -> Option<Reading> {
        let (entry, winner, numbering) = (game.entry, game.winner, game.numbering);
        let is_diagram = game.start.may_be_diagram;
        let Record { tags, main_line, .. } = game.into_explicit_record();
        let outline = Arc::new(Outline::new(main_line, numbering));
        let at = outline.after(START).last().unwrap_or(START);
        (!entry.rulebook.is_blind).then_some(Reading {
            entry,
            number,
            tags,
            winner,
            is_diagram,
            outline,
            at,
        })
    }

    /// Whether someone who opens it is likelier to want to go through it than to play on.
    pub fn is_for_reading(&self) -> bool {
        let is_over = self.winner.is_some() && self.outline.nodes().len() > 1;
        self.is_diagram
            || self.outline.is_annotated()
            || (is_over && is_own_format(&self.tags) == Ok(false))
    }

    pub fn node(&self) -> &Node {
        &self.outline[self.at]
    }

    pub fn leap(&mut self, leap: Leap) -> Result<(), Refusal> {
        let (outline, children) = (&self.outline, &self.node().children);
        self.at = match leap {
            Leap::Start => START,
            Leap::End => outline.after(START).last().unwrap_or(START),
            Leap::Next(steps) => match outline.after(self.at).take(steps).last() {
                Some(node) => node,
                None if self.node().nesting > 0 => refuse!("the variation ends here"),
                None => refuse!("the recorded game ends here"),
            },
            Leap::Back(_) if self.at == START => refuse!("this is the start of the recorded game"),
            Leap::Back(steps) => {
                outline.path_to(self.at).into_iter().nth_back(steps).unwrap_or(START)
            }
            Leap::Variation(number) => match (children.get(number), children.len()) {
                (Some(&node), _) => node,
                (None, ..=1) => refuse!("no variation begins here"),
                (None, count) => {
                    refuse!("there is only a choice of {}", counted(count - 1, "variation"))
                }
            },
            Leap::To(wanted) => {
                let is_it = |&node: &usize| {
                    let Node { numbering, forces_pass, .. } = outline[node];
                    numbering == wanted || (forces_pass && numbering.after(1) == wanted)
                };
                let Some(node) = outline.after(START).find(is_it) else {
                    refuse!("the main line has no move {}", wanted.label(true).unwrap_or_default());
                };
                node
            }
        };
        Ok(())
    }

    /// Goes to the last place that the present line has in common with the game at a table, which
    /// may have been taken back or played on. Says whether that game goes further.
    pub fn follow(&mut self, table: &Table) -> bool {
        let sheet = table.score_sheet();
        let moves =
            sheet.iter().filter(|entry| entry.ply.is_some() && !is_forced_pass(&entry.text));
        let line = self.outline.path_to(self.at).into_iter().chain(self.outline.after(self.at));
        let shared = line
            .zip(moves.clone())
            .take_while(|(node, made)| self.outline[*node].text == made.text);
        let shared = Vec::from_iter(shared.map(|(node, _)| node));
        self.at = shared.last().copied().unwrap_or(START);
        shared.len() < moves.count()
    }

    /// A game of its own that has come this far and goes on, whatever the record's result.
    pub fn table(&self, options: &Options) -> Result<Table, Refusal> {
        let (tags, line) = (self.tags.clone(), self.outline.line_through(self.at));
        let is_finished = self.winner.is_some() || self.node().nesting > 0;
        Table::part_way(self.entry.rulebook, tags, line, is_finished, options, &occasion())
    }

    /// The game to study, and how many of its moves lead here. A review is of the game as the file
    /// has it, and analysis of the present line.
    pub fn table_for(
        &self,
        study: Study,
        catalogue: &Catalogue,
    ) -> Result<(Table, usize), Refusal> {
        let options = Options::default();
        if study == Study::Review {
            return Ok((catalogue.game(self.number)?.0.into_table(&options, &occasion())?, 0));
        }
        let end = self.outline.after(self.at).last().unwrap_or(self.at);
        let line = Reading { at: end, ..self.clone() }.table(&options)?;
        Ok((line, self.table(&options)?.status().history.len()))
    }

    fn mover_of(&self, node: &Node) -> Side {
        let first = self.entry.rulebook.first_mover;
        if node.numbering.is_reply() { !first } else { first }
    }

    /// What the side's clock showed after its last move, if the record says.
    pub fn clock(&self, side: Side) -> Option<String> {
        let mut moves = self.outline.path_to(self.at).into_iter().map(|it| &self.outline[it]);
        let last = moves.rfind(|node| self.mover_of(node) == side)?;
        commands_in(&last.comments, "clk").next().map(|time| printable(time).into_owned())
    }

    /// The score that the record gives the position, as the record writes it.
    pub fn evaluation(&self) -> Option<String> {
        let mut scores =
            ["eval", "score"].into_iter().flat_map(|it| commands_in(&self.node().comments, it));
        scores.next().map(|score| printable(score).into_owned())
    }

    /// `White won`, if the game has ended.
    pub fn ending(&self) -> Option<String> {
        self.winner.map(|winner| winner.map_or("Drawn".to_owned(), |side| format!("{side} won")))
    }

    /// What the record says of the move that has just been made.
    pub fn comment(&self) -> String {
        spoken(&[&self.node().preface[..], &self.node().comments].concat())
    }

    /// The last move, what is said of it, and the ways on, in sentences.
    pub fn caption(&self) -> String {
        let (node, comment) = (self.node(), self.comment());
        let mut lines = vec![match (self.at, node.nesting) {
            (START, _) => "The start.".to_owned(),
            (_, 0) => format!("After {}", node.label(true)),
            _ => format!("In a variation, after {}", node.label(true)),
        }];
        lines.extend(node.forces_pass.then(|| "A pass is forced.".to_owned()));
        lines.extend((!comment.is_empty()).then(|| format!("Comment: {comment}")));
        lines.extend(self.evaluation().map(|score| format!("Recorded score: {score}")));
        let mut ways = node.children.iter().map(|&child| self.outline[child].label(true));
        lines.push(match (ways.next(), self.ending()) {
            (Some(next), _) => format!("Next: {next}"),
            _ if node.nesting > 0 => "The variation ends here.".to_owned(),
            (None, Some(ending)) => format!("The recorded game ends here. {ending}."),
            (None, None) => "The recorded game ends here.".to_owned(),
        });
        lines.extend(ways.zip(1..).map(|(way, number)| format!("Variation {number}: {way}")));
        lines.join("\n")
    }

    /// How to go through the game, for someone who has just opened it.
    pub fn invitation(&self) -> String {
        if self.is_diagram {
            return self.caption();
        }
        let nodes = self.outline.nodes().iter();
        let branches = nodes.filter(|node| node.begins_variation).count();
        let extent = [
            counted(self.outline.after(START).count().div_ceil(2), "move"),
            counted(branches, "variation"),
        ];
        let extent = listed(&extent[..1 + usize::from(branches > 0)], "and");
        format!("The record has {extent}. To go through it, type goto start, then next or back.")
    }
}

//! A record as a tree. Each action is checked as it is played.

use super::{Annotation, GameTree, Node, NodeId, ROOT};
use crate::record::save_format::{self, comment, read_result};
use crate::record::{
    Fault, MAX_PLIES, Notes, Ply, Record, Variation, disarm_commands, is_null_move, pgn,
    take_commands_if, tries_in,
};
use crate::rules::{MoveCode, Outcome, Reason, Refusal, Rulebook, Setup, Viewer, refuse};
use crate::text::{first_word, printable, quoted};

/// Room for a last pass and an ending, which are not refused at the limit.
const ENDING: usize = 2;

/// One of a save's commands that is about clocks or steps, and so is for the table to obey.
pub struct Instruction {
    pub node: NodeId,
    pub name: String,
    pub value: String,
}

impl GameTree {
    /// The record's tags are kept as they are.
    pub fn read(
        rulebook: &'static Rulebook,
        record: Record,
        seed: u64,
    ) -> Result<(GameTree, Vec<Instruction>), Fault> {
        let reason = save_format::recorded_reason(&record);
        let Record { tags, main_line, result } = record;
        let setup =
            Setup { seed, may_be_diagram: true, ..save_format::setup_from_tags(rulebook, &tags) };
        let start = rulebook.start(&setup).map_err(|fault| fault.within("its start"))?;
        let (mut tree, is_own) =
            (GameTree::new(rulebook, start), save_format::is_own_format(&tags)?);
        let instructions = tree.read_on(main_line, is_own)?;

        let mut stated = tags.get("Result").into_iter().chain(result.as_deref());
        if let Some(winner) = stated.find_map(|text| read_result(rulebook.first_mover, text)) {
            let end = tree.end_of_line(ROOT);
            // The players may have gone on past a draw that neither claimed.
            let is_final = |outcome| {
                tree[end].game.mover_view().moves().is_empty()
                    && !save_format::overrules(reason, outcome)
            };
            if !tree[end].outcome().is_some_and(|it| it.winner == winner || is_final(it)) {
                tree.add_ending(end, Outcome::new(winner, reason.unwrap_or(Reason::Recorded), ""));
            }
        }
        tree.tags = tags;
        Ok((tree, instructions))
    }

    /// Lengthens the main line. Only a line that `is_own` has commands of a save's in its comments.
    pub fn read_on(&mut self, line: Variation, is_own: bool) -> Result<Vec<Instruction>, Fault> {
        let at = self.end_of_line(ROOT);
        let mut reader = Reader { tree: self, at, is_main: true, is_own, instructions: Vec::new() };
        reader.read(line)?;
        Ok(reader.instructions)
    }
}

struct Reader<'t> {
    tree: &'t mut GameTree,
    at: NodeId,
    is_main: bool,
    is_own: bool,
    instructions: Vec<Instruction>,
}

impl Reader<'_> {
    fn read(&mut self, Variation { mut comments, plies, .. }: Variation) -> Result<(), Fault> {
        let is_start = self.is_main && self.at == ROOT;
        self.obey(&mut comments).map_err(|fault| fault.within("before the first move"))?;
        if is_start {
            self.tree.annotation_mut(ROOT).comments.append(&mut comments);
        }
        let mut plies = plies.into_iter();
        while let Some(mut ply) = plies.next() {
            let number = self.node().next_number();
            let Err(fault) = self.play(&mut ply, &mut comments) else { continue };
            if self.is_main {
                let place = format!(
                    "move {} {}",
                    number.label(true).unwrap_or_default(),
                    quoted(&ply.text)
                );
                return Err(Fault::new(ply.line, fault.within(place)));
            }
            // A referee may have ended the game where bare positions go on.
            comments
                .extend(pgn::as_comment([ply].into_iter().chain(plies.by_ref()).collect(), number));
        }
        self.keep(comments);
        self.at = self.tree.add_forced_pass(self.at);
        Ok(())
    }

    fn play(&mut self, ply: &mut Ply, preface: &mut Vec<String>) -> Result<(), Refusal> {
        let mut branch = self.at;
        self.make_tries_of(ply)?;
        let read = |node: &Node| node.view(Viewer::Omniscient).read_move(&ply.text);
        let mut reading = read(self.node());
        if reading.is_err() && self.node().game.forced_pass().is_some() {
            // Many records leave forced passes out.
            self.at = self.tree.add_forced_pass(self.at);
            (branch, reading) = (self.at, read(self.node()));
        }
        let null_move =
            || self.node().view(Viewer::Omniscient).null_move().filter(|_| is_null_move(&ply.text));
        let mv = reading.or_else(|fault| null_move().ok_or(fault))?;
        let is_secret = self.tree.rulebook.is_blind && self.node().outcome().is_none();
        if is_secret && mv != MoveCode::NULL && !self.node().game.mover_view().moves().contains(&mv)
        {
            refuse!("the rules do not allow it after the tries before it");
        }

        self.at = self.tree.add_move(self.at, mv);
        let (id, Notes { glyphs, mut comments, variations }) =
            (self.at, std::mem::take(&mut ply.notes));
        self.obey(&mut comments)?;
        *self.tree.annotation_mut(id) = Annotation {
            glyphs,
            preface: std::mem::take(preface),
            comments,
            afterword: Vec::new(),
        };
        variations.into_iter().for_each(|variation| self.branch_off(branch, id, variation));
        Ok(())
    }

    /// A variation in place of the move `rival`. One that has no move is only words about that.
    fn branch_off(&mut self, branch: NodeId, rival: NodeId, mut line: Variation) {
        let (first, mut afterword) =
            (NodeId(self.tree.ids().len()), std::mem::take(&mut line.afterword));
        disarm_commands(&mut afterword, &comment::OURS);
        let mut reader = Reader {
            tree: self.tree,
            at: branch,
            is_main: false,
            is_own: false,
            instructions: Vec::new(),
        };
        if line.plies.is_empty() {
            disarm_commands(&mut line.comments, &comment::OURS);
            self.tree
                .annotation_mut(rival)
                .comments
                .extend(line.comments.into_iter().chain(afterword));
            return;
        }
        // The record has been checked, so its changes of option can be made.
        let _ = reader.read(line);
        let begun = if first.0 < self.tree.ids().len() { first } else { rival };
        self.tree.annotation_mut(begun).afterword.extend(afterword);
    }

    /// Words that lead up to no move go with the last.
    fn keep(&mut self, mut comments: Vec<String>) {
        disarm_commands(&mut comments, &comment::OURS);
        if !comments.is_empty() {
            self.tree.annotation_mut(self.tree.last_move(self.at)).comments.extend(comments);
        }
    }

    /// The calls in a blind move's comment are left to the referee, who makes them again.
    fn make_tries_of(&mut self, ply: &mut Ply) -> Result<(), Refusal> {
        let comments = &mut ply.notes.comments;
        let first = comments.first().filter(|_| self.is_main && self.tree.rulebook.is_blind);
        let Some((tries, rest)) = first.and_then(|comment| tries_in(comment)) else {
            return Ok(());
        };
        let rest = (!rest.is_empty()).then(|| rest.to_owned());
        comments.splice(..1, rest);
        tries.iter().try_for_each(|text| self.make_try(text))
    }

    fn make_try(&mut self, text: &str) -> Result<(), Refusal> {
        let within = |fault: Refusal| fault.within(format_args!("the try {}", quoted(text)));
        let mv = self.node().game.mover_view().read_move(text).map_err(within)?;
        self.at = self.tree.add_move(self.at, mv);
        if !self.node().is_try() {
            return Err(within(Refusal::new("it is legal, so it would have been played")));
        }
        Ok(())
    }

    /// Takes the commands that are ours out of the comments, and carries them out.
    fn obey(&mut self, comments: &mut Vec<String>) -> Result<(), Refusal> {
        let is_ours =
            |name: &str| name == comment::AMEND || (self.is_own && comment::OURS.contains(&name));
        let commands = take_commands_if(comments, is_ours);
        // What is left must not turn into a command of ours once it has been saved.
        disarm_commands(comments, &comment::OURS);
        for (name, value) in commands {
            match name.as_str() {
                comment::AMEND => {
                    let (option, value) = first_word(&value);
                    self.at = self.tree.add_amendment(self.at, option, value)?.unwrap_or(self.at);
                }
                comment::END => self.at = self.tree.add_ending(self.at, self.read_ending(&value)?),
                comment::TRIES => value.split(',').try_for_each(|text| self.make_try(text))?,
                _ => self.instructions.push(Instruction { node: self.at, name, value }),
            }
            if self.node().plies() > MAX_PLIES + ENDING {
                refuse!("the game is past the limit of {MAX_PLIES} plies");
            }
        }
        Ok(())
    }

    fn read_ending(&self, text: &str) -> Result<Outcome, Refusal> {
        let text = printable(text);
        let (result, rest) = first_word(&text);
        let Some(winner) = read_result(self.tree.rulebook.first_mover, result) else {
            refuse!("{} is not a result", quoted(result));
        };
        let (words, explanation) = rest.split_once(": ").unwrap_or((rest, ""));
        Ok(match Reason::OFF_THE_BOARD.into_iter().find(|reason| reason.to_string() == words) {
            Some(reason) => Outcome::new(winner, reason, explanation),
            None => Outcome::new(winner, Reason::Recorded, rest),
        })
    }

    fn node(&self) -> &Node {
        &self.tree[self.at]
    }
}

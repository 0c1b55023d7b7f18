//! A tree as the movetext of a record.

use super::{Action, Annotation, GameTree, Node, NodeId, ROOT};
use crate::record::pgn::{self, Numbering};
use crate::record::save_format::{comment, result_text};
use crate::record::{
    MAX_GAME_BYTES, MAX_NESTING, MAX_PARTS, Notes, Ply, Variation, command, commands_in,
    disarm_commands, tries_comment,
};
use crate::rules::{MoveInfo, Outcome, Refusal, Viewer, refuse};

/// Gives the commands that someone else has for a node's comment. It is told whether that is in the main line.
type Commands<'c> = &'c dyn Fn(NodeId, bool) -> Vec<String>;

impl GameTree {
    /// The line that follows `from`, with all its variations, as far as `until`.
    /// It begins with what is said of the start of the game if `with_start`.
    ///
    /// What is not a move becomes a command in the comment on the move before.
    pub fn movetext(
        &self,
        from: NodeId,
        until: NodeId,
        with_start: bool,
        commands: Commands,
    ) -> Variation {
        let mut writer = Writer::new(self, commands, true);
        if with_start {
            writer.line.comments.clone_from(&self[ROOT].annotation.comments);
            writer.pending = commands(ROOT, true);
        }
        let length = self[until].depth - self[from].depth;
        self.line_after(from).take(length).for_each(|id| writer.add(id, true));
        writer.finish()
    }

    /// Refuses a game that could be written and never read again.
    pub fn require_within_limits(&self) -> Result<(), Refusal> {
        /// More than a move takes with its number, its clock and its share of the brackets.
        const BYTES_PER_PART: usize = 24;
        let mut bytes: usize =
            self.tags.iter().map(|(name, value)| name.len() + 2 * value.len() + 6).sum();
        let mut parts = 0;
        for (id, nesting) in [(ROOT, 0)].into_iter().chain(self.walk(ROOT)) {
            let Node { annotation, children, .. } = &self[id];
            let (count, length) = annotation
                .texts()
                .flatten()
                .fold((0, 0), |(count, length), it| (count + 1, length + it.len()));
            parts += 1 + annotation.glyphs.len() + count + 2 * children.len().saturating_sub(1);
            bytes += length;
            if nesting > MAX_NESTING {
                refuse!("that is past the limit of {MAX_NESTING} variations inside one another");
            }
        }
        if parts > MAX_PARTS {
            refuse!("that is past the limit of {MAX_PARTS} moves, comments, glyphs and brackets");
        }
        if bytes + parts * BYTES_PER_PART > MAX_GAME_BYTES {
            refuse!("that is past the limit of {} MiB for one game", MAX_GAME_BYTES >> 20);
        }
        Ok(())
    }
}

struct Writer<'t> {
    tree: &'t GameTree,
    commands: Commands<'t>,
    is_main: bool,
    line: Variation,
    /// For the comment on the last move.
    pending: Vec<String>,
    tries: Vec<&'t str>,
    /// The variations in place of the next move.
    rivals: Vec<Variation>,
}

impl<'t> Writer<'t> {
    fn new(tree: &'t GameTree, commands: Commands<'t>, is_main: bool) -> Writer<'t> {
        Writer {
            tree,
            commands,
            is_main,
            line: Variation::default(),
            pending: Vec::new(),
            tries: Vec::new(),
            rivals: Vec::new(),
        }
    }

    fn add(&mut self, id: NodeId, with_rivals: bool) {
        let (tree, node) = (self.tree, &self.tree[id]);
        let rivals = tree[node.parent]
            .children
            .iter()
            .skip(1)
            .filter(|&&it| with_rivals && !tree[it].is_ending());
        self.rivals.extend(rivals.map(|&first| {
            let mut writer = Writer::new(tree, self.commands, false);
            [first]
                .into_iter()
                .chain(tree.line_after(first))
                .for_each(|id| writer.add(id, id != first));
            Variation { afterword: tree[first].annotation.afterword.clone(), ..writer.finish() }
        }));
        match &node.action {
            Action::Start => {}
            Action::Try(info) => self.tries.push(&info.notation),
            Action::Move(info) => self.add_move(node, node.info().unwrap_or(info), with_rivals),
            Action::Amend { option, value } => {
                self.end_turn(node.number);
                self.pending.push(command(comment::AMEND, format_args!("{option} {value}")));
            }
            Action::End(Outcome { winner, reason, explanation }) => {
                self.end_turn(node.number);
                let text = format!(
                    "{} {reason}: {explanation}",
                    result_text(tree.rulebook, Some(*winner))
                );
                self.pending.extend(
                    self.is_main.then(|| command(comment::END, text.trim_end_matches([':', ' ']))),
                );
            }
        }
        self.pending.extend((self.commands)(id, self.is_main));
    }

    fn add_move(&mut self, node: &Node, info: &MoveInfo, has_afterword: bool) {
        self.flush();
        let Annotation { glyphs, preface, comments, afterword } = node.annotation.clone();
        let count = self.line.plies.len();
        self.line.comments_after(count).extend(preface);
        let notes = Notes { glyphs, comments, variations: std::mem::take(&mut self.rivals) };
        self.line.plies.push(Ply { text: info.notation.as_str().into(), notes, line: 0 });
        self.line.comments_after(count + 1).extend(afterword.into_iter().filter(|_| has_afterword));
        if self.is_main && self.tree.rulebook.is_blind {
            let calls = node.view(Viewer::Omniscient).call_shorthand();
            self.pending.push(tries_comment(&calls, &std::mem::take(&mut self.tries)));
        }
    }

    /// For a turn that has no move. PGN has a variation only in place of a move, so each repeats the last.
    fn end_turn(&mut self, number: Numbering) {
        let amendments =
            commands_in(&self.pending, comment::AMEND).map(|it| command(comment::AMEND, it));
        let amendments = Vec::from_iter(amendments);
        for mut rival in std::mem::take(&mut self.rivals) {
            let Some(last) = self.line.plies.last_mut() else {
                self.line.comments.extend(
                    rival
                        .comments
                        .into_iter()
                        .chain(pgn::as_comment(rival.plies, number))
                        .chain(rival.afterword),
                );
                disarm_commands(&mut self.line.comments, &comment::OURS);
                continue;
            };
            let mut repeated = Ply::new(last.text.clone(), 0);
            repeated.notes.comments =
                [amendments.clone(), std::mem::take(&mut rival.comments)].concat();
            rival.plies.insert(0, repeated);
            last.notes.variations.push(rival);
        }
        if !self.tries.is_empty() {
            self.pending.push(command(comment::TRIES, std::mem::take(&mut self.tries).join(",")));
        }
    }

    fn flush(&mut self) {
        if !self.pending.is_empty() {
            self.line.last_comments().insert(0, std::mem::take(&mut self.pending).join(" "));
        }
    }

    fn finish(mut self) -> Variation {
        self.end_turn(Numbering::default());
        self.flush();
        self.line
    }
}

pub fn variation_of(line: &[MoveInfo]) -> Variation {
    Variation::of(line.iter().map(|info| Ply::new(info.notation.as_str(), 0)).collect())
}

/// A line of play that starts with this number: `12... Nf6 13. e5`.
pub fn line_text(line: &[MoveInfo], number: Numbering) -> String {
    match line.iter().map(MoveInfo::numbered).collect::<Option<Vec<_>>>() {
        Some(moves) => moves.join(" "),
        None => pgn::movetext(&variation_of(line), number),
    }
}

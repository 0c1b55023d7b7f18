//! A file of prepared lines, as a graph of positions, so that chapters and transpositions join up.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use crate::games::{Checked, GameKind, Purpose, check};
use crate::record::spoken;
use crate::rules::{Game, MoveCode, Refusal, Side, View};
use crate::store::GameFile;
use crate::study::course::past_pass;
use crate::text::{counted, listed, printable};
use crate::tree::{GameTree, ROOT, line_text};

/// `?`, `??` and `?!`. One's own move with such a glyph is a warning, and no part of the repertoire.
const BAD_GLYPHS: [u8; 3] = [2, 4, 6];
const MAX_WARNINGS: usize = 5;
const MAX_DEPARTURES: usize = 8;

pub struct Repertoire {
    pub kind: &'static GameKind,
    pub side: Side,
    /// By position: each move in canonical form, with what the file says of it.
    moves: HashMap<u64, Vec<(MoveCode, String)>>,
    /// Every position in which one has a move to know, in the order of the file.
    pub questions: Vec<Question>,
    pub warnings: Vec<String>,
}

pub struct Question {
    pub key: u64,
    pub chapter: Option<Arc<str>>,
    /// The game that leads to it.
    pub game: Arc<dyn Game>,
}

impl Repertoire {
    pub fn read(file: &GameFile, side: Side) -> Result<Repertoire, Refusal> {
        let (mut games, mut repertoire, mut warnings, mut asked) =
            (file.games()?, None, Vec::new(), HashSet::new());
        for found in games.by_ref() {
            let read = check(found, Purpose::Show).map_err(Refusal::new).and_then(|game| {
                warnings.extend(game.warnings.iter().map(ToString::to_string));
                let own = repertoire.get_or_insert_with(|| Repertoire {
                    kind: game.kind,
                    side,
                    moves: HashMap::new(),
                    questions: Vec::new(),
                    warnings: Vec::new(),
                });
                if !std::ptr::eq(own.kind, game.kind) {
                    return Err(Refusal::new(format_args!(
                        "a game of {} is left out",
                        game.kind.rulebook.title
                    )));
                }
                let name =
                    ["ChapterName", "Event"].iter().find_map(|tag| game.record.tags.known(tag));
                let chapter = name.map(|it| printable(it).into());
                own.add(&game.into_tree()?, chapter.as_ref(), &mut asked);
                Ok(())
            });
            warnings.extend(read.err().map(|it| it.to_string()));
            warnings.truncate(MAX_WARNINGS);
        }
        warnings.extend(games.take_warnings());
        let Some(repertoire) = repertoire else { return Err(file.holds_no_game(&warnings)) };
        if repertoire.questions.is_empty() {
            return Err(file.refusal(format_args!("it has no move for {side} to learn")));
        }
        Ok(Repertoire {
            warnings: warnings.iter().map(|it| format!("{file}: {it}")).collect(),
            ..repertoire
        })
    }

    fn add(&mut self, tree: &GameTree, chapter: Option<&Arc<str>>, asked: &mut HashSet<u64>) {
        let mut stack = Vec::from_iter(tree[ROOT].children.iter().rev());
        while let Some(&id) = stack.pop() {
            let (node, game) = (&tree[id], &tree[tree[id].parent].game);
            let is_own = node.side == self.side;
            let found = node
                .info()
                .filter(|it| it.code != MoveCode::NULL)
                .and_then(|it| game.mover_view().canonical(it.code));
            let Some((key, code)) = found.filter(|_| {
                !is_own || !node.annotation.glyphs.iter().any(|it| BAD_GLYPHS.contains(it))
            }) else {
                continue;
            };
            let (moves, comment) =
                (self.moves.entry(key).or_default(), spoken(&node.annotation.comments));
            match moves.iter_mut().find(|it| it.0 == code) {
                Some((_, known)) if known.is_empty() => *known = comment,
                Some(_) => {}
                None => moves.push((code, comment)),
            }
            if is_own && node.is_chosen() && asked.insert(key) {
                self.questions.push(Question {
                    key,
                    chapter: chapter.cloned(),
                    game: Arc::clone(game),
                });
            }
            stack.extend(node.children.iter().rev());
        }
    }

    /// The moves that it has here, the main one first, each with its comment.
    pub fn moves(&self, view: &dyn View) -> Vec<(MoveCode, &str)> {
        let known = view.key().and_then(|key| self.moves.get(&key)).into_iter().flatten();
        let legal = view.moves();
        let forms = |code: MoveCode| {
            legal.iter().filter(move |&&mv| view.canonical(mv).is_some_and(|it| it.1 == code))
        };
        known.flat_map(|(code, comment)| forms(*code).map(|&mv| (mv, comment.as_str()))).collect()
    }

    /// Where real games first left it: a report, and the positions in which it was oneself who did.
    pub fn departures(&self, games: impl Iterator<Item = Checked>) -> (Option<String>, Vec<u64>) {
        let (mut found, mut count) = (BTreeMap::<(u64, String), (usize, bool, String)>::new(), 0);
        for game in games.filter(|it| std::ptr::eq(it.kind, self.kind)) {
            count += 1;
            if let Some((key, played, is_own, words)) = self.departure(&game) {
                found.entry((key, played)).or_insert((0, is_own, words)).0 += 1;
            }
        }
        let lapses = found.iter().filter(|(_, it)| it.1).map(|((key, _), _)| *key).collect();
        let mut found = Vec::from_iter(found.into_values());
        found.sort_by_key(|&(games, is_own, _)| (!is_own, std::cmp::Reverse(games)));
        let total = |own| found.iter().filter(|it| it.1 == own).map(|it| it.0).sum::<usize>();
        let mut text = format!(
            "Of your {} as {}, you left the repertoire in {} and your opponent in {}.",
            counted(count, "game"),
            self.side,
            total(true),
            total(false)
        );
        for run in found.chunk_by(|a, b| a.1 == b.1) {
            text.extend(
                run.iter()
                    .take(MAX_DEPARTURES)
                    .map(|(games, _, words)| format!("\n{}: {words}", counted(*games, "game"))),
            );
        }
        ((count > 0).then_some(text), lapses)
    }

    /// The first move after which a game is never in the repertoire again, though that had more to say.
    fn departure(&self, record: &Checked) -> Option<(u64, String, bool, String)> {
        let (mut game, mut line, mut left) =
            (self.kind.rulebook.start(&record.start).ok()?, Vec::new(), None);
        for text in &record.moves {
            let view = game.mover_view();
            let Ok(mv) = view.read_move(text) else { break };
            let known = self.moves(&*view);
            if !known.is_empty() {
                left = known.iter().all(|it| it.0 != mv).then(|| (line.len(), Arc::clone(&view)));
            }
            line.push(view.describe(mv));
            game = game.play(mv);
        }
        let (ply, view) = left?;
        let (is_own, played) =
            (view.turn() == self.side, line_text(&line[ply..=ply], record.numbering.after(ply)));
        let known = listed(self.moves(&*view).iter().map(|it| view.describe(it.0).notation), "or");
        let place = if ply == 0 {
            "at the start".to_owned()
        } else {
            format!("after {}", line_text(&line[..ply], record.numbering))
        };
        let words = match is_own {
            true => format!("{place}, you played {played} and not {known}."),
            false => format!("{place}, you have no answer to {played}."),
        };
        Some((view.key()?, line[ply].coordinates.clone(), is_own, words))
    }

    /// A way on to the end of a line, toward positions that are `wanted` where it can choose. It ends with one's own move.
    pub fn line_from(
        &self,
        mut game: Arc<dyn Game>,
        is_wanted: impl Fn(u64) -> bool,
    ) -> Vec<String> {
        let (mut line, mut length, mut visited) = (Vec::new(), 0, HashSet::new());
        loop {
            game = past_pass(game);
            let view = game.mover_view();
            let moves = self.moves(&*view);
            let leads_on =
                |it: &&(MoveCode, &str)| game.play(it.0).mover_view().key().is_some_and(&is_wanted);
            let chosen = moves.iter().find(leads_on).or(moves.first());
            let Some(&(mv, _)) =
                chosen.filter(|_| visited.insert(view.key()) && game.outcome().is_none())
            else {
                break;
            };
            line.push(view.describe(mv).coordinates);
            length = if view.turn() == self.side { line.len() } else { length };
            game = game.play(mv);
        }
        line.truncate(length);
        line
    }
}

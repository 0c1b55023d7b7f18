//! Whether one game holds all of another.

use super::{GameTree, ROOT};
use crate::rules::Viewer;

impl GameTree {
    /// Whether every line of `other` is somewhere in this tree and, if `with_annotations`, all that is said of it.
    pub fn contains(&self, other: &GameTree, with_annotations: bool) -> bool {
        let start =
            |tree: &GameTree| (tree.rulebook.name, tree[ROOT].view(Viewer::Omniscient).setup());
        // A move may stand twice in one place, so a node of theirs can have several of ours.
        let mut pairs = vec![(ROOT, vec![ROOT])];
        while let Some((theirs, ours)) = pairs.pop() {
            if ours.is_empty() {
                return false;
            }
            for &child in &other[theirs].children {
                let children = ours.iter().flat_map(|&id| &self[id].children).copied();
                pairs.push((
                    child,
                    children.filter(|&id| self[id].action == other[child].action).collect(),
                ));
            }
            let has_glyph =
                |glyph| ours.iter().any(|&id| self[id].annotation.glyphs.contains(glyph));
            if with_annotations && !other[theirs].annotation.glyphs.iter().all(has_glyph) {
                return false;
            }
        }
        start(self) == start(other)
            && (!with_annotations || other.comments().is_subset(&self.comments()))
    }

    /// However they are wrapped. Promoting a variation moves a comment from before a move to after another.
    fn comments(&self) -> std::collections::HashSet<String> {
        let ids = [ROOT].into_iter().chain(self.walk(ROOT).map(|(id, _)| id));
        let comments = ids.flat_map(|id| self[id].annotation.texts().flatten());
        comments.map(|text| Vec::from_iter(text.split_whitespace()).join(" ")).collect()
    }
}

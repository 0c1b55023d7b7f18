//! The board in words, for someone who is listening. It is all read off the viewer's own scene.

use super::Snapshot;
use crate::rules::{Figure, Ground, Refusal, Scene, Shape, Side, Spot, refuse};
use crate::text::{listed, quoted};

impl Snapshot {
    /// A rank by its number, or a file by its letter.
    pub(super) fn line_in_words(&self, name: &str, is_rank: bool) -> Result<String, Refusal> {
        let (scene, name, kind) =
            (&self.scene, name.to_lowercase(), if is_rank { "Rank" } else { "File" });
        let is_on = |spot: &Spot| scene.name(*spot)[usize::from(is_rank)..][..1] == name;
        let mut spots = Vec::from_iter(Scene::spots(scene.size).filter(is_on));
        if spots.is_empty() {
            refuse!("{} is no {} of this board", quoted(&name), kind.to_lowercase());
        }
        spots.sort_by_key(|&spot| scene.name(spot));
        let things = Vec::from_iter(spots.into_iter().filter_map(|spot| {
            let thing = match (scene.cell(spot).figure, scene.cell(spot).ground) {
                (Some(figure), _) => {
                    format!("{} {}", figure.side, figure.shape.name()).to_lowercase()
                }
                (None, Ground::Gap) => "gap".to_owned(),
                (None, Ground::Teleport) => "teleport".to_owned(),
                (None, Ground::Plain) => return None,
            };
            Some(format!("{thing} on {}", scene.name(spot)))
        }));
        Ok(format!(
            "{kind} {name}: {}.",
            if things.is_empty() { "you see nothing".to_owned() } else { things.join(", ") }
        ))
    }

    pub(super) fn attackers_in_words(&self, name: &str) -> Result<String, Refusal> {
        let (scene, name) = (&self.scene, name.to_lowercase());
        let Some(target) = scene.spot_named(&name) else {
            refuse!("{} is no square", quoted(&name))
        };
        if !scene.has_home_edges {
            refuse!(
                "nothing attacks a square in {}; for what can be played, type: moves",
                self.title
            );
        }
        // A move onto either teleport takes what stands on both.
        let is_teleport = |spot| scene.cell(spot).ground == Ground::Teleport;
        let targets = Vec::from_iter(
            Scene::spots(scene.size)
                .filter(|&it| it == target || (is_teleport(it) && is_teleport(target))),
        );
        let sentence = |side: Side| {
            let pieces = Vec::from_iter(Scene::spots(scene.size).filter_map(|from| {
                let figure =
                    scene.cell(from).figure.filter(|it| it.side == side && from != target)?;
                let bears = targets.iter().any(|&to| attacks(scene, figure, from, to));
                bears.then(|| format!("the {} on {}", figure.shape.name(), scene.name(from)))
            }));
            let verb = if scene.cell(target).figure.is_some_and(|it| it.side == side) {
                "defends"
            } else {
                "attacks"
            };
            (!pieces.is_empty())
                .then(|| format!("{side} {verb} {name} with {}.", listed(pieces, "and")))
        };
        let sentences = Vec::from_iter(Side::BOTH.into_iter().filter_map(sentence));
        Ok(if sentences.is_empty() {
            format!("You see nothing that bears on {name}.")
        } else {
            sentences.join(" ")
        })
    }

    pub(super) fn last_move_in_words(&self) -> String {
        if let Some(call) = self.view.calls(1).pop() {
            return call.to_string();
        }
        let last = self.cursor.as_ref().map(|it| &it.tree[it.last_move()]);
        match last.and_then(|node| Some((node.side, node.info()?))) {
            Some((side, info)) => format!("{side}: {}.", info.narration),
            None => "No move has been made.".to_owned(),
        }
    }
}

fn attacks(scene: &Scene, figure: Figure, from: Spot, to: Spot) -> bool {
    let (right, down) = (to.column as i8 - from.column as i8, to.row as i8 - from.row as i8);
    let (distance, is_straight, is_diagonal) =
        (right.abs().max(down.abs()), right * down == 0, right.abs() == down.abs());
    let on_the_way = |step: i8| Spot {
        column: from.column.saturating_add_signed(step * right.signum()),
        row: from.row.saturating_add_signed(step * down.signum()),
    };
    let is_clear =
        || distance > 0 && (1..distance).all(|step| scene.cell(on_the_way(step)).figure.is_none());
    match figure.shape {
        Shape::Pawn => right.abs() == 1 && down == if figure.side == Side::White { -1 } else { 1 },
        Shape::Knight => (right * down).abs() == 2,
        Shape::King => distance == 1,
        Shape::Rook => is_straight && is_clear(),
        Shape::Bishop => is_diagonal && is_clear(),
        Shape::Queen => (is_straight || is_diagonal) && is_clear(),
        Shape::Disc | Shape::Stone => false,
    }
}

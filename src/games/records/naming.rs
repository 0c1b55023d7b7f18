//! Which game a record says, or shows, that it is of.

use crate::games::{GameKind, REGISTRY, chess};
use crate::record::{Fault, Format, Record, Tags};
use crate::rules::{Refusal, Setup, Side, refuse};
use crate::text::{quoted, same_name};

/// A `Variant` tag with one of these words names how a game began, and not its rules.
const WORDS_FOR_A_START: &str = "\
    opening openings defense defence gambit countergambit attack counterattack variation variante \
    system line game accepted declined theme thematic position setup set custom fen odds handicap \
    endgame ending puzzle study xot \
    alapin alekhine albin benko benoni berlin bird bogo botvinnik budapest caro catalan chigorin \
    colle dragon dutch english evans french giuoco grob gruenfeld grunfeld grünfeld indian italian \
    kan larsen london lopez marshall meran modern najdorf nimzo nimzowitsch owen petroff petrov \
    philidor pirc ponziani reti réti rossolimo scandinavian scheveningen scotch sicilian slav spanish \
    stonewall sveshnikov taimanov tarrasch torre trompowsky vienna winawer";
/// Unless it has one of these too.
const WORDS_FOR_OTHER_RULES: &str = "\
    amazons anti antichess atomic bughouse check checkers crazyhouse draughts duck fog giveaway go \
    hill horde kriegspiel losers losing makruk racing shogi suicide xiangqi";

fn names_a_start(variant: &str) -> bool {
    let variant = variant.to_lowercase();
    let words = || variant.split(|c: char| !c.is_alphanumeric());
    let has_any = |list: &str| words().any(|word| list.split_whitespace().any(|it| it == word));
    let is_eco_code =
        |word: &str| matches!(word.as_bytes(), [b'a'..=b'e', b'0'..=b'9', b'0'..=b'9']);
    // `Dragon Chess` is a game of its own, and `Dragon` an opening.
    let is_other = has_any(WORDS_FOR_OTHER_RULES)
        || (variant.ends_with(" chess") && !has_any("odds thematic custom"));
    (has_any(WORDS_FOR_A_START) || words().any(is_eco_code)) && !is_other
}

/// The game that a `Variant` tag names, and a better known name if it is a rare one.
fn named(variant: &str) -> Option<(&'static GameKind, Option<&'static str>)> {
    REGISTRY.iter().find_map(|&kind| {
        if kind.is_variant(variant) {
            return Some((kind, None));
        }
        let (_, usual) = kind.nicknames.iter().find(|(name, _)| same_name(name, variant))?;
        Some((kind, Some(*usual)))
    })
}

/// The games to try a record as, likeliest first, and whether it names the only one.
pub fn candidates(
    record: &mut Record,
    format: Format,
) -> Result<(Vec<&'static GameKind>, bool), Fault> {
    if let Some(variant) = record.tags.known("Variant") {
        if let Some((kind, usual)) = named(variant) {
            usual.into_iter().for_each(|usual| record.tags.set("Variant", usual));
            return Ok((vec![kind], true));
        }
        let is_opening =
            ["Opening", "Variation"].iter().any(|tag| record.tags.known(tag) == Some(variant));
        if !is_opening && !names_a_start(variant) {
            let cause = format!("the variant {} is not one that Boardroom plays", quoted(variant));
            return Err(Fault::new(record.tags.line_of("Variant"), cause));
        }
    }
    let entries = REGISTRY.iter().copied().filter(|kind| kind.formats.contains(&format));
    let Some((kind, implied)) =
        entries.clone().find_map(|kind| Some((kind, (kind.signature)(record)?)))
    else {
        let has_start = record.tags.known("FEN").is_some();
        let fits = |kind: &&GameKind| kind.may_be_unnamed && !(kind.is_told_by_start && has_start);
        return Ok((entries.filter(fits).collect(), false));
    };
    for &(name, value) in implied {
        if record.tags.get(name).is_none() {
            record.tags.set(name, value);
        }
    }
    Ok((vec![kind], true))
}

/// The side whose name comes first, as far as that can be told without playing a move.
pub fn first_mover_in(record: &mut Record, format: Format) -> Result<Side, Fault> {
    if let [only] = candidates(record, format)?.0[..] {
        return Ok(only.rulebook.first_mover);
    }
    let first = record.tags.iter().find(|(name, _)| ["White", "Black"].contains(name));
    Ok(first.and_then(|(name, _)| name.parse().ok()).unwrap_or(Side::White))
}

/// Whether a record that names no game might be of this one, though that is never assumed.
pub fn could_be(kind: &GameKind, format: Format) -> bool {
    !kind.may_be_unnamed && !kind.rulebook.is_blind && kind.formats.contains(&format)
}

/// Has a record be of this game, unless it names one of ours itself.
pub fn assume_game(kind: &GameKind, tags: &mut Tags) {
    if tags.known("Variant").and_then(named).is_none() {
        set_variant(tags, kind.rulebook.variant);
    }
}

/// Has a record be of this game, played with the options of `setup`.
pub fn assume_options(kind: &GameKind, setup: &Setup, tags: &mut Tags) -> Result<(), Refusal> {
    assume_game(kind, tags);
    for (name, value) in &setup.options {
        kind.rulebook.require_option(name)?;
        let tag = kind.rulebook.options.iter().find(|it| it.name == *name).and_then(|it| it.tag);
        let alone = Setup::default().with(name, value.to_lowercase());
        match (tag, kind.rulebook.variant_for(&alone)) {
            (Some(tag), _) => tags.set(tag, value),
            (None, Some(variant)) => tags.set("Variant", variant),
            (None, None) => {
                // Such an option only chooses the position to start from.
                let start =
                    kind.rulebook.start(&Setup { seed: setup.seed, ..alone })?.mover_view().setup();
                if start == kind.rulebook.start(&Setup::default())?.mover_view().setup() {
                    continue;
                }
                if tags.known("FEN").is_some() {
                    refuse!("give a position or {name} {value}, not both");
                }
                tags.set("FEN", start.position.as_deref().unwrap_or_default());
                kind.rulebook
                    .variant_for(&start)
                    .into_iter()
                    .for_each(|it| tags.set("Variant", it));
            }
        }
    }
    Ok(())
}

/// Sets the `Variant` tag, unless it is right, or is absent and everyone would assume the game.
pub fn name_outright(kind: &GameKind, start: &Setup, tags: &mut Tags) {
    let name = kind.rulebook.variant_for(start).unwrap_or(kind.rulebook.variant);
    match tags.get("Variant") {
        Some(variant) if named(variant).is_some() => {}
        None if name == chess::KIND.rulebook.variant => {}
        _ => set_variant(tags, name),
    }
}

/// What the tag said before is kept, under a name that no program takes for rules.
fn set_variant(tags: &mut Tags, name: &str) {
    if let Some(before) = tags.known("Variant").map(str::to_owned) {
        let has_room = |tag: &&str| tags.known(tag).is_none_or(|held| held == before);
        tags.set(
            ["Opening", "Variation"].into_iter().find(has_room).unwrap_or("SubVariation"),
            before,
        );
    }
    tags.set("Variant", name);
}

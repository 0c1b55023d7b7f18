//! The names and values that a saved game uses, shared by saving and loading.

use super::{Ply, Record, Tags, TimeControl, command, commands_in, disarm_commands};
use crate::rules::{Outcome, Reason, Refusal, Rulebook, Setup, Side, Verdict, refuse};
use crate::text::{first_word, quoted};

pub const VERSION: u32 = 1;

pub mod tag {
    pub const FORMAT: &str = "BoardroomFormat";
    pub const CLOCK: &str = "BoardroomClock";
    pub const MOVE_TIME: &str = "BoardroomMoveTime";
    pub const TURN_TIME: &str = "BoardroomTurnTime";
    pub const SEED: &str = "BoardroomSeed";
    pub const PAUSED: &str = "BoardroomPaused";
    pub const DRAW_OFFER: &str = "BoardroomDrawOffer";
    pub const UNDO_LIMIT: &str = "BoardroomUndoLimit";
    pub const UNDO_FLOOR: &str = "BoardroomUndoFloor";
    pub const REDO: &str = "BoardroomRedo";
    /// The sides of a blind game that belong to a person.
    pub const OWNERS: &str = "BoardroomOwners";
    /// `finished` or `unfinished`, while the game is someone else's and has not been played on.
    pub const IMPORTED: &str = "BoardroomImported";
    /// The rest are only in automatic saves. Which branch to take at each step from the start.
    pub const CURSOR: &str = "BoardroomCursor";
    /// `on` or `off`, once the game has been edited.
    pub const EDITING: &str = "BoardroomEditing";
    /// The games in files that this one may be saved in place of.
    pub const ORIGINS: &str = "BoardroomOrigins";

    /// The file to offer when it is saved.
    pub const FILE: &str = "BoardroomFile";

    /// Present while the game can count toward its player's rating.
    pub const SERIOUS: &str = "BoardroomSerious";
    pub const QUICK: &str = "BoardroomQuick";

    pub const ALL: [&str; 18] = [
        SERIOUS, QUICK, FILE, CURSOR, EDITING, ORIGINS, IMPORTED, OWNERS, FORMAT, CLOCK, MOVE_TIME,
        TURN_TIME, SEED, PAUSED, DRAW_OFFER, UNDO_LIMIT, UNDO_FLOOR, REDO,
    ];
    /// These follow the side's name: `WhiteType`, `BlackLevel`.
    pub const TYPE: &str = "Type";
    pub const LEVEL: &str = "Level";
    pub const ENGINE: &str = "Engine";
}

pub mod comment {
    /// The mover's time after the move.
    pub const MOVER_CLOCK: &str = "clk";
    /// White's and Black's time, where something other than a move changed them.
    pub const BOTH_CLOCKS: &str = "clocks";
    /// The failed tries of a turn that has no move yet.
    pub const TRIES: &str = "tries";
    pub const AMEND: &str = "set";
    pub const END: &str = "end";
    /// `new` or `same`, where the steps are not those that the seats imply.
    pub const STEP: &str = "step";

    /// Those that only a save obeys, or that change the game. No other text may pass for one.
    pub const OURS: [&str; 5] = [AMEND, END, STEP, TRIES, BOTH_CLOCKS];
}

pub const FINISHED: &str = "finished";
pub const NO_CLOCK: &str = "-";

/// Results name the first mover first, so `1-0` is a win for Black in a game that Black begins.
pub fn result_text(rulebook: &Rulebook, winner: Option<Option<Side>>) -> &'static str {
    match winner {
        None => "*",
        Some(None) => "1/2-1/2",
        Some(Some(side)) if side == rulebook.first_mover => "1-0",
        Some(Some(_)) => "0-1",
    }
}

/// The winner or the draw that a result or a count such as `47-17` names, if it names either.
pub fn read_result(first_mover: Side, text: &str) -> Option<Option<Side>> {
    let text = match text.trim() {
        // A game that was won by default.
        "+/-" | "+:-" | "+-" | "+--" => "1-0",
        "-/+" | "-:+" | "-+" | "--+" => "0-1",
        text => text,
    };
    let (first, second) = text.split_once(['-', ':']).unwrap_or((text, ""));
    let is_half = |score: &str| matches!(score.trim(), "1/2" | "½" | "0.5" | "0,5" | ".5" | "=");
    if is_half(first) && (is_half(second) || second.is_empty()) {
        return Some(None);
    }
    let count = |score: &str| {
        let score = score.trim().trim_end_matches(['F', 'f']).trim_end();
        score.strip_suffix(".0").unwrap_or(score).parse().ok()
    };
    let counts: (u32, u32) = (count(first)?, count(second)?);
    (counts != (0, 0)).then(|| Verdict::by_count(counts.0, counts.1).winner(first_mover))
}

/// Why a recorded game ended, if the record says that it was off the board.
pub fn recorded_reason(record: &Record) -> Option<Reason> {
    const SIGNS: [(&str, Reason); 6] = [
        ("adjudication", Reason::Adjudication),
        ("resign", Reason::Resignation),
        ("agree", Reason::Agreement),
        ("time", Reason::Timeout),
        ("infraction", Reason::Forfeit),
        ("forfeit", Reason::Forfeit),
    ];
    let line = &record.main_line;
    let last = line.plies.last().map_or(&line.comments, |ply| &ply.notes.comments);
    let own =
        commands_in(last, comment::END).next().filter(|_| record.tags.get(tag::FORMAT).is_some());
    let own = own.and_then(|ending| ending.split(':').next());
    // Chess.com's sentence starts with the winner's name, which may have any of these in it.
    let stated = record.tags.get("Termination").and_then(|text| text.rsplit(" won ").next());
    [own, stated].into_iter().flatten().find_map(|text| {
        let text = text.to_lowercase();
        SIGNS.iter().find(|(sign, _)| text.contains(sign)).map(|(_, reason)| *reason)
    })
}

/// Whether a result for this reason stands against the last position. Othello's servers play on
/// to the end after a flag has fallen.
pub fn overrules(recorded: Option<Reason>, on_board: &Outcome) -> bool {
    recorded.is_some() && on_board.reason != Reason::Checkmate
}

/// The `Termination` tag, in one of the standard's words.
pub fn termination(reason: Reason) -> &'static str {
    match reason {
        Reason::Timeout => "time forfeit",
        Reason::Forfeit => "rules infraction",
        Reason::Adjudication => "adjudication",
        _ => "normal",
    }
}

/// Gives a game of ours the standard's tags for how it ended and for its clock, whatever they were.
pub fn standardise_own_tags(record: &mut Record, is_over: bool) {
    if record.tags.get(tag::FORMAT).is_none() || record.tags.get(tag::IMPORTED).is_some() {
        return;
    }
    if is_over && record.tags.get("Termination").is_none() {
        record
            .tags
            .set("Termination", termination(recorded_reason(record).unwrap_or(Reason::Recorded)));
    }
    if let Some(Ok(control)) = record.tags.get(tag::CLOCK).map(TimeControl::from_tag) {
        record.tags.set("TimeControl", control.standard_tag());
    }
}

/// Whether a tag holds something that only a save needs.
pub fn is_own_tag(name: &str) -> bool {
    own_tags().any(|own| own.eq_ignore_ascii_case(name))
}

pub fn own_tags() -> impl Iterator<Item = String> {
    let of_side = |side| [tag::TYPE, tag::LEVEL, tag::ENGINE].map(|kind| format!("{side}{kind}"));
    tag::ALL.map(str::to_owned).into_iter().chain(Side::BOTH.into_iter().flat_map(of_side))
}

/// A move again, to begin a variation that goes on from it, with only the notes that change the game.
pub fn repetition_of(ply: &Ply) -> Ply {
    let mut repeated = Ply::new(ply.text.clone(), ply.line);
    let amendments = commands_in(&ply.notes.comments, comment::AMEND);
    repeated.notes.comments.extend(amendments.map(|it| command(comment::AMEND, it)));
    repeated
}

/// The options that these comments change, each with its new value.
pub fn amendments_in(comments: &[String]) -> impl Iterator<Item = (&str, &str)> {
    commands_in(comments, comment::AMEND).map(first_word)
}

pub fn disarm_amendments(comments: &mut [String]) {
    disarm_commands(comments, &[comment::AMEND]);
}

/// The start of a recorded game.
pub fn setup_from_tags(rulebook: &Rulebook, tags: &Tags) -> Setup {
    let position = tags.known("FEN");
    let mut setup = Setup { position: position.map(str::to_owned), ..Setup::default() };
    for option in rulebook.options {
        if let Some(value) = option.tag.and_then(|tag| tags.get(tag)) {
            setup = setup.with(option.name, value);
        }
    }
    if let Some((option, value)) = tags.get("Variant").and_then(|it| rulebook.option_for(it)) {
        setup = setup.with(option, value);
    }
    setup
}

/// The inverse of [`setup_from_tags`].
pub fn setup_to_tags(rulebook: &Rulebook, setup: &Setup, tags: &mut Tags) {
    let in_force = || rulebook.options.iter().filter_map(|it| Some((it, setup.option(it.name)?)));
    let renamed = rulebook.variant_for(setup);
    tags.set("Variant", renamed.unwrap_or(rulebook.variant));
    let usual = rulebook.start(&Setup::default()).ok();
    let usual = usual.and_then(|game| game.view(crate::rules::Viewer::Omniscient).setup().position);
    if let Some(position) = &setup.position
        && (renamed.is_some() || setup.position != usual)
    {
        tags.set("SetUp", 1);
        tags.set("FEN", position);
    }
    for (option, value) in in_force() {
        if let Some(tag) = option.tag {
            tags.set(tag, value);
        }
    }
}

/// Whether the game was saved by this program, in a format that this version reads.
pub fn is_own_format(tags: &Tags) -> Result<bool, Refusal> {
    let Some(text) = tags.get(tag::FORMAT) else { return Ok(false) };
    match text.trim().parse::<u32>() {
        Ok(1..=VERSION) => Ok(true),
        Ok(newer @ 1..) => refuse!(
            "it is in Boardroom format {newer}, and this version reads up to format {VERSION}"
        ),
        _ => refuse!("its Boardroom format, {}, is unknown", quoted(text)),
    }
}

/// A tag is one line, and the comments in a redo line may be several. `¶n` stands for a line end.
pub fn escape_lines(text: &str) -> String {
    text.replace('¶', "¶.").replace('\n', "¶n").replace('\t', "¶t")
}

pub fn unescape_lines(text: &str) -> String {
    text.replace("¶n", "\n").replace("¶t", "\t").replace("¶.", "¶")
}

/// The tags that every record starts with, and what they hold unless the game says otherwise.
pub const ROSTER: [(&str, &str); 4] =
    [("Event", "Casual game"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "-")];

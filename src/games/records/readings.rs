//! The ways in which a record might be meant, tried until one plays through.

use compact_str::CompactString;

use super::naming::{candidates, could_be};
use super::replay::{Failure, Played, Purpose, keep_as_comment};
use crate::games::{GameKind, REGISTRY};
use crate::record::pgn::Numbering;
use crate::record::save_format::{is_own_format, read_result, setup_from_tags};
use crate::record::{Fault, Format, Ply, Record, Variation};
use crate::rules::Setup;
use crate::text::{listed, quoted};

/// How a game is written down away from a computer.
pub struct ScoreSheets {
    pub languages: &'static [Language],
    /// Whether moves that are legal as they stand could mean others in one of them.
    pub is_doubtful: fn(&[Ply]) -> bool,
    /// Whether a move might be no move, but the players' way of recording the result.
    pub signals_result: fn(&str) -> bool,
}

pub struct Language {
    pub name: &'static str,
    /// A move in the game's own notation, unless it cannot be in this language.
    pub translate: fn(&str) -> Option<CompactString>,
}

impl ScoreSheets {
    pub const PLAIN: ScoreSheets =
        ScoreSheets { languages: &[], is_doubtful: |_| false, signals_result: |_| false };
}

/// A record as one game, and what playing it showed.
pub struct Reading {
    pub kind: &'static GameKind,
    pub record: Record,
    pub played: Played,
    pub remarks: Vec<Fault>,
    /// Moves of the main line that cannot be played have become a comment.
    pub is_cut: bool,
}

/// A reading that does not play through.
struct Attempt {
    kind: &'static GameKind,
    record: Record,
    language: Option<&'static Language>,
    failure: Failure,
}

pub fn read(mut record: Record, format: Format, purpose: Purpose) -> Result<Reading, Fault> {
    // A newer version may well have saved a game that this one does not know.
    let is_own = is_own_format(&record.tags).map_err(|cause| Fault::new(0, cause))?;
    let (entries, is_named) = candidates(&mut record, format)?;
    let mut farthest = None;
    for &kind in &entries {
        if (kind.score_sheets.is_doubtful)(&record.main_line.plies) {
            if let Some(reading) = in_any_language(kind, &record, purpose, &mut farthest)? {
                return Ok(reading);
            }
            continue;
        }
        match play(kind, record, purpose) {
            Ok(reading) => return Ok(reading),
            Err(attempt) => record = attempt.record,
        }
    }
    for &kind in &entries {
        if let Some(reading) = in_any_language(kind, &record, purpose, &mut farthest)? {
            return Ok(reading);
        }
    }
    let Some(mut farthest) = farthest else {
        return Err(Fault::new(0, format!("no game comes as {format}")));
    };
    // To guess one of these would turn a slip in a game of chess into another game.
    let mut others = REGISTRY.iter().filter(|kind| !is_named && could_be(kind, format));
    let other = others.find(|it| play(it, record.clone(), Purpose::Check).is_ok());
    let cause = &mut farthest.failure.fault.cause;
    cause.extend(farthest.language.map(|it| format!(" (reading the pieces in {})", it.name)));
    // A save of ours that does not play through has been damaged.
    if farthest.kind.rulebook.is_blind || (is_own && !record.main_line.plies.is_empty()) {
        return Err(farthest.failure.fault);
    }
    if let Some(reading) =
        without_signals(&farthest, purpose).or_else(|| by_option(&farthest, purpose))
    {
        return Ok(reading);
    }
    let is_diagram = format == Format::Pgn
        && (other.is_none() || record.main_line.plies.is_empty() || purpose == Purpose::Show);
    let hint = other.map(|it| format!("; if this is {0}, give --variant {0}", it.rulebook.name));
    farthest.failure.fault.cause.extend(hint);
    match farthest.failure.progress {
        0 if is_diagram => as_diagram(farthest),
        // With no tags and no good move, it may be anything at all.
        1 if record.tags.is_empty() => Err(farthest.failure.fault),
        1.. if purpose == Purpose::Show => as_far_as_legal(farthest),
        _ => Err(farthest.failure.fault),
    }
}

fn play(
    kind: &'static GameKind,
    mut record: Record,
    purpose: Purpose,
) -> Result<Reading, Box<Attempt>> {
    let (setup, mut remarks) = (setup_from_tags(kind.rulebook, &record.tags), Vec::new());
    match (kind.replay)(kind.rulebook, &setup, &mut record, purpose, &mut remarks) {
        Ok(played) => {
            if let Some(mended) = (kind.rulebook.mend)(&setup) {
                remarks.insert(0, Fault::new(record.tags.line_of("FEN"), mended));
                record.tags.set("FEN", played.start.position.as_deref().unwrap_or_default());
            }
            Ok(Reading { kind, record, played, remarks, is_cut: false })
        }
        Err(failure) => Err(Box::new(Attempt { kind, record, language: None, failure })),
    }
}

/// The reading in English or in any other language, provided that all which are legal agree. Of
/// the others, the one that goes `farthest` is kept.
fn in_any_language(
    kind: &'static GameKind,
    record: &Record,
    purpose: Purpose,
    farthest: &mut Option<Attempt>,
) -> Result<Option<Reading>, Fault> {
    let mut legal: Vec<(Option<&Language>, Reading)> = Vec::new();
    for language in [None].into_iter().chain(kind.score_sheets.languages.iter().map(Some)) {
        let Some(translated) = language.map_or(Some(record.clone()), |it| translated(record, it))
        else {
            continue;
        };
        match play(kind, translated, purpose) {
            Ok(reading) => legal.push((language, reading)),
            Err(attempt) => {
                if farthest.iter().all(|it| it.failure.progress < attempt.failure.progress) {
                    *farthest = Some(Attempt { language, ..*attempt });
                }
            }
        }
    }
    let name = |language: &Option<&Language>| language.map_or("English", |it| it.name);
    let Some((language, first)) = legal.first() else { return Ok(None) };
    for (rival, other) in &legal[1..] {
        let mut moves =
            first.played.moves.iter().zip(&other.played.moves).zip(&record.main_line.plies);
        if let Some(((one, other), ply)) = moves.find(|((one, other), _)| one != other) {
            let (text, language, rival) = (quoted(&ply.text), name(language), name(rival));
            let cause = format!(
                "{text} is {one} in {language} and {other} in {rival}, and the game is legal either \
                 way: write the pieces as K, Q, R, B and N, and pawns with no letter"
            );
            return Err(Fault::new(ply.line, cause));
        }
    }
    let names = listed(legal.iter().flat_map(|(language, _)| name(language).split(" or ")), "or");
    let (language, mut reading) = legal.swap_remove(0);
    let remark = language.map(|_| Fault::new(0, format!("the pieces are read in {names}")));
    reading.remarks.splice(..0, remark);
    Ok(Some(reading))
}

/// Nothing if the main line cannot be in this language, or has none of its letters.
fn translated(record: &Record, language: &Language) -> Option<Record> {
    fn translate(line: &mut Variation, language: &Language) {
        for ply in &mut line.plies {
            (language.translate)(&ply.text).into_iter().for_each(|text| ply.text = text);
            ply.notes.variations.iter_mut().for_each(|line| translate(line, language));
        }
    }
    let mut differs = false;
    for ply in &record.main_line.plies {
        differs |= (language.translate)(&ply.text)? != ply.text;
    }
    let mut record = differs.then(|| record.clone())?;
    translate(&mut record.main_line, language);
    Some(record)
}

/// A finished game without the last move or two, if they only record its result.
fn without_signals(attempt: &Attempt, purpose: Purpose) -> Option<Reading> {
    let Attempt { kind, record, failure, .. } = attempt;
    let results = [record.tags.get("Result"), record.result.as_deref()];
    results.into_iter().flatten().find_map(|it| read_result(kind.rulebook.first_mover, it))?;
    let good = failure.progress.checked_sub(1)?;
    let is_signal = |ply: &Ply| {
        (kind.score_sheets.signals_result)(&ply.text) && ply.notes.variations.is_empty()
    };
    let rest = &record.main_line.plies[good..];
    let mut record =
        (matches!(rest.len(), 1 | 2) && rest.iter().all(is_signal)).then(|| record.clone())?;
    let signals = record.main_line.plies.split_off(good);
    let comments = record.main_line.comments_after(good);
    comments.extend(signals.into_iter().flat_map(|ply| ply.notes.comments));
    let mut reading = play(kind, record, purpose).ok()?;
    let cause = format!(
        "{}; it is left out, as an electronic board's way of recording the result",
        failure.fault.cause
    );
    reading.remarks.push(Fault::new(failure.fault.line, cause));
    Some(reading)
}

/// A record that names no variant, and whose castling rights and moves make sense only in one.
fn by_option(attempt: &Attempt, purpose: Purpose) -> Option<Reading> {
    let Attempt { kind, record, .. } = attempt;
    let setup = setup_from_tags(kind.rulebook, &record.tags);
    (kind.rulebook.mend)(&setup).filter(|_| record.tags.known("Variant").is_none())?;
    let mut variants = kind.rulebook.options.iter().filter_map(|option| option.variants.first());
    variants.find_map(|(variant, _)| {
        let mut record = record.clone();
        record.tags.set("Variant", variant);
        let is_sound =
            (kind.rulebook.mend)(&setup_from_tags(kind.rulebook, &record.tags)).is_none();
        let mut reading = play(kind, record, purpose).ok().filter(|_| is_sound)?;
        reading
            .remarks
            .push(Fault::new(0, format!("it is read as {variant}, where alone it is legal")));
        Some(reading)
    })
}

fn as_far_as_legal(attempt: Attempt) -> Result<Reading, Fault> {
    let Attempt { kind, mut record, failure: Failure { progress, numbering, fault }, .. } = attempt;
    let rest = record.main_line.plies.split_off(progress - 1);
    keep_as_comment(rest, &mut record.main_line, numbering);
    let Ok(mut reading) = play(kind, record, Purpose::Show) else { return Err(fault) };
    let cause = format!("{}; from there on the game is kept as a comment", fault.cause);
    reading.remarks.push(Fault::new(fault.line, cause));
    Ok(Reading { is_cut: true, ..reading })
}

/// A start that cannot be played from can still be looked at, with what is said of it.
fn as_diagram(attempt: Attempt) -> Result<Reading, Fault> {
    let Attempt { kind, mut record, failure: Failure { fault, .. }, .. } = attempt;
    let setup = Setup { may_be_diagram: true, ..setup_from_tags(kind.rulebook, &record.tags) };
    let Ok(view) = kind.rulebook.start(&setup).map(|game| game.mover_view()) else {
        return Err(fault);
    };
    let numbering = Numbering::default().after(kind.rulebook.plies_before(&*view));
    let moves = std::mem::take(&mut record.main_line.plies);
    let is_cut = !moves.is_empty();
    let fate = if is_cut { ", and its moves as a comment" } else { "" };
    keep_as_comment(moves, &mut record.main_line, numbering);
    let played = Played {
        start: Setup { may_be_diagram: true, ..view.setup() },
        numbering,
        moves: Vec::new(),
        visits: Vec::new(),
        end: None,
    };
    let remark = Fault::new(fault.line, format!("{}; it is kept as a diagram{fate}", fault.cause));
    Ok(Reading { kind, record, played, remarks: vec![remark], is_cut })
}

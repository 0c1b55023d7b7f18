//! Writes the games of a file in another format, and keeps count of what that format cannot hold.

#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::io::{self, Write};

use compact_str::CompactString;
use serde::{Serialize, Serializer};

use crate::games::{Checked, Purpose, check};
use crate::record::{
    Detail, Fault, Format, Found, Notes, ReadError, Tags, Variation, ggf, is_unknown, pgn,
    take_commands, transcript,
};
use crate::rules::{Refusal, refuse};
use crate::text::{counted, is_control, listed, printable};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Pgn,
    Ggf,
    Transcript,
    Json,
}

pub struct Converter<W> {
    target: Target,
    output: W,
    pub written: usize,
    losses: Losses,
}

/// How many games have lost each thing.
#[derive(Default)]
struct Losses {
    comments: usize,
    glyphs: usize,
    variations: usize,
    results: usize,
    tags: usize,
    tag_names: BTreeSet<String>,
}

impl Target {
    fn purpose(self) -> Purpose {
        if self == Target::Json { Purpose::Check } else { Purpose::Rewrite }
    }

    pub fn detail(self) -> Detail {
        if self == Target::Json { Detail::Play } else { Detail::Whole }
    }

    fn format(self) -> Option<Format> {
        match self {
            Target::Pgn => Some(Format::Pgn),
            Target::Ggf => Some(Format::Ggf),
            Target::Transcript => Some(Format::Transcript),
            Target::Json => None,
        }
    }

    pub fn require_room_for(self, game: &Checked) -> Result<(), Refusal> {
        match self.format() {
            Some(format) if !game.kind.formats.contains(&format) => {
                refuse!("{} cannot be written as {format}", game.kind.rulebook.title)
            }
            Some(Format::Transcript) if game.moves.is_empty() && game.unusual_start().is_none() => {
                refuse!("a game with no moves cannot be written as a transcript")
            }
            _ => Ok(()),
        }
    }
}

impl<W: Write> Converter<W> {
    pub fn new(target: Target, output: W) -> Converter<W> {
        Converter { target, output, written: 0, losses: Losses::default() }
    }

    /// Writes a game that the target has room for.
    pub fn add(&mut self, game: Checked) -> io::Result<()> {
        self.written += 1;
        let text = match self.target {
            Target::Json => return self.add_json(&game),
            Target::Pgn => {
                let (gap, numbering) = (if self.written > 1 { "\n" } else { "" }, game.numbering);
                format!("{gap}{}", pgn::write(&game.into_explicit_record(), numbering))
            }
            Target::Ggf => self.ggf_line(game),
            Target::Transcript => self.transcript_line(&game),
        };
        self.output.write_all(text.as_bytes())
    }

    fn add_json(&mut self, game: &Checked) -> io::Result<()> {
        #[derive(Serialize)]
        struct Line<'g> {
            game: &'g str,
            #[serde(serialize_with = "as_object")]
            tags: &'g Tags,
            start: Option<&'g str>,
            #[serde(serialize_with = "as_array")]
            moves: &'g [CompactString],
            result: Option<&'g str>,
        }
        self.losses.count_notes(&game.record.main_line);
        let line = Line {
            game: game.kind.rulebook.name,
            tags: &game.record.tags,
            start: game.start.position.as_deref(),
            moves: &game.moves,
            result: game.result_word(),
        };
        serde_json::to_writer(&mut self.output, &line)?;
        self.output.write_all(b"\n")
    }

    fn ggf_line(&mut self, mut game: Checked) -> String {
        let (text, lost_tags) = game.to_ggf();
        for ply in &mut game.record.main_line.plies {
            take_commands(&mut ply.notes.comments, &ggf::MOVE_COMMANDS);
        }
        self.losses.count_notes(&game.record.main_line);
        self.losses.count_tags(lost_tags);
        text
    }

    fn transcript_line(&mut self, game: &Checked) -> String {
        let is_lost = |(name, value): &(&str, &str)| {
            !is_unknown(value) && !["Variant", "SetUp", "FEN", "Result"].contains(name)
        };
        self.losses.count_tags(
            game.record.tags.iter().filter(is_lost).map(|it| it.0.to_owned()).collect(),
        );
        self.losses.count_notes(&game.record.main_line);
        self.losses.results += usize::from(game.winner.is_some() && game.end.is_none());
        // A square on its own would be taken for a pawn's move.
        let start = game.start.position.as_deref().filter(|_| game.moves.len() == 1);
        transcript::write(start.or(game.unusual_start()), &game.moves)
    }

    /// The output, and a phrase for what it lacks, if it lacks anything.
    pub fn finish(self) -> (W, Option<String>) {
        let Losses { comments, glyphs, variations, results, tags, tag_names } = self.losses;
        let names = format!("tags ({})", Vec::from_iter(tag_names).join(", "));
        let kinds = [
            (tags, &*names),
            (comments, "comments"),
            (glyphs, "glyphs"),
            (variations, "variations"),
            (results, "results that the board does not show"),
        ];
        let lost = kinds.iter().filter(|(games, _)| *games > 0);
        let lost = listed(
            lost.map(|(games, kind)| format!("the {kind} of {}", counted(*games, "game"))),
            "or",
        );
        let format = self.target.format().map_or("JSON".to_owned(), |it| it.to_string());
        (self.output, (!lost.is_empty()).then(|| format!("{format} cannot hold {lost}")))
    }
}

impl Losses {
    fn count_notes(&mut self, line: &Variation) {
        let notes = || line.plies.iter().map(|ply| &ply.notes);
        let has_comments = |notes: &Notes| {
            !notes.comments.is_empty() || notes.variations.iter().any(|it| !it.afterword.is_empty())
        };
        self.comments += usize::from(!line.comments.is_empty() || notes().any(has_comments));
        self.glyphs += usize::from(notes().any(|it| !it.glyphs.is_empty()));
        self.variations += usize::from(notes().any(|it| !it.variations.is_empty()));
    }

    fn count_tags(&mut self, names: Vec<String>) {
        const MOST_NAMED: usize = 30;
        self.tags += usize::from(!names.is_empty());
        let room = MOST_NAMED.saturating_sub(self.tag_names.len());
        self.tag_names.extend(names.iter().take(room).map(|name| printable(name).into_owned()));
    }
}

fn as_array<S: Serializer>(moves: &&[CompactString], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(moves.iter().map(CompactString::as_str))
}

/// JSON escapes the ASCII control characters, but lets the others through to a terminal.
fn as_object<S: Serializer>(tags: &&Tags, out: S) -> Result<S::Ok, S::Error> {
    let is_safe = |text: &str| {
        text.bytes().all(|byte| byte < 0x7f) || !text.contains(|c: char| c > '~' && is_control(c))
    };
    out.collect_map(
        tags.iter().map(|(name, value)| {
            (name, if is_safe(value) { value.into() } else { printable(value) })
        }),
    )
}

/// The game, if the target has room for it.
pub fn check_for(target: Target, found: Found) -> Result<Checked, ReadError> {
    let place = found.place;
    let game = check(found, target.purpose())?;
    target.require_room_for(&game).map_err(|cause| place.of(Fault::new(0, cause)))?;
    Ok(game)
}

use std::io::Read;

use super::lexer::{Lexer, Token};
use super::source::Source;
use crate::record::encoding::ascii_compatible;
use crate::record::{MAX_GAME_BYTES, MAX_NESTING, MAX_PLIES, Ply, ReadError, Record, Variation};

/// More tags than this are no game, and looking one up would be slow.
const MAX_TAGS: usize = 1_000;

/// Streams the games of a PGN file. A game that cannot be read is an error of its own, and the
/// games after it still follow.
pub struct Reader<'a> {
    lexer: Lexer<'a>,
    games_read: usize,
    first_line: u64,
    is_finished: bool,
}

impl<'a> Reader<'a> {
    pub fn new(input: impl Read + 'a) -> Reader<'a> {
        let lexer = Lexer::new(Source::new(ascii_compatible(input)));
        Reader { lexer, games_read: 0, first_line: 1, is_finished: false }
    }

    fn read_game(&mut self) -> Draft {
        let mut draft = Draft::default();
        let mut is_first = true;
        while self.lexer.peek().is_some_and(|token| draft.continues_with(token)) {
            let Some((line, token)) = self.lexer.next() else { break };
            if std::mem::take(&mut is_first) {
                self.first_line = line;
            }
            if let Err(cause) = draft.add(line, token) {
                draft.fault.get_or_insert((line, cause));
            }
        }
        if let Some(&(line, _)) = draft.open_variations.last() {
            draft.fault.get_or_insert((line, "a variation is never closed".to_owned()));
        }
        draft
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_finished {
            return None;
        }
        self.lexer.source.consumed = 0;
        let mut draft = self.read_game();
        let source = &mut self.lexer.source;
        // After either of these there is no telling where the next game starts.
        let fatal = source.failure.take().map(|failure| (source.line, failure.to_string()));
        let fatal = fatal.or_else(|| {
            let cause = format!("the game is past the limit of {} MiB", MAX_GAME_BYTES >> 20);
            source.is_past_limit().then_some((self.first_line, cause))
        });
        self.is_finished = fatal.is_some();
        draft.fault = fatal.or(draft.fault);

        self.games_read += 1;
        match draft.fault {
            Some((line, cause)) => Some(Err(ReadError { line, game: self.games_read, cause })),
            None => {
                (draft.has_movetext || !draft.record.tags.is_empty()).then_some(Ok(draft.record))
            }
        }
    }
}

/// A game being read.
#[derive(Default)]
struct Draft {
    record: Record,
    tag_count: usize,
    has_movetext: bool,
    /// Innermost last, each with the line that it starts on.
    open_variations: Vec<(u64, Variation)>,
    /// The first fault. From there on the game is only skipped.
    fault: Option<(u64, String)>,
}

impl Draft {
    fn continues_with(&self, token: &Token) -> bool {
        match token {
            Token::Tag { name, .. } => {
                !self.has_movetext && (name != "Event" || self.record.tags.get(name).is_none())
            }
            Token::Comment(_) => true,
            Token::FirstNumber if self.open_variations.is_empty() => {
                self.record.result.is_none() && self.record.main_line.plies.len() < 2
            }
            _ => self.record.result.is_none(),
        }
    }

    fn add(&mut self, line: u64, token: Token) -> Result<(), String> {
        self.has_movetext |=
            !matches!(token, Token::Tag { .. } | Token::Comment(_) | Token::Fault(_));
        match token {
            Token::Result(result) if self.open_variations.is_empty() => {
                self.record.result = Some(result);
            }
            _ if self.fault.is_some() => {}
            Token::Result(_) | Token::FirstNumber => {}
            Token::Fault(cause) => return Err(cause),
            Token::Tag { .. } if self.tag_count == MAX_TAGS => {
                return Err(format!("the game is past the limit of {MAX_TAGS} tags"));
            }
            Token::Tag { name, value } => {
                self.tag_count += 1;
                self.record.tags.set(&name, value);
            }
            Token::Move(text) => {
                let plies = &mut self.innermost().plies;
                if plies.len() == MAX_PLIES {
                    return Err(format!("a line of play is past the limit of {MAX_PLIES} plies"));
                }
                plies.push(Ply { text, line, ..Ply::default() });
            }
            Token::Comment(text) => {
                let Variation { comments, plies } = self.innermost();
                plies.last_mut().map_or(comments, |ply| &mut ply.notes.comments).push(text);
            }
            Token::Glyph(glyph) => self.last_ply("a glyph")?.notes.glyphs.push(glyph),
            Token::VariationStart => {
                self.last_ply("a variation")?;
                if self.open_variations.len() == MAX_NESTING {
                    return Err(format!("variations nest past the limit of {MAX_NESTING}"));
                }
                self.open_variations.push((line, Variation::default()));
            }
            Token::VariationEnd => {
                let (_, variation) = self.open_variations.pop().ok_or(") closes nothing")?;
                self.last_ply("a variation")?.notes.variations.push(variation);
            }
        }
        Ok(())
    }

    fn innermost(&mut self) -> &mut Variation {
        self.open_variations.last_mut().map_or(&mut self.record.main_line, |(_, it)| it)
    }

    fn last_ply(&mut self, follower: &str) -> Result<&mut Ply, String> {
        self.innermost().plies.last_mut().ok_or_else(|| format!("{follower} follows no move"))
    }
}

use std::io::Read;

use super::lexer::{self, Token};
use super::tag::RawTag;
use crate::record::encoding::{ascii_compatible, decode, is_space, plain};
use crate::record::source::Source;
use crate::record::{
    Detail, Fault, MAX_NESTING, MAX_PARTS, MAX_PLIES, Ply, ReadError, Record, Variation, prose,
    transcript,
};
use crate::text::quoted;

/// More tags than this are no game, and looking one up would be slow.
pub const MAX_TAGS: usize = 1_000;

/// Streams the games of a text that is known to be PGN and nothing else, such as our own.
pub struct Reader<'a> {
    source: Source<'a>,
    games_read: usize,
    is_finished: bool,
}

impl<'a> Reader<'a> {
    pub fn new(input: impl Read + 'a) -> Reader<'a> {
        Reader { source: Source::new(ascii_compatible(input)), games_read: 0, is_finished: false }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_finished {
            return None;
        }
        self.source.begin_game();
        let (line, mut draft) = (self.source.line, Draft::default());
        draft.read(&mut self.source);
        let fatal = self.source.take_fault(line);
        self.is_finished = fatal.is_some() || draft.is_overgrown();
        self.games_read += 1;
        match fatal.or(draft.fault.take()) {
            Some(Fault { line, cause }) => {
                Some(Err(ReadError { line, game: self.games_read, cause }))
            }
            None => draft.is_game().then_some(Ok(draft.record)),
        }
    }
}

/// A game being read.
#[derive(Default)]
pub struct Draft {
    pub record: Record,
    pub detail: Detail,
    /// The first fault. From there on the game is only skipped.
    pub fault: Option<Fault>,
    pub remarks: Vec<Fault>,
    tag_count: usize,
    part_count: usize,
    main_plies: usize,
    has_movetext: bool,
    has_comment: bool,
    /// Innermost last, each with the line that it starts on.
    open_variations: Vec<(u64, Variation)>,
    /// Glyphs that stand before the first move of a line, as ChessBase's "better is" does.
    early_glyphs: Vec<u8>,
}

impl Draft {
    /// Reads up to where the next game starts.
    pub fn read(&mut self, source: &mut Source) {
        let (mut last_line, mut paragraphs) = (source.line, 0);
        while let Some(first) = source.skip_blanks() {
            let line = source.line;
            let may_end =
                line > last_line + 1 && self.has_movetext && self.open_variations.is_empty();
            paragraphs += usize::from(may_end);
            // A bracket there begins the next game even if its tag is spoilt.
            if may_end
                && (first == b'['
                    || (paragraphs <= MAX_PLIES && prose::is_title_or_postscript(source)))
            {
                break;
            }
            let (token, length) = lexer::peek(source, first);
            if !self.continues_with(&token) {
                break;
            }
            self.part_count += usize::from(!matches!(token, Token::Tag(_) | Token::Filler));
            if self.is_overgrown() {
                let cause = format!("the game is past the limit of {MAX_PARTS} moves and notes");
                self.fault.get_or_insert_with(|| Fault::new(line, cause));
                break;
            }
            if let Err(cause) = self.add(line, token) {
                self.fault.get_or_insert_with(|| Fault::new(line, cause));
            }
            if first == b'{' {
                source.consume(length);
            } else {
                source.consume_in_line(length);
            }
            last_line = source.line;
            if self.has_movetext && self.record.result.is_none() {
                let skips_figures = match self.detail {
                    Detail::Whole => false,
                    Detail::Play => self.has_comment,
                    Detail::Tags => true,
                };
                source.consume_in_line(lexer::idle_length(source.window(), skips_figures));
            }
        }
        if let Some(&(line, _)) = self.open_variations.last() {
            self.fault.get_or_insert_with(|| Fault::new(line, "a variation is never closed"));
        }
        if !self.early_glyphs.is_empty() {
            self.remarks.push(Fault::new(last_line, "a glyph that belongs to no move is left out"));
        }
    }

    /// Whether reading stopped short of the game's end.
    #[inline]
    pub fn is_overgrown(&self) -> bool {
        self.part_count > MAX_PARTS
    }

    pub fn is_game(&self) -> bool {
        self.has_movetext || !self.record.tags.is_empty()
    }

    #[inline]
    fn continues_with(&self, token: &Token) -> bool {
        match token {
            Token::Tag(tag) => {
                !self.has_movetext
                    && (tag.name != b"Event" || self.record.tags.get("Event").is_none())
            }
            Token::Comment(_) | Token::UnclosedComment => true,
            Token::FirstNumber if self.open_variations.is_empty() => {
                self.record.result.is_none() && self.main_plies < 2
            }
            _ => self.record.result.is_none(),
        }
    }

    #[inline]
    fn add(&mut self, line: u64, token: Token) -> Result<(), String> {
        let is_main = self.open_variations.is_empty();
        self.has_movetext |=
            !matches!(token, Token::Tag(_) | Token::Comment(_) | Token::Filler | Token::Fault(_));
        // Where a game ends must not depend on whether it is kept.
        let is_kept = self.fault.is_none() && (self.detail != Detail::Tags || self.tag_count == 0);
        match token {
            Token::Result(result) if is_main => self.record.result = Some(result),
            Token::Fault(cause) => return Err(cause),
            Token::UnclosedComment => return Err("a comment is never closed".to_owned()),
            Token::Tag(tag) => self.add_tag(line, &tag)?,
            Token::Move(text) if is_main && self.is_double_forfeit(&text) => {
                self.record.result = Some("*".to_owned());
            }
            Token::Move(text) => {
                self.main_plies += usize::from(is_main);
                if !is_kept {
                    return Ok(());
                }
                match transcript::joined_moves(&text) {
                    Some(moves) => moves.into_iter().try_for_each(|it| self.add_move(line, it))?,
                    None => self.add_move(line, &text)?,
                }
            }
            Token::VariationStart if self.open_variations.len() == MAX_NESTING => {
                return Err(format!("variations nest past the limit of {MAX_NESTING}"));
            }
            Token::VariationStart => {
                let follows_move = !is_kept || !self.innermost().plies.is_empty();
                self.open_variations.push((line, Variation::default()));
                if !follows_move {
                    return Err("a variation follows no move".to_owned());
                }
            }
            Token::VariationEnd => {
                let (_, mut variation) = self.open_variations.pop().ok_or(") closes nothing")?;
                variation.plies.shrink_to_fit();
                if let Some(ply) = self.innermost().plies.last_mut() {
                    ply.notes.variations.push(variation);
                }
            }
            Token::Comment(bytes) if is_kept => {
                self.has_comment = true;
                self.innermost().last_comments().push(comment_text(bytes));
            }
            Token::Glyph(glyph) if is_kept => match self.innermost().plies.last_mut() {
                Some(ply) => ply.notes.glyphs.push(glyph),
                None => self.early_glyphs.push(glyph),
            },
            _ => {}
        }
        Ok(())
    }

    /// Tournament files give `0-0` as the result of a game to which neither player came.
    #[inline]
    fn is_double_forfeit(&self, text: &str) -> bool {
        self.main_plies == 0 && text == "0-0" && self.record.tags.get("Result") == Some(text)
    }

    fn add_tag(&mut self, line: u64, tag: &RawTag) -> Result<(), String> {
        if self.tag_count == MAX_TAGS {
            return Err(format!("the game is past the limit of {MAX_TAGS} tags"));
        }
        self.tag_count += 1;
        let (name, value) = (decode(tag.name), tag.value());
        let is_notation = matches!(&*name, "FEN" | "Result");
        let value = if is_notation { plain(&value).trim().into() } else { value.into() };
        if let Some(earlier) = self.record.tags.set_on_line(&name, value, line) {
            let cause = format!("a second {name} tag takes the place of {}", quoted(&earlier));
            self.remarks.push(Fault::new(line, cause));
        }
        Ok(())
    }

    #[inline]
    fn add_move(&mut self, line: u64, text: &str) -> Result<(), String> {
        const USUAL_PLIES: usize = 128;
        if self.main_plies == 1 {
            self.record.main_line.plies.reserve(USUAL_PLIES);
        }
        if self.innermost().plies.len() == MAX_PLIES {
            return Err(format!("a line of play is past the limit of {MAX_PLIES} plies"));
        }
        let mut ply = Ply::new(text, line);
        ply.notes.glyphs = std::mem::take(&mut self.early_glyphs);
        self.innermost().plies.push(ply);
        Ok(())
    }

    #[inline]
    fn innermost(&mut self) -> &mut Variation {
        self.open_variations.last_mut().map_or(&mut self.record.main_line, |(_, it)| it)
    }
}

#[inline]
fn comment_text(bytes: &[u8]) -> String {
    let text = decode(bytes.trim_ascii());
    let text = text.trim_matches(is_space);
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.to_owned()
    }
}

//! One game, built up from its tokens.

use super::lexer::{self, Token};
use super::tag::{Form, RawTag};
use crate::record::source::Source;
use crate::record::typography::{is_space, plain, text_of};
use crate::record::{
    Detail, Fault, MAX_NESTING, MAX_PARTS, MAX_PLIES, MAX_REMARKS, Notes, Ply, Record, Variation,
    is_unknown, prose, transcript,
};
use crate::text::quoted;

/// More tags than this are no game, and looking one up would be slow.
pub const MAX_TAGS: usize = 1_000;
/// Asking whether a paragraph is a title is slow, so it is asked of only so many in one game.
const MAX_PARAGRAPHS: usize = 2_000;

/// A game being read.
#[derive(Default)]
pub struct Draft {
    pub record: Record,
    pub detail: Detail,
    /// With no tags and no move numbers, the game ends with its line.
    pub may_end_with_line: bool,
    /// The first fault. From there on the game is only skipped.
    pub fault: Option<Fault>,
    pub remarks: Vec<Fault>,
    tag_count: usize,
    part_count: usize,
    /// Tags and idle marks take little memory, but they take time.
    other_count: usize,
    main_plies: usize,
    has_movetext: bool,
    /// In the main line.
    has_comment: bool,
    /// A move number has come since the last move.
    is_numbered: bool,
    last_move_was_numbered: bool,
    /// Innermost last.
    open_variations: Vec<OpenVariation>,
    /// What stands before the first move of a line, as ChessBase's glyph for "better is" does.
    early_notes: Notes,
}

struct OpenVariation {
    line: u64,
    variation: Variation,
    /// Those of the line that it branches from, which has no move yet.
    early_notes: Notes,
}

impl Draft {
    /// Reads up to where the next game starts.
    pub fn read(&mut self, source: &mut Source) {
        let (mut last_line, mut paragraphs) = (source.line, 0);
        while let Some(first) = source.skip_blanks() {
            let line = source.line;
            let is_at_rest = self.has_movetext && self.open_variations.is_empty();
            let may_end = line > last_line + 1 && is_at_rest;
            paragraphs += usize::from(may_end);
            // A bracket there begins the next game even if its tag is spoilt.
            if may_end
                && (first == b'['
                    || (paragraphs <= MAX_PARAGRAPHS && prose::is_title_or_postscript(source)))
            {
                break;
            }
            let starts_bare_line = line > last_line && self.tag_count == 0;
            if starts_bare_line && is_at_rest && self.may_end_with_line {
                break;
            }
            let (mut token, length) = lexer::peek(source, first, !self.open_variations.is_empty());
            // After its number, `N f3` is no novelty and a pawn's move.
            if first == b'N' && self.is_numbered && matches!(token, Token::Glyph(_)) {
                token = Token::Move("N".into());
            }
            if !self.continues_with(&token, line > last_line) {
                break;
            }
            match token {
                Token::Tag(_) | Token::Filler => self.other_count += 1,
                _ => self.part_count += 1,
            }
            if self.is_overgrown() {
                let cause = format!("the game is past the limit of {MAX_PARTS} moves and notes");
                self.fault.get_or_insert_with(|| Fault::new(line, cause));
                break;
            }
            let spans_lines = first == b'{' || matches!(token, Token::UnopenedComment(_));
            let is_number =
                first.is_ascii_digit() && matches!(token, Token::FirstNumber | Token::Filler);
            if is_number {
                (self.is_numbered, self.may_end_with_line) = (true, false);
            }
            if let Err(cause) = self.add(line, token) {
                self.fault.get_or_insert_with(|| Fault::new(line, cause));
            }
            if is_number && !self.has_movetext {
                self.doubt_first_number(line, &source.window()[..length]);
            }
            if spans_lines {
                source.consume(length);
            } else {
                source.consume_in_line(length);
            }
            last_line = source.line;
            if self.has_movetext && self.record.result.is_none() {
                self.read_plain_moves(source);
            }
        }
        self.finish(last_line);
    }

    /// A run of moves on one line is most of any file, and needs none of the care that `read` takes.
    #[inline]
    fn read_plain_moves(&mut self, source: &mut Source) {
        self.skip_idle(source);
        while self.part_count < MAX_PARTS
            && let Some(text) = lexer::plain_move(source.window())
        {
            self.part_count += 1;
            if let Err(cause) = self.add_word(source.line, &text) {
                self.fault.get_or_insert_with(|| Fault::new(source.line, cause));
            }
            source.consume_in_line(text.len());
            self.skip_idle(source);
        }
    }

    #[inline(always)]
    fn skip_idle(&mut self, source: &mut Source) {
        let skips_figures = match self.detail {
            Detail::Whole => false,
            Detail::Play | Detail::Heading => self.has_comment,
            Detail::Tags => true,
        };
        let length = lexer::idle_length(source.window(), skips_figures);
        self.is_numbered |= source.window()[..length].trim_ascii_end().ends_with(b".");
        source.consume_in_line(length);
    }

    /// The rest of a game that was cut in two may be legal from the start, by chance.
    fn doubt_first_number(&mut self, line: u64, written: &[u8]) {
        let number = text_of(written).trim_end_matches('.').parse().unwrap_or(1_u32);
        if number > 1 && self.record.tags.known("FEN").is_none() {
            self.remark(
                line,
                format_args!("it begins at move {number}, but is played from the usual start"),
            );
        }
    }

    fn finish(&mut self, last_line: u64) {
        if let Some(open) = self.open_variations.last() {
            self.fault.get_or_insert_with(|| Fault::new(open.line, "a variation is never closed"));
        }
        if let Err(cause) = self.drop_early_notes(last_line) {
            self.fault.get_or_insert_with(|| Fault::new(last_line, cause));
        }
        // A forfeit such as `0-0` or `+:-` ends the moves as a result does, and may look like one of them.
        let Record { tags, main_line, result } = &mut self.record;
        let is_forfeit = |last: &mut Ply| {
            tags.get("Result") == Some(&last.text) && last.notes.variations.is_empty()
        };
        if result.is_none()
            && !self.last_move_was_numbered
            && let Some(forfeit) = main_line.plies.pop_if(is_forfeit)
        {
            main_line.last_comments().extend(forfeit.notes.comments);
            *result = Some("*".to_owned());
        }
    }

    fn drop_early_notes(&mut self, line: u64) -> Result<(), &'static str> {
        let Notes { glyphs, variations, .. } = std::mem::take(&mut self.early_notes);
        if !glyphs.is_empty() {
            self.remark(line, "a glyph that belongs to no move is left out");
        }
        if variations.is_empty() { Ok(()) } else { Err("a variation follows no move") }
    }

    fn remark(&mut self, line: u64, cause: impl std::fmt::Display) {
        if self.remarks.len() < MAX_REMARKS {
            self.remarks.push(Fault::new(line, cause));
        }
    }

    /// Whether reading stopped short of the game's end.
    #[inline]
    pub fn is_overgrown(&self) -> bool {
        self.part_count.max(self.other_count) > MAX_PARTS
    }

    pub fn is_game(&self) -> bool {
        self.has_movetext || !self.record.tags.is_empty()
    }

    #[inline]
    fn continues_with(&self, token: &Token, starts_line: bool) -> bool {
        let starts_bare_line = starts_line && self.tag_count == 0;
        match token {
            Token::Tag(tag) if !tag.is_unmistakable => self.record.result.is_none(),
            Token::Tag(tag) => {
                !self.has_movetext
                    && (tag.name != b"Event" || self.record.tags.get("Event").is_none())
            }
            Token::Fence => !self.is_game(),
            Token::Comment(_) | Token::UnclosedComment | Token::Stray(_) => true,
            Token::Aside(_) if self.record.result.is_some() => !starts_line,
            // Black's first move may have the number again, but a list has a game to a line.
            Token::FirstNumber if self.open_variations.is_empty() => {
                self.record.result.is_none() && self.main_plies < 2 - usize::from(starts_bare_line)
            }
            _ => self.record.result.is_none(),
        }
    }

    #[inline]
    fn add(&mut self, line: u64, token: Token) -> Result<(), String> {
        let is_main = self.open_variations.is_empty();
        self.has_movetext |= matches!(
            token,
            Token::Move(_)
                | Token::FirstNumber
                | Token::Glyph(_)
                | Token::UnclosedComment
                | Token::VariationStart(_)
                | Token::Result(_)
        );
        let is_kept = self.is_kept();
        match token {
            Token::Result(result) if is_main => self.record.result = Some(result),
            Token::Fault(cause) => return Err(cause),
            Token::UnclosedComment => return Err("a comment is never closed".to_owned()),
            Token::Tag(tag) if self.has_movetext => {
                return Err(format!(
                    "[{}…] stands among the moves, outside any comment",
                    text_of(tag.name)
                ));
            }
            Token::Tag(tag) => self.add_tag(line, &tag)?,
            Token::Stray(closer) => {
                self.remark(line, format_args!("a {closer} that closes nothing is left out"));
            }
            Token::Move(text) if is_main && self.is_double_forfeit(&text) => {
                self.record.result = Some("*".to_owned());
            }
            Token::Move(text) => self.add_word(line, &text)?,
            Token::VariationStart(_) if self.open_variations.len() == MAX_NESTING => {
                return Err(format!("variations nest past the limit of {MAX_NESTING}"));
            }
            Token::VariationStart(number) => {
                let variation = Variation { number, ..Variation::default() };
                let early_notes = std::mem::take(&mut self.early_notes);
                self.open_variations.push(OpenVariation { line, variation, early_notes });
            }
            Token::VariationEnd => self.close_variation(line, is_kept)?,
            Token::Comment(bytes) if self.is_spare(bytes) => {}
            Token::Comment(bytes) if is_kept => self.add_comment(bytes),
            Token::UnopenedComment(bytes) if is_kept => {
                let words = quoted(text_of(bytes).trim());
                self.remark(
                    line,
                    format_args!("{words} is closed but never opened, and is kept as a comment"),
                );
                self.add_comment(bytes);
            }
            Token::Aside(bytes) if is_kept => {
                let words = quoted(&text_of(bytes));
                self.remark(
                    line,
                    format_args!("{words} is no variation, and is kept as a comment"),
                );
                self.add_comment(bytes);
            }
            Token::Result(result) if is_kept && result != "*" => {
                self.add_comment(result.as_bytes());
            }
            Token::Glyph(glyph) if is_kept => match self.innermost().plies.last_mut() {
                Some(ply) => ply.notes.glyphs.push(glyph),
                None => self.early_notes.glyphs.push(glyph),
            },
            _ => {}
        }
        Ok(())
    }

    /// Where a game ends must not depend on this.
    #[inline]
    fn is_kept(&self) -> bool {
        self.fault.is_none() && (self.detail != Detail::Tags || self.tag_count == 0)
    }

    /// A move, or several that are written without spaces.
    #[inline(always)]
    fn add_word(&mut self, line: u64, text: &str) -> Result<(), String> {
        self.main_plies += usize::from(self.open_variations.is_empty());
        self.last_move_was_numbered = std::mem::take(&mut self.is_numbered);
        if !self.is_kept() {
            return Ok(());
        }
        match transcript::joined_moves(text) {
            Some(moves) => moves.into_iter().try_for_each(|it| self.add_move(line, it)),
            None => self.add_move(line, text),
        }
    }

    fn close_variation(&mut self, line: u64, is_kept: bool) -> Result<(), String> {
        let dropped = self.drop_early_notes(line);
        let Some(OpenVariation { mut variation, early_notes, .. }) = self.open_variations.pop()
        else {
            return Ok(());
        };
        self.early_notes = early_notes;
        variation.plies.shrink_to_fit();
        match self.innermost().plies.last_mut() {
            _ if !is_kept => {}
            Some(ply) => ply.notes.variations.push(variation),
            None => self.early_notes.variations.push(variation),
        }
        Ok(dropped?)
    }

    /// Words on a move, with no command or referee's call among them, do not bear on the play.
    #[inline]
    fn is_spare(&mut self, comment: &[u8]) -> bool {
        matches!(self.detail, Detail::Play | Detail::Heading)
            && self.has_comment
            && !self.innermost().plies.is_empty()
            && memchr::memchr2(b'%', b'(', comment).is_none()
    }

    #[inline]
    fn add_comment(&mut self, bytes: &[u8]) {
        self.has_comment |= self.open_variations.is_empty();
        let line = self.innermost();
        line.comments_after(line.plies.len()).push(comment_text(bytes));
    }

    /// Tournament files give `0-0` as the result of a game to which neither player came.
    #[inline]
    fn is_double_forfeit(&self, text: &str) -> bool {
        self.main_plies == 0
            && !self.is_numbered
            && text == "0-0"
            && self.record.tags.get("Result") == Some(text)
    }

    fn add_tag(&mut self, line: u64, tag: &RawTag) -> Result<(), String> {
        if self.tag_count == MAX_TAGS {
            return Err(format!("the game is past the limit of {MAX_TAGS} tags"));
        }
        self.tag_count += 1;
        let (name, value) = (tag.usual_name(), tag.value());
        if self.detail == Detail::Heading && name == "Opening" && !is_unknown(&value) {
            self.detail = Detail::Tags;
        }
        let is_notation = matches!(&*name, "FEN" | "Result");
        let value = if is_notation { plain(&value).trim().into() } else { value.into() };
        if let Some(earlier) = self.record.tags.set_on_line(&name, value, line) {
            let earlier = quoted(&earlier);
            self.remark(line, format_args!("a second {name} tag takes the place of {earlier}"));
        }
        if tag.form == Form::Spoilt {
            let value = quoted(&tag.value());
            self.remark(
                line,
                format_args!("the {name} tag lacks a quote or a bracket, and is read as {value}"),
            );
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
        if !self.early_notes.is_empty() {
            ply.notes = std::mem::take(&mut self.early_notes);
        }
        self.innermost().plies.push(ply);
        Ok(())
    }

    #[inline]
    fn innermost(&mut self) -> &mut Variation {
        self.open_variations.last_mut().map_or(&mut self.record.main_line, |it| &mut it.variation)
    }
}

#[inline]
fn comment_text(bytes: &[u8]) -> String {
    let text = text_of(bytes.trim_ascii());
    let text = text.trim_matches(is_space);
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.to_owned()
    }
}

use std::collections::VecDeque;

use compact_str::CompactString;

use super::source::Source;
use super::words;
use crate::record::encoding::decode;
use crate::text::quoted;

#[derive(Debug, PartialEq, Eq)]
pub enum Token {
    Tag {
        name: String,
        value: String,
    },
    Move(CompactString),
    /// `1.`, which may be where a game without tags begins.
    FirstNumber,
    Glyph(u8),
    Comment(String),
    VariationStart,
    VariationEnd,
    Result(String),
    /// Text that cannot be read, and why.
    Fault(String),
}

pub struct Lexer<'a> {
    pub source: Source<'a>,
    /// Tokens already read, each with the line that it starts on.
    pending: VecDeque<(u64, Token)>,
    bytes: Vec<u8>,
}

impl<'a> Lexer<'a> {
    pub fn new(source: Source<'a>) -> Lexer<'a> {
        Lexer { source, pending: VecDeque::new(), bytes: Vec::new() }
    }

    pub fn peek(&mut self) -> Option<&Token> {
        while self.pending.is_empty() {
            self.scan()?;
        }
        self.pending.front().map(|(_, token)| token)
    }

    pub fn next(&mut self) -> Option<(u64, Token)> {
        self.peek()?;
        self.pending.pop_front()
    }

    /// Reads one piece of text, which may hold several tokens or none.
    fn scan(&mut self) -> Option<()> {
        let first = self.source.skip_while(is_blank)?;
        let (line, at_line_start) = (self.source.line, self.source.is_at_line_start());
        self.source.advance(first);
        self.bytes.clear();
        let token = match first {
            b'(' => Token::VariationStart,
            b')' => Token::VariationEnd,
            b'[' => self.tag(),
            b'{' => self.comment(),
            b';' => Token::Comment(self.rest_of_line()),
            b'%' if at_line_start => {
                self.rest_of_line();
                return Some(());
            }
            b']' | b'}' => Token::Fault(format!("{} closes nothing", char::from(first))),
            _ => {
                self.bytes.push(first);
                let ends_word = |byte| is_blank(byte) || b"(){}[];$".contains(&byte);
                self.source.take_while(&mut self.bytes, |byte| !ends_word(byte));
                words::read(&decode(&self.bytes), |token| self.pending.push_back((line, token)));
                return Some(());
            }
        };
        self.pending.push_back((line, token));
        Some(())
    }

    fn rest_of_line(&mut self) -> String {
        self.source.take_while(&mut self.bytes, |byte| !is_line_end(byte));
        decode(&self.bytes).trim().to_owned()
    }

    fn comment(&mut self) -> Token {
        let Some(brace) = self.source.take_while(&mut self.bytes, |byte| byte != b'}') else {
            return Token::Fault("a comment is never closed".to_owned());
        };
        self.source.advance(brace);
        let text = decode(&self.bytes);
        let text = text.trim();
        Token::Comment(if text.contains('\r') {
            text.replace("\r\n", "\n").replace('\r', "\n")
        } else {
            text.to_owned()
        })
    }

    /// A tag ends at the first `]` that follows a closing quote, since many programs leave quotes
    /// inside a value unescaped.
    fn tag(&mut self) -> Token {
        while let Some(b']') =
            self.source.take_while(&mut self.bytes, |byte| byte != b']' && !is_line_end(byte))
        {
            self.source.advance(b']');
            if let Some(tag) = read_tag(&self.bytes, false) {
                return tag;
            }
            self.bytes.push(b']');
        }
        let inside = self.bytes.trim_ascii_end().strip_suffix(b"]");
        inside.and_then(|inside| read_tag(inside, true)).unwrap_or_else(|| {
            let text = quoted(&format!("[{}", decode(&self.bytes)));
            Token::Fault(format!("{text} is not a tag like [Name \"value\"]"))
        })
    }
}

/// Reads `Name "value"`. As a last resort, a backslash before the last quote is only a backslash.
fn read_tag(bytes: &[u8], last_resort: bool) -> Option<Token> {
    let bytes = bytes.trim_ascii();
    let is_closed = match bytes.split_last()? {
        (b'"', rest) => {
            last_resort || rest.iter().rev().take_while(|&&it| it == b'\\').count() % 2 == 0
        }
        (last, _) => !last.is_ascii(),
    };
    let name_length = bytes.iter().position(|byte| *byte == b'"' || !byte.is_ascii_graphic())?;
    if !is_closed || name_length == 0 {
        return None;
    }
    let (name, rest) = (decode(&bytes[..name_length]), decode(&bytes[name_length..]));
    let value = match rest.trim().strip_prefix('"') {
        Some(value) => value.strip_suffix('"')?,
        None => rest.trim().strip_prefix(['“', '”', '„'])?.strip_suffix(['”', '“'])?,
    };
    Some(Token::Tag { name: name.into_owned(), value: unescape(value) })
}

fn unescape(value: &str) -> String {
    if !value.contains('\\') {
        return value.to_owned();
    }
    let (mut text, mut chars) = (String::new(), value.chars().peekable());
    while let Some(c) = chars.next() {
        text.push(chars.next_if(|next| c == '\\' && matches!(next, '"' | '\\')).unwrap_or(c));
    }
    text
}

/// White space, and the end-of-file mark that DOS programs write.
#[inline]
fn is_blank(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == 0x1a
}

#[inline]
fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

//! The three ways to send a terminal a picture, and asking it which it knows.

use std::fmt::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use ratatui::layout::Size;
use tiny_skia::Pixmap;

use super::sixel;
use crate::ui::screen::picture::Picture;

/// For kitty's graphics, its name, the size of a cell, and its attributes, which every terminal gives.
pub const QUESTIONS: &str = "\x1b_Gi=1,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\\x1b[>q\x1b[16t\x1b[c";
/// Kitty keeps pictures apart from the text, so they do not go with it.
pub const REMOVE_ALL: &str = "\x1b_Ga=d,d=A,q=2\x1b\\";
const KITTY_CHUNK: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Kitty,
    ITerm,
    Sixel,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Answers {
    pub protocol: Option<Protocol>,
    /// In pixels.
    pub cell: Option<Size>,
    pub has_true_colour: bool,
}

impl Answers {
    pub fn read(text: &str) -> Answers {
        let between = |start, end| Some(text.split_once(start)?.1.split_once(end)?.0);
        let name = between("\x1bP>|", '\x1b');
        let is_named = |wanted: &str| name.is_some_and(|it| it.starts_with(wanted));
        // A multiplexer answers for itself, not for the terminals behind it, and loses track of pictures.
        if ["tmux", "screen", "Zellij"].into_iter().any(is_named) {
            return Answers::default();
        }
        let has_sixel =
            between("\x1b[?", 'c').is_some_and(|it| it.split(';').skip(1).any(|it| it == "4"));
        let protocols = [
            // These have kitty's too, but only in part.
            (is_named("iTerm2") || is_named("WezTerm"), Protocol::ITerm),
            (text.contains("\x1b_Gi=1;OK"), Protocol::Kitty),
            (has_sixel, Protocol::Sixel),
        ];
        let protocol = protocols.into_iter().find_map(|(has, it)| has.then_some(it));
        let cell = between("\x1b[6;", 't').and_then(|it| {
            let (height, width) = it.split_once(';')?;
            Some(Size::new(width.parse().ok()?, height.parse().ok()?))
        });
        // Telling its name is the newer of the two.
        Answers { protocol, cell, has_true_colour: name.is_some() || protocol.is_some() }
    }
}

impl Protocol {
    /// How many rows at the foot of the screen it cannot draw on. Sixels there would scroll it.
    pub fn rows_out_of_reach(self) -> u16 {
        (self == Protocol::Sixel).into()
    }

    /// The part of showing a picture that is slow, and the same wherever it goes.
    pub fn encode(self, picture: &Picture) -> Option<String> {
        let pixels = picture.pixels()?;
        match self {
            Protocol::Sixel => Some(sixel::encode(&pixels)),
            _ => Some(BASE64_STANDARD.encode(as_png(&pixels).ok()?)),
        }
    }

    /// At the cursor.
    pub fn show(self, encoded: &str, Size { width, height }: Size, id: u32) -> String {
        match self {
            // The mode leaves the cursor beside the picture, where under it might scroll the screen.
            Protocol::Sixel => format!("\x1b[?8452h{encoded}\x1b[?8452l"),
            Protocol::ITerm => format!(
                "\x1b]1337;File=inline=1;width={width};height={height};preserveAspectRatio=0;doNotMoveCursor=1:{encoded}\x07"
            ),
            Protocol::Kitty => {
                let mut keys = format!("a=T,f=100,i={id},c={width},r={height},C=1,");
                let (mut text, mut rest) = (String::new(), encoded);
                while !rest.is_empty() {
                    let chunk;
                    (chunk, rest) = rest.split_at(rest.len().min(KITTY_CHUNK));
                    let (keys, more) = (std::mem::take(&mut keys), u8::from(!rest.is_empty()));
                    let _ = write!(text, "\x1b_G{keys}q=2,m={more};{chunk}\x1b\\");
                }
                text
            }
        }
    }

    /// The others' pictures go when their cells are written.
    pub fn remove(self, id: u32) -> Option<String> {
        (self == Protocol::Kitty).then(|| format!("\x1b_Ga=d,d=I,i={id},q=2\x1b\\"))
    }
}

fn as_png(pixels: &Pixmap) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixels.width(), pixels.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    encoder.write_header()?.write_image_data(pixels.data())?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_answers_choose_the_protocol() {
        for (text, protocol, has_true_colour) in [
            ("\x1b_Gi=1;OK\x1b\\\x1bP>|kitty(0.26.5)\x1b\\\x1b[?62;c", Some(Protocol::Kitty), true),
            ("\x1b_Gi=1;OK\x1b\\\x1bP>|WezTerm 2024\x1b\\\x1b[?65;4c", Some(Protocol::ITerm), true),
            ("\x1bP>|XTerm(379)\x1b\\\x1b[?63;1;2;4;6c", Some(Protocol::Sixel), true),
            ("\x1bP>|XTerm(379)\x1b\\\x1b[?64;1;2;42c", None, true),
            ("\x1bP>|tmux 3.4\x1b\\\x1b[?1;2;4c", None, false),
            ("\x1b_Gi=1;ENOTSUPPORTED\x1b\\\x1b[?4;6c", None, false),
        ] {
            assert_eq!(
                Answers::read(text),
                Answers { protocol, cell: None, has_true_colour },
                "{text:?}"
            );
        }
        assert_eq!(Answers::read("\x1b[6;20;9t\x1b[?62c").cell, Some(Size::new(9, 20)));
    }
}

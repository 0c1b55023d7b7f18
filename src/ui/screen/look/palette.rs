//! The themes. Every square is a middle tone, so that both sides stand out on it with no outline.

use ratatui::style::Color::{self, *};

use crate::rules::{BySide, Cloth};
use crate::store::settings::{Set, Squares};
use crate::tree::Colour;

/// One colour at each depth. Rounding to the nearest would merge colours that have to differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ink {
    pub rgb: u32,
    pub indexed: u8,
    pub named: Color,
}

const fn ink(rgb: u32, indexed: u8, named: Color) -> Ink {
    Ink { rgb, indexed, named }
}

/// For a light square and for a dark one.
type Pair = [Ink; 2];

#[derive(Clone, Copy)]
pub struct BoardInks {
    wood: Pair,
    felt: Pair,
    slate: Pair,
    /// The lines on felt.
    pub grid: Ink,
    pub moved: Pair,
    pub turned: Pair,
    pub selected: Pair,
    pub hinted: Pair,
    pub urgent: Pair,
    pub check: Pair,
    pub teleport: Pair,
    pub figures: BySide<Ink>,
    /// The sides in the evaluation bar, which has to show on a white page and on a black one.
    pub gauge: BySide<Ink>,
    pub drawn: Ink,
    /// For the dots and corners that show where a move may go: on wood, and on darker cloths.
    targets: [Ink; 2],
}

impl BoardInks {
    pub const CONTRAST: BoardInks = CONTRAST_BOARD;

    /// Felt is green whatever is chosen.
    pub fn of(squares: Squares, set: Set) -> BoardInks {
        let [wood, slate] = match squares {
            Squares::Auto => [WOOD, BLUE],
            Squares::Wood => [WOOD; 2],
            Squares::Green => [GREEN; 2],
            Squares::Blue => [BLUE; 2],
            Squares::Grey => [GREYS; 2],
        };
        let black = match set {
            Set::Staunton => BOARD.figures.black,
            Set::Rosewood => ink(0x4a120e, 52, Black),
            Set::Modern => ink(0x101c44, 17, Black),
        };
        BoardInks { wood, slate, figures: BySide { black, ..BOARD.figures }, ..BOARD }
    }

    /// There dark grey is black, but grey is darker than elsewhere and yellow is brown.
    pub fn for_console(self) -> BoardInks {
        let named = |[light, dark]: Pair, names: [Color; 2]| {
            [Ink { named: names[0], ..light }, Ink { named: names[1], ..dark }]
        };
        let [wood, slate] = [self.wood, self.slate].map(|it| named(it, [Gray, Yellow]));
        let [moved, turned] = [self.moved, self.turned].map(|it| named(it, [Cyan; 2]));
        BoardInks { wood, slate, moved, turned, ..self }
    }

    pub fn target(&self, cloth: Cloth) -> Ink {
        self.targets[usize::from(cloth != Cloth::Wood)]
    }

    /// An annotator's colours are theirs, and not the theme's.
    pub fn mark(&self, colour: Colour) -> MarkInks {
        let (square, arrow) = match colour {
            Colour::Green => (ink(0x3f9450, 28, Green), ink(0x35d45a, 41, LightGreen)),
            Colour::Red => (ink(0xb8453c, 124, Red), ink(0xff5a4c, 203, LightRed)),
            Colour::Yellow => (ink(0xb8961c, 136, Yellow), ink(0xffd83a, 220, LightYellow)),
            Colour::Blue => (ink(0x3f74c0, 26, Blue), ink(0x5aa2ff, 75, LightBlue)),
        };
        MarkInks { square, arrow }
    }

    pub fn cloth(&self, cloth: Cloth) -> Pair {
        match cloth {
            Cloth::Wood => self.wood,
            Cloth::Felt => self.felt,
            Cloth::Slate => self.slate,
        }
    }
}

/// Two shades, so that an arrow shows on a square of its own colour.
pub struct MarkInks {
    pub square: Ink,
    pub arrow: Ink,
}

pub struct Palette {
    pub paper: Ink,
    pub text: Ink,
    pub faint: Ink,
    pub rule: Ink,
    pub accent: Ink,
    pub alert: Ink,

    pub marks_everything: bool,
}

// Of sixteen colours only one is calm and a middle tone, so light squares and the last move are shaded on that.
const WOOD: Pair = [ink(0xbb9668, 180, DarkGray), ink(0x936b45, 137, DarkGray)];
const GREEN: Pair = [ink(0x8ca873, 108, DarkGray), ink(0x587f48, 65, DarkGray)];
const BLUE: Pair = [ink(0x7f9bbb, 110, DarkGray), ink(0x58739a, 67, DarkGray)];
const GREYS: Pair = [ink(0x8a8a8a, 245, DarkGray), ink(0x666666, 241, DarkGray)];

const BOARD: BoardInks = BoardInks {
    wood: WOOD,
    felt: [ink(0x318653, 29, Green); 2],
    slate: BLUE,
    grid: ink(0x123f25, 22, Black),
    moved: [ink(0xb0a83e, 143, DarkGray), ink(0x938c2c, 142, DarkGray)],
    turned: [ink(0x4a9c62, 71, Green); 2],
    selected: [ink(0x4f9fc4, 32, LightBlue), ink(0x3f8bb0, 31, LightBlue)],
    hinted: [ink(0x45ab98, 73, Cyan), ink(0x379683, 66, Cyan)],
    urgent: [ink(0xdb8038, 172, Red), ink(0xc46c28, 166, Red)],
    check: [ink(0xdc4a42, 167, Red), ink(0xcc3c36, 160, Red)],
    teleport: [ink(0x9a72c8, 134, Magenta), ink(0x8a62b8, 97, Magenta)],
    figures: BySide { white: ink(0xfffdf6, 231, White), black: ink(0x17140f, 16, Black) },
    drawn: ink(0x8f8a80, 245, Cyan),
    gauge: BySide { white: ink(0xd9d4c7, 252, Gray), black: ink(0x48453f, 238, DarkGray) },
    targets: [ink(0x143f55, 23, Blue), ink(0xf0d77a, 222, LightYellow)],
};

const CONTRAST_BOARD: BoardInks = BoardInks {
    wood: GREYS,
    felt: [ink(0x00843c, 28, Green); 2],
    slate: GREYS,
    grid: ink(0x000000, 16, Black),
    moved: [ink(0x8f8400, 100, Yellow); 2],
    turned: [ink(0x5f8700, 64, Yellow); 2],
    selected: [ink(0x0072ee, 27, LightBlue); 2],
    hinted: [ink(0x008787, 30, LightBlue); 2],
    urgent: [ink(0xd75f00, 166, Red); 2],
    check: [ink(0xee0000, 196, Red); 2],
    teleport: [ink(0xc020e0, 165, Magenta); 2],
    figures: BySide { white: ink(0xffffff, 231, White), black: ink(0x000000, 16, Black) },
    drawn: ink(0xa8a8a8, 248, Cyan),
    gauge: BySide { white: ink(0xffffff, 231, White), black: ink(0x585858, 240, DarkGray) },
    targets: [ink(0xffff00, 226, LightYellow); 2],
};

pub static DARK: Palette = Palette {
    paper: ink(0x1a1b1f, 234, Black),
    text: ink(0xe4e1da, 254, Gray),
    faint: ink(0x9a978f, 246, Gray),
    rule: ink(0x4b4c52, 239, DarkGray),
    accent: ink(0xe6b866, 179, LightYellow),
    alert: ink(0xff8a7a, 210, LightRed),
    marks_everything: false,
};

pub static LIGHT: Palette = Palette {
    paper: ink(0xfaf7f0, 231, White),
    text: ink(0x26231e, 235, Black),
    faint: ink(0x6b675f, 242, DarkGray),
    rule: ink(0xc2bdb1, 250, DarkGray),
    accent: ink(0x8a5412, 94, Blue),
    alert: ink(0xb3261e, 124, Red),
    marks_everything: false,
};

pub static CONTRAST: Palette = Palette {
    paper: ink(0x000000, 16, Black),
    text: ink(0xffffff, 231, White),
    faint: ink(0xffffff, 231, White),
    rule: ink(0xffffff, 231, White),
    accent: ink(0xffff00, 226, LightYellow),
    alert: ink(0xff9c9c, 217, LightRed),
    marks_everything: true,
};

#[cfg(test)]
mod tests {
    use strum::VariantNames;

    use super::*;

    /// The contrast ratio of the Web Content Accessibility Guidelines.
    fn contrast(a: Ink, b: Ink) -> f64 {
        let [a, b] = [a, b].map(|ink| {
            let [_, red, green, blue] =
                ink.rgb.to_be_bytes().map(|it| ((f64::from(it) / 255.0 + 0.055) / 1.055).powf(2.4));
            0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
        });
        a.max(b) / a.min(b)
    }

    #[test]
    fn both_sides_stand_out_on_every_square_and_text_on_its_page() {
        let themes = Squares::VARIANTS.iter().flat_map(|squares| {
            let of = |set: &&str| BoardInks::of(squares.parse().unwrap(), set.parse().unwrap());
            Set::VARIANTS.iter().map(of).map(|it| (it, 2.4))
        });
        for (it, least) in themes.chain([(CONTRAST_BOARD, 3.4)]) {
            let tints = [it.moved, it.turned, it.selected, it.hinted, it.urgent, it.check];
            for square in tints.iter().chain(&[it.teleport, it.wood, it.felt, it.slate]).flatten() {
                for figure in [it.figures.white, it.figures.black] {
                    assert!(contrast(*square, figure) >= least, "{figure:x?} on {square:x?}");
                }
            }
        }
        for palette in [&DARK, &LIGHT, &CONTRAST] {
            for text in [palette.text, palette.faint, palette.accent, palette.alert] {
                assert!(contrast(text, palette.paper) >= 4.5, "{text:x?}");
            }
        }
    }
}

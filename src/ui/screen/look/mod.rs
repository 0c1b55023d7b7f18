//! What the terminal can show, and the colours and characters that follow from it.

mod palette;

use ratatui::layout::Size;
use ratatui::style::{Color, Style};
use terminal_colorsaurus::{QueryOptions, ThemeMode};

pub use self::palette::{BoardInks, Ink};
use self::palette::{CONTRAST, DARK, LIGHT, Palette};
use crate::store::settings::{Colours, Pieces, Set, Settings, Theme};

/// What the terminal says or implies about itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Abilities {
    pub colours: Colours,
    pub has_unicode: bool,
    /// Whether its background is light, if it will say.
    pub is_light: Option<bool>,
    /// Linux's own, which has only eight colours for a background.
    pub is_console: bool,
    /// It is the process's own, so frames cost no server's time.
    pub is_near: bool,
    /// If it shows pictures.
    pub canvas: Option<Canvas>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Canvas {
    /// In pixels.
    pub cell: Size,
    /// At the foot of the screen.
    pub rows_out_of_reach: u16,
}

impl Abilities {
    /// Asks the terminal, so nothing else may be reading from it yet.
    pub fn detect() -> Abilities {
        let mode = terminal_colorsaurus::theme_mode(QueryOptions::default());
        let is_light = mode.ok().map(|mode| mode == ThemeMode::Light);
        let implied = Abilities::implied_by(|name| std::env::var(name).ok());
        // One that can tell its colours has more than sixteen, whatever it calls itself.
        let is_modest = implied.colours == Colours::Sixteen && is_light.is_some();
        let colours = if is_modest { Colours::Indexed } else { implied.colours };
        Abilities { colours, is_light, is_near: true, ..implied }
    }

    pub fn implied_by(environment: impl Fn(&str) -> Option<String>) -> Abilities {
        let get = |name| environment(name).filter(|it| !it.is_empty()).map(|it| it.to_lowercase());
        let term = get("TERM").unwrap_or_default();
        let is_antique = term.starts_with("vt") && !term.starts_with("vte");
        let claims_true = get("COLORTERM").is_some_and(|it| it == "truecolor" || it == "24bit");
        let colours = if get("NO_COLOR").is_some() || is_antique || term.ends_with("-mono") {
            Colours::None
        } else if claims_true || term.ends_with("-direct") || cfg!(windows) {
            Colours::True
        } else if ["256", "kitty", "alacritty", "foot", "ghostty"]
            .iter()
            .any(|it| term.contains(it))
        {
            Colours::Indexed
        } else {
            Colours::Sixteen
        };
        // With no locale at all, as in most containers, the terminal is still a modern one.
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(get);
        let is_utf8 = locale.is_none_or(|name| name.replace('-', "").contains("utf8"));
        // The Linux console's font has neither chessmen nor quarter blocks.
        let is_console = term == "linux";
        let has_unicode = is_utf8 && !is_antique && !is_console;
        Abilities { colours, has_unicode, is_console, ..Abilities::default() }
    }
}

/// The settings with every `auto` decided.
#[derive(Clone, Copy)]
pub struct Look {
    pub colours: Colours,
    pub pieces: Pieces,
    /// Whether the page is light.
    pub is_light: bool,
    pub set: Set,
    /// If boards are pictures.
    pub canvas: Option<Canvas>,
    board: BoardInks,
    palette: &'static Palette,
    /// The terminal's own background shows through.
    is_clear: bool,
}

impl Look {
    pub fn new(settings: &Settings, terminal: Abilities) -> Look {
        let is_light = match settings.theme {
            Theme::Auto => terminal.is_light == Some(true),
            theme => theme == Theme::Light,
        };
        let colours = Some(settings.colours).filter(|&it| it != Colours::Auto);
        let colours = colours.unwrap_or(terminal.colours);
        let is_stark = settings.theme == Theme::HighContrast;
        let wants_pictures =
            settings.pieces == Pieces::Auto && colours == Colours::True && !is_stark;
        let board = if is_stark {
            BoardInks::CONTRAST
        } else {
            BoardInks::of(settings.squares, settings.set)
        };
        Look {
            colours,
            set: settings.set,
            canvas: terminal.canvas.filter(|_| wants_pictures && terminal.has_unicode),
            board: if terminal.is_console { board.for_console() } else { board },
            pieces: match settings.pieces {
                Pieces::Auto if terminal.has_unicode => Pieces::Shapes,
                Pieces::Auto => Pieces::Letters,
                chosen => chosen,
            },
            // With no colour there is no page but the terminal's, whatever the theme.
            is_light: terminal.is_light.filter(|_| colours == Colours::None).unwrap_or(is_light),
            palette: match settings.theme {
                Theme::HighContrast => &CONTRAST,
                _ if is_light => &LIGHT,
                _ => &DARK,
            },
            is_clear: settings.theme == Theme::Auto && terminal.is_light.is_some(),
        }
    }

    pub fn has_colour(&self) -> bool {
        self.colours != Colours::None
    }

    pub fn is_ascii(&self) -> bool {
        self.pieces == Pieces::Letters
    }

    /// Whether even the last move needs a mark as well as a tint.
    pub fn marks_everything(&self) -> bool {
        matches!(self.colours, Colours::None | Colours::Sixteen) || self.palette.marks_everything
    }

    pub fn colour(&self, ink: Ink) -> Color {
        match self.colours {
            Colours::True => Color::from_u32(ink.rgb),
            Colours::Indexed | Colours::Auto => Color::Indexed(ink.indexed),
            Colours::Sixteen => ink.named,
            Colours::None => Color::Reset,
        }
    }

    /// `over` as if seen through gauze on `under`. Among 256 colours, a grey stands in for that.
    pub fn blend(&self, over: Ink, under: Ink) -> Option<Color> {
        const GREYS: std::ops::RangeInclusive<u32> = 232..=255;
        let rgb = mixed(over.rgb, under.rgb, 0.6);
        let sum: u32 = rgb.to_be_bytes().into_iter().map(u32::from).sum();
        let grey = GREYS.start() + sum / 3 * GREYS.count() as u32 / 256;
        match self.colours {
            _ if self.marks_everything() => None,
            Colours::True => Some(Color::from_u32(rgb)),
            _ => Some(Color::Indexed(grey as u8)),
        }
    }

    pub fn board(&self) -> &BoardInks {
        &self.board
    }

    pub fn paper(&self) -> Color {
        if self.is_clear { Color::Reset } else { self.colour(self.palette.paper) }
    }

    pub fn page(&self) -> Style {
        let text = if self.is_clear { Color::Reset } else { self.colour(self.palette.text) };
        Style::reset().fg(text).bg(self.paper())
    }

    pub fn faint(&self) -> Style {
        Style::new().fg(self.colour(self.palette.faint))
    }

    pub fn rule(&self) -> Style {
        Style::new().fg(self.colour(self.palette.rule))
    }

    pub fn accent(&self) -> Style {
        Style::new().fg(self.colour(self.palette.accent)).bold()
    }

    pub fn alert(&self) -> Style {
        Style::new().fg(self.colour(self.palette.alert)).bold()
    }

    /// For whatever is picked out, such as the row of a menu.
    pub fn chosen(&self) -> Style {
        if !self.has_colour() {
            return Style::new().reversed();
        }
        Style::new().fg(self.colour(self.palette.paper)).bg(self.colour(self.palette.accent)).bold()
    }

    /// A move with its glyphs. A sign that cannot be shown would be a `?`, which is a glyph too.
    pub fn annotated(&self, label: String) -> String {
        if self.is_ascii() { crate::record::glyph::in_ascii(&label) } else { label }
    }
}

/// The colour that is a `share` of the way from one to the other.
pub fn mixed(from: u32, to: u32, share: f32) -> u32 {
    let (from, to) = (from.to_be_bytes().map(f32::from), to.to_be_bytes().map(f32::from));
    u32::from_be_bytes(std::array::from_fn(|at| {
        (from[at] + (to[at] - from[at]) * share).round() as u8
    }))
}

/// The nearest ASCII to a character that the screen is drawn with.
pub fn in_ascii(c: char) -> char {
    match c {
        '─' | '━' | '·' | '–' => '-',
        '│' => '|',
        '▅'..='█' | '╱' => '#',
        '▁'..='▄' => '_',
        '\u{2500}'..='\u{257f}' => '+',
        '›' | '▸' | '→' => '>',
        '‹' | '←' => '<',
        '↑' | '▲' => '^',
        '↓' => 'v',
        '…' | '•' => '.',
        '◎' => '@',
        '░' | '▒' => ':',
        c if c.is_ascii() => c,
        c if c.is_alphabetic() => {
            deunicode::deunicode_char(c).and_then(|it| it.chars().next()).unwrap_or('?')
        }
        _ => '?',
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_environment_says_what_is_safe() {
        for (variables, colours, has_unicode) in [
            ("TERM=xterm-256color COLORTERM=truecolor LANG=fr_FR.UTF-8", Colours::True, true),
            ("TERM=tmux-256color LANG=C.utf8 NO_COLOR=", Colours::Indexed, true),
            ("TERM=xterm COLORTERM=truecolor NO_COLOR=1", Colours::None, true),
            ("TERM=xterm LC_ALL=C LANG=en_GB.UTF-8", Colours::Sixteen, false),
            ("TERM=linux LANG=en_GB.UTF-8", Colours::Sixteen, false),
            ("TERM=vt100", Colours::None, false),
        ] {
            let found = Abilities::implied_by(|name| {
                let mut pairs = variables.split(' ').filter_map(|pair| pair.split_once('='));
                pairs.find(|pair| pair.0 == name).map(|pair| pair.1.to_owned())
            });
            assert_eq!((found.colours, found.has_unicode), (colours, has_unicode), "{variables}");
        }
    }
}

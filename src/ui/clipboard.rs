//! The clipboard of whichever machine the terminal is on, so that it also works over SSH.

use base64::prelude::{BASE64_STANDARD, Engine};

/// OSC 52, as xterm defines it.
pub fn sequence(text: &str) -> String {
    format!("\x1b]52;c;{}\x07", BASE64_STANDARD.encode(text))
}

//! How an outside engine is named. Talking to one is for `protocol`.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use crate::games::Protocol;
use crate::rules::{Refusal, refuse};
use crate::text::{printable, quoted};

/// `uci:Hash=64 'Skill Level=3' stockfish --flag`: a protocol, any settings, and a command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutsideEngine {
    pub protocol: Protocol,
    pub settings: Vec<(String, String)>,
    pub program: String,
    pub arguments: Vec<String>,
}

impl FromStr for OutsideEngine {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<OutsideEngine, Refusal> {
        let (prefix, command) = text.split_once(':').unwrap_or((text, ""));
        let is_named = |protocol: &Protocol| prefix.eq_ignore_ascii_case(protocol.keyword());
        let Some(protocol) = Protocol::ALL.into_iter().find(is_named) else {
            refuse!("{} is not a protocol: say uci, uai, gtp or nboard", quoted(prefix));
        };
        // On Windows a backslash parts folders, and escapes nothing.
        let command = if cfg!(windows) { command.replace('\\', "/") } else { command.to_owned() };
        let Ok(words) = shell_words::split(&command) else {
            refuse!("the command {} has a quote that is never closed", quoted(&command));
        };
        let mut settings = Vec::new();
        let mut words = words.into_iter();
        while let Some(word) = words.next() {
            match word.split_once('=').filter(|(name, _)| !name.contains('/')) {
                Some((name, value)) => settings.push((name.to_owned(), value.to_owned())),
                None => {
                    return Ok(OutsideEngine {
                        protocol,
                        settings,
                        program: word,
                        arguments: words.collect(),
                    });
                }
            }
        }
        refuse!("{}: needs a command after it", protocol.keyword())
    }
}

impl OutsideEngine {
    /// As it is typed in a shell.
    pub fn as_argument(&self) -> String {
        let settings = self.settings.iter().map(|(name, value)| format!("{name}={value}"));
        let words = settings.chain([self.program.clone()]).chain(self.arguments.iter().cloned());
        let text = format!("{}:{}", self.protocol.keyword(), shell_words::join(words));
        printable(&shell_words::quote(&text)).into_owned()
    }
}

/// The program's name, without its folder.
impl fmt::Display for OutsideEngine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = Path::new(&self.program).file_name().unwrap_or_default();
        f.write_str(&printable(&name.to_string_lossy()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_come_before_the_command_and_arguments_after() {
        let engine: OutsideEngine =
            "uci:'Skill Level=3' '/my engines/a=b' x=1 $HOME".parse().unwrap();
        assert_eq!(engine.settings, [("Skill Level".to_owned(), "3".to_owned())]);
        assert_eq!(
            (engine.to_string(), engine.arguments.join(",")),
            ("a=b".into(), "x=1,$HOME".into())
        );
        let typed = shell_words::split(&engine.as_argument()).unwrap();
        assert_eq!((typed.len(), typed[0].parse::<OutsideEngine>().unwrap()), (1, engine));
        for text in ["uci:", "uci:Hash=1", "xboard:crafty", "gtp:'open"] {
            assert!(text.parse::<OutsideEngine>().is_err(), "{text}");
        }
    }
}

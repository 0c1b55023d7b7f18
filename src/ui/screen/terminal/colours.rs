//! Colours as every terminal knows them.

/// Crossterm writes even the first sixteen colours in the 256-colour form, which a terminal with
/// only sixteen does not know.
pub fn with_basic_colours(frame: &str) -> String {
    let mut pieces = frame.split("\x1b[");
    let mut result = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        result += "\x1b[";
        let end = piece.find(|c: char| c.is_ascii_alphabetic()).unwrap_or(piece.len());
        let (parameters, rest) = piece.split_at(end);
        match basic_form(parameters).filter(|_| rest.starts_with('m')) {
            Some(basic) => result += &basic,
            None => result += parameters,
        }
        result += rest;
    }
    result
}

/// Nothing unless every colour is one of the sixteen or the default.
fn basic_form(parameters: &str) -> Option<String> {
    let mut numbers = parameters.split(';').map(|number| number.parse::<u8>().ok());
    let mut codes = Vec::new();
    while let Some(number) = numbers.next() {
        let code = match number? {
            layer @ (38 | 48) => match (numbers.next()??, numbers.next()??) {
                (5, colour @ 0..8) => layer - 8 + colour,
                (5, colour @ 8..16) => layer + 44 + colour,
                _ => return None,
            },
            other => other,
        };
        codes.push(code.to_string());
    }
    Some(codes.join(";"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_sixteen_colours_are_rewritten() {
        let rewritten = with_basic_colours("a\x1b[38;5;1;48;5;15m38;5;1m\x1b[39;48;5;8m");
        assert_eq!(rewritten, "a\x1b[31;107m38;5;1m\x1b[39;100m");
        let kept = "\x1b[38;5;16m\x1b[38;2;38;5;1m\x1b[38;5H\x1b[?25l\x1b[m";
        assert_eq!(with_basic_colours(kept), kept);
    }
}

//! Keeps a password that is typed on a line from being shown.

use unicode_width::UnicodeWidthStr;

/// The line in two, if it is the command that gives a password: what may be shown, and the rest.
pub fn split_off_password(line: &str) -> Option<(&str, &str)> {
    const WORD: &str = "password";
    let is_lead_in = |c: char| c.is_whitespace() || matches!(c, ':' | '\u{feff}');
    let end = line.len() - line.trim_start_matches(is_lead_in).len() + WORD.len();
    let (shown, secret) = line.split_at_checked(end)?;
    let is_named = shown.get(end - WORD.len()..)?.eq_ignore_ascii_case(WORD);
    (is_named && secret.chars().next().is_none_or(char::is_whitespace)).then_some((shown, secret))
}

/// The line with a star for each column of any password in it.
pub fn masked(line: &str) -> String {
    let Some((shown, secret)) = split_off_password(line) else { return line.to_owned() };
    let gap = if secret.is_empty() { "" } else { " " };
    format!("{shown}{gap}{}", "*".repeat(secret.width().saturating_sub(1)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn whatever_is_taken_as_a_password_is_masked() {
        for lead in ["", ":", " ", "\t", "\u{feff}\u{a0}"] {
            assert_eq!(
                super::masked(&format!("{lead}Password abc")),
                format!("{lead}Password ***")
            );
        }
    }
}

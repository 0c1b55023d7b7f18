//! Commands embedded in comments, such as `[%clk 0:04:58]`.

use std::ops::Range;

pub fn command(name: &str, value: impl std::fmt::Display) -> String {
    format!("[%{name} {value}]")
}

/// The first command in `text`: where it stands, its name and its value.
fn first_command(text: &str) -> Option<(Range<usize>, &str, &str)> {
    let opening = text.find("[%")?;
    let end = opening + text[opening..].find(']')?;
    let start = text[..end].rfind("[%")?;
    let inside = &text[start + 2..end];
    let (name, value) = inside.split_once(char::is_whitespace).unwrap_or((inside, ""));
    Some((start..end + 1, name, value.trim()))
}

/// The name and value of each command, in order.
pub fn embedded_commands(comments: &[String]) -> impl Iterator<Item = (&str, &str)> {
    comments.iter().flat_map(|comment| {
        let mut rest = comment.as_str();
        std::iter::from_fn(move || {
            let (place, name, value) = first_command(rest)?;
            rest = &rest[place.end..];
            Some((name, value))
        })
    })
}

/// The values of the commands with this name, in order.
pub fn commands_in<'c>(comments: &'c [String], name: &'c str) -> impl Iterator<Item = &'c str> {
    // Every comment of a database is asked, and hardly any has the command.
    let may_have_it = move |comment: &&String| {
        let mut signs = memchr::memchr_iter(b'%', comment.as_bytes());
        signs.any(|at| comment.as_bytes()[at + 1..].starts_with(name.as_bytes()))
    };
    let commands =
        comments.iter().filter(may_have_it).map(std::slice::from_ref).flat_map(embedded_commands);
    commands.filter_map(move |(found, value)| (found == name).then_some(value))
}

/// What comments say to a person, on one line that is safe to show.
pub fn spoken(comments: &[String]) -> String {
    let text = comments.join(" ");
    let mut pieces = text.split("[%");
    let before = pieces.next();
    let afters = pieces.map(|piece| piece.split_once(']').map_or(piece, |(_, after)| after));
    let words = Vec::from_iter(before.into_iter().chain(afters).flat_map(str::split_whitespace));
    crate::text::printable(&words.join(" ")).into_owned()
}

/// Removes the commands with these names, and gives their names and values in order.
///
/// A comment that held nothing else is removed too.
pub fn take_commands(comments: &mut Vec<String>, names: &[&str]) -> Vec<(String, String)> {
    take_commands_if(comments, |name| names.contains(&name))
}

pub fn take_commands_if(
    comments: &mut Vec<String>,
    mut is_wanted: impl FnMut(&str) -> bool,
) -> Vec<(String, String)> {
    let mut taken = Vec::new();
    comments.retain_mut(|comment| {
        let (count_before, mut kept, mut rest) = (taken.len(), String::new(), comment.as_str());
        while let Some((place, name, value)) = first_command(rest) {
            if is_wanted(name) {
                taken.push((name.to_owned(), value.to_owned()));
                kept += rest[..place.start].trim_end();
            } else {
                kept += &rest[..place.end];
            }
            rest = &rest[place.end..];
        }
        if taken.len() == count_before {
            return true;
        }
        *comment = (kept + rest).trim().to_owned();
        !comment.is_empty()
    });
    taken
}

/// Renames the commands with these names, so that they are no longer obeyed.
pub fn disarm_commands(comments: &mut [String], names: &[&str]) {
    for comment in comments {
        let (mut kept, mut rest) = (String::new(), comment.as_str());
        while let Some((place, name, _)) = first_command(rest) {
            let (before, command) = rest[..place.end].split_at(place.start + "[%".len());
            kept.extend([before, if names.contains(&name) { "_" } else { "" }, command]);
            rest = &rest[place.end..];
        }
        *comment = kept + rest;
    }
}

/// A blind game's comment on a move: `(Xe4,P1:Nf3,Bc4)`, the calls and then the failed tries.
pub fn tries_comment(calls: &str, tries: &[&str]) -> String {
    format!("({calls}:{})", tries.join(","))
}

/// The tries of a comment that starts like [`tries_comment`], and the rest of the comment.
pub fn tries_in(comment: &str) -> Option<(Vec<String>, &str)> {
    let (inside, rest) = comment.strip_prefix('(')?.split_once(')')?;
    let (calls, tries) = inside.split_once(':').filter(|(calls, _)| !calls.contains(' '))?;
    let is_call = |call: &str| call.is_empty() || call.starts_with(['X', 'C', 'P']);
    let tries = tries.split(',').map(str::trim).filter(|text| !text.is_empty()).map(str::to_owned);
    calls.split(',').all(is_call).then(|| (tries.collect(), rest.trim()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_named_commands_are_taken() {
        let mut comments = ["[%eval 0.3] [%clk 0:01:00] sharp", "[%clk 1]", "", "[%clk"]
            .map(String::from)
            .to_vec();
        let taken = take_commands(&mut comments, &["clk"]);
        assert_eq!(taken.iter().map(|(_, value)| value).collect::<Vec<_>>(), ["0:01:00", "1"]);
        assert_eq!(comments, ["[%eval 0.3] sharp", "", "[%clk"]);
    }

    #[test]
    fn a_command_left_open_hides_no_other() {
        let mut comments = vec!["[%eval [%clk 1]".to_owned()];
        assert_eq!(Vec::from_iter(commands_in(&comments, "clk")), ["1"]);
        assert_eq!((take_commands(&mut comments, &["clk"]).len(), &*comments[0]), (1, "[%eval"));
    }
}

//! Commands embedded in comments, such as `[%clk 0:04:58]`.

pub fn command(name: &str, value: impl std::fmt::Display) -> String {
    format!("[%{name} {value}]")
}

/// Removes the commands with these names, and gives their names and values in order.
///
/// A comment that held nothing else is removed too.
pub fn take_commands(comments: &mut Vec<String>, names: &[&str]) -> Vec<(String, String)> {
    let mut taken = Vec::new();
    comments.retain_mut(|comment| {
        let (count_before, mut kept, mut rest) = (taken.len(), String::new(), comment.as_str());
        while let Some((before, after)) = rest.split_once("[%")
            && let Some((inside, after)) = after.split_once(']')
        {
            let (name, value) = crate::text::first_word(inside);
            if names.contains(&name) {
                taken.push((name.to_owned(), value.to_owned()));
                kept += before.trim_end();
            } else {
                kept += &rest[..rest.len() - after.len()];
            }
            rest = after;
        }
        if taken.len() == count_before {
            return true;
        }
        *comment = (kept + rest).trim().to_owned();
        !comment.is_empty()
    });
    taken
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
}

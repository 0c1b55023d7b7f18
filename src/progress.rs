use indicatif::{ProgressBar, ProgressStyle};

/// It is drawn on standard error, if that is a terminal.
pub fn progress_bar(length: u64) -> ProgressBar {
    styled(length, "{bar:20} {pos}/{len}, {eta} left  {wide_msg}")
}

/// The same, above a message of several lines.
pub fn progress_bar_over(length: u64) -> ProgressBar {
    styled(length, "{bar:20} {pos}/{len}, {eta} left\n{msg}")
}

fn styled(length: u64, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template);
    ProgressBar::new(length).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

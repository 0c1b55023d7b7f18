//! The program's own help, with its commands in groups.

use clap::Command;

/// Any other command is a tool.
const GROUPS: [(&str, &[&str]); 4] = [
    ("Play", &["play", "continue", "host", "join", "lichess", "serve"]),
    ("Get better", &["puzzles", "review", "practise", "drill", "progress", "analyse"]),
    ("Files of games", &["open", "explore", "download", "convert"]),
    ("Engines", &["engine", "match", "tournament", "solve"]),
];
const COLUMNS: usize = 80;

pub fn added_to(program: Command) -> Command {
    let names = program.get_subcommands().map(Command::get_name);
    let tools = Vec::from_iter(names.filter(|name| GROUPS.iter().all(|it| !it.1.contains(name))));
    let mut text = "{about-with-newline}\n{usage-heading} {usage}\n".to_owned();
    let style = program.get_styles().get_header();
    for (heading, names) in GROUPS.into_iter().chain([("Tools", &tools[..])]) {
        text += &format!("\n{style}{heading}:{style:#}\n");
        for command in names.iter().filter_map(|name| program.find_subcommand(name)) {
            let name = format!("  {:<13}", command.get_name());
            let indent = " ".repeat(name.len());
            let layout =
                textwrap::Options::new(COLUMNS).initial_indent(&name).subsequent_indent(&indent);
            text += &textwrap::fill(&command.get_about().unwrap_or_default().to_string(), layout);
            text += "\n";
        }
    }
    text += &format!("\n{style}Options:{style:#}\n{{options}}{{after-help}}");
    program.help_template(text)
}

//! The manual page: one page with every command, made from the same text as `--help`.

use std::io;

use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use super::examples;
use crate::command::TYPED;

const ENVIRONMENT: [(&str, &str); 5] = [
    ("BOARDROOM_HOME", "The Boardroom folder, in place of the usual one."),
    ("BOARDROOM_LICHESS_URL", "Replaces the address of Lichess."),
    ("BOARDROOM_CHESSCOM_URL", "Replaces the address of Chess.com's API."),
    ("BOARDROOM_PORTABLE", "If 1, no processor extension is used."),
    ("NO_COLOR", "Turns colour off."),
];

const FILES: [(&str, &str); 7] = [
    ("~/.local/share/boardroom", "The Boardroom folder, which holds the rest."),
    ("games/", "Every game, saved after each move."),
    ("settings.toml", "The settings of the full screen."),
    ("key", "Seals blind games that have no password."),
    ("post/", "How far each game by post has been seen."),
    ("downloads/", "How far each download has got."),
    ("lichess-token", "The token of your Lichess account, which only you can read."),
];

const EXIT_STATUS: [(&str, &str); 3] =
    [("0", "Done."), ("1", "Bad input, or a failure."), ("2", "Wrong usage.")];

pub fn page(program: Command) -> io::Result<String> {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let man = Man::new(program.clone()).title("BOARDROOM").manual("Games").section("1");
    let mut page = rendered(|out| {
        man.render_title(out)?;
        man.render_name_section(out)?;
        man.render_synopsis_section(out)?;
        man.render_description_section(out)?;
        man.render_options_section(out)
    })?;
    page += &Roff::new().control("SH", ["COMMANDS"]).to_roff();
    for command in program.get_subcommands() {
        page += &part_for(command, examples::of(command.get_name()))?;
        for inner in command.get_subcommands() {
            page += &part_for(inner, std::iter::empty())?;
        }
    }
    page += &list("TYPED COMMANDS", TYPED.iter().map(|spec| (spec.usage, spec.help)));
    page += &list("ENVIRONMENT", ENVIRONMENT);
    page += &list("FILES", FILES);
    Ok(page + &list("EXIT STATUS", EXIT_STATUS))
}

fn part_for(command: &Command, examples: impl Iterator<Item = String>) -> io::Result<String> {
    let usage = command.clone().render_usage().to_string();
    let about = command.get_about().map(ToString::to_string).unwrap_or_default();
    let mut head = Roff::new();
    head.control("SS", [usage.trim_start_matches("Usage: ")]).text([roman(about + ".")]);
    head.control("PP", []).control("RS", []).control("nf", []);
    for example in examples {
        head.text([roman(example)]);
    }
    head.control("fi", []).control("RE", []);

    // The library makes a page of each command. Here its headings would end the list of commands.
    let options = rendered(|out| Man::new(command.clone()).render_options_section(out))?;
    let lines = options.split_inclusive('\n').filter(|line| !line.starts_with(".SH"));
    Ok(head.to_roff() + &String::from_iter(lines))
}

fn list(heading: &str, items: impl IntoIterator<Item = (&'static str, &'static str)>) -> String {
    let mut roff = Roff::new();
    roff.control("SH", [heading]);
    for (name, meaning) in items {
        roff.control("TP", []).text([bold(name)]).text([roman(meaning)]);
    }
    roff.to_roff()
}

fn rendered(render: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> io::Result<String> {
    let mut bytes = Vec::new();
    render(&mut bytes)?;
    String::from_utf8(bytes).map_err(io::Error::other)
}

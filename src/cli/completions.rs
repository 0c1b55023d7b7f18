//! The script that completes commands in a shell.

use clap::Command;
use clap::builder::PossibleValue;
use clap_complete::Shell;

/// Made in memory, since the library panics if it cannot write.
pub fn script(shell: Shell, mut program: Command) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut program, "boardroom", &mut script);
    if shell == Shell::Fish {
        script.extend(
            program.get_subcommands().filter_map(first_value_in_fish).flat_map(String::into_bytes),
        );
    }
    script
}

/// For fish the library leaves out positional values, such as the names of the games.
fn first_value_in_fish(command: &Command) -> Option<String> {
    let values = command.get_positionals().next()?.get_possible_values();
    let names = Vec::from_iter(values.iter().map(PossibleValue::get_name)).join(" ");
    let condition = format!(
        "__fish_seen_subcommand_from {}; and not __fish_seen_subcommand_from {names}",
        command.get_name()
    );
    (!values.is_empty())
        .then(|| format!("complete -c boardroom -n '{condition}' -f -a '{names}'\n"))
}

use super::*;
use crate::games::by_name;

#[test]
fn each_entry_parses_to_its_own_command() {
    let samples = ["", "2", "white", "on", "game", "end", "!", "white 2", "white 5m"];
    for spec in TYPED {
        let command = samples
            .iter()
            .find_map(|rest| format!("{} {rest}", spec.name()).parse::<Command>().ok());
        assert_eq!(command.map(|it| it.spec().usage), Some(spec.usage));
    }
}

#[test]
fn the_manual_names_every_command() {
    let manual =
        [include_str!("../../docs/commands.md"), include_str!("../../docs/kriegspiel.md")].concat();
    let is_named =
        |name: &str| ["`", " "].iter().any(|end| manual.contains(&format!("`{name}{end}")));
    assert_eq!(
        Vec::from_iter(TYPED.iter().map(Spec::name).filter(|name| !is_named(name))),
        [""; 0]
    );
}

#[test]
fn completion_offers_only_what_the_game_has() {
    let complete = |line, game| {
        let rulebook = by_name(game).unwrap().rulebook;
        Vocabulary {
            rulebook,
            is_distant: false,
            is_training: false,
            has_keyboard: true,
            is_on_site: false,
        }
        .completions(line)
    };
    assert_eq!(complete("te", "losers"), ["teleport A B"]);
    assert_eq!(complete("te", "chess"), [""; 0]);
    assert_eq!(complete("level b", "chess"), ["level black N"]);
    assert_eq!(complete("edit o", "chess"), ["edit on", "edit off"]);
    assert_eq!(complete("edit o", "kriegspiel"), [""; 0]);
}

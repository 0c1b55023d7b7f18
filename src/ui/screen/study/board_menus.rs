//! What the study board asks and offers, so that no command has to be remembered.

use super::StudyBoard;
use crate::client::caption;
use crate::record::spoken;
use crate::rules::Side;
use crate::session::State;
use crate::text::printable;
use crate::tree::ROOT;
use crate::ui::screen::dialogs::Dialog;
use crate::ui::screen::layer::Action;
use crate::ui::screen::popups::Item;
use crate::ui::screen::words::fitted;

const SIGNS: [(&str, &str); 17] = [
    ("!", "a good move"),
    ("?", "a mistake"),
    ("!!", "a brilliant move"),
    ("??", "a blunder"),
    ("!?", "an interesting move"),
    ("?!", "a dubious move"),
    ("□", "the only move"),
    ("=", "an even position"),
    ("∞", "unclear"),
    ("+=", "White is slightly better"),
    ("=+", "Black is slightly better"),
    ("+/-", "White is better"),
    ("-/+", "Black is better"),
    ("+-", "White is winning"),
    ("-+", "Black is winning"),
    ("N", "a novelty"),
    ("none", "remove every sign"),
];

pub fn glyphs() -> Dialog {
    let item = |(sign, meaning)| {
        Item::new(sign, Action::Command(format!("glyph {sign}"))).with_detail(meaning)
    };
    Dialog::Menu("Sign".to_owned(), SIGNS.map(item).to_vec())
}

impl StudyBoard {
    pub(super) fn comment_question(&self) -> Dialog {
        Dialog::Argument(
            "Comment",
            "comment".to_owned(),
            spoken(&self.cursor.tree[self.cursor.last_move()].annotation.comments),
        )
    }

    pub(super) fn save_question(&self) -> Dialog {
        let State { file, file_name, .. } = &self.state;
        // The name that it was opened by is the shorter.
        let given = file
            .as_ref()
            .map(|(it, _)| &it.file)
            .filter(|it| it.canonical().is_some_and(|path| path.to_str() == file_name.as_deref()));
        let own = given
            .map(ToString::to_string)
            .or(file_name.as_deref().map(|name| printable(name).into_owned()));
        Dialog::Argument(
            "Save as",
            "save".to_owned(),
            own.unwrap_or_else(|| format!("{}.pgn", self.state.rulebook().name)),
        )
    }

    pub(super) fn menu(&self) -> Dialog {
        let (cursor, state) = (&self.cursor, &self.state);
        let (has_move, annotation) =
            (cursor.last_move() != ROOT, &cursor.tree[cursor.last_move()].annotation);
        let command = |label: &str, line: &str, key: &str| {
            Item::new(label, Action::command(line)).with_detail(key)
        };
        let items = [
            (true, Item::opening("Comment…", self.comment_question()).with_detail(";")),
            (
                !spoken(&annotation.comments).is_empty(),
                command("Remove the comment", "comment", ""),
            ),
            (has_move, Item::opening("Sign…", glyphs()).with_detail("!")),
            (cursor.is_in_variation(), command("Make this the main line", "promote", "+")),
            (has_move, command("Delete from this move on", "delete", "Del")),
            (state.can_move(), command("Add the computer's line", "line", "i")),
            (state.undo_count > 0, command("Undo", "undo", "u")),
            (state.redo_count > 0, command("Redo", "redo", "r")),
            (true, Item::opening("Tags…", self.tags())),
            (true, Item::opening("Save…", self.save_question()).with_detail("Ctrl-S")),
            (true, command("Copy the position", "copy position", "")),
            (true, command("Copy the game", "copy game", "")),
        ];
        Dialog::Menu(
            "Study board".to_owned(),
            items.into_iter().filter(|it| it.0).map(|it| it.1).collect(),
        )
    }

    fn tags(&self) -> Dialog {
        const USUAL: [&str; 8] =
            ["Event", "Site", "Date", "Round", "White", "Black", "Result", "Annotator"];
        let tags = self.cursor.tree.tags();
        let item = |name: &str| {
            let seat =
                name.parse().ok().and_then(|side: Side| self.state.seats[side].name.as_deref());
            let (name, value) =
                (printable(name), printable(seat.or(tags.get(name)).unwrap_or_default()));
            Item::opening(
                &*name,
                Dialog::Argument("The tag's text", format!("tag {name}"), value.to_string()),
            )
            .with_detail(fitted(&value, 24).trim_end())
        };
        let others = tags.iter().map(|(name, _)| name).filter(|name| !USUAL.contains(name));
        let new = Item::opening(
            "Another tag…",
            Dialog::Argument("Its name, and then its text", "tag".to_owned(), String::new()),
        );
        Dialog::Menu(
            "Tags".to_owned(),
            USUAL.into_iter().chain(others).map(item).chain([new]).collect(),
        )
    }

    pub(super) fn particulars(&self) -> String {
        let tag = |(name, value)| {
            format!("\n  {}  {}", fitted(&printable(name), 20).trim_end(), printable(value))
        };
        caption(&self.cursor) + "\n" + &String::from_iter(self.cursor.tree.tags().iter().map(tag))
    }
}

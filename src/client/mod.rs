//! What every interface shares: the words for events, the password dialogue, entering a move, and the
//! list of a file's games. Nothing here knows of a terminal.

mod confirmation;
mod exploring;
mod listing;
pub mod lobby;
mod masking;
mod moves;
mod password;
mod speech;
mod study_words;
mod wording;

pub use self::confirmation::question_before;
pub use self::exploring::{LISTED_GAMES, explore, games_in_words};
pub use self::listing::{Pager, search};
pub use self::masking::{masked, split_off_password};
pub use self::moves::{Shown, completed};
pub use self::password::{PasswordDialogue, Turn};
pub use self::speech::spoken;
pub use self::study_words::{caption, marks_in_words, result_in_words};
pub use self::wording::{UNSURE, primer, refusal_sentence, welcome, words_for};

//! The ways into a game, each of which fills the window.

mod editor;
mod game_list;
mod library;
mod lobby;
mod main_menu;

mod new_game;
mod plan;

mod sketch;

pub use editor::Editor;
pub use game_list::GameList;
pub use library::Library;
pub use lobby::Lobby;
pub use main_menu::MainMenu;
pub use new_game::NewGame;

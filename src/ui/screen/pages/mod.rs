//! The ways into a game, each of which fills the window.

mod editor;
mod library;
mod main_menu;
mod new_game;
mod plan;
mod sketch;

pub use editor::Editor;
pub use library::Library;
pub use main_menu::MainMenu;
pub use new_game::NewGame;

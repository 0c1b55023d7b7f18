//! The computer at work: the pool that runs every search, a player for any seat, and Boardroom as an
//! engine for other programs. Nothing here knows who asked.

mod book;
mod computer;
mod equipment;
mod manners;
mod outside;
mod pool;
mod server;

pub use self::book::check_book;
pub use self::computer::Computer;
pub use self::equipment::Equipment;
pub use self::pool::{Notify, Task, cores, give_way, quietly, spawn_searcher, with_search_stack};
pub use self::server::serve;

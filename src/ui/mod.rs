//! The interfaces. Each drives a [`crate::session::Connection`], and none asks which game it shows.

mod clipboard;
pub mod json;
pub mod plain;
pub mod screen;

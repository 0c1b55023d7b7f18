//! The interfaces. Each drives a [`crate::host::Session`], and none asks which game it shows.

pub mod json;
pub mod plain;
pub mod screen;

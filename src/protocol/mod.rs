//! UCI, UAI, GTP and NBoard, as an engine and as a client. UAI is UCI with another name.

mod client;
mod server;

pub use client::Client;
pub use server::serve;

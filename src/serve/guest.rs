//! One guest's thread: their place at the venue, and the interface that they asked for.

use std::io;
use std::sync::Arc;

use crossbeam_channel::{Receiver, select};

use super::door::{Pass, Venue};
use super::lines::GuestConsole;
use super::output::Output;
use crate::client::welcome;
use crate::rules::{Refusal, refuse};
use crate::session::{Launcher, Line, Visitor, feed};
use crate::ui::plain::Input;
use crate::ui::screen::{Opening, Remote};
use crate::ui::{json, plain, screen};

pub enum Interface {
    Screen(Box<Remote<Output>>),
    Plain(GuestConsole),
    Json(GuestConsole),
    /// For `boardroom join`.
    Feed(GuestConsole),
}

/// A link that fails is nobody's to hear of, so only a refusal comes back.
pub fn run(venue: &Venue, pass: Pass, line: &Line, interface: Interface) -> Result<(), Refusal> {
    // The other interfaces say why they end.
    let is_silent = matches!(interface, Interface::Json(_));
    let _ = match (venue, pass) {
        (Venue::Table(hosting), Pass::Table { code }) => {
            at_table(hosting.admit(&code, line.clone())?, line, interface)
        }
        (Venue::Club(club, _), Pass::Club { identity, rejoin, nickname })
            if !matches!(interface, Interface::Feed(_)) =>
        {
            at_club(
                Visitor::enter(club, identity, rejoin, nickname.as_deref(), line.clone()),
                interface,
            )
        }
        _ => refuse!("this is a club, and is reached with ssh"),
    };
    line.last_words().filter(|_| is_silent).map_or(Ok(()), |words| Err(Refusal::new(words)))
}

fn at_table(
    mut table: Box<dyn crate::session::Connection>,
    line: &Line,
    interface: Interface,
) -> io::Result<()> {
    match interface {
        Interface::Screen(remote) => {
            let remote = remote.take(&welcome(&table.state()).unwrap_or_default())?;
            screen::run(remote, Launcher::for_guest(None), Some(Opening::Table(table)))
        }
        Interface::Plain(mut console) => plain::run(&mut *table, &mut console),
        Interface::Json(GuestConsole { input, output, .. }) => {
            json::run(&mut *table, lines(input, line), output, io::sink())
        }
        Interface::Feed(GuestConsole { input, output, .. }) => {
            feed::run(&mut *table, &input, text_of, output)
        }
    }
}

fn at_club(visitor: Visitor, interface: Interface) -> io::Result<()> {
    match interface {
        Interface::Screen(remote) => screen::run(
            remote.take(&visitor.welcome.text(false))?,
            Launcher::for_guest(Some(Arc::new(visitor))),
            None,
        ),
        Interface::Plain(mut console) => plain::lobby::run(&visitor, &mut console),
        Interface::Json(console) | Interface::Feed(console) => {
            json::lobby::run(&visitor, lines(console.input, &visitor.line), console.output)
        }
    }
}

fn text_of(input: Input) -> Option<String> {
    if let Input::Line(text) = input { Some(text) } else { None }
}

/// They end when the guest's input does, or their line is cut.
fn lines(input: Receiver<Input>, line: &Line) -> impl Iterator<Item = io::Result<String>> {
    std::iter::from_fn(move || {
        while !line.is_cut() {
            select! {
                recv(input) -> input => return text_of(input.ok()?).map(Ok),
                recv(line.bell()) -> _ => {}
            }
        }
        None
    })
}

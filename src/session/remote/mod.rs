//! `boardroom join`: a mirror of a hosted game, linked to it over SSH.

mod dialling;
pub mod feed;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use crossbeam_channel::{Sender, bounded};
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use self::dialling::{Call, Failure};
use self::feed::Dispatch;
use super::bookmark::Bookmark;
use super::mirror::{Link, Mirror, News, Outbox, news_channel};
use super::{Address, Connected, Launcher};
use crate::command::Command;
use crate::rules::{Refusal, refuse};
use crate::seal::Cipher;
use crate::table::Table;

const REDIAL_INTERVAL: Duration = Duration::from_secs(1);
/// The screen stands still while a command waits for its verdict.
const VERDICT_WAIT: Duration = Duration::from_secs(5);

/// The way to one seat.
#[derive(Clone, Serialize, Deserialize)]
pub struct Ticket {
    /// With the code for coming back, once there is one.
    pub address: Address,
    /// The code that was first used.
    pub invited_by: String,
    /// How long the game was when it was last seen.
    pub plies: usize,
}

type Request = (String, Sender<Result<(), Refusal>>);

struct SshLink {
    requests: UnboundedSender<Request>,
    is_up: Arc<AtomicBool>,
    ticket: Ticket,
    cipher: Cipher,
}

/// `earlier` is an automatic save of the same game.
pub fn join(launcher: &Launcher, mut ticket: Ticket, earlier: Option<PathBuf>) -> Connected {
    // Before the code is spent, since the seat could not be kept without it.
    let cipher = Cipher::new(launcher.home.secret_to_seal_with()?);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let runtime = runtime.map_err(Refusal::from_io)?;
    let (call, welcome) =
        runtime.block_on(Call::dial(&ticket.address)).map_err(|failure| match &earlier {
            Some(path) => Refusal::new(format_args!(
                "{failure}; to look at your copy, run: boardroom open {}",
                path.display()
            )),
            None => Refusal::new(failure),
        })?;
    ticket.address.code = welcome.rejoin.clone().unwrap_or(ticket.address.code);

    let ((outbox, inbox), (requests, pending)) = (news_channel(), unbounded_channel());
    let (address, is_up) = (ticket.address.clone(), Arc::new(AtomicBool::new(true)));
    let mut operator = Operator { address, outbox, pending, is_up: Arc::clone(&is_up) };
    let thread = std::thread::Builder::new().name("link".to_owned());
    thread.spawn(move || runtime.block_on(operator.run(call))).map_err(Refusal::from_io)?;
    let earlier = earlier.map(|path| (path, ticket.plies));
    let link = Box::new(SshLink { requests, is_up, ticket, cipher });
    let mirror = Mirror::open(launcher, link, inbox, earlier, welcome)?;
    Ok(Box::new(mirror))
}

impl Link for SshLink {
    fn send(&mut self, command: &Command) -> Result<(), Refusal> {
        let line = match command {
            Command::Move(text) => text.clone(),
            Command::Say(text) => format!("say {text}"),
            Command::Name((side, name)) => format!("name {side} {name}"),
            Command::Hints(allows) => format!("hints {}", if *allows { "on" } else { "off" }),
            other => other.spec().name().to_owned(),
        };
        let (sender, verdict) = bounded(1);
        if !self.is_up.load(SeqCst) || self.requests.send((line, sender)).is_err() {
            refuse!("the link to the host is down, and is being tried again");
        }
        let silence = "the host has not answered; if that got through, the board will show it";
        verdict.recv_timeout(VERDICT_WAIT).map_err(|_| Refusal::new(silence))?
    }

    fn save(&self, table: &Table) -> Result<Option<String>, Refusal> {
        Bookmark::Joined(Ticket { plies: table.plies(), ..self.ticket.clone() })
            .with_game(table, &self.cipher)
            .map(Some)
    }

    fn way_back(&self) -> String {
        "Your seat is kept. To go back to it, run: boardroom continue".to_owned()
    }
}

/// Keeps the call up for as long as the mirror lasts.
struct Operator {
    address: Address,
    outbox: Outbox,
    pending: UnboundedReceiver<Request>,
    is_up: Arc<AtomicBool>,
}

impl Operator {
    async fn run(&mut self, mut call: Call) -> Option<()> {
        loop {
            self.relay(call).await?;
            self.is_up.store(false, SeqCst);
            self.outbox.post(News::Warning(
                "the link to the host is down, and is being tried again".to_owned(),
            ));
            call = self.redial().await?;
            // What was typed for the old call must not be played in a later position.
            while self.pending.try_recv().is_ok() {}
            self.is_up.store(true, SeqCst);
            self.outbox.post(News::Told("The link is back.".to_owned()));
        }
    }

    /// Nothing if there is no reason to call again.
    async fn relay(&mut self, mut call: Call) -> Option<()> {
        let mut askers = VecDeque::new();
        loop {
            tokio::select! {
                request = self.pending.recv() => {
                    let (line, asker) = request?;
                    askers.push_back(asker);
                    call.say(line).await;
                }
                dispatch = call.next() => match dispatch {
                    Ok(Dispatch::Verdict { refusal, is_ruling }) => {
                        let refused = |text: String| Err(if is_ruling { Refusal::ruled(&text) } else { Refusal::new(text) });
                        let _ = askers.pop_front()?.send(refusal.map_or(Ok(()), refused));
                    }
                    Ok(Dispatch::News(news)) => {
                        let is_last = matches!(news, News::Closed(_));
                        (self.outbox.post(news) && !is_last).then_some(())?;
                    }
                    Ok(Dispatch::Welcome { .. }) => {}
                    Err(failure) => return self.bears(&failure),
                },
            }
        }
    }

    async fn redial(&mut self) -> Option<Call> {
        while !self.pending.is_closed() {
            tokio::time::sleep(REDIAL_INTERVAL).await;
            match Call::dial(&self.address).await {
                Ok((call, _)) => return Some(call),
                Err(failure) => self.bears(&failure)?,
            }
        }
        None
    }

    /// Nothing if calling again would not help.
    fn bears(&self, failure: &Failure) -> Option<()> {
        if !matches!(failure, Failure::Unreachable(..)) {
            self.outbox.post(News::Closed(format!("Leaving, as {failure}.")));
            return None;
        }
        Some(())
    }
}

//! What a guest's interface writes, on its way to the network. Writing never waits for the guest.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use russh::ChannelId;
use russh::server::Handle;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use super::limits::Place;
use crate::pace::Pace;

const MAX_WAITING_BYTES: usize = 1 << 20;
/// Fifty lines or frames a second.
const TURN_COST: Duration = Duration::from_millis(20);
/// How long a guest who has been told everything has to hang up.
const PARTING: Duration = Duration::from_secs(5);
const STANDARD_ERROR: u32 = 1;

enum Piece {
    Bytes(Vec<u8>),
    /// With what went wrong, if anything.
    End(Option<String>),
}

/// The way to one guest, for whoever has something to send.
#[derive(Clone)]
pub struct Outlet {
    pieces: UnboundedSender<Piece>,
    waiting: Arc<AtomicUsize>,
    /// How many turns each flush counts for. A frame of a huge window costs more.
    pub weight: Arc<AtomicU32>,
    place: Arc<Place>,
    has_terminal: bool,
}

impl Outlet {
    pub fn open(
        handle: Handle,
        channel: ChannelId,
        place: Arc<Place>,
        has_terminal: bool,
    ) -> Outlet {
        let ((pieces, queue), waiting) = (unbounded_channel(), Arc::default());
        tokio::spawn(pump(handle, channel, queue, Arc::clone(&waiting)));
        Outlet { pieces, waiting, weight: Arc::new(1.into()), place, has_terminal }
    }

    pub fn send(&self, bytes: &[u8]) -> io::Result<()> {
        let bytes = self.with_line_ends(bytes);
        if self.waiting.fetch_add(bytes.len(), SeqCst) > MAX_WAITING_BYTES {
            self.place.dismiss();
            return Err(io::ErrorKind::BrokenPipe.into());
        }
        self.pieces.send(Piece::Bytes(bytes)).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    /// There is no terminal driver at this end to do it.
    fn with_line_ends(&self, bytes: &[u8]) -> Vec<u8> {
        let end: &[u8] = if self.has_terminal { b"\r\n" } else { b"\n" };
        Vec::from_iter(bytes.split(|&byte| byte == b'\n')).join(end)
    }

    /// The connection goes soon after, even if the guest never reads this.
    pub fn end(&self, fault: Option<String>, runtime: &tokio::runtime::Handle) {
        let line_end = if self.has_terminal { "\r\n" } else { "\n" };
        let _ = self.pieces.send(Piece::End(fault.map(|words| words + line_end)));
        let place = Arc::downgrade(&self.place);
        runtime.spawn(async move {
            tokio::time::sleep(PARTING).await;
            place.upgrade().iter().for_each(|it| it.dismiss());
        });
    }
}

async fn pump(
    handle: Handle,
    channel: ChannelId,
    mut queue: UnboundedReceiver<Piece>,
    waiting: Arc<AtomicUsize>,
) -> Option<()> {
    let fault = loop {
        match queue.recv().await? {
            Piece::End(fault) => break fault,
            Piece::Bytes(bytes) => {
                let length = bytes.len();
                handle.data(channel, bytes).await.ok()?;
                waiting.fetch_sub(length, SeqCst);
            }
        }
    };
    let status = u32::from(fault.is_some());
    if let Some(words) = fault {
        handle.extended_data(channel, STANDARD_ERROR, words).await.ok()?;
    }
    handle.exit_status_request(channel, status).await.ok()?;
    handle.eof(channel).await.ok()?;
    handle.close(channel).await.ok()
}

/// Each flush is one turn, and a guest who takes turns too fast is made to wait, on their own thread.
pub struct Output {
    outlet: Outlet,
    unsent: Vec<u8>,
    pace: Pace,
}

impl Output {
    pub fn to(outlet: Outlet) -> Output {
        Output { outlet, unsent: Vec::new(), pace: Pace::with_credit(50 * TURN_COST) }
    }

    /// Without taking a turn.
    pub fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.outlet.send(bytes)
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unsent.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        if !self.unsent.is_empty() {
            self.outlet.send(&std::mem::take(&mut self.unsent))?;
        }
        self.pace.charge(TURN_COST * self.outlet.weight.load(SeqCst));
        std::thread::sleep(self.pace.wait());
        Ok(())
    }
}

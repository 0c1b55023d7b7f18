//! A stream that is read on a thread of its own, for as long as it is wanted.

use std::time::{Duration, Instant};

use crossbeam_channel::{RecvTimeoutError, Sender, bounded};
use serde::de::DeserializeOwned;

use super::web::{Field, Form};
use super::{Fault, Site};
use crate::rules::Refusal;

/// The wait before connecting again doubles from the first to the second.
const WAITS: (Duration, Duration) = (Duration::from_millis(250), Duration::from_secs(16));

pub enum Heard<T> {
    /// The site has taken the request.
    Opened,
    Line(T),
    /// It will be opened again.
    Lost(Fault),
    Ended(Option<Fault>),
}

/// Dropping it closes the connection.
pub struct Feed {
    site: Site,
    _stop: Sender<()>,
}

impl Feed {
    /// It is opened again whenever it ends, unless the site refuses it.
    pub fn follow<T: DeserializeOwned>(
        site: &Site,
        path: String,
        tell: impl Fn(Heard<T>) + Send + 'static,
    ) -> Result<Feed, Refusal> {
        let (stop, stopped) = bounded(0);
        Feed::spawn(site, stop, move |site| {
            let mut wait = WAITS.0;
            loop {
                let opened = Instant::now();
                let fault = match read(site, &path, None, &tell) {
                    Err(fault @ Fault::Refused(..)) => return tell(Heard::Ended(Some(fault))),
                    Err(fault) => fault,
                    Ok(()) => Fault::Broken(site.name, "it was closed".to_owned()),
                };
                // One that is closed as soon as it is opened must not be asked for any quicker.
                if opened.elapsed() > WAITS.1 {
                    wait = WAITS.0;
                }
                let rest = if let Fault::Busy(_, rest) = fault { rest } else { wait };
                tell(Heard::Lost(fault));
                if stopped.recv_timeout(rest) != Err(RecvTimeoutError::Timeout) {
                    return;
                }
                wait = WAITS.1.min(wait * 2);
            }
        })
    }

    /// A request that stands only while its connection does.
    pub fn hold<T: DeserializeOwned>(
        site: &Site,
        path: String,
        form: Vec<Field>,
        tell: impl Fn(Heard<T>) + Send + 'static,
    ) -> Result<Feed, Refusal> {
        Feed::spawn(site, bounded(0).0, move |site| {
            tell(Heard::Ended(read(site, &path, Some(&form), &tell).err()));
        })
    }

    fn spawn(
        site: &Site,
        stop: Sender<()>,
        work: impl FnOnce(&Site) + Send + 'static,
    ) -> Result<Feed, Refusal> {
        let feed = Feed { site: site.apart(), _stop: stop };
        let site = feed.site.clone();
        std::thread::Builder::new().spawn(move || work(&site)).map_err(Refusal::from_io)?;
        Ok(feed)
    }
}

impl Drop for Feed {
    fn drop(&mut self) {
        self.site.hang_up();
    }
}

fn read<T: DeserializeOwned>(
    site: &Site,
    path: &str,
    form: Option<Form>,
    tell: &impl Fn(Heard<T>),
) -> Result<(), Fault> {
    let mut stream = site.stream(path, form)?;
    tell(Heard::Opened);
    while let Some(line) = stream.next()? {
        tell(Heard::Line(line));
    }
    Ok(())
}

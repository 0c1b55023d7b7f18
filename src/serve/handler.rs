//! One SSH connection. It may open one session, and run the full screen, `plain` or `json` in it.
//!
//! Russh refuses forwarding, agents and X11 unless a handler allows them, and none here does.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, Instant};

use crossbeam_channel::unbounded;
use russh::server::{
    Auth, ChannelOpenHandle, Msg, PublicKeyOffer, Response, Session, VerifiedPublicKey,
};
use russh::{Channel, ChannelId, Error, MethodKind, Pty};

use super::door::{Credential, Pass, Venue, Verdict};
use super::guest::{self, Interface};
use super::limits::Place;
use super::lines::{GuestConsole, LineReader};
use super::output::{Outlet, Output};
use crate::session::feed;
use crate::ui::screen::{Keyboard, Remote};

/// All that is taken from a guest's environment.
const VARIABLES: [&str; 6] =
    ["COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE", feed::REQUEST.0];
const MAX_VALUE_BYTES: usize = 100;
/// Lines or keys that have been sent faster than they are taken.
const MAX_BACKLOG: usize = 2000;
/// A frame of a larger window counts as several.
const CELLS_IN_A_FRAME: u32 = 12_000;
const PING_INTERVAL: Duration = Duration::from_secs(5);

pub struct Handler {
    venue: Arc<Venue>,
    place: Arc<Place>,
    pass: Option<Pass>,
    /// A client tries one user name in several ways, and that is one wrong code.
    wrong_code: Option<String>,
    environment: HashMap<&'static str, String>,
    /// In columns and rows, if the guest has a terminal.
    window: Option<(u32, u32)>,
    outlet: Option<Outlet>,
    inlet: Option<Inlet>,
    last_ping: Option<Instant>,
}

enum Inlet {
    Keys(Keyboard),
    Lines(LineReader),
}

impl Handler {
    pub fn new(venue: Arc<Venue>, place: Arc<Place>) -> Handler {
        let (pass, wrong_code, environment, window, outlet, inlet, last_ping) = Default::default();
        Handler { venue, place, pass, wrong_code, environment, window, outlet, inlet, last_ping }
    }

    /// A key counts only once it has been proven.
    fn judge(&mut self, user: &str, credential: Credential, is_proven: bool) -> Auth {
        let verdict =
            if self.place.is_guessing() { None } else { Some(self.venue.judge(user, credential)) };
        let methods: &[MethodKind] = match verdict {
            Some(Verdict::Admit(pass)) => {
                self.pass = is_proven.then_some(pass);
                return Auth::Accept;
            }
            Some(Verdict::AskForKey { accepts_keyless: true }) => {
                &[MethodKind::PublicKey, MethodKind::KeyboardInteractive]
            }
            Some(Verdict::WrongCode) if self.wrong_code.as_deref() != Some(user) => {
                self.wrong_code = Some(user.to_owned());
                self.place.note_wrong_code();
                &[MethodKind::PublicKey]
            }
            _ => &[MethodKind::PublicKey],
        };
        Auth::Reject { proceed_with_methods: Some(methods.into()), partial_success: false }
    }

    fn begin(
        &mut self,
        channel: ChannelId,
        command: Option<&[u8]>,
        session: &mut Session,
    ) -> Result<(), Error> {
        let Some(pass) = self.pass.take() else { return session.channel_failure(channel) };
        session.channel_success(channel)?;
        let outlet =
            Outlet::open(session.handle(), channel, Arc::clone(&self.place), self.window.is_some());
        let runtime = tokio::runtime::Handle::current();
        let Some(interface) = self.interface(command, &outlet) else {
            outlet.end(Some("the only commands here are plain and json".to_owned()), &runtime);
            return Ok(());
        };
        self.place.let_in();
        self.outlet = Some(outlet.clone());
        self.resize();
        let (venue, line) = (Arc::clone(&self.venue), self.place.line.clone());
        let attend = move || {
            let visit = std::panic::AssertUnwindSafe(|| guest::run(&venue, pass, &line, interface));
            let fault = match std::panic::catch_unwind(visit) {
                Ok(result) => result.err().map(|refusal| refusal.to_string()),
                Err(_) => Some("something went wrong at the server; your seat is kept".to_owned()),
            };
            outlet.end(fault, &runtime);
        };
        std::thread::Builder::new().name(Keyboard::THREAD.to_owned()).spawn(attend)?;
        self.measure_lag(session)
    }

    fn interface(&mut self, command: Option<&[u8]>, outlet: &Outlet) -> Option<Interface> {
        let (output, variable) =
            (Output::to(outlet.clone()), |name: &str| self.environment.get(name).cloned());
        let can_draw = self.window.is_some() && variable("TERM").is_none_or(|it| it != "dumb");
        let kind = match command.map(<[u8]>::trim_ascii) {
            None if can_draw => {
                let (remote, keyboard) = Remote::new(output, variable);
                self.inlet = Some(Inlet::Keys(keyboard));
                return Some(Interface::Screen(remote.into()));
            }
            None | Some(b"plain") => Interface::Plain,
            Some(b"json") if variable(feed::REQUEST.0).as_deref() == Some(feed::REQUEST.1) => {
                Interface::Feed
            }
            Some(b"json") => Interface::Json,
            Some(_) => return None,
        };
        let (lines, input) = unbounded();
        let speaker = self.window.map(|_| lines.clone());
        self.inlet =
            Some(Inlet::Lines(LineReader::new(lines, self.window.map(|_| outlet.clone()))));
        Some(kind(GuestConsole { input, speaker, output, is_by_ear: false }))
    }

    fn resize(&self) {
        if let (Some(Inlet::Keys(keyboard)), Some((columns, rows)), Some(outlet)) =
            (&self.inlet, self.window, &self.outlet)
        {
            keyboard.resize(columns, rows);
            outlet.weight.store(keyboard.cells().div_ceil(CELLS_IN_A_FRAME), SeqCst);
        }
    }

    fn refuse_flood(&mut self) {
        let backlog = match &self.inlet {
            Some(Inlet::Keys(keyboard)) => keyboard.backlog(),
            Some(Inlet::Lines(reader)) => reader.backlog(),
            None => 0,
        };
        if backlog > MAX_BACKLOG {
            self.inlet = None;
            let words = "That is more than the 50 lines or keys a second that are taken. Your seat is kept.";
            self.place.line.cut(words);
            self.outlet
                .iter()
                .for_each(|it| it.end(Some(words.to_owned()), &tokio::runtime::Handle::current()));
        }
    }

    fn measure_lag(&mut self, session: &mut Session) -> Result<(), Error> {
        if self.last_ping.is_some_and(|time| time.elapsed() < PING_INTERVAL) {
            return Ok(());
        }
        let (sent, line) = (*self.last_ping.insert(Instant::now()), self.place.line.clone());
        let (ping, answer) = tokio::sync::oneshot::channel();
        tokio::spawn(async move { answer.await.map(|()| line.set_round_trip(sent.elapsed())) });
        session.send_ping(ping)
    }
}

impl russh::server::Handler for Handler {
    type Error = Error;

    async fn auth_none(&mut self, user: &str) -> Result<Auth, Error> {
        Ok(self.judge(user, Credential::None, true))
    }

    async fn auth_publickey_offered(
        &mut self,
        user: &str,
        offer: PublicKeyOffer<'_>,
    ) -> Result<Auth, Error> {
        Ok(self.judge(user, Credential::Key(offer.public_key), false))
    }

    async fn auth_publickey(
        &mut self,
        user: &str,
        key: VerifiedPublicKey<'_>,
    ) -> Result<Auth, Error> {
        Ok(self.judge(user, Credential::Key(key.public_key), true))
    }

    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        user: &str,
        _: &str,
        _: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        Ok(self.judge(user, Credential::Keyless, true))
    }

    async fn channel_open_session(
        &mut self,
        _: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        if self.pass.is_some() {
            reply.accept().await;
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.environment
            .insert("TERM", term[..term.floor_char_boundary(MAX_VALUE_BYTES)].to_owned());
        self.window = Some((columns, rows));
        session.channel_success(channel)
    }

    async fn env_request(
        &mut self,
        channel: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        let name = VARIABLES.into_iter().find(|&it| it == name && value.len() <= MAX_VALUE_BYTES);
        self.environment.extend(name.map(|name| (name, value.to_owned())));
        session.channel_success(channel)
    }

    async fn shell_request(
        &mut self,
        channel: ChannelId,
        session: &mut Session,
    ) -> Result<(), Error> {
        self.begin(channel, None, session)
    }

    async fn exec_request(
        &mut self,
        channel: ChannelId,
        command: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.begin(channel, Some(command), session)
    }

    async fn subsystem_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }

    async fn window_change_request(
        &mut self,
        _: ChannelId,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &mut Session,
    ) -> Result<(), Error> {
        self.window = self.window.map(|_| (columns, rows));
        self.resize();
        self.refuse_flood();
        Ok(())
    }

    async fn data(
        &mut self,
        _: ChannelId,
        bytes: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        for piece in bytes.chunks(MAX_BACKLOG * 4) {
            match &mut self.inlet {
                Some(Inlet::Keys(keyboard)) => keyboard.type_in(piece),
                Some(Inlet::Lines(reader)) => reader.type_in(piece),
                None => {}
            }
            self.refuse_flood();
        }
        self.measure_lag(session)
    }

    async fn channel_eof(&mut self, _: ChannelId, _: &mut Session) -> Result<(), Error> {
        if let Some(Inlet::Lines(mut reader)) = self.inlet.take() {
            reader.finish();
        }
        Ok(())
    }

    async fn channel_close(&mut self, _: ChannelId, _: &mut Session) -> Result<(), Error> {
        self.inlet = None;
        self.place.line.cut("The link was closed.");
        Ok(())
    }
}

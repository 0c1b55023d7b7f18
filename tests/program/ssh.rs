//! An SSH client for the servers that the tests start on loopback.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use russh::client::{Config, Handle, Handler, KeyboardInteractiveAuthResponse, Msg};
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{Channel, ChannelMsg};
use serde_json::Value;

/// Only so that a test which has failed also stops.
const PATIENCE: Duration = Duration::from_mins(2);

pub fn block_on<T>(work: impl Future<Output = T>) -> T {
    static RUNTIME: LazyLock<tokio::runtime::Runtime> =
        LazyLock::new(|| tokio::runtime::Runtime::new().unwrap());
    RUNTIME.block_on(async { tokio::time::timeout(PATIENCE, work).await.expect("no answer") })
}

pub struct Trusting;

impl Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

pub fn key(number: u8) -> PrivateKey {
    Ed25519Keypair::from_seed(&[number; 32]).into()
}

pub struct Login(pub Handle<Trusting>);

impl Login {
    /// Tries what OpenSSH would: nothing, any key, and then the keyboard.
    pub fn to(port: &Value, user: &str, key_number: Option<u8>) -> Option<Login> {
        block_on(async {
            let mut config = Config::default();
            (config.window_size, config.nodelay) = (64 << 10, true);
            let address = ("127.0.0.1", port.as_u64().unwrap() as u16);
            let mut handle =
                russh::client::connect(Arc::new(config), address, Trusting).await.ok()?;
            let mut is_in = handle.authenticate_none(user).await.ok()?.success();
            if let Some(number) = key_number.filter(|_| !is_in) {
                let key = PrivateKeyWithHashAlg::new(Arc::new(key(number)), None);
                is_in = handle.authenticate_publickey(user, key).await.ok()?.success();
            }
            let is_in = is_in
                || matches!(
                    handle.authenticate_keyboard_interactive_start(user, None).await.ok()?,
                    KeyboardInteractiveAuthResponse::Success
                );
            is_in.then_some(Login(handle))
        })
    }

    pub fn run(self, command: &str) -> Guest {
        self.open(async |channel| channel.exec(true, command).await)
    }

    pub fn screen(self) -> Guest {
        self.open(async |channel| {
            channel.request_pty(true, "xterm-256color", 100, 30, 0, 0, &[]).await?;
            channel.request_shell(true).await
        })
    }

    /// If the server has gone, the guest only finds nothing to read.
    pub fn open(self, ask: impl AsyncFnOnce(&Channel<Msg>) -> Result<(), russh::Error>) -> Guest {
        let channel = block_on(async {
            let channel = self.0.channel_open_session().await.ok()?;
            ask(&channel).await.ok().map(|()| channel)
        });
        Guest {
            login: self,
            channel,
            received: Vec::new(),
            taken: 0,
            terminal: vt100::Parser::new(30.try_into().unwrap(), 100.try_into().unwrap(), 0),
        }
    }
}

pub struct Guest {
    pub login: Login,
    channel: Option<Channel<Msg>>,
    /// Standard output and standard error together.
    pub received: Vec<u8>,
    taken: usize,
    terminal: vt100::Parser,
}

impl Guest {
    /// With the first object.
    #[track_caller]
    pub fn json(port: &Value, user: &str, key_number: Option<u8>) -> (Guest, Value) {
        let mut guest = Login::to(port, user, key_number).expect("not let in").run("json");
        let first = guest.object().unwrap();
        (guest, first)
    }

    pub fn type_in(&mut self, text: &str) -> &mut Guest {
        let _ = self.channel.as_ref().map(|it| block_on(it.data(text.as_bytes())));
        self
    }

    /// Nothing once the channel has closed, or a request on it has been refused.
    fn receive(&mut self) -> Option<()> {
        match block_on(self.channel.as_mut()?.wait())? {
            ChannelMsg::Data { data } | ChannelMsg::ExtendedData { data, .. } => {
                self.terminal.process(&data);
                self.received.extend(data);
            }
            ChannelMsg::Close | ChannelMsg::Failure => self.channel = None,
            _ => {}
        }
        Some(())
    }

    pub fn object(&mut self) -> Option<Value> {
        while !self.received[self.taken..].contains(&b'\n') {
            self.receive()?;
        }
        let line = self.received[self.taken..].split(|&byte| byte == b'\n').next()?;
        self.taken += line.len() + 1;
        serde_json::from_slice(line).ok()
    }

    pub fn try_to_ask(&mut self, line: &str) -> Option<Value> {
        self.type_in(&format!("{line}\n")).object()
    }

    /// Sends lines parted by `;`, and gives the last reply.
    #[track_caller]
    pub fn ask(&mut self, lines: &str) -> Value {
        let last = lines.split("; ").map(|line| self.try_to_ask(line)).collect::<Option<Vec<_>>>();
        last.and_then(|mut it| it.pop()).expect("the link has closed")
    }

    #[track_caller]
    pub fn hear(&mut self, text: &str) -> &mut Guest {
        while !String::from_utf8_lossy(&self.received).contains(text) {
            assert!(
                self.receive().is_some(),
                "no {text:?} in {}",
                String::from_utf8_lossy(&self.received)
            );
        }
        self
    }

    pub fn shown(&self) -> String {
        self.terminal.screen().contents()
    }

    #[track_caller]
    pub fn see(&mut self, text: &str) -> &mut Guest {
        while !self.shown().contains(text) {
            let is_open = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| self.receive()));
            assert!(matches!(is_open, Ok(Some(()))), "no {text:?} in\n{}", self.shown());
        }
        self
    }

    /// All that has come by the time the server closes the channel.
    pub fn rest(&mut self) -> String {
        while self.receive().is_some() {}
        String::from_utf8_lossy(&self.received).into_owned()
    }

    pub fn hang_up(self) {
        let _ = block_on(self.login.0.disconnect(russh::Disconnect::ByApplication, "", ""));
    }
}

//! One SSH call to a host, whose key must be the one in the invitation.

use std::sync::Arc;
use std::time::Duration;

use russh::client::{Config, Handle, Handler, Msg, connect};
use russh::keys::{HashAlg, PublicKeyOrCertificate};
use russh::{Channel, ChannelMsg};

use super::feed::{Dispatch, REQUEST};
use crate::session::{Address, Welcome};
use crate::text::{printable, system_words};

const DIAL_WAIT: Duration = Duration::from_secs(10);
/// A host that misses three of these is taken to be gone.
const KEEPALIVE: Duration = Duration::from_secs(3);
/// Far more than the record of the longest game.
const MAX_DISPATCH_BYTES: usize = 16 << 20;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(
        "the host cannot be reached: {0}; it may have stopped, or be behind a router or a firewall"
    )]
    Unreachable(String),
    #[error("the machine at that address does not have the key in the invitation")]
    WrongKey,
    #[error(
        "the host does not know that code; a seat's code is spent once the seat is taken, and a club is reached with ssh"
    )]
    WrongCode,
    #[error("the host says: {0}")]
    TurnedAway(String),
    #[error("the host's Boardroom cannot be understood; connect with ssh instead")]
    Unintelligible,
}

impl From<russh::Error> for Failure {
    fn from(error: russh::Error) -> Failure {
        match error {
            russh::Error::UnknownKey => Failure::WrongKey,
            russh::Error::IO(error) => Failure::Unreachable(system_words(&error)),
            other => Failure::Unreachable(other.to_string().to_lowercase()),
        }
    }
}

struct KeyCheck(String);

impl Handler for KeyCheck {
    type Error = Failure;

    async fn check_server_key(&mut self, key: &PublicKeyOrCertificate) -> Result<bool, Failure> {
        Ok(matches!(key, PublicKeyOrCertificate::PublicKey { key, .. }
            if key.fingerprint(HashAlg::Sha256).to_string().starts_with(&format!("SHA256:{}", self.0))))
    }
}

pub struct Call {
    _session: Handle<KeyCheck>,
    channel: Channel<Msg>,
    unread: Vec<u8>,
}

impl Call {
    pub async fn dial(address: &Address) -> Result<(Call, Welcome), Failure> {
        let silence = |_| Failure::Unreachable("it does not answer".to_owned());
        tokio::time::timeout(DIAL_WAIT, Call::dial_patiently(address)).await.map_err(silence)?
    }

    /// The code is not sent until the key has been checked.
    async fn dial_patiently(address: &Address) -> Result<(Call, Welcome), Failure> {
        let mut config = Config::default();
        (config.keepalive_interval, config.nodelay) = (Some(KEEPALIVE), true);
        let (place, check) =
            ((&*address.host, address.port), KeyCheck(address.fingerprint.clone()));
        let mut session = connect(Arc::new(config), place, check).await?;
        if !session.authenticate_none(&address.code).await?.success() {
            let is_cut_off = session.is_closed();
            return Err(if is_cut_off {
                russh::Error::Disconnect.into()
            } else {
                Failure::WrongCode
            });
        }
        let channel = session.channel_open_session().await?;
        channel.set_env(false, REQUEST.0, REQUEST.1).await?;
        channel.exec(true, "json").await?;
        let mut call = Call { _session: session, channel, unread: Vec::new() };
        let Dispatch::Welcome { notice, rejoin } = call.next().await? else {
            return Err(Failure::Unintelligible);
        };
        let [notice, rejoin] =
            [Some(notice), rejoin].map(|text| Some(printable(&text?).into_owned()));
        Ok((call, Welcome { notice: notice.unwrap_or_default(), rejoin, invitation: None }))
    }

    /// A failure shows when the next dispatch is awaited.
    pub async fn say(&self, line: String) {
        let _ = self.channel.data_bytes(line + "\n").await;
    }

    pub(super) async fn next(&mut self) -> Result<Dispatch, Failure> {
        loop {
            if let Some(end) = memchr::memchr(b'\n', &self.unread) {
                let line = Vec::from_iter(self.unread.drain(..=end));
                return serde_json::from_slice(&line).map_err(|_| Failure::Unintelligible);
            }
            match self.channel.wait().await {
                _ if self.unread.len() > MAX_DISPATCH_BYTES => return Err(Failure::Unintelligible),
                Some(ChannelMsg::Data { data }) => self.unread.extend(data),
                Some(ChannelMsg::ExtendedData { data, .. }) => {
                    return Err(Failure::TurnedAway(
                        printable(String::from_utf8_lossy(&data).trim()).into_owned(),
                    ));
                }
                None | Some(ChannelMsg::Close) => return Err(russh::Error::Disconnect.into()),
                Some(_) => {}
            }
        }
    }
}

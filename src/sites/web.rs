//! Requests to one site: one at a time, and none while it has asked for a rest.

use std::io::{BufReader, Read};
use std::net::IpAddr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use ureq::http::{Response, Uri};
use ureq::tls::TlsConfig;
use ureq::{Agent, Body, BodyReader, RequestBuilder};
use zeroize::Zeroizing;

use crate::lines::read_line;
use crate::rules::{Refusal, refuse};
use crate::text::{counted, system_words};

/// A stream that is alive has a line every 7 seconds.
const SILENCE: Duration = Duration::from_secs(20);
/// Lichess does not say how often it keeps a seek or a challenge alive.
const HELD_SILENCE: Duration = Duration::from_secs(180);
/// A player waits for the answer to a move, with the clock running.
const DEED: Duration = Duration::from_secs(8);
const CONNECTING: Duration = Duration::from_secs(10);
/// After a 429 that does not say how long to wait.
const USUAL_REST: Duration = Duration::from_secs(60);
const LONGEST_REST: Duration = Duration::from_secs(3600);
/// A month of a very busy player's games is a few dozen megabytes.
const MAX_REPLY_BYTES: u64 = 256 << 20;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Fault {
    #[error("{0} has had too many requests, and wants a wait of {wait}", wait = counted(.1.as_millis().div_ceil(1000) as usize, "second"))]
    Busy(&'static str, Duration),
    /// With the status, and the site's own reason.
    #[error("{0} says: {2}")]
    Refused(&'static str, u16, String),
    /// Trying again may help.
    #[error("the link to {0} has failed: {1}")]
    Broken(&'static str, String),
    #[error("{0} has sent something that cannot be read")]
    Garbled(&'static str),
}

impl Fault {
    /// Whether the site has surely not done what was asked.
    pub fn is_answer(&self) -> bool {
        matches!(self, Fault::Busy(..) | Fault::Refused(..))
    }

    pub fn status(&self) -> Option<u16> {
        if let Fault::Refused(_, status, _) = self { Some(*status) } else { None }
    }
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Refusal {
        Refusal::new(fault)
    }
}

pub type Field = (&'static str, String);
pub type Form<'a> = &'a [Field];

/// Its clones share their connections.
#[derive(Clone)]
pub struct Site {
    pub name: &'static str,
    pub address: String,
    agent: Agent,
    user_agent: String,
    token: Option<Zeroizing<String>>,
    /// Held until a request has been answered. No request is made before the time in it.
    rest_ends: Arc<Mutex<Instant>>,
}

impl Site {
    pub fn lichess() -> Result<Site, Refusal> {
        Site::new("Lichess", "BOARDROOM_LICHESS_URL", "https://lichess.org")
    }

    pub fn chess_com() -> Result<Site, Refusal> {
        Site::new("Chess.com", "BOARDROOM_CHESSCOM_URL", "https://api.chess.com")
    }

    fn new(name: &'static str, variable: &str, usual: &str) -> Result<Site, Refusal> {
        let given = std::env::var_os(variable).map(|it| it.to_string_lossy().into_owned());
        let address = given.as_deref().unwrap_or(usual).trim_end_matches('/').to_owned();
        let uri = address.parse::<Uri>().unwrap_or_default();
        let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
        let is_here = host == "localhost" || host.parse().is_ok_and(|it: IpAddr| it.is_loopback());
        if uri.scheme_str() != Some("https") && !(is_here && uri.scheme_str() == Some("http")) {
            refuse!("{variable} has to be an https:// address, or an http:// one on this machine");
        }
        #[allow(
            deprecated,
            reason = "ring is already here for SSH, and lacks only post-quantum key exchange"
        )]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let config = Agent::config_builder()
            .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(provider).build())
            .https_only(!is_here)
            .proxy(ureq::Proxy::try_from_env().filter(|_| !is_here))
            .http_status_as_error(false)
            // Most moves are then spared a handshake.
            .max_idle_age(Duration::from_secs(50))
            .timeout_resolve(Some(CONNECTING))
            .timeout_connect(Some(CONNECTING))
            .timeout_per_read(Some(SILENCE))
            .timeout_per_write(Some(SILENCE));
        Ok(Site {
            name,
            address,
            agent: config.build().new_agent(),
            user_agent: concat!("boardroom/", env!("CARGO_PKG_VERSION")).to_owned(),
            token: None,
            rest_ends: Arc::new(Mutex::new(Instant::now())),
        })
    }

    /// Tells the site who is behind the requests.
    pub fn signed(self, remark: &str) -> Site {
        Site { user_agent: format!("{} ({remark})", self.user_agent), ..self }
    }

    pub fn with_token(self, token: Option<Zeroizing<String>>) -> Site {
        Site { token, ..self }
    }

    /// A copy with connections of its own, which can be hung up without the others.
    pub fn apart(&self) -> Site {
        Site { agent: self.agent.config().new_agent(), ..self.clone() }
    }

    /// Ends every request of this copy and its clones at once, and for good.
    pub fn hang_up(&self) {
        self.agent.clone().shutdown();
    }

    pub fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T, Fault> {
        self.read(self.ask(|| self.dressed(self.agent.get(self.url(path))).call())?)
    }

    /// The reply and its ETag, or nothing if it still has the `known` one.
    pub fn get_changed<T: DeserializeOwned>(
        &self,
        path: &str,
        known: Option<&str>,
    ) -> Result<Option<(T, Option<String>)>, Fault> {
        let request = self.dressed(self.agent.get(self.url(path)));
        let request = known.into_iter().fold(request, |it, tag| it.header("If-None-Match", tag));
        let reply = self.ask(|| request.call())?;
        let tag = header(&reply, "ETag").map(str::to_owned);
        (reply.status() != 304).then(|| Ok((self.read(reply)?, tag))).transpose()
    }

    pub fn post<T: DeserializeOwned>(&self, path: &str, form: Form) -> Result<T, Fault> {
        let request = self
            .dressed(self.agent.post(self.url(path)))
            .config()
            .timeout_global(Some(DEED))
            .build();
        self.read(self.ask(|| request.send_form(form.iter().cloned()))?)
    }

    pub fn post_text<T: DeserializeOwned>(&self, path: &str, text: &str) -> Result<T, Fault> {
        let request = self.dressed(self.agent.post(self.url(path))).content_type("text/plain");
        self.read(self.ask(|| request.send(text))?)
    }

    pub fn delete(&self, path: &str) -> Result<(), Fault> {
        self.ask(|| self.dressed(self.agent.delete(self.url(path))).call()).map(drop)
    }

    /// A reply that has a JSON value on each line. With a form, the request is a POST.
    pub fn stream(&self, path: &str, form: Option<Form>) -> Result<Stream, Fault> {
        fn streamed<B>(request: RequestBuilder<B>) -> RequestBuilder<B> {
            // Compression would hold a line back until more had come.
            request.header("Accept", "application/x-ndjson").header("Accept-Encoding", "identity")
        }
        let url = self.url(path);
        let reply = self.ask(|| match form {
            Some(form) => {
                let request = streamed(self.dressed(self.agent.post(url))).config();
                request.timeout_per_read(Some(HELD_SILENCE)).build().send_form(form.iter().cloned())
            }
            None => streamed(self.dressed(self.agent.get(url))).call(),
        })?;
        Ok(Stream { site: self.name, lines: BufReader::new(reply.into_body().into_reader()) })
    }

    fn url(&self, path: &str) -> String {
        format!("{}{path}", self.address)
    }

    fn dressed<B>(&self, request: RequestBuilder<B>) -> RequestBuilder<B> {
        let request = request.header("User-Agent", &self.user_agent);
        let bearer = self.token.iter().map(|token| format!("Bearer {}", token.as_str()));
        bearer.fold(request, |request, bearer| request.header("Authorization", bearer))
    }

    fn ask(
        &self,
        send: impl FnOnce() -> Result<Response<Body>, ureq::Error>,
    ) -> Result<Response<Body>, Fault> {
        let mut rest_ends = self.rest_ends.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(left) = rest_ends.checked_duration_since(Instant::now()) {
            return Err(Fault::Busy(self.name, left));
        }
        let reply = send().map_err(|error| broken(self.name, error))?;
        match reply.status().as_u16() {
            200..300 | 304 => Ok(reply),
            429 => {
                let asked = header(&reply, "Retry-After").and_then(|it| it.parse().ok());
                let rest = asked.map_or(USUAL_REST, Duration::from_secs);
                let rest = rest.clamp(Duration::from_secs(1), LONGEST_REST);
                *rest_ends = Instant::now() + rest;
                Err(Fault::Busy(self.name, rest))
            }
            500.. => Err(Fault::Broken(self.name, format!("it answers {}", reply.status()))),
            status => Err(Fault::Refused(self.name, status, self.reason_in(reply))),
        }
    }

    fn reason_in(&self, reply: Response<Body>) -> String {
        const MAX_BYTES: usize = 200;
        let (status, body) = (reply.status(), self.read::<serde_json::Value>(reply));
        let body = body.unwrap_or_default();
        let mut reason = match body.get("error").or(body.get("message")) {
            Some(serde_json::Value::String(words)) => words.clone(),
            Some(other) => other.to_string(),
            None => status.to_string(),
        };
        self.token.iter().for_each(|token| reason = reason.replace(token.as_str(), "your token"));
        reason[..reason.floor_char_boundary(MAX_BYTES)].to_owned()
    }

    fn read<T: DeserializeOwned>(&self, reply: Response<Body>) -> Result<T, Fault> {
        let (mut body, mut bytes) = (reply.into_body().into_reader().take(MAX_REPLY_BYTES), vec![]);
        body.read_to_end(&mut bytes).map_err(|error| broken(self.name, error.into()))?;
        serde_json::from_slice(&bytes).map_err(|_| Fault::Garbled(self.name))
    }
}

pub struct Stream {
    site: &'static str,
    lines: BufReader<BodyReader<'static>>,
}

impl Stream {
    /// Nothing once the site has ended the stream. Empty lines only keep it alive.
    pub fn next<T: DeserializeOwned>(&mut self) -> Result<Option<T>, Fault> {
        while let Some(line) =
            read_line(&mut self.lines).map_err(|it| broken(self.site, it.into()))?
        {
            match serde_json::from_str(&line) {
                _ if line.trim().is_empty() => {}
                Ok(value) => return Ok(Some(value)),
                Err(error) if error.is_eof() => {
                    return Err(Fault::Broken(self.site, "a reply was cut short".to_owned()));
                }
                Err(_) => return Err(Fault::Garbled(self.site)),
            }
        }
        Ok(None)
    }
}

/// Refuses what could change the meaning of a request that it is put into.
pub fn require_word(what: &str, text: &str) -> Result<(), Refusal> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"_-".contains(&byte);
    if !(1..=64).contains(&text.len()) || !text.bytes().all(is_plain) {
        refuse!(
            "{} is no {what}: one has only letters, digits, _ and -",
            crate::text::quoted(text)
        );
    }
    Ok(())
}

fn header<'r>(reply: &'r Response<Body>, name: &str) -> Option<&'r str> {
    reply.headers().get(name)?.to_str().ok()
}

fn broken(site: &'static str, error: ureq::Error) -> Fault {
    let cause = match error {
        ureq::Error::Io(error) => system_words(&error),
        ureq::Error::Timeout(_) => "it does not answer".to_owned(),
        other => other.to_string(),
    };
    Fault::Broken(site, cause)
}

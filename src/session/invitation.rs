//! How to get to a table on another machine, and what each person is told of that.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::rules::{Refusal, refuse};
use crate::text::listed;

/// 120 bits, which leaves the line room in 80 columns.
const FINGERPRINT_CHARS: usize = 20;

/// What `boardroom join` takes: `CODE@HOST:PORT/FINGERPRINT`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Address {
    pub code: String,
    pub host: String,
    pub port: u16,
    /// The start of that of the host's key, as `ssh-keygen -l` prints it after `SHA256:`.
    pub fingerprint: String,
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Address { code, host, port, fingerprint } = self;
        write!(f, "{code}@{host}:{port}/{fingerprint}")
    }
}

/// It may be pasted with the command before it, in quotes or brackets, or at the end of a sentence.
impl FromStr for Address {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Address, Refusal> {
        let word = text.split_whitespace().find(|word| word.contains('@')).unwrap_or_default();
        let word = word.trim_matches(|c: char| !c.is_ascii_alphanumeric() && !"+/".contains(c));
        let parts = word.split_once('@').and_then(|(code, rest)| {
            let (place, fingerprint) = rest.split_once('/')?;
            let (host, port) = place.rsplit_once(':')?;
            Some((code, host.trim_matches(['[', ']']), port.parse().ok()?, fingerprint))
        });
        let Some((code, host, port, fingerprint)) = parts else {
            refuse!(
                "an invitation looks like CODE@HOST:PORT/KEY; a line that starts with ssh is run as it is"
            )
        };
        if fingerprint.len() < FINGERPRINT_CHARS {
            refuse!("the key at the end of the invitation is not whole");
        }
        let [code, host, fingerprint] = [code, host, fingerprint].map(str::to_owned);
        Ok(Address { code, host, port, fingerprint })
    }
}

/// As JSON has it.
#[derive(Clone, Debug, Serialize)]
pub struct Invitation {
    pub port: u16,
    pub code: String,
    pub watch: String,
    pub join: String,
    /// The likeliest to work comes first.
    pub addresses: Vec<IpAddr>,
    pub fingerprint: String,
}

impl Invitation {
    pub fn new(listening: SocketAddr, code: &str, watch: &str, fingerprint: &str) -> Invitation {
        let (port, addresses) = (listening.port(), addresses_of(listening.ip()));
        let [code, watch, fingerprint] = [code, watch, fingerprint].map(str::to_owned);
        let host = addresses[0].to_string();
        let join = Address {
            code: code.clone(),
            host,
            port,
            fingerprint: fingerprint.chars().take(FINGERPRINT_CHARS).collect(),
        };
        let fingerprint = format!("SHA256:{fingerprint}");
        Invitation { port, code, watch, join: join.to_string(), addresses, fingerprint }
    }

    pub fn ssh_line(&self, code: &str) -> String {
        format!("ssh -p {} {code}@{}", self.port, self.addresses[0])
    }

    pub fn join_line(&self) -> String {
        format!("boardroom join {}", self.join)
    }

    /// Each heading, with the line to be copied. The seat's code is of no use once the seat is taken.
    pub fn lines(&self, is_seat_free: bool) -> Vec<(&'static str, String)> {
        let seat = [
            ("Send your friend this line:", self.ssh_line(&self.code)),
            ("Or this one, if they have Boardroom:", self.join_line()),
        ];
        let gallery = ("Anyone can watch with:", self.ssh_line(&self.watch));
        seat.into_iter().filter(|_| is_seat_free).chain([gallery]).collect()
    }

    pub fn advice(&self) -> String {
        let others = match &self.addresses[..] {
            [only] if only.is_loopback() => "Only this machine can reach that address. ".to_owned(),
            [_] | [] => String::new(),
            [_, others @ ..] => format!("This machine is also {}. ", listed(others, "and")),
        };
        format!(
            "{others}If your friend cannot get through, they are on another network or a firewall is in the way: \
             open or forward port {} to this machine and give them your public address, or share a VPN. \
             Their ssh should show the key {}; if it gives up while they check, they run the line again.",
            self.port, self.fingerprint
        )
    }
}

/// Those of this machine at which a server that listens on `address` can be reached. There is always one.
pub fn addresses_of(address: IpAddr) -> Vec<IpAddr> {
    if !address.is_unspecified() {
        return vec![address];
    }
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.retain(|it| {
        !it.is_loopback() && !it.is_link_local() && (address.is_ipv6() || it.ip().is_ipv4())
    });
    let is_virtual = |name: &str| ["docker", "br-", "virbr"].iter().any(|it| name.starts_with(it));
    interfaces.sort_by_key(|it| (!it.is_oper_up(), is_virtual(&it.name), it.ip().is_ipv6()));
    let found = Vec::from_iter(interfaces.iter().map(if_addrs::Interface::ip));
    if found.is_empty() { vec![IpAddr::from([127, 0, 0, 1])] } else { found }
}

/// What one person is told on coming to a distant table, or to a club.
#[derive(Clone, Debug, Default)]
pub struct Welcome {
    /// Whose machine referees.
    pub notice: String,
    /// The host's.
    pub invitation: Option<Invitation>,
    /// A guest's private code for coming back.
    pub rejoin: Option<String>,
}

impl Welcome {
    pub fn text(&self, is_seat_free: bool) -> String {
        match (&self.invitation, &self.rejoin) {
            (Some(invitation), _) => {
                let lines = invitation.lines(is_seat_free).into_iter();
                String::from_iter(lines.map(|(heading, line)| format!("{heading}\n  {line}\n")))
                    + &invitation.advice()
            }
            (_, Some(code)) => format!(
                "{} To come back, connect with this private code as the user name: {code}",
                self.notice
            ),
            _ => self.notice.clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_invitation_is_read_as_people_paste_it() {
        for host in ["10.0.0.7", "fd00::7", "ann.example"] {
            let fingerprint = format!("/{}+", "k".repeat(18));
            let address = Address { code: "abc".into(), host: host.into(), port: 22, fingerprint };
            for form in ["@@", "boardroom join @@\r\n", "“@@”.", "Type <@@>, please"] {
                assert_eq!(form.replace("@@", &address.to_string()).parse(), Ok(address.clone()));
            }
        }
        assert!("ssh -p 22 abc@10.0.0.7".parse::<Address>().is_err());
        assert!("abc@10.0.0.7:22/kkk".parse::<Address>().is_err());
    }
}

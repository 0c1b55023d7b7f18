//! A web server on loopback that stands in for Lichess or Chess.com.
//!
//! With `BOARDROOM_EXCHANGES` set to a folder, each request and its reply are noted there as JSON,
//! so that they can be checked against a site's schemas.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

/// In the folder that the program is run in.
pub const ADDRESS_FILE: &str = "stand-in";

#[derive(Clone, Debug, serde::Serialize)]
pub struct Request {
    pub method: String,
    pub path: String,
    /// Of the query and the form.
    pub fields: BTreeMap<String, String>,
    /// By their names in small letters.
    pub headers: BTreeMap<String, String>,
}

/// The way to answer one request. A stream that is dropped before its end is a broken link.
pub struct Reply {
    socket: TcpStream,
    request: Request,
    status: Option<u16>,
}

pub struct StandIn {
    address: SocketAddr,
    requests: Arc<Mutex<Vec<Request>>>,
    is_closed: Arc<AtomicBool>,
}

impl StandIn {
    /// Answers whatever the program asks when it is run in this folder.
    pub fn start(
        folder: &std::path::Path,
        answer: impl Fn(&Request, Reply) + Send + Sync + 'static,
    ) -> StandIn {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (address, answer) = (listener.local_addr().unwrap(), Arc::new(answer));
        std::fs::write(folder.join(ADDRESS_FILE), format!("http://{address}")).unwrap();
        let site = StandIn { address, requests: Arc::default(), is_closed: Arc::default() };
        let (requests, is_closed) = (site.requests.clone(), site.is_closed.clone());
        std::thread::spawn(move || {
            for socket in listener.incoming().flatten().take_while(|_| !is_closed.load(SeqCst)) {
                let (requests, answer) = (requests.clone(), answer.clone());
                std::thread::spawn(move || {
                    let request = read_request(&socket)?;
                    requests.lock().unwrap().push(request.clone());
                    answer(&request.clone(), Reply { socket, request, status: None });
                    Some(())
                });
            }
        });
        site
    }

    /// Those since this was last called.
    pub fn take_requests(&self) -> Vec<Request> {
        std::mem::take(&mut self.requests.lock().unwrap())
    }
}

impl Drop for StandIn {
    fn drop(&mut self) {
        self.is_closed.store(true, SeqCst);
        let _ = TcpStream::connect(self.address);
    }
}

impl Reply {
    pub fn json(self, status: u16, body: Value) {
        self.with_headers(status, "", body);
    }

    /// Each header ends its own line. Null is no body.
    pub fn with_headers(mut self, status: u16, headers: &str, body: Value) {
        self.status = Some(status);
        self.note(&body);
        let body = if body.is_null() { String::new() } else { body.to_string() };
        let head = format!("{headers}Content-Length: {}\r\nConnection: close", body.len());
        let _ = write!(self.socket, "HTTP/1.1 {status} X\r\n{head}\r\n\r\n{body}");
    }

    pub fn too_many(self, seconds: u32) {
        self.with_headers(429, &format!("Retry-After: {seconds}\r\n"), Value::Null);
    }

    /// Adds a line to a stream, and then an empty one as keeps it alive.
    pub fn line(&mut self, value: &Value) {
        self.chunk(&format!("{value}\n\n"));
        self.note(value);
    }

    pub fn chunk(&mut self, text: &str) {
        if self.status.replace(200).is_none() {
            let head = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\nConnection: close\r\n\r\n";
            let _ = self.socket.write_all(head.as_bytes());
        }
        let _ = self.socket.write_all(format!("{:x}\r\n{text}\r\n", text.len()).as_bytes());
    }

    pub fn end(mut self) {
        self.chunk("");
    }

    /// Waits until the program closes the connection.
    pub fn await_hang_up(mut self) {
        let _ = self.socket.read(&mut [0]);
    }

    fn note(&self, body: &Value) {
        if let Some(folder) = std::env::var_os("BOARDROOM_EXCHANGES") {
            let exchange = json!({"request": self.request, "status": self.status, "body": body});
            let (mut file, _) = tempfile::NamedTempFile::new_in(folder).unwrap().keep().unwrap();
            write!(file, "{exchange}").unwrap();
        }
    }
}

fn read_request(socket: &TcpStream) -> Option<Request> {
    let mut input = BufReader::new(socket);
    let mut head = input.by_ref().lines().map_while(Result::ok).take_while(|it| !it.is_empty());
    let first = head.next()?;
    let header =
        |line: String| line.split_once(": ").map(|it| (it.0.to_lowercase(), it.1.to_owned()));
    let headers: BTreeMap<_, _> = head.filter_map(header).collect();
    let length = headers.get("content-length").map_or(0, |it| it.parse().unwrap());
    let form = std::io::read_to_string(input.take(length)).ok()?;
    let (method, target) = first.rsplit_once(' ')?.0.split_once(' ')?;
    let (path, query) = target.split_once('?').unwrap_or((target, ""));
    let pairs = query.split('&').chain(form.split('&')).filter_map(|it| it.split_once('='));
    let fields = pairs.map(|(name, value)| (decoded(name), decoded(value))).collect();
    Some(Request { method: method.to_owned(), path: path.to_owned(), fields, headers })
}

fn decoded(text: &str) -> String {
    let text = text.replace('+', " ");
    let mut parts = text.split('%');
    let mut bytes = parts.next().unwrap().as_bytes().to_vec();
    for part in parts {
        bytes.push(u8::from_str_radix(&part[..2], 16).unwrap());
        bytes.extend(part[2..].bytes());
    }
    String::from_utf8(bytes).unwrap()
}

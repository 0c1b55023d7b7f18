//! A stand-in for the parts of Lichess that a player uses.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use serde_json::{Value, json};

use crate::stand_in::{Reply, Request, StandIn};

pub const TOKEN: &str = "lip_secret0fAnn";
/// It is known, and may do nothing.
pub const BARE_TOKEN: &str = "lip_bare";
const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// Ann is logged in, and the test plays for Bob.
pub struct Lichess {
    pub server: StandIn,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
pub struct State {
    /// As a game's stream begins with it. The last is the one in hand.
    pub games: Vec<Value>,
    pub challenges: Vec<Value>,
    pub chat: Vec<Value>,
    pub game_stream: Option<Reply>,
    pub event_stream: Option<Reply>,
    /// A seek or a challenge that is being held open.
    pub offer: Option<Reply>,
    /// How the next deed in a game is answered, in place of being done.
    pub mishap: Option<fn(Reply)>,
}

impl Lichess {
    pub fn start(folder: &std::path::Path) -> Lichess {
        let state = Arc::new(Mutex::new(State::default()));
        let shared = state.clone();
        let answer = move |request: &Request, reply| shared.lock().unwrap().answer(request, reply);
        Lichess { server: StandIn::start(folder, answer), state }
    }

    pub fn now(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    #[track_caller]
    pub fn once(&self, holds: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        for _ in 0..12_000 {
            if let Some(state) = Some(self.now()).filter(|it| holds(it)) {
                return state;
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        panic!("the program never asked: {:?}", self.server.take_requests());
    }

    /// The path and fields of each POST since this was last called.
    pub fn posts(&self) -> Vec<String> {
        let posts = self.server.take_requests().into_iter().filter(|it| it.method == "POST");
        let line = |it: Request| {
            it.fields.iter().fold(it.path, |line, (name, value)| format!("{line} {name}={value}"))
        };
        posts.map(line).collect()
    }
}

impl State {
    pub fn begin(&mut self, game: Value) {
        self.games.push(game.clone());
        self.chat.clear();
        self.announce(json!({"type": "gameStart", "game": summary(&game)}));
    }

    pub fn announce(&mut self, event: Value) {
        self.event_stream.iter_mut().for_each(|stream| stream.line(&event));
    }

    pub fn tell(&mut self, line: Value) {
        self.game_stream.iter_mut().for_each(|stream| stream.line(&line));
    }

    /// Sets fields of the game's state.
    pub fn change(&mut self, fields: Value) {
        let state = &mut self.games.last_mut().unwrap()["state"];
        fields.as_object().unwrap().iter().for_each(|(name, value)| state[name] = value.clone());
        let state = state.clone();
        self.tell(state.clone());
        self.game_stream.take_if(|_| state["status"] != "started").into_iter().for_each(Reply::end);
    }

    pub fn play(&mut self, moves: &str) {
        let before = self.games.last().unwrap()["state"]["moves"].as_str().unwrap();
        self.change(json!({"moves": format!("{before} {moves}").trim()}));
    }

    pub fn say(&mut self, user: &str, text: &str) {
        self.chat.push(json!({"user": user, "text": text}));
        self.tell(json!({"type": "chatLine", "room": "player", "username": user, "text": text}));
    }

    pub fn challenge(&mut self, challenge: Value) {
        self.challenges.push(challenge.clone());
        self.announce(json!({"type": "challenge", "challenge": challenge}));
    }

    fn answer(&mut self, request: &Request, mut reply: Reply) {
        let bearer = request.headers.get("authorization").and_then(|it| it.strip_prefix("Bearer "));
        let Some(token @ (TOKEN | BARE_TOKEN)) = bearer else {
            return reply.json(401, json!({"error": "No such token"}));
        };
        let field = |name: &str| request.fields.get(name).map_or("", String::as_str);
        let running = self.games.iter().filter(|it| it["state"]["status"] == "started");
        let running = Vec::from_iter(running.map(summary));
        match Vec::from_iter(request.path.split('/').skip(2))[..] {
            ["account"] => reply.json(200, profile()),
            ["token"] => reply.json(204, Value::Null),
            ["token", "test"] => {
                let scopes =
                    if token == TOKEN { "challenge:read,challenge:write,board:play" } else { "" };
                reply.json(
                    200,
                    json!({token: {"userId": "ann", "scopes": scopes, "expires": null}}),
                );
            }
            ["account", "playing"] => {
                reply.json(200, json!({"nbMyTurn": 0, "nowPlaying": running}));
            }
            ["stream", "event"] => {
                reply.chunk("\n");
                running.iter().for_each(|it| reply.line(&json!({"type": "gameStart", "game": it})));
                self.challenges
                    .iter()
                    .for_each(|it| reply.line(&json!({"type": "challenge", "challenge": it})));
                self.event_stream = Some(reply);
            }
            ["board", "seek"] if field("days").is_empty() => self.offer.insert(reply).chunk("\n"),
            ["board", "seek"] => reply.json(200, json!({"id": "seek0001"})),
            ["challenge"] => {
                let (out, incoming): (Vec<_>, Vec<_>) =
                    self.challenges.iter().partition(|it| it["direction"] == "out");
                reply.json(200, json!({"in": incoming, "out": out}));
            }
            ["challenge", "ai"] => {
                let id = format!("robot{:03}", self.games.len());
                let side = if field("color") == "black" { "black" } else { "white" };
                let mut game = game(&id, field("variant"), side);
                let level: u8 = field("level").parse().unwrap();
                game[if side == "white" { "black" } else { "white" }] =
                    json!({"aiLevel": level, "id": "", "name": ""});
                self.begin(game);
                reply.json(201, json!({"id": id}));
            }
            ["challenge", "nobody"] => reply.json(400, json!({"error": "No such user: nobody"})),
            ["challenge", _] if field("keepAliveStream") == "true" => {
                self.offer.insert(reply).line(&challenge("ours0001", "out", field("variant")));
            }
            ["challenge", _] => reply.json(200, challenge("ours0001", "out", field("variant"))),
            ["challenge", id, verb] => {
                let challenge = self.challenges.extract_if(.., |it| it["id"] == id).next().unwrap();
                if verb == "accept" {
                    self.begin(game(id, challenge["variant"]["key"].as_str().unwrap(), "black"));
                }
                reply.json(200, json!({"ok": true}));
            }
            ["board", "game", "stream", id] => match self.games.iter().find(|it| it["id"] == id) {
                Some(game) => self.game_stream.insert(reply).line(game),
                None => reply.json(404, json!({"error": "Not found"})),
            },
            ["board", "game", _, "chat"] if request.method == "GET" => {
                reply.json(200, json!(self.chat));
            }
            ["board", "game", _, ref deed @ ..] => match self.mishap.take() {
                Some(mishap) => mishap(reply),
                None => {
                    self.act(deed, field("text"));
                    reply.json(200, json!({"ok": true}));
                }
            },
            _ => reply.json(404, json!({"error": "Not found"})),
        }
    }

    /// Ann is taken to be White.
    fn act(&mut self, deed: &[&str], text: &str) {
        let state = self.games.last().unwrap()["state"].clone();
        let fields = match *deed {
            ["move", coordinates] => return self.play(coordinates),
            ["chat"] => return self.say("Ann", text),
            ["abort"] => json!({"status": "aborted"}),
            ["resign"] => json!({"status": "resign", "winner": "black"}),
            ["claim-victory"] => json!({"status": "timeout", "winner": "white"}),
            ["draw", "yes"] if state["bdraw"] == true => json!({"status": "draw"}),
            ["draw", "yes"] => json!({"wdraw": true}),
            ["draw", "no"] => json!({"bdraw": false}),
            ["takeback", "yes"] => json!({"wtakeback": true}),
            ["takeback", "no"] => json!({"btakeback": false}),
            _ => panic!("{deed:?}"),
        };
        self.change(fields);
    }
}

fn player(name: &str) -> Value {
    json!({"id": name.to_lowercase(), "name": name, "rating": 1500})
}

/// At 10+5 against Bob, with Ann on this side.
pub fn game(id: &str, variant: &str, side: &str) -> Value {
    let [white, black] = if side == "white" { ["Ann", "Bob"] } else { ["Bob", "Ann"] };
    json!({
        "type": "gameFull", "id": id, "variant": {"key": variant, "name": variant}, "speed": "rapid",
        "perf": {"name": "Rapid"}, "rated": false, "createdAt": 1_700_000_000_000_u64, "initialFen": "startpos",
        "clock": {"initial": 600_000, "increment": 5000}, "white": player(white), "black": player(black),
        "state": {
            "type": "gameState", "moves": "", "wtime": 600_000, "btime": 600_000, "winc": 5000, "binc": 5000,
            "status": "started",
        },
    })
}

fn summary(game: &Value) -> Value {
    let (id, is_white) = (game["id"].as_str().unwrap(), game["white"]["id"] == "ann");
    json!({
        "gameId": id, "fullId": format!("{id}full"), "color": if is_white { "white" } else { "black" }, "fen": START,
        "hasMoved": false, "isMyTurn": is_white, "lastMove": "", "perf": "rapid", "rated": false, "secondsLeft": 600,
        "opponent": {"id": "bob", "username": "Bob", "rating": 1500}, "source": "lobby", "speed": game["speed"],
        "variant": game["variant"],
    })
}

pub fn challenge(id: &str, direction: &str, variant: &str) -> Value {
    let [from, to] = if direction == "out" { ["Ann", "Bob"] } else { ["Bob", "Ann"] };
    json!({
        "id": id, "url": format!("https://lichess.org/{id}"), "status": "created", "direction": direction,
        "challenger": player(from), "destUser": player(to), "variant": {"key": variant, "name": variant},
        "rated": false, "speed": "rapid", "timeControl": {"type": "clock", "limit": 600, "increment": 5},
        "color": "random", "perf": {"icon": "", "name": "Rapid"},
    })
}

pub fn profile() -> Value {
    let count = json!({
        "all": 9, "rated": 0, "draw": 0, "loss": 9, "win": 0, "bookmark": 0, "playing": 0, "import": 0, "me": 0,
    });
    json!({"id": "ann", "username": "Ann", "url": "https://lichess.org/@/Ann", "count": count})
}

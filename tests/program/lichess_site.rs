//! A stand-in for the parts of Lichess that a player uses.

use serde_json::{Value, json};

pub fn profile() -> Value {
    let count = json!({
        "all": 9, "rated": 0, "draw": 0, "loss": 9, "win": 0, "bookmark": 0, "playing": 0, "import": 0, "me": 0,
    });
    json!({"id": "ann", "username": "Ann", "url": "https://lichess.org/@/Ann", "count": count})
}

//! Matches against other engines, at equal time on one thread.

use std::path::Path;

use crate::Arguments;
use crate::strength::play;

/// Rhino has no clock. With these depths it keeps within ours.
const RHINO_DEPTHS: &str = "--mid=6 --end=14 --win=16";

pub fn measure(arguments: &Arguments) {
    let autaxx_weights = arguments.autaxx_weights.as_deref().map(quoted);
    let autaxx = format!("uai:search=nnue nnue-path={}", autaxx_weights.unwrap_or_default());
    let network =
        arguments.antichess_network.as_deref().map(|it| format!("EvalFile={}", quoted(it)));
    let with_network = format!("uci:{}", network.unwrap_or_default());
    for (game, protocol, path, flags) in [
        ("chess", "uci:", &arguments.stockfish, ""),
        ("antichess", &with_network, &arguments.fairy_stockfish, ""),
        ("losers", "uci:", &arguments.fairy_stockfish, ""),
        ("ataxx", &autaxx, &arguments.autaxx, ""),
        ("ataxx", "uai:", &arguments.zataxx, ""),
        ("reversi", "gtp:", &arguments.rhino, RHINO_DEPTHS),
        ("reversi", "gtp:", &arguments.zebra_gtp, ""),
    ] {
        let Some(path) = path else { continue };
        let peer = format!("{protocol} {} {flags}", quoted(path));
        let options = "--games 200 --concurrency 2 --clock 2s+20ms";
        println!("{game}: {}", play(game, ["5", &peer], options));
    }
}

fn quoted(path: &Path) -> String {
    shell_words::quote(path.to_str().unwrap()).into_owned()
}

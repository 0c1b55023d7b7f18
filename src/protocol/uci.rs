use std::collections::BTreeMap;

use super::process::{Process, Wait};
use super::{Dialect, Info, Question};
use crate::games::{GameKind, Protocol, REGISTRY};
use crate::rules::{Refusal, Setup, Side, refuse};
use crate::search::{Depth, Score};
use crate::text::{first_word, listed, meant, quoted};

const VARIANT: &str = "UCI_Variant";
/// What is kept of an engine that floods.
const MAX_OPTIONS: usize = 1_000;
const MAX_OPTION_BYTES: usize = 16 << 10;

pub struct Uci {
    kind: &'static GameKind,
    protocol: Protocol,
    /// What follows `type` for each of the engine's options, by its name in lower case.
    offered: BTreeMap<String, String>,
    /// The game's options as the engine has them.
    game_options: BTreeMap<String, String>,
    /// By name in lower case. The user's own settings have no value here.
    suggested: BTreeMap<String, Option<String>>,
    owes_move: bool,
}

impl Uci {
    pub fn new(kind: &'static GameKind, protocol: Protocol) -> Uci {
        Uci {
            kind,
            protocol,
            offered: BTreeMap::new(),
            game_options: BTreeMap::new(),
            suggested: BTreeMap::new(),
            owes_move: false,
        }
    }

    fn set(&self, process: &Process, name: &str, value: &str) -> Result<(), Refusal> {
        let key = name.to_lowercase();
        let Some(declaration) = self.offered.get(&key) else {
            let slip = meant(&key, self.offered.keys().map(String::as_str));
            let tip = slip.map(|it| format!("; did you mean {}?", quoted(it))).unwrap_or_default();
            refuse!("it has no option {}{tip}", quoted(name));
        };
        // An engine passes over a bad value without a word.
        if let Some(wanted) = misfit(declaration, value) {
            refuse!("its option {} is {wanted}, not {}", quoted(name), quoted(value));
        }
        process.send(format_args!("setoption name {name} value {value}"));
        Ok(())
    }

    /// An engine without the option plays the protocol's first game only.
    fn choose_variant(&self, process: &Process, name: &str) -> Result<(), Refusal> {
        let first = REGISTRY.iter().find(|kind| kind.protocols.contains(&self.protocol));
        match self.offered.get(&VARIANT.to_lowercase()) {
            Some(choices) if choices.split_whitespace().any(|it| it == name) => {
                self.set(process, VARIANT, name)
            }
            _ if first.is_some_and(|first| first.rulebook.name == name) => Ok(()),
            _ => refuse!("it does not play {name}: its {VARIANT} option offers no such game"),
        }
    }

    /// What `UCI_Variant` calls the game: a rule set with a name of its own goes by that name.
    fn variant(&self, start: &Setup) -> String {
        let rulebook = self.kind.rulebook;
        let is_variant = |name: &&str| {
            let option = rulebook.option_for(name).map(|(option, _)| option);
            self.kind.engine_options.iter().all(|it| Some(it.game_option) != option)
        };
        rulebook.variant_for(start).filter(is_variant).unwrap_or(rulebook.name).to_lowercase()
    }

    fn update_game_options(&mut self, process: &Process, start: &Setup) -> Result<(), Refusal> {
        let before = Setup { options: self.game_options.clone(), ..Setup::default() };
        if self.variant(start) != self.variant(&before) {
            self.choose_variant(process, &self.variant(start))?;
        }
        for option in self.kind.engine_options {
            let wanted = start.option(option.game_option);
            if wanted != self.game_options.get(option.game_option).map(String::as_str) {
                let switch = wanted.is_some().to_string();
                self.set(
                    process,
                    option.name,
                    if option.is_switch { &switch } else { wanted.unwrap_or("off") },
                )?;
            }
        }
        self.game_options.clone_from(&start.options);
        Ok(())
    }
}

impl Dialect for Uci {
    fn greet(
        &mut self,
        process: &mut Process,
        settings: &[(String, String)],
        wait: Wait,
    ) -> Result<(), Refusal> {
        let keyword = self.protocol.keyword();
        process.send(keyword);
        process.expect(wait, |line| {
            let words = line.split_whitespace().collect::<Vec<_>>().join(" ");
            let declaration =
                words.strip_prefix("option name ").and_then(|it| it.split_once(" type "));
            let has_room = self.offered.len() < MAX_OPTIONS && words.len() <= MAX_OPTION_BYTES;
            if let Some((name, kind)) = declaration.filter(|_| has_room) {
                self.offered.insert(name.to_lowercase(), kind.to_owned());
            }
            (line.strip_prefix(keyword) == Some("ok")).then_some(())
        })?;
        self.choose_variant(process, self.kind.rulebook.name)?;
        for (name, value) in settings {
            self.set(process, name, value)?;
            self.suggested.insert(name.to_lowercase(), None);
        }
        self.new_game(process, wait)
    }

    fn can_restart(&self) -> bool {
        !self.owes_move
    }

    fn new_game(&mut self, process: &mut Process, wait: Wait) -> Result<(), Refusal> {
        process.send(format_args!("{}newgame\nisready", self.protocol.keyword()));
        process.expect(wait, |line| (line == "readyok").then_some(()))
    }

    #[cfg(feature = "train")]
    fn knows(&self, game_option: &str) -> bool {
        let mut needed = self.kind.engine_options.iter().filter(|it| it.game_option == game_option);
        needed.all(|option| self.offered.contains_key(&option.name.to_lowercase()))
    }

    fn suggest(&mut self, process: &Process, name: &str, value: &str) {
        let last = self.suggested.entry(name.to_lowercase()).or_insert(Some(String::new()));
        if last.as_mut().is_some_and(|last| std::mem::replace(last, value.to_owned()) != value) {
            let _ = self.set(process, name, value);
        }
    }

    fn set_up(&mut self, process: &mut Process, start: &Setup, _: Wait) -> Result<(), Refusal> {
        self.update_game_options(process, start)
    }

    fn settle(&mut self, process: &mut Process, wait: Wait) -> Result<(), Refusal> {
        if self.owes_move {
            self.hear(process, wait, &mut |_| {})?;
        }
        Ok(())
    }

    fn ask(&mut self, process: &mut Process, question: &Question, _: Wait) -> Result<(), Refusal> {
        let Question { past, limits, .. } = question;
        self.update_game_options(process, &past.start)?;
        let mut position =
            format!("position fen {}", past.start.position.as_deref().unwrap_or_default());
        position += if past.moves.is_empty() { "" } else { " moves" };
        position.extend(past.moves.iter().flat_map(|(_, coordinates)| [" ", coordinates]));

        let mut go = "go".to_owned();
        if let Some(clock) = limits.clock {
            let (own, other) = (clock.remaining, limits.opponent_time.unwrap_or(clock.remaining));
            let (white, black) =
                if question.turn == Side::White { (own, other) } else { (other, own) };
            let [white, black, bonus] = [white, black, clock.bonus].map(|time| time.as_millis());
            go.extend(clock.moves_to_go.map(|moves| format!(" movestogo {moves}")));
            go += &format!(
                " wtime {} btime {} winc {bonus} binc {bonus}",
                white.max(1),
                black.max(1)
            );
        }
        if let Some(time) = limits.move_time {
            go += &format!(" movetime {}", time.as_millis().max(1));
        }
        go.extend(limits.depth.map(|depth| format!(" depth {}", depth.plies())));
        go.extend(limits.nodes.map(|nodes| format!(" nodes {nodes}")));
        process.send(format_args!("{position}\n{go}"));
        self.owes_move = true;
        Ok(())
    }

    fn hear(
        &mut self,
        process: &mut Process,
        wait: Wait,
        informed: &mut dyn FnMut(Info),
    ) -> Result<String, Refusal> {
        let best = process.expect(wait, |line| match first_word(line) {
            ("bestmove", rest) => Some(first_word(rest).0.to_owned()),
            ("info", rest) => {
                read_info(rest).into_iter().for_each(&mut *informed);
                None
            }
            _ => None,
        })?;
        self.owes_move = false;
        Ok(best)
    }

    fn interrupt(&mut self, process: &Process) {
        process.send("stop");
    }
}

/// What an option takes, if not this value. Its `declaration` is like `spin default 1 min 1 max 8`.
fn misfit(declaration: &str, value: &str) -> Option<String> {
    let bound = |name| {
        let mut words = declaration.split(' ').skip_while(|&word| word != name);
        words.nth(1)?.parse::<f64>().ok()
    };
    let choices = || declaration.split(" var ").skip(1);
    match (first_word(declaration).0, bound("min").zip(bound("max"))) {
        ("spin", Some((least, most))) => {
            let fits = value.parse().is_ok_and(|number| (least..=most).contains(&number));
            (!fits).then(|| format!("a number from {least} to {most}"))
        }
        ("check", _) => (!["true", "false"].contains(&value)).then(|| "true or false".to_owned()),
        ("combo", _) if choices().all(|choice| !choice.eq_ignore_ascii_case(value)) => {
            choices().next().map(|_| listed(choices().take(20), "or"))
        }
        _ => None,
    }
}

/// Nothing for a line without a score.
fn read_info(text: &str) -> Option<Info> {
    let after = |name: &'static str| {
        let words = text.split_whitespace().take_while(|&word| word != "string");
        words.skip_while(move |&word| word != name).skip(1)
    };
    let number = |name| after(name).next()?.parse::<u64>().ok();
    let mut score = after("score");
    Some(Info {
        score: match score.next()? {
            "cp" => Score::estimate(score.next()?.parse().ok()?),
            "mate" => Score::of_moves_to_end(score.next()?.parse().ok()?),
            // Zataxx leaves the unit out.
            bare => Score::estimate(bare.parse().ok()?),
        },
        rank: usize::try_from(number("multipv").unwrap_or(1).saturating_sub(1)).ok()?,
        depth: number("depth").map(|plies| Depth::new(plies.min(Depth::MAX.plies() as u64) as i32)),
        nodes: number("nodes").unwrap_or(0),
        moves: after("pv").take(Depth::MAX.plies() as usize).map(str::to_owned).collect(),
    })
}

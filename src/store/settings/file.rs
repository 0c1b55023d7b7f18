//! The settings file is the user's. Only the values that they change are written, so comments and
//! unknown keys stay, and a file that cannot be understood is never written at all.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use strum::VariantNames;
use toml_edit::{DocumentMut, Item, TableLike, Value};

use super::{Settings, equipment};
use crate::rules::{Refusal, refuse};
use crate::store::writing::{exclusively, write_atomically};
use crate::text::{listed, meant, printable, quoted};

const VERSION: i64 = 1;
const MAX_BYTES: u64 = 1 << 20;
const MAX_PACE_MS: i64 = 60_000;
const NEW_GAME: &str = "new_game";

pub struct SettingsFile {
    path: Result<PathBuf, Refusal>,
    /// The settings as they were last read or written.
    known: Settings,
}

impl SettingsFile {
    /// Reads what it can. Whatever is at fault is told, and takes its default.
    pub fn open(path: Result<PathBuf, Refusal>) -> (SettingsFile, Settings, Option<Refusal>) {
        let mut known = Settings::default();
        let fault = path.as_ref().ok().and_then(|path| {
            let read = read_document(path).and_then(|document| adopt(&document, &mut known));
            read.err().map(|fault| fault.within(path.display()))
        });
        (SettingsFile { path, known: known.clone() }, known, fault)
    }

    pub fn save(&mut self, settings: &Settings) -> Result<(), Refusal> {
        if *settings == self.known {
            return Ok(());
        }
        let path = self.path.clone()?;
        exclusively(&path, || self.write(&path, settings))
            .map_err(|fault| fault.within(path.display()))?;
        self.known = settings.clone();
        Ok(())
    }

    fn write(&self, path: &Path, settings: &Settings) -> Result<(), Refusal> {
        // Read afresh, as the user or another running copy may have changed it.
        let mut document = read_document(path)?;
        document.entry("version").or_insert(VERSION.into());
        for ((key, now), (_, before)) in values(settings).into_iter().zip(values(&self.known)) {
            if now.to_string() != before.to_string() {
                set(document.as_table_mut(), key, now);
            }
        }
        if settings.new_game != self.known.new_game {
            let form = document.entry(NEW_GAME).or_insert_with(toml_edit::table);
            let Some(form) = form.as_table_like_mut() else { refuse!("{NEW_GAME} is not a table") };
            for (key, value) in &settings.new_game {
                set(form, key, value.into());
            }
        }
        path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(Refusal::from_io)?;
        Ok(write_atomically(path, document.to_string())?)
    }
}

fn values(settings: &Settings) -> [(&'static str, Value); 10] {
    [
        ("animation", settings.animation.into()),
        ("squares", settings.squares.to_string().into()),
        ("set", settings.set.to_string().into()),
        ("bell", settings.bell.into()),
        ("board", settings.board.into()),
        ("theme", settings.theme.to_string().into()),
        ("pieces", settings.pieces.to_string().into()),
        ("colours", settings.colours.to_string().into()),
        ("evaluation_bar", settings.evaluation_bar.into()),
        ("pace_ms", (settings.pace.as_millis() as i64).into()),
    ]
}

/// Keeps the comments around a value that is there already.
fn set(table: &mut dyn TableLike, key: &str, mut value: Value) {
    let item = table.entry(key).or_insert(Item::None);
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
}

fn read_document(path: &Path) -> Result<DocumentMut, Refusal> {
    let text = match path.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(DocumentMut::new()),
        Ok(found) if !found.is_file() => refuse!("it is not an ordinary file"),
        Ok(found) if found.len() > MAX_BYTES => refuse!("it is past the limit of 1 MiB"),
        _ => std::fs::read_to_string(path).map_err(Refusal::from_io)?,
    };
    let document = text.parse::<DocumentMut>().map_err(|error| {
        let before = text.bytes().take(error.span().map_or(0, |span| span.start));
        let line = before.filter(|&byte| byte == b'\n').count() + 1;
        Refusal::new(format_args!("line {line}: {}", error.message()))
    })?;
    match document.get("version").and_then(Item::as_integer) {
        Some(newer) if newer > VERSION => {
            refuse!("it is in format {newer}, and this Boardroom reads up to {VERSION}")
        }
        _ => Ok(document),
    }
}

/// Takes every good value, and names the bad ones.
fn adopt(document: &DocumentMut, settings: &mut Settings) -> Result<(), Refusal> {
    let mut faults = Vec::new();
    for (key, item) in document.iter() {
        let adopted = match key {
            "theme" => named(item).map(|theme| settings.theme = theme),
            "pieces" => named(item).map(|pieces| settings.pieces = pieces),
            "colours" => named(item).map(|colours| settings.colours = colours),
            "squares" => named(item).map(|squares| settings.squares = squares),
            "set" => named(item).map(|set| settings.set = set),
            "animation" => switch(item).map(|is_on| settings.animation = is_on),
            "evaluation_bar" => switch(item).map(|is_on| settings.evaluation_bar = is_on),
            "bell" => switch(item).map(|is_on| settings.bell = is_on),
            "board" => switch(item).map(|is_on| settings.board = is_on),
            "pace_ms" => (item.as_integer().filter(|ms| (0..=MAX_PACE_MS).contains(ms)))
                .map(|ms| settings.pace = Duration::from_millis(ms as u64))
                .ok_or(format!("a number from 0 to {MAX_PACE_MS}")),
            NEW_GAME => item.as_table_like().ok_or("a table".to_owned()).map(|form| {
                let fields = form.iter().map(|(key, item)| (key.to_owned(), text_of(item)));
                settings.new_game = fields.collect();
            }),
            _ if equipment::KEYS.contains(&key) => {
                equipment::adopt(key, item, &mut settings.equipment)
            }
            _ => {
                // Any other key may be a later version's.
                let slip = meant(
                    key,
                    values(settings).map(|(name, _)| name).into_iter().chain(equipment::KEYS),
                );
                faults.extend(slip.map(|name| format!("{} should be spelt {name}", quoted(key))));
                continue;
            }
        };
        faults.extend(adopted.err().map(|wanted| format!("{key} should be {wanted}")));
    }
    if faults.is_empty() { Ok(()) } else { Err(Refusal::new(faults.join("; "))) }
}

fn switch(item: &Item) -> Result<bool, String> {
    item.as_bool().ok_or("true or false".to_owned())
}

fn named<T: FromStr + VariantNames>(item: &Item) -> Result<T, String> {
    text_of(item).parse().map_err(|_| listed(T::VARIANTS, "or"))
}

/// People write `colours = 256` and `level = 2.5` without quotes.
fn text_of(item: &Item) -> String {
    match item.as_value() {
        Some(Value::String(text)) => printable(text.value()).into_owned(),
        Some(Value::Integer(number)) => number.value().to_string(),
        Some(Value::Float(number)) => number.value().to_string(),
        _ => String::new(),
    }
}

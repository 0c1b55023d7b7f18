use std::fs;

use super::*;

/// What a file's text reads as, and its text after the theme is changed to light.
fn opened_and_changed(text: &str) -> (Settings, String, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    fs::write(&path, text).unwrap();
    let (mut file, settings, fault) = SettingsFile::open(Ok(path.clone()));
    let saved = file.save(&Settings { theme: Theme::Light, ..settings.clone() });
    let after = fs::read_to_string(path).unwrap();
    assert_eq!(saved.is_err(), after == text);
    (settings, fault.map(|it| it.to_string()).unwrap_or_default(), after)
}

#[test]
fn the_first_format_still_opens() {
    let text = include_str!("../../../tests/fixtures/format-1/settings.toml");
    let form = [("level", "2.5"), ("game", "ataxx")];
    let expected = Settings {
        theme: Theme::HighContrast,
        pieces: Pieces::Letters,
        colours: Colours::Indexed,
        evaluation_bar: true,

        pace: Duration::from_millis(40),
        new_game: form.map(|(key, value)| (key.to_owned(), value.to_owned())).into(),
        ..Settings::default()
    };
    let (settings, fault, _) = opened_and_changed(text);
    assert_eq!((settings, fault.as_str()), (expected.clone(), ""));

    let folder = tempfile::tempdir().unwrap();
    let path = Ok(folder.path().join("not/yet/settings.toml"));
    SettingsFile::open(path.clone()).0.save(&expected).unwrap();
    assert_eq!(SettingsFile::open(path).1, expected);
}

#[test]
fn a_change_leaves_the_rest_of_the_file_alone() {
    let text = "version = 1\n# mine\ntheme = \"dark\" # at night\npieces = \"huge\"\nsound = 3\n";
    let (settings, fault, after) = opened_and_changed(text);
    assert_eq!((settings.theme, settings.pieces), (Theme::Dark, Pieces::Auto));
    assert!(fault.ends_with("pieces should be auto, shapes, glyphs or letters"), "{fault}");
    assert_eq!(after, text.replace("dark", "light"));
}

#[test]
fn a_misspelt_key_is_reported_and_kept() {
    let (settings, fault, after) = opened_and_changed("colors = 16\nsound = 3\n");
    assert!(fault.ends_with(": \"colors\" should be spelt colours"), "{fault}");
    assert!(settings == Settings::default() && after.contains("colors = 16"));
}

#[test]
fn a_file_that_is_broken_or_newer_is_reported_and_never_written() {
    for (text, cause) in [("\ntheme = dark", "line 2"), ("version = 2\ntheme = 'dark'", "format 2")]
    {
        let (settings, fault, after) = opened_and_changed(text);
        assert!(fault.contains("settings.toml") && fault.contains(cause), "{fault}");
        assert_eq!((settings, after.as_str()), (Settings::default(), text));
    }
}

#[test]
fn the_computers_settings_are_read_and_kept() {
    let text = "version = 1\ntheme = \"dark\"\nthreads = 3\nponder = false\n[engine]\nChess = \"uci:Hash=8 stockfish\"\n";
    let (Settings { equipment, .. }, fault, after) = opened_and_changed(text);
    assert_eq!((equipment.thread_count(), equipment.ponders, fault.as_str()), (3, false, ""));
    assert_eq!(equipment.analysts["chess"].program, "stockfish");
    assert_eq!(after, text.replace("dark", "light"));
    for (text, wanted) in [
        ("threads = 0", "threads should be a number from 1 to 256"),
        ("syzygy = '/no/such/folder'", "syzygy should be a folder of tables: /no/such/folder"),
        ("engine = 'uci:stockfish'", "engine should be a table with lines like"),
        ("[engine]\nchess = 'stockfish'", "is not a protocol"),
        ("szygy = 'tables'", "should be spelt syzygy"),
    ] {
        let (settings, fault, _) = opened_and_changed(text);
        assert!(fault.contains(wanted) && settings == Settings::default(), "{fault}");
    }
}

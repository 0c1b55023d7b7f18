//! Each folder of `src/` uses only those that `lib.rs` and the architecture page list before it.

use std::path::{Path, PathBuf};

/// Besides what comes later.
const BARRED: [(&str, &str); 6] = [
    ("ui", "table"),
    ("client", "table"),
    ("table", "std::fs"),
    ("table", "std::thread"),
    ("table", "Instant"),
    ("client", "crossterm"),
];

/// Tests may use anything.
fn sources(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        _ if path.file_stem().is_some_and(|it| it == "tests") => Vec::new(),
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(Some(path.with_extension("rs")).filter(|it| it.exists())),
    }
}

fn modules() -> Vec<&'static str> {
    include_str!("../../src/lib.rs")
        .lines()
        .filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';'))
        .collect()
}

#[test]
fn no_folder_uses_a_later_one() {
    let (modules, mut faults) = (modules(), Vec::new());
    for (index, module) in modules.iter().enumerate() {
        let barred = BARRED.iter().filter(|it| it.0 == *module).map(|it| it.1);
        let barred = Vec::from_iter(modules[index + 1..].iter().copied().chain(barred));
        let files = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module));
        assert!(!files.is_empty());
        for file in files {
            let text = std::fs::read_to_string(&file).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let is_used = |name: &&&str| match modules.contains(name) {
                true => ["::", ";"].iter().any(|end| code.contains(&format!("crate::{name}{end}"))),
                false => code.contains(**name),
            };
            faults.extend(
                barred.iter().filter(is_used).map(|name| format!("{} uses {name}", file.display())),
            );
            faults.extend(
                code.contains("crate::{")
                    .then(|| format!("{} hides its imports in braces", file.display())),
            );
        }
    }
    assert!(modules.len() > 20);
    assert_eq!(faults, [""; 0]);
}

#[test]
fn the_architecture_page_has_the_folders_in_that_order() {
    let page = include_str!("../../docs/architecture.md").lines();
    let listed =
        page.filter_map(|line| line.strip_prefix("| `")?.split_once("/` |")).map(|(name, _)| name);
    let is_folder =
        |name: &&str| Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(name).is_dir();
    assert_eq!(
        Vec::from_iter(listed.filter(|&it| it != "fuzzing")),
        Vec::from_iter(modules().into_iter().filter(is_folder))
    );
}

use super::*;
use crate::games::by_name;

fn journal(folder: &Path, day: &str) -> Journal {
    Journal {
        now: noon_of(day),
        ..Journal::at(&folder.join("progress.sqlite"), &MIGRATIONS).unwrap()
    }
}

#[test]
fn a_card_comes_back_later_each_time_and_tomorrow_after_a_miss() {
    let (folder, kind) = (tempfile::tempdir().unwrap(), by_name("chess").unwrap());
    let answer = |day, is_right| {
        journal(folder.path(), day).answer(kind, Deck::Mistakes, "a", is_right).unwrap()
    };
    let due = |day| journal(folder.path(), day).workload(kind, Deck::Mistakes).unwrap().due;
    assert_eq!(answer("2030-01-01", true), 3);
    assert_eq!([due("2030-01-03"), due("2030-01-04")], [0, 1]);
    assert!(answer("2030-01-04", true) > 7);
    assert_eq!(answer("2030-02-01", false), 1);
    assert_eq!([due("2030-02-01"), due("2030-02-02")], [0, 1]);
}

#[test]
fn a_result_counts_once_and_two_copies_lose_none() {
    let (folder, kind) = (tempfile::tempdir().unwrap(), by_name("ataxx").unwrap());
    std::thread::scope(|scope| {
        for copy in 0..2 {
            let folder = folder.path();
            scope.spawn(move || {
                let journal = journal(folder, "2030-01-01");
                for subject in (0..10).map(|it| format!("{copy} {it}")).chain(["shared".to_owned()])
                {
                    journal.rate(kind, Pool::Play, &subject, Some(1200.0), 1.0).unwrap();
                }
            });
        }
    });
    let ratings = journal(folder.path(), "2030-01-01").ratings(kind, Pool::Play).unwrap();
    assert_eq!(ratings.len(), 21);
    assert!(ratings.is_sorted_by(|a, b| a.value < b.value));
}

#[test]
fn a_damaged_file_is_set_aside_whole_and_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("progress.sqlite");
    journal(folder.path(), "2030-01-01").set_name("Ann").unwrap();
    let whole = std::fs::read(&path).unwrap();
    let damaged = [
        b"no database at all, and long enough to be looked at".repeat(9),
        whole[..whole.len() / 2].to_vec(),
    ];
    for bytes in &damaged {
        std::fs::write(&path, bytes).unwrap();
        let fresh = journal(folder.path(), "2030-01-01");
        assert_eq!((fresh.warning.is_some(), fresh.name().unwrap()), (true, None));
    }
    for (number, bytes) in (1..).zip(damaged) {
        assert_eq!(
            std::fs::read(path.with_extension(format!("damaged-{number}.sqlite"))).unwrap(),
            bytes
        );
    }
}

#[test]
fn a_migration_runs_once_whole_or_not_at_all_and_a_later_file_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("progress.sqlite");
    journal(folder.path(), "2030-01-01").set_name("Ann").unwrap();
    let with =
        |step| Journal::at(&path, &[&MIGRATIONS[..], &[step]].concat()).and_then(|it| it.name());
    assert!(with("UPDATE profile SET name = 'lost'; nonsense").is_err());
    for _ in 0..2 {
        assert_eq!(with("UPDATE profile SET name = name || '!'").unwrap().unwrap(), "Ann!");
    }
    let before = std::fs::read(&path).unwrap();
    assert!(
        Journal::at(&path, &MIGRATIONS).err().unwrap().to_string().contains("a later Boardroom")
    );
    assert_eq!(std::fs::read(&path).unwrap(), before);
}

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::*;

fn counting_to(last: u32, limit: usize) -> History<u32> {
    let mut history = History::with_limit(limit);
    for version in 0..=last {
        history.turn(&version);
    }
    history
}

#[test]
fn the_first_turn_is_the_beginning() {
    let mut history = History::new();
    assert!(!history.begun());
    assert_eq!((history.undo(1).copied(), history.current()), (None, None));
    assert!(!history.turn(&7));
    assert!(history.begun() && !history.can_undo() && !history.can_redo());
    assert!(history.turn(&8));
    assert_eq!(history.undo(9), Some(&7));
}

#[test]
fn steps_go_as_far_as_there_are_any() {
    let mut history = counting_to(5, 0);
    assert_eq!(history.undo(0), None);
    assert_eq!(history.undo(2), Some(&3));
    assert_eq!((history.undo_count(), history.redo_count()), (3, 2));
    assert_eq!(history.redo(usize::MAX), Some(&5));
    assert_eq!(history.redo(1), None);
}

#[test]
fn only_a_changed_game_discards_the_redo_line() {
    let mut history = counting_to(3, 0);
    history.undo(2);
    assert!(!history.record(&1));
    assert_eq!(history.redo_count(), 2);
    assert!(history.record(&9));
    assert_eq!(history.versions().copied().collect::<Vec<_>>(), [0, 1, 9]);
}

#[test]
fn the_limit_forgets_the_oldest_steps() {
    assert_eq!(History::<u32>::new().limit(), 200);
    assert_eq!(counting_to(500, 0).undo_count(), 500);
    let mut history = counting_to(10, 4);
    assert_eq!(history.undo(1), Some(&9));
    history.set_limit(2);
    assert_eq!((history.undo_count(), history.redo_count()), (2, 1));
    assert_eq!(history.redo(1), Some(&10));
    assert_eq!(history.undo(99), Some(&8));
}

#[test]
fn a_kept_version_does_not_follow_the_live_game() {
    let mut history = History::new();
    let mut game = vec![1];
    history.start(&game);
    game.push(2);
    history.record(&game);
    game.clear();
    assert_eq!(history.current(), Some(&vec![1, 2]));
    assert_eq!(history.undo(1), Some(&vec![1]));
}

#[test]
fn revising_keeps_both_lines() {
    let mut history = counting_to(2, 0);
    history.undo(1);
    history.revise(&7);
    assert_eq!(history.versions().copied().collect::<Vec<_>>(), [0, 7, 2]);
}

#[test]
fn clearing_and_starting_forget_both_lines() {
    let mut history = counting_to(3, 9);
    history.undo(1);
    history.start(&50);
    assert_eq!((history.undo_count(), history.redo_count()), (0, 0));
    history.clear();
    assert_eq!((history.begun(), history.limit()), (false, 9));
}

#[test]
fn the_legend_offers_only_what_works() {
    assert_eq!(counting_to(0, 0).legend(), "");
    let mut history = counting_to(2, 0);
    assert_eq!(history.legend(), "u undo");
    history.undo(1);
    assert_eq!(history.legend(), "u undo  r redo");
    history.undo(1);
    history.set_keys(Keys { undo: 'z', redo: 'y' });
    assert_eq!(history.legend(), "y redo");
}

#[test]
fn text_builds_one_game_for_many_steps() {
    let loads = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&loads);
    let mut history = TextHistory::new(u32::to_string, move |text| {
        counter.fetch_add(1, Ordering::Relaxed);
        text.parse::<u32>()
    });
    for version in 0..50 {
        history.turn(&version);
    }
    assert_eq!(history.undo(30), Ok(Some(19)));
    assert_eq!(loads.load(Ordering::Relaxed), 1);
}

#[test]
fn a_failed_load_is_an_error_and_moves_nothing() {
    let load = |text: &str| if text == "1" { Err("damaged") } else { Ok(text.len()) };
    let mut history = TextHistory::new(usize::to_string, load);
    history.start(&1);
    assert_eq!(history.undo(1), Ok(None));
    history.record(&2);
    assert_eq!(history.undo(1), Err("damaged"));
    assert_eq!((history.undo_count(), history.redo_count()), (1, 0));
}

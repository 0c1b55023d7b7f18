use super::*;
use crate::games::check_pgn;
use crate::record::pgn;

fn cursor(text: &str) -> Cursor {
    Cursor { tree: check_pgn(text).unwrap().into_tree().unwrap(), at: ROOT }
}

fn text_of(tree: &GameTree) -> String {
    pgn::movetext(
        &tree.movetext(ROOT, tree.end_of_line(ROOT), true, &|_, _| Vec::new()),
        tree[ROOT].number,
    )
}

fn go(cursor: &mut Cursor, ways: &[Navigation]) -> String {
    ways.iter().for_each(|&way| cursor.navigate(way).unwrap());
    cursor.tree[cursor.last_move()].label(true)
}

const ANNOTATED: &str = "{Hello.} 1. e4 $1 {Best.} 1... e5 ({Or} 1... c5 2. Nf3 (2. c3 d5) 2... d6) {also} (1... e6) {Now} 2. Nf3";

#[test]
fn every_comment_is_written_where_it_was_read() {
    assert_eq!(text_of(&cursor(ANNOTATED).tree), ANNOTATED);
}

#[test]
fn a_promoted_line_keeps_all_that_it_displaces() {
    let mut cursor = cursor(ANNOTATED);
    let before = cursor.tree.clone();
    let way = [Navigation::Next(1), Navigation::Variation(1), Navigation::Variation(1)];
    assert_eq!(go(&mut cursor, &way), "2. c3");
    cursor.tree.promote(cursor.at);
    assert_eq!(
        text_of(&cursor.tree),
        "{Hello.} 1. e4 $1 {Best.} {Or} 1... c5 (1... e5 2. Nf3) {also} (1... e6) {Now} 2. c3 (2. Nf3 d6) 2... d5"
    );
    assert!(cursor.tree.contains(&before, true));
    assert_eq!(text_of(&before), ANNOTATED);
}

#[test]
fn the_words_after_a_variation_outlast_it() {
    let mut cursor = cursor("1. e4 e5 (1... c5) {Now} 2. Nf3");
    let before = cursor.tree.clone();
    go(&mut cursor, &[Navigation::Next(1), Navigation::Variation(1)]);
    cursor.tree.remove(cursor.at);
    assert_eq!(text_of(&cursor.tree), "1. e4 e5 {Now} 2. Nf3");
    assert!(before.contains(&cursor.tree, true) && !cursor.tree.contains(&before, false));
}

#[test]
fn a_step_goes_past_a_forced_pass() {
    let mut cursor =
        cursor("[Variant \"Reversi\"] e6 f6 c4 c5 c6 d6 g7 f4 g4 g6 e7 h8 h6 g5 g8 f8 b4");
    let pass = cursor.tree.line_after(ROOT).position(|id| cursor.tree[id].is_forced).unwrap();
    go(&mut cursor, &[Navigation::Next(pass)]);
    assert!(cursor.node().is_forced && cursor.node().depth == pass + 1);
    go(&mut cursor, &[Navigation::Back(1)]);
    assert_eq!(cursor.node().depth, pass - 1);
}

#[test]
fn moves_in_place_of_an_ending_repeat_the_last_move() {
    let mut cursor = cursor("1. e4 e5 2. Nf3");
    go(&mut cursor, &[Navigation::Next(1)]);
    let ending =
        cursor.tree.add_ending(cursor.at, Outcome::new(None, crate::rules::Reason::Agreement, ""));
    cursor.tree.promote(ending);
    assert_eq!(text_of(&cursor.tree), "1. e4 {[%end 1/2-1/2 agreement]} (1. e4 e5 2. Nf3)");
}

#[test]
fn a_new_comment_keeps_the_commands_of_the_old() {
    let mut annotation = Annotation {
        comments: vec!["[%cal Ge2e4,Rz9a1] old".into(), "[%csl Yd5] words".into()],
        ..Annotation::default()
    };
    let scene = cursor("1. e4").node().game.mover_view().scene();
    let squares =
        |it: &Annotation| Vec::from_iter(it.marks(&scene).iter().map(|mark| scene.name(mark.to)));
    annotation.set_comment("new [%end 1-0]");
    assert_eq!(annotation.comments, ["[%cal Ge2e4,Rz9a1] [%csl Yd5] new [%_end 1-0]"]);
    assert_eq!(squares(&annotation), ["e4", "d5"]);
    annotation.set_comment("[%cal]");
    assert_eq!(squares(&annotation), ["d5"]);
}

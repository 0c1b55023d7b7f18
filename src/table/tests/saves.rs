use super::{Options, load, seats, table, timed};

const SAVED: &str = r#"[Event "Casual game"]
[Site "?"]
[Date "2030.01.02"]
[Round "-"]
[White "You"]
[Black "Level 2"]
[Result "*"]
[Variant "Losers"]
[TimeControl "300+3"]
[BoardroomFormat "1"]
[WhiteType "human"]
[WhiteLevel "2"]
[BlackType "program"]
[BlackLevel "2"]
[BoardroomSeed "7"]
[BoardroomUndoLimit "200"]
[BoardroomClock "300+3"]
[BoardroomRedo "2. a3 {[%clk 0:05:00.5]} 2... a6 {[%clk 0:05:03]}"]

1. h3 {[%clk 0:05:00]} 1... h6 {[%clk 0:05:00] [%set teleport c4,f5]} *
"#;

#[test]
fn the_format_is_as_documented() {
    let mut game = table("losers", "", &timed(Options::default(), "5+3"));
    game.run("> h3; @ h6; > teleport c4 f5; + 2500ms; > a3; @ a6; > undo; reload");
    assert_eq!(game.table.to_pgn(), SAVED);
}

#[test]
fn a_newer_format_is_refused_by_version() {
    let newer = SAVED.replace("Format \"1\"", "Format \"2\"").replace("Losers", "Go");
    assert!(load(&newer).err().unwrap().to_string().contains("Boardroom format 2"));
}

#[test]
fn a_fault_in_a_record_is_placed() {
    let fault = |text: &str| load(text).err().unwrap().to_string();
    assert_eq!(
        fault("1. e4 e5\n2. Ke3"),
        "line 2: move 2. \"Ke3\": the king on e1 cannot reach e3"
    );
    assert!(
        fault("[Variant \"Crazyhouse\"] *")
            .contains("\"Crazyhouse\" is not one that Boardroom plays")
    );
    assert!(fault(&SAVED.replace("Seed \"7", "Seed \"x")).starts_with("the BoardroomSeed tag"));
    assert!(fault(&SAVED.replace("a6", "a1")).starts_with("its redo line"));
}

#[test]
fn a_game_that_went_past_an_unclaimed_draw_loads_whole() {
    let shuffle = "Nf3 Nf6 Ng1 Ng8 ".repeat(30);
    load(&format!("{shuffle} e4 e5 *")).unwrap().run("= result null; = turn white; reload");
    load(&format!("{shuffle} 0-1")).unwrap().run("= result black; reload");
    load(&format!("{shuffle} *")).unwrap().run("= result draw; reload");
}

#[test]
fn passes_may_be_left_out_of_a_record() {
    let history = |pass: &str| {
        let text = format!("e6 f6 c4 c5 c6 d6 g7 f4 g4 g6 e7 h8 h6 g5 g8 F8 {pass} B4");
        load(&text).unwrap().run("= game reversi").table.at_keyboard().status().history
    };
    assert_eq!(history("")[16..], ["pass", "b4"]);
    for pass in ["--", "PA", "PS", "pass"] {
        assert_eq!(history(pass), history(""));
    }
}

#[test]
fn someone_elses_tags_and_annotations_are_kept() {
    let text = "[White \"Ann\"][Annotator \"Bo\"]{Start} 1. e4! {[%clk 0:01:00] one\ntwo ¶n} (1. d4 -- 2. Z0) e5 ; a }\n*";
    let mut game = load(text).unwrap();
    game.run("= white/name Ann; = white/time_ms null; = black/computer true; reload; > undo 2; reload; > redo 2");
    let saved = game.table.to_pgn();
    for kept in [
        "[Annotator \"Bo\"]",
        "{Start}",
        "e4 $1 {[%clk 0:01:00] one\ntwo ¶n}",
        "(1. d4 -- 2. --)",
        "; a }\n",
    ] {
        assert!(saved.contains(kept), "{kept} in {saved}");
    }
}

#[test]
fn the_first_mover_comes_first_in_a_result() {
    let mut game = table("ataxx", "x1o4/7/7/7/7/7/7 x", &seats("human", "human"));
    assert!(game.run("> b7; = result black; reload").table.to_pgn().ends_with("1. b7 1-0\n"));
}

#[test]
fn a_chess960_game_keeps_its_way_of_castling() {
    let text = "[Variant \"Fischerandom\"][FEN \"4k3/8/8/8/8/8/8/4K2R w K -\"] O-O *";
    load(text).unwrap().run("reload; = history e1h1");
}

#[test]
fn whoever_stands_in_for_a_saved_engine_does_not_pass_for_it() {
    let text = table("chess", "", &super::seats("human", "uci:/bin/fish")).table.to_pgn();
    assert!(text.contains("[BlackEngine \"fish\"]") && !text.contains("/bin"));
    load(&text)
        .unwrap()
        .run("+ 1s; < Level 2 plays Black in place of fish; = black/name \"Level 2\"");
}

use std::io::{Cursor, Read};

use super::wthor::Names;
use super::{Format, Found, MAX_GAME_BYTES, Reader, Record};

const GGF: &str = "1 (;GM[Othello]PC[GGS]DT[2003.12.15_12:33]PB[Zoë ;)]PW[Bo]TY[8r4]XY[z]RE[-64.000:r]\n\
    BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]\n\
    B[F5//1.5]W[d6/-2.25/0.5]B[c3];)\n";
const FEN: &str = "4k3/8/8/8/8/8/8/4K2R w K - 0 1";
const OBF: &str = "---------------------------OX------XXX-------------------------- O";

fn found(bytes: impl AsRef<[u8]>) -> Vec<Found> {
    Reader::new(bytes.as_ref()).unwrap().collect()
}

fn records(bytes: impl AsRef<[u8]>) -> Vec<Record> {
    found(bytes).into_iter().map(|it| it.record.unwrap()).collect()
}

/// Each game's moves, or its fault.
fn outline(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let describe = |game: Found| match game.record {
        Ok(record) => Vec::from_iter(record.main_line.plies.iter().map(|it| &*it.text)).join(" "),
        Err(fault) => game.place.of(fault).to_string(),
    };
    found(bytes).into_iter().map(describe).collect()
}

fn wthor(count: u32, games: &[&[u8]]) -> Vec<u8> {
    let mut file =
        [&[20, 24, 1, 2][..], &count.to_le_bytes(), &[0, 0, 0xc1, 7, 8, 0, 22, 0]].concat();
    for game in games {
        file.extend(game.iter().chain(&[0; 68]).take(68));
    }
    file
}

#[test]
fn the_format_is_told_for_each_game_and_each_can_be_found_again() {
    let text =
        format!("\u{feff}Notes\n{GGF}[White \"A\"]\n1. e4 *\nf5d6c3\n{FEN}\n{OBF}; D6:+0;\nd4 *");
    let wide = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into_bytes(), wide] {
        let games = found(&bytes);
        let places = Vec::from_iter(games.iter().map(|it| (it.format, it.place.line)));
        use Format::{Ggf, Pgn, Position, Transcript};
        assert_eq!(
            places,
            [(Ggf, 2), (Pgn, 5), (Transcript, 7), (Position, 8), (Position, 9), (Pgn, 10)]
        );
        for game in games {
            let again = Reader::resume(Cursor::new(&bytes), game.place, Reader::new)
                .unwrap()
                .next()
                .unwrap();
            assert_eq!((again.place, again.record), (game.place, game.record));
        }
    }
}

#[test]
fn skimming_finds_the_same_games() {
    let text =
        "1. e4 (1. d4 1-0) e5 {x}\n1. d4 (\n[Event \"a\"] (e4) {\n[Event \"b\"] c4 {} *\nf5d6c3";
    let mut skimmer = Reader::new(text.as_bytes()).unwrap();
    skimmer.detail = super::Detail::Tags;
    let places = Vec::from_iter(found(text).iter().map(|it| it.place));
    assert_eq!((places.len(), Vec::from_iter(skimmer.map(|it| it.place))), (5, places));
}

#[test]
fn text_around_the_games_is_skipped_and_told_of() {
    let clean = "[Event \"a\"]\n\n1. e4 e5\n\n[Event \"b\"]\n\n1. d4 *\n";
    for title in [
        "My games, 2024-2025",
        "Game 1: Kasparov – Topalov (Wijk aan Zee) 1-0",
        "1. e4 openings",
        "C50 Italian\n-----------",
        "[Club night]",
        "```pgn",
        "25.12.2026",
        "Ann's e4 files; don't {edit",
    ] {
        let text = format!("{title}\n\n{clean}\nThe end.\n");
        assert_eq!(records(&text), records(clean), "{title}");
        let mut reader = Reader::new(text.as_bytes()).unwrap();
        reader.next();
        assert_eq!(reader.take_skipped().unwrap().line, 1);
    }
    assert_eq!(records(clean.replace("\n[Event \"b", "\nRound two\n[Event \"b")), records(clean));
    assert_eq!(outline("1. e4 e5\n\nand then\n\n2. Nf3 *"), ["e4 e5 and then Nf3"]);
    assert_eq!(outline("1. Sf3 Sf6 2. Nf9"), ["Sf3 Sf6 Nf9"]);
}

#[test]
fn a_comment_left_open_hides_no_other_game() {
    let games = outline(
        "[Event \"a\"]\n1. e4 {oh\n\n[Event \"b\"]\n1. d4 {so} * {ah\n[Event \"c\"]\n1. c4 *",
    );
    let never = |line, game| format!("line {line}, game {game}: a comment is never closed");
    assert_eq!(games, [never(2, 1), never(5, 2), "c4".to_owned()]);
    assert_eq!(outline("1. e4 {see\n[Event \"b\"]} e5"), ["e4 e5"]);
}

#[test]
fn a_game_past_the_limit_hides_no_other_and_endless_input_is_given_up() {
    let text =
        format!("1. e4 {{{}}} *\n\n[White \"b\"]\n1. d4 *", "a".repeat(MAX_GAME_BYTES + 99_999));
    assert_eq!(outline(text), ["line 1, game 1: the game is past the limit of 16 MiB", "d4"]);
    let endless = Reader::new(b"{".chain(std::io::repeat(b'a'))).unwrap();
    let [Found { record: Err(fault), .. }] = &Vec::from_iter(endless)[..] else { panic!() };
    assert!(fault.cause.ends_with("16 MiB, and the rest of the file is not read"));
    assert!(outline("f5d6".repeat(10_001))[0].ends_with("limit of 20000 plies"));
    assert!(
        outline(format!("(;{};)", "B[f5]W[d6]".repeat(10_001)))[0]
            .ends_with("limit of 20000 plies")
    );
}

#[test]
fn what_is_no_file_of_games_is_named() {
    let refusal = |bytes: &[u8]| Reader::new(bytes).err().unwrap().to_string();
    assert!(refusal(b"7z\xbc\xaf").contains("7-Zip"));
    assert!(refusal(&[0; 99]).contains("neither text nor"));
    assert!(
        refusal(&[20, 22, 6, 26, 0, 0, 0, 0, 44, 15, 0, 0, 0, 0, 0, 0]).contains("list of names")
    );
    assert!(
        refusal(&[20, 22, 6, 26, 1, 0, 0, 0, 0, 0, 0, 0, 10, 0, 0, 0]).contains("Othello 10x10")
    );
}

#[test]
fn ggf_properties_become_tags_and_comments() {
    let pgn = "[Site \"GGS\"][Date \"2003.12.15\"][Time \"12:33\"][Black \"Zoë ;)\"][White \"Bo\"]\
        [MatchType \"8r4\"][GGF_XY \"z\"][Result \"0-1\"][Margin \"-64.000\"][Termination \"resignation\"]\
        F5 {[%emt 1.5]} d6 {[%score -2.25] [%emt 0.5]} c3 0-1";
    assert_eq!(records(GGF), records(pgn));
    assert_eq!(outline("(;B[f5]B[d6]W[];)"), ["f5 pass d6 pass"]);
}

#[test]
fn a_bad_ggf_game_is_placed_and_hides_no_other() {
    for (from, to, fault) in [
        ("B[c3];)", "B[c3", "line 1, game 1: a GGF game stands between"),
        ("W[d6/", "W d6/", "line 3, game 1: "),
        ("8r4", "8a", "\"Anti-Othello\" is not one"),
        ("BO[8", "BO[10", "line 2, game 1: Othello on a board of size \"10\""),
        ("Othello", "Amazons", "\"Amazons\" is not a game"),
        ("-64.000", "won", "is not a result"),
    ] {
        let games = outline(GGF.replace(from, to) + GGF);
        assert!(games[0].contains(fault) && games[1..] == ["F5 d6 c3"], "{games:?}");
    }
}

#[test]
fn transcripts_are_one_to_a_line_unless_they_are_wrapped() {
    assert_eq!(
        outline("f5d6\nF5F6E6--pass\n\nc4e3f4 33-31\n"),
        ["f5 d6", "F5 F6 E6 -- pass", "c4 e3 f4"]
    );
    let long = "e6 f6 c4 c5 c6 d6 g7 f4 g4 g6";
    assert_eq!(
        outline(format!("{long}\n{long}\nd3h8\n")),
        [long.to_owned(), format!("{long} d3 h8")]
    );
    assert_eq!(outline("[Black \"A\"] f5d6c3 *"), ["f5 d6 c3"]);
    assert!(outline("f5d6z9c3\nf5d6")[0].contains("line 1, game 1: \"z9c3\" is not a square"));
    assert!(outline("f5d6 z9c3d3c4")[0].contains("is not a square"));
}

#[test]
fn a_board_of_one_colour_is_a_position_and_a_ruler_is_not() {
    for disc in ["X", "O"] {
        let full = format!("{} {disc}", disc.repeat(64));
        let games = records(format!("{}\n{full}\n", disc.repeat(65)));
        assert_eq!(Vec::from_iter(games.iter().map(|it| it.tags.get("FEN"))), [Some(&*full)]);
    }
}

#[test]
fn a_position_keeps_its_operations_and_any_moves() {
    let epd = "# a suite\n4k3/8/8/8/8/8/8/4K2R w K – bm O-O; id \"a; b\"; fmvn 9; c0 \"x\";";
    let pgn = "[Event \"a; b\"][FEN \"4k3/8/8/8/8/8/8/4K2R w K - 0 9\"] {bm O-O; c0 \"x\"}";
    assert_eq!(records(epd), records(pgn));
    assert_eq!(records(format!("{OBF}; D6:+0;"))[0].tags.get("FEN"), Some(OBF));
    let text =
        format!("FEN: {FEN}\n1. O-O\nKe7 *\nposition fen {FEN} moves e1g1\n{OBF} d6c3\n{FEN}");
    assert_eq!(outline(text), ["O-O Ke7", "e1g1", "d6 c3", ""]);
}

#[test]
fn a_wthor_header_is_never_taken_for_wide_text_nor_the_reverse() {
    let mut file = wthor(2, &[&[0, 0, 0, 0, 0, 0, 1, 1, 56], &[0, 0, 0, 0, 0, 0, 1, 1, 34]]);
    let wide = Vec::from_iter([0xff, 0xfe].into_iter().chain(file.iter().flat_map(|&it| [it, 0])));
    assert!(Reader::new(&wide[..]).err().unwrap().to_string().contains("neither text nor"));

    file[..4].copy_from_slice(&[20, 0, 3, 0]);
    assert_eq!(outline(&file), ["f5", "d3"]);
    let second = found(&file).remove(1);
    let again =
        Reader::resume(Cursor::new(&file), second.place, Reader::new).unwrap().next().unwrap();
    assert_eq!((again.place, again.record), (second.place, second.record));
}

#[test]
fn wthor_games_get_their_names_and_a_short_file_is_an_error() {
    let file =
        wthor(3, &[&[1, 0, 0, 0, 7, 0, 40, 32, 56, 64, 33], &[0, 0, 0, 0, 0, 0, 1, 1, 56, 90]]);
    let list = |names: &[&[u8]], width| {
        let padded = names.iter().flat_map(|name| name.iter().chain(&[0; 26]).take(width));
        Vec::from_iter(file[..16].iter().chain(padded).copied())
    };
    let mut reader = Reader::new(&file[..]).unwrap();
    *reader.names().unwrap() =
        Names::new(&list(&[b"Zo\xeb"], 20), &list(&[b"Paris", b"Lyon"], 26), None);
    let pgn = "[Event \"Lyon\"][Date \"1985.??.??\"][Black \"Zoë\"][White \"Player 7\"][Result \"40-24\"]\
        [TheoreticalResult \"32-32\"] f5 d6 c3 40-24";
    assert_eq!(reader.next().unwrap().record.unwrap(), records(pgn)[0]);
    assert_eq!(
        outline(&file)[1..],
        [
            "game 2: 90 is not the number of a square",
            "game 3: the file is cut short: its header promises 3 games"
        ]
    );
}

#[test]
fn a_spoilt_first_tag_is_the_fault_of_its_own_game() {
    let games =
        outline("1. e4 e5\n\n[:-)]\n[Black \"D\"]\n\n1. d4 *\n[Result \"0-0\"]\n0-0\n1. c4");
    let fault = "line 3, game 2: \"[:-)]\" is not a tag like [Name \"value\"]";
    assert_eq!(games, ["e4 e5", fault, "", "c4"]);
}

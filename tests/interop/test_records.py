"""Public games, as Boardroom reads and writes them and as other programs do."""

import io
import json
import os
import subprocess
from pathlib import Path
from typing import Any

import chess.pgn
import pytest

BOARDROOM = os.path.abspath(os.environ["BOARDROOM"])
FOLDER = Path(__file__).resolve().parents[3] / "shared/data/pgn"
FILES = sorted(path.name for path in FOLDER.glob("*.pgn"))
# python-chess finds the wrong number of games in these.
MISCOUNTED = {"headers-and-moves-on-the-same-line.pgn", "leading-whitespace.pgn"}
ANNOTATED = """[White "Réti \\"R\\""]
{Before.} 1. e2e4! {one} c6 (1... e5 2. ♘f3 (2. f4 $13 ; to the end
exf4) -- 3. Nxe5) 2. d4 ?! {[%clk 0:01:00] two} 1/2-1/2

[Variant "FRC"] [FEN "1r2k3/8/8/8/8/8/8/1R2K2R w HBb -"] 0-0-0 *
"""


def convert(path: Path, target: str) -> str:
    command = [BOARDROOM, "convert", str(path), "--to", target]
    return subprocess.run(command, capture_output=True, check=True).stdout.decode()


def our_games(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in convert(path, "json").splitlines()]


def their_games(text: str) -> list[chess.pgn.Game]:
    source = io.StringIO(text, newline=None)
    games = list(iter(lambda: chess.pgn.read_game(source), None))
    assert [game.errors for game in games] == [[]] * len(games)
    return games


def text_of(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        return path.read_text(encoding="cp1252")


def main_line(game: chess.pgn.Game) -> list[str]:
    return [move.uci() for move in game.mainline_moves()]


def tree(game: chess.pgn.Game) -> list[tuple[object, ...]]:
    """Every move of every line, with all that is said of it."""
    nodes: list[chess.pgn.GameNode] = [game]
    for node in nodes:
        nodes.extend(node.variations)
    return [
        (
            node.move,
            len(node.variations),
            node.nags,
            node.starting_comment.split(),
            node.comment.split(),
        )
        for node in nodes
    ]


@pytest.mark.parametrize("name", [name for name in FILES if name not in MISCOUNTED])
def test_main_lines_equal_those_of_python_chess(name: str) -> None:
    theirs = their_games(text_of(FOLDER / name))
    ours = our_games(FOLDER / name)
    assert [game["moves"] for game in ours] == [main_line(game) for game in theirs]


@pytest.mark.parametrize("name", FILES)
def test_python_chess_reads_what_we_write_with_nothing_lost(name: str) -> None:
    copies = their_games(convert(FOLDER / name, "pgn"))
    ours = our_games(FOLDER / name)
    assert [main_line(copy) for copy in copies] == [game["moves"] for game in ours]
    if name not in MISCOUNTED:
        originals = their_games(text_of(FOLDER / name))
        assert [tree(copy) for copy in copies] == [tree(game) for game in originals]
        for copy, original in zip(copies, originals, strict=True):
            assert copy.headers.items() >= original.headers.items()


def through_pgn_extract(path: Path, folder: Path) -> list[dict[str, Any]]:
    written, copy = folder / "written.pgn", folder / "copy.pgn"
    written.write_text(convert(path, "pgn"), encoding="utf-8")
    command = ["pgn-extract", "--quiet", "--allownullmoves", "-w100000"]
    command += ["-o", str(copy), str(written)]
    assert subprocess.run(command, capture_output=True, check=True).stderr == b""
    return our_games(copy)


@pytest.mark.parametrize("name", FILES)
def test_pgn_extract_replays_what_we_write(name: str, tmp_path: Path) -> None:
    ours = our_games(FOLDER / name)
    if any(game["game"] != "chess" for game in ours):
        pytest.skip("pgn-extract knows only the rules of chess")
    copies = through_pgn_extract(FOLDER / name, tmp_path)
    assert [copy["moves"] for copy in copies] == [game["moves"] for game in ours]


def test_loose_notation_is_written_as_both_read_it(tmp_path: Path) -> None:
    path = tmp_path / "loose.pgn"
    path.write_text(ANNOTATED, encoding="utf-8")
    first, second = their_games(convert(path, "pgn"))
    _, king_pawn = first.variations[0].variations
    assert [move.uci() for move in king_pawn.mainline_moves()] == [
        "g1f3",
        "0000",
        "f3e5",
    ]
    assert (first.comment, king_pawn.variations[1].nags) == ("Before.", {13})
    assert (first.end().clock(), main_line(second)) == (60, ["e1b1"])
    copies = through_pgn_extract(path, tmp_path)
    assert [copy["moves"] for copy in copies] == [main_line(first), ["e1b1"]]


def test_an_edited_game_is_read_back_whole(tmp_path):
    path = tmp_path / "db.pgn"
    middle = '[White "Ann"]\n\n1. e4 {[%cal Ge7e5] Best.} e5 (1... c5) 2. Nf3 1-0'
    path.write_text(f'[White "A"]\n\n1. d4 *\n\n{middle}\n\n[White "B"]\n\n1. c4 *\n')
    edits = [
        "edit on",
        "goto 1",
        "comment So {it} is.",
        "variation",
        "Nc3",
        "glyph +=",
        "promote",
    ]
    subprocess.run(
        [BOARDROOM, "open", str(path), "--game", "2", "--json"],
        input="\n".join([*edits, 'tag Event The "Open"', "save db.pgn"]).encode(),
        cwd=tmp_path,
        env={"BOARDROOM_HOME": str(tmp_path / "home")},
        capture_output=True,
        check=True,
    )
    first, edited, last = their_games(path.read_text())
    assert [first.headers["White"], last.headers["White"]] == ["A", "B"]
    assert "Open" in edited.headers["Event"]
    moves = edited.accept(chess.pgn.StringExporter(headers=False, columns=None))
    assert (
        moves
        == "1. e4 { [%cal Ge7e5] So (it) is. } 1... c5 ( 1... e5 2. Nf3 ) 2. Nc3 $14 1-0"
    )

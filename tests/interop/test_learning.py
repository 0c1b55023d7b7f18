"""The explorer, Polyglot books and adjudication by tablebase, beside python-chess."""

import json
import os
import subprocess
from collections import Counter, defaultdict
from pathlib import Path

import chess.engine
import chess.pgn
import chess.polyglot
import chess.syzygy
import pytest

BOARDROOM = os.path.abspath(os.environ["BOARDROOM"])
DATA = Path(__file__).resolve().parents[3] / "shared/data"
COLUMNS = {"1-0": "white", "1/2-1/2": "draws", "0-1": "black"}

pytestmark = pytest.mark.skipif(not DATA.is_dir(), reason="no public test data")


def run(home, *arguments):
    environment = {**os.environ, "BOARDROOM_HOME": str(home)}
    done = subprocess.run(
        [BOARDROOM, *map(str, arguments)],
        capture_output=True,
        check=True,
        env=environment,
    )
    return [json.loads(line) for line in done.stdout.splitlines()]


def games_of(path):
    with path.open(encoding="latin-1") as source:
        return list(iter(lambda: chess.pgn.read_game(source), None))


@pytest.mark.parametrize(
    "name", ["lichess_db_1000k.pgn", "chessbase-dortmund-latin1.pgn"]
)
def test_the_explorer_counts_as_python_chess_does(name, tmp_path):
    counts: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for game in games_of(DATA / "pgn" / name):
        board, seen = game.board(), set()
        for move in game.mainline_moves():
            if board.epd() not in seen:
                seen.add(board.epd())
                for column in ["games", COLUMNS.get(game.headers["Result"])]:
                    if column:
                        counts[board.epd()][move.uci(), column] += 1
            board.push(move)
    positions = sorted(counts, key=lambda position: -counts[position].total())
    for position in positions[:100] + positions[100::250]:
        rows = run(
            tmp_path, "explore", DATA / "pgn" / name, "--position", position, "--json"
        )
        ours = {
            (row["move"], column): row[column]
            for row in rows
            for column in ["games", *COLUMNS.values()]
        }
        assert +Counter(ours) == counts[position], position


def test_a_polyglot_book_is_followed_to_its_end():
    path = DATA / "books/performance.bin"
    engine = chess.engine.SimpleEngine.popen_uci([BOARDROOM, "engine", "chess"])
    with engine, chess.polyglot.open_reader(path) as book:
        castlings = 0
        for seed in range(20):
            board = chess.Board()
            while known := [entry.move for entry in book.find_all(board)]:
                engine.configure(
                    {
                        "OwnBook": True,
                        "BookFile": str(path),
                        "Seed": str(100 * seed + board.ply()),
                    }
                )
                move = engine.play(board, chess.engine.Limit(depth=1)).move
                assert move is not None and move in known
                castlings += board.is_castling(move)
                board.push(move)
        assert castlings > 0


@pytest.mark.parametrize(
    "position", ["8/8/8/4k3/8/8/4P3/4K3 w", "8/8/4k3/8/8/8/1NB5/4K3 w"]
)
def test_a_tablebase_adjudicates(position, tmp_path):
    out, folder = tmp_path / "games.pgn", DATA / "syzygy"
    options = ["--games", 6, "--seed", 1, "--syzygy", folder, "--out", out, "--json"]
    run(tmp_path, "match", "chess", 2, 2, "--position", position, *options)
    games = [
        game for game in games_of(out) if game.headers["Termination"] == "adjudication"
    ]
    with chess.syzygy.open_tablebase(str(folder)) as tables:
        for game in games:
            board = game.end().board()
            verdict = tables.probe_wdl(board) * (1 if board.turn else -1)
            assert game.headers["Result"] == {2: "1-0", -2: "0-1"}.get(
                verdict, "1/2-1/2"
            )
    assert games

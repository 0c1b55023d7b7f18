"""OpenSSH's client as the guest, on loopback."""

import contextlib
import json
import os
import subprocess

import chess.pgn
import pytest

BOARDROOM = os.path.abspath(os.environ["BOARDROOM"])
SSH = "ssh -F none -o UserKnownHostsFile=known -o StrictHostKeyChecking=accept-new -o IdentityAgent=none -o IdentitiesOnly=yes"


@pytest.fixture
def start(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BOARDROOM_HOME", str(tmp_path))
    with contextlib.ExitStack() as stack:

        def run(*command):
            program = subprocess.Popen(
                ["timeout", "120", *command],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
                bufsize=1,
            )
            stack.enter_context(program)
            stack.callback(program.terminate)
            return program

        yield run


def ssh(port, user, key="none"):
    return [
        *SSH.split(),
        "-o",
        f"IdentityFile={key}",
        "-p",
        str(port),
        f"{user}@127.0.0.1",
    ]


def ask(program, *lines):
    program.stdin.write("".join(f"{line}\n" for line in lines))
    return [json.loads(program.stdout.readline()) for _ in lines or [0]][-1]


def test_a_friend_with_only_ssh_plays_a_game_in_the_full_screen(start, monkeypatch):
    monkeypatch.setenv("TERM", "xterm-256color")
    host = start(BOARDROOM, "host", "chess", "--listen", "127.0.0.1:0", "--json")
    invitation = ask(host)["invitation"]
    friend = start(*ssh(invitation["port"], invitation["code"]), "-tt")
    for own, reply in [("f3", "e5"), ("g4", "Qh4")]:
        ask(host, own)
        friend.stdin.write(f"{reply}\r")
        state = ask(host, "wait")
    assert state["result"] == "black"
    ask(host, "save game.pgn")
    assert "checkmate" in friend.communicate("\x03")[0]
    assert friend.returncode == 0
    with open("game.pgn") as saved:
        game = chess.pgn.read_game(saved)
    assert game and game.end().board().is_checkmate()
    assert invitation["fingerprint"] in subprocess.check_output(
        ["ssh-keygen", "-lf", "known"], text=True
    )


@pytest.mark.parametrize("kind", ["ed25519", "ecdsa", "rsa"])
def test_a_member_is_known_by_a_key_of_any_usual_kind(start, kind):
    subprocess.run(["ssh-keygen", "-q", "-t", kind, "-N", "", "-f", "ann"], check=True)
    club = ask(start(BOARDROOM, "serve", "--open", "--listen", "127.0.0.1:0", "--json"))
    ann, keyless = (
        start(*ssh(club["port"], "ann", "ann"), "json"),
        start(*ssh(club["port"], "bob"), "json"),
    )
    assert "rejoin" not in ask(ann)
    assert "rejoin" in ask(keyless)
    ask(keyless, f"accept {ask(ann, 'seek reversi white')['seek']}", "d3")
    assert ask(start(*ssh(club["port"], "ann", "ann"), "json"))["history"] == ["d3"]

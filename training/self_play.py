"""Writes games that the teacher plays against itself, for the test that guards accuracy.

self_play.py JUDGE > fixtures/scoring/self-play.sgf

Each record stops with half of its neutral points open, and RE is the count once the teacher has
played it out. V, at the middle move, is the teacher's lead for Black.
"""

import sys
from pathlib import Path

import numpy as np

from fates import are_closed
from goban import BLACK, NOWHERE, STRIDE, empty_board
from lessons import fates_of, floats, lead_of
from playout import is_complete, play_out
from positions import Positions, set_up
from teacher import Teacher

GAMES = {19: 24, 13: 16, 9: 24}
KOMI, SEED = 6.5, 2026


def node(before: np.void, position: np.void) -> str:
    row, column = divmod(int(position["recent"][0]), STRIDE)
    point = "" if position["recent"][0] == NOWHERE else chr(96 + column) + chr(96 + row)
    return f";{'B' if before['to_play'] == BLACK else 'W'}[{point}]"


def record(size: int, line: Positions) -> str:
    fates = fates_of(line)
    closing = int(are_closed(line["board"].copy(), line["ownership"].copy(), fates).argmax())
    end = (closing + int((line["recent"][:, 0] != NOWHERE).nonzero()[0][-1])) // 2
    nodes = [node(line[index], line[index + 1]) for index in range(end)]
    nodes[end // 2 - 1] += f"V[{line['lead'][end // 2] - KOMI:.1f}]"
    lead = lead_of(line[-1], fates) - KOMI
    result = f"{'B' if lead > 0 else 'W'}+{abs(lead)}"
    return f"(;FF[4]GM[1]SZ[{size}]RU[Japanese]KM[{KOMI}]RE[{result}]{''.join(nodes)})"


def main() -> None:

    teacher = Teacher(Path(sys.argv[1]), np.random.default_rng(SEED))
    for size, games in GAMES.items():
        starts = set_up(
            np.tile(empty_board(size, size), (games, 1)), np.full(games, BLACK, np.int8)
        )
        leads, heats = floats([KOMI] * games), floats([1] * games)
        lines = play_out(teacher, starts, leads, heats, True, 2 * size * size)
        print(*(record(size, line) for line in lines if is_complete(line)), sep="\n")


if __name__ == "__main__":
    main()

"""What PyTorch makes of two positions, for the test that the Rust code makes the same."""

import numpy as np
import torch

from goban import BLACK, EMPTY, NOWHERE, STRIDE, WHITE, empty_board, size_of_board
from native import Native
from network import Network
from outputs import OWNER, USED_OUTPUTS
from samples import Columns

STONES = {"X": BLACK, "O": WHITE, ".": EMPTY}
# Each board, and the column and row of White's last move. Black is to play.
POSITIONS = [
    ([".XO.O..", "XXOO.X.", "..XOO..", ".X.XO.O", "...XO.."], (4, 4)),
    (
        [".X.XO....", "XXXXO..O.", "OOOOO....", "....XO...", "..X.XO.X.", "....X....", "........."],
        (5, 4),
    ),
]


@torch.no_grad()
def examples(network: Network, native: Native) -> list[dict[str, object]]:
    results: list[dict[str, object]] = []
    for rows, (x, y) in POSITIONS:
        board = empty_board(len(rows[0]), len(rows))
        board[board == EMPTY] = [STONES[symbol] for symbol in "".join(rows)]
        position: Columns = {
            "board": board[None],
            "to_play": np.array([BLACK]),
            "ko": np.array([NOWHERE]),
            "recent": np.array([[(y + 1) * STRIDE + x + 1, NOWHERE, NOWHERE]]),
        }
        encoded = native.encode(position, size_of_board(board), np.array([[False, True]]))
        planes, parts = (torch.from_numpy(encoded[name].copy()) for name in ("planes", "parts"))
        glance, study = (
            outputs.mT[planes != 0][:, :USED_OUTPUTS].double().round(decimals=2)
            for outputs in network(planes, parts)
        )
        stored = {"glance": glance[:, : OWNER + 1].tolist(), "study": study.tolist()}
        results.append({"board": rows, "last_move": [x, y], **stored})
    return results

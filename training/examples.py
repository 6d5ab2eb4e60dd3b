"""What PyTorch makes of two positions, to show that the Rust code makes the same."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor

import probe
from goban import BLACK, EMPTY, NOWHERE, STRIDE, WHITE, empty_board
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


def position(rows: list[str], x: int, y: int) -> Columns:
    board = empty_board(len(rows[0]), len(rows))
    board[board == EMPTY] = [STONES[symbol] for symbol in "".join(rows)]
    return {
        "board": board[None],
        "to_play": np.array([BLACK]),
        "ko": np.array([NOWHERE]),
        "recent": np.array([[(y + 1) * STRIDE + x + 1, NOWHERE, NOWHERE]]),
        "ended": np.array([False]),
        "has_many_playouts": np.array([True]),
    }


@torch.no_grad()
def outputs(network: Network, positions: Columns) -> Tensor:
    """As `probe.outputs` gives them."""
    planes, parts = map(torch.from_numpy, probe.inputs(positions).values())
    return torch.stack([each.mT[planes != 0] for each in network(planes, parts)])


def examples(network: Network) -> list[dict[str, object]]:
    results: list[dict[str, object]] = []
    for rows, move in POSITIONS:
        glance, study = outputs(network, position(rows, *move)).double().round(decimals=2)
        stored = {
            "glance": glance[:, : OWNER + 1].tolist(),
            "study": study[:, :USED_OUTPUTS].tolist(),
        }
        results.append({"board": rows, "last_move": list(move), **stored})
    return results


def differences(network: Network, weights: Path) -> Tensor:
    """How far each output of the crate, with the exported weights, lies from PyTorch's."""
    found = []
    for rows, move in POSITIONS:
        ours = outputs(network, board := position(rows, *move))
        glance, study = (ours - torch.tensor(probe.outputs(board, weights))).abs()
        found += [glance[:, OWNER], study[:, :USED_OUTPUTS].flatten()]
    return torch.cat(found)

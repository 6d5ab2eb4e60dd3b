"""Asks the crate, by way of `probe.rs`, for the network's input and for its own outputs."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from goban import EDGE, NOWHERE, POINTS, STRIDE, size_of_board, without_border
from network import OUTPUTS
from samples import Columns

# `rebuild` builds the program, and names it in this variable.
PROGRAM = "KIFU_PROBE"
INPUT = np.dtype([("planes", "<i8"), ("parts", "<i2", 3)])


def point(cell: int) -> tuple[int, int] | None:
    return None if cell == NOWHERE else (cell % STRIDE - 1, cell // STRIDE - 1)


def ask(positions: Columns, *arguments: Path) -> bytes:
    """Beside the columns of a position, there are `ended` and `has_many_playouts`."""
    questions = (
        {
            "size": size_of_board(board),
            "stones": board[board != EDGE].tolist(),
            "to_play": int(positions["to_play"][row]),
            "ko": point(int(positions["ko"][row])),
            "recent": [point(int(cell)) for cell in positions["recent"][row, :3]],
            "ended": bool(positions["ended"][row]),
            "has_many_playouts": bool(positions["has_many_playouts"][row]),
        }
        for row, board in enumerate(positions["board"])
    )
    lines = "".join(json.dumps(question) + "\n" for question in questions).encode()
    command = [Path(os.environ[PROGRAM]), *arguments]
    return subprocess.run(command, input=lines, stdout=subprocess.PIPE, check=True).stdout


def inputs(positions: Columns) -> Columns:
    """The planes and the parts of each position, in a corner of the full board."""
    grids = np.zeros((len(positions["board"]), POINTS), INPUT)
    on_board = without_border(positions["board"].astype(np.int8)) != EDGE
    grids[on_board] = np.frombuffer(ask(positions), INPUT)
    return {"planes": grids["planes"].copy(), "parts": grids["parts"].transpose(0, 2, 1).copy()}


def outputs(positions: Columns, weights: Path) -> NDArray[np.float32]:
    """For a glance and for a study, the outputs at each point of each position."""
    return np.frombuffer(ask(positions, weights), "<f4").reshape(-1, 2, OUTPUTS).transpose(1, 0, 2)

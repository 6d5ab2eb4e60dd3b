"""The Rust code in `native`, which `rebuild` compiles into WORK."""

import ctypes
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

from goban import SIDE, STRIDE, without_border
from samples import Columns

POINTS = SIDE * SIDE
# As in `native/lib.rs`.
BATCH = 32
FEATURES = np.dtype([("planes", "<i8", POINTS), ("parts", "<i2", (3, POINTS))], align=True)


class Native:
    def __init__(self, work: Path) -> None:
        self.library = ctypes.CDLL(str(work / "native.so"))

    def call(self, name: str, *tensors: Tensor) -> None:
        assert all(tensor.is_contiguous() for tensor in tensors)
        getattr(self.library, name)(*(ctypes.c_void_p(tensor.data_ptr()) for tensor in tensors))

    def encode(
        self, positions: Columns, size: tuple[int, int], flags: NDArray[np.bool_]
    ) -> NDArray[np.void]:
        """The network's input. `flags` says of each position whether its players ended the game,
        and whether it gets many playouts."""
        points = np.column_stack([positions["ko"], positions["recent"][:, :3]]).astype(np.int16)
        columns = [
            np.tile(size, (len(points), 1)),
            positions["to_play"],
            flags,
            np.stack([points % STRIDE, points // STRIDE], -1).reshape(len(points), -1),
            without_border(positions["board"].astype(np.int8)),
        ]
        questions = np.column_stack([column.astype(np.int8) for column in columns])
        answers, function = np.zeros(len(points), FEATURES), self.library.encode
        function.argtypes, function.restype = [ctypes.c_void_p] * 2, ctypes.c_bool
        for index, question in enumerate(np.ascontiguousarray(questions)):
            if not function(question.ctypes.data, answers[index:].ctypes.data):
                raise ValueError(f"position {index} is impossible")
        return answers

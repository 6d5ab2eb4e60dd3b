"""Runs a KataGo network (model format 8) in PyTorch, in batches, under Japanese rules.

This is about four times as fast on a CPU as KataGo's own backend.
"""

import gzip
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from games import Position
from goban import CELLS, EDGE, NOWHERE, STRIDE, tactics
from precision import FLOAT

Layer = Callable[[Tensor], Tensor]


@dataclass
class Opinion:
    """Both are indexed by cell. The logit of a pass stands at NOWHERE; Black's points are +1."""

    policy: NDArray[np.float32]
    ownership: NDArray[np.float32]


class ModelFile:
    """Reads the layers of a `.bin.gz` model in the order in which they are stored."""

    def __init__(self, path: Path) -> None:
        self.data, self.at = gzip.decompress(path.read_bytes()), 0

    def words(self, count: int) -> list[str]:
        found = []
        for _ in range(count):
            while self.data[self.at : self.at + 1].isspace():
                self.at += 1
            start = self.at
            while not self.data[self.at : self.at + 1].isspace():
                self.at += 1
            found.append(self.data[start : self.at].decode())
        return found

    def floats(self, *shape: int) -> Tensor:
        start, count = self.data.index(b"@BIN@", self.at) + 5, int(np.prod(shape))
        self.at = start + 4 * count
        return torch.from_numpy(np.frombuffer(self.data[start : self.at], "<f4").copy()).view(shape)

    def convolution(self) -> Layer:
        shape = [int(word) for word in self.words(7)[1:5]]
        weight = self.floats(*shape).permute(3, 2, 0, 1).to(FLOAT)
        weight = weight.contiguous(memory_format=torch.channels_last)
        return lambda x: functional.conv2d(x, weight, padding=shape[0] // 2)

    def matrix(self) -> Layer:
        weight = self.floats(*(int(word) for word in self.words(3)[1:])).to(FLOAT)
        return lambda x: (x @ weight)[:, :, None, None]

    def bias(self) -> None:
        self.floats(int(self.words(2)[1]))

    def activation(self) -> Layer:
        _, channels, epsilon, scaled, shifted = self.words(5)
        mean, variance = self.floats(int(channels)), self.floats(int(channels))
        scale = self.floats(int(channels)) if scaled == "1" else torch.ones(1)
        shift = self.floats(int(channels)) if shifted == "1" else torch.zeros(1)
        scale = scale / (variance + float(epsilon)).sqrt()
        factor, offset = (t.to(FLOAT)[:, None, None] for t in (scale, shift - mean * scale))
        self.words(1)
        return lambda x: torch.addcmul(offset, x, factor).relu_()

    def block(self) -> Layer:
        kind, _ = self.words(2)
        before, first = self.activation(), self.convolution()
        if kind == "ordinary_block":
            between, second = self.activation(), self.convolution()
            return lambda x: second(between(first(before(x)))).add_(x)
        side, side_activation, mix = self.convolution(), self.activation(), self.matrix()
        between, second = self.activation(), self.convolution()

        def pooling_block(x: Tensor) -> Tensor:
            y = before(x)
            return second(between(first(y) + mix(pooled(side_activation(side(y)))))).add_(x)

        return pooling_block


def pooled(x: Tensor) -> Tensor:
    mean = x.mean((2, 3))
    return torch.cat([mean, mean * (x.shape[2] - 14) / 10, x.amax((2, 3))], 1)


def inputs(position: Position, lead: float) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """KataGo's input features, with the komi at which a `lead` for Black is a draw.

    A drawn game makes the network fight for every point, as it does not when far ahead.
    """
    board, color = position.board, position.to_play
    planes, facts = np.zeros((22, CELLS), np.float32), np.zeros(19, np.float32)
    liberties, planes[14], planes[17] = tactics(board, color)
    planes[0], planes[1], planes[2] = 1, board == color, board == -color
    planes[3], planes[4], planes[5] = liberties == 1, liberties == 2, liberties == 3
    planes[6, position.ko] = 1
    for age, point in enumerate(position.recent):
        planes[9 + age, point], facts[age] = 1, point == NOWHERE
    planes[15] = planes[16] = planes[14]
    for age, earlier in enumerate(position.earlier):
        planes[15 + age] = tactics(earlier, color)[1]
    stones_placed = int(board[board != EDGE].sum()) - position.prisoners
    facts[5] = -color * (lead + stones_placed) / 20
    facts[9], facts[10], facts[14] = 1, 1, facts[0]
    inner = slice(1, position.size + 1)
    return planes.reshape(-1, STRIDE, STRIDE)[:, inner, inner], facts


class Teacher:
    def __init__(self, path: Path) -> None:
        model = ModelFile(path)
        blocks = int(model.words(11)[5])
        self.stem, self.facts = model.convolution(), model.matrix()
        self.trunk = [model.block() for _ in range(blocks)] + [model.activation()]
        model.words(1)
        self.local, self.side = model.convolution(), model.convolution()
        self.side_activation, self.mix = model.activation(), model.matrix()
        self.policy_activation, self.policy = model.activation(), model.convolution()
        self.passing = model.matrix()
        model.words(1)
        self.value, self.value_activation = model.convolution(), model.activation()
        for words_after in (1, 0, 0):
            model.matrix()
            model.bias()
            model.words(words_after)
        self.ownership = model.convolution()

    @torch.no_grad()
    def judge(self, questions: list[tuple[Position, float]], turn: int) -> list[Opinion]:
        """Judges positions of one size, seen under one of the board's eight symmetries."""
        planes, facts = zip(*(inputs(*question) for question in questions), strict=True)
        x = torch.from_numpy(np.stack(planes)).to(FLOAT)
        flips = [axis for axis in (2, 3) if turn >> (axis - 2) & 1]
        x = (x.transpose(2, 3) if turn & 4 else x).flip(flips)
        x = self.stem(x.contiguous(memory_format=torch.channels_last))
        x += self.facts(torch.from_numpy(np.stack(facts)).to(FLOAT))
        for layer in self.trunk:
            x = layer(x)
        side = pooled(self.side_activation(self.side(x)))
        policy = self.policy(self.policy_activation(self.local(x) + self.mix(side)))
        ownership = self.ownership(self.value_activation(self.value(x))).float().tanh()
        maps = torch.cat([policy.float(), ownership], 1).flip(flips)
        maps = maps.transpose(2, 3) if turn & 4 else maps
        after = STRIDE - 1 - maps.shape[2]
        cells = functional.pad(maps, (1, after, 1, after)).reshape(-1, 2, CELLS).numpy()
        cells[:, 0, NOWHERE] = self.passing(side).float().view(-1).numpy()
        return [
            Opinion(logits, owners * position.to_play)
            for (logits, owners), (position, _) in zip(cells, questions, strict=True)
        ]

"""Runs a KataGo network (model format 8) in PyTorch, in batches, under Japanese rules."""

import gzip
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from device import DEVICE
from goban import CELLS, EDGE, NOWHERE, STRIDE
from positions import Positions, board_size

Layer = Callable[[Tensor], Tensor]
Floats = NDArray[np.float32]

# On a processor, a batch of so many points stays in the cache.
POINTS_A_BATCH = 4400 if DEVICE.type == "cpu" else 200_000
# KataGo gives and takes points in this unit.
POINTS = 20


class ModelFile:
    """Reads the layers of a `.bin.gz` model in the order in which they are stored."""

    def __init__(self, path: Path) -> None:
        self.data, self.at = gzip.decompress(path.read_bytes()), 0

    def words(self, count: int) -> list[str]:
        words = []
        for _ in range(count):
            while self.data[self.at : self.at + 1].isspace():
                self.at += 1
            start = self.at
            while not self.data[self.at : self.at + 1].isspace():
                self.at += 1
            words.append(self.data[start : self.at].decode())
        return words

    def floats(self, *shape: int) -> Tensor:
        start, count = self.data.index(b"@BIN@", self.at) + 5, int(np.prod(shape))
        self.at = start + 4 * count
        values = np.frombuffer(self.data[start : self.at], "<f4")
        return torch.tensor(values, device=DEVICE).view(shape)

    def convolution(self) -> Layer:
        shape = [int(word) for word in self.words(7)[1:5]]
        weight = self.floats(*shape).permute(3, 2, 0, 1)
        weight = weight.contiguous(memory_format=torch.channels_last)
        return lambda x: functional.conv2d(x, weight, padding=weight.shape[2] // 2)

    def matrix(self) -> Layer:
        weight = self.floats(*(int(word) for word in self.words(3)[1:]))
        return lambda x: (x @ weight)[:, :, None, None]

    def dense(self) -> Layer:
        weight = self.floats(*(int(word) for word in self.words(3)[1:]))
        bias = self.floats(int(self.words(2)[1]))
        return lambda x: x @ weight + bias

    def activation(self) -> Layer:
        _, channels, epsilon, scaled, shifted = self.words(5)
        mean, variance = self.floats(int(channels)), self.floats(int(channels))
        scale = self.floats(int(channels)) if scaled == "1" else torch.ones_like(mean)
        shift = self.floats(int(channels)) if shifted == "1" else torch.zeros_like(mean)
        scale = scale / (variance + float(epsilon)).sqrt()
        self.words(1)
        factor, offset = scale[:, None, None], (shift - mean * scale)[:, None, None]
        return lambda x: torch.addcmul(offset, x, factor).relu_()

    def block(self) -> Layer:
        kind, _ = self.words(2)
        before, first = self.activation(), self.convolution()
        if kind != "ordinary_block":
            first = self.with_pooling(first)
        between, second = self.activation(), self.convolution()
        return lambda x: second(between(first(before(x)))).add_(x)

    def with_pooling(self, local: Layer) -> Layer:
        side, activation, mix = self.convolution(), self.activation(), self.matrix()
        return lambda x: local(x) + mix(pooled(activation(side(x))))


def size_offset(x: Tensor) -> float:
    return float((x.shape[2] * x.shape[3]) ** 0.5 - 14) / 10


def pooled(x: Tensor) -> Tensor:
    mean = x.mean((2, 3))
    return torch.cat([mean, mean * size_offset(x), x.amax((2, 3))], 1)


def pooled_for_value(x: Tensor) -> Tensor:
    mean, offset = x.mean((2, 3)), size_offset(x)
    return torch.cat([mean, mean * offset, mean * (offset**2 - 0.1)], 1)


def inputs(positions: Positions, komi: Floats) -> tuple[NDArray[np.bool_], Floats]:
    """KataGo's input planes and global facts, numbered as in its version 7 of the features."""
    count, rows = len(positions), np.arange(len(positions))
    planes, facts = np.zeros((count, 22, CELLS), np.bool_), np.zeros((count, 19), np.float32)
    board, color = positions["board"], positions["to_play"][:, None]
    liberties, planes[:, 14], planes[:, 17] = positions["tactics"].transpose(1, 0, 2)
    planes[:, 0], planes[:, 1], planes[:, 2] = True, board == color, board == -color
    planes[:, 3], planes[:, 4], planes[:, 5] = liberties == 1, liberties == 2, liberties == 3
    planes[rows, 6, positions["ko"]] = True
    for age, points in enumerate(positions["recent"].T):
        planes[rows, 9 + age, points] = True
        facts[:, age] = (points == NOWHERE) & (age < positions["known"])
    planes[:, 15:17] = positions["earlier_ladders"]
    stones_placed = (board * (board != EDGE)).sum(1) - positions["prisoners"]
    facts[:, 5] = -color[:, 0] * (komi + stones_placed) / POINTS
    facts[:, 9], facts[:, 10], facts[:, 14] = 1, 1, facts[:, 0]
    return planes, facts


class Teacher:
    def __init__(self, path: Path, random: np.random.Generator) -> None:
        self.random = random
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
        self.hidden = model.dense()
        model.words(1)
        self.winner, self.scores = model.dense(), model.dense()
        self.ownership = model.convolution()

    def judge(self, positions: Positions, komi: Floats) -> Floats:
        """Writes its opinion into positions of one board size, and returns the logit of each
        move. That of a pass stands at NOWHERE."""
        step = POINTS_A_BATCH // int(np.prod(board_size(positions)))
        starts = range(0, len(positions), step)
        batches = [self.batch(positions[at : at + step], komi[at : at + step]) for at in starts]
        return np.concatenate(batches)

    @torch.no_grad()
    def batch(self, positions: Positions, komi: Floats) -> Floats:
        (width, height), count = board_size(positions), len(positions)
        planes, facts = (torch.from_numpy(array).to(DEVICE) for array in inputs(positions, komi))
        x = planes.view(count, -1, STRIDE, STRIDE)[:, :, 1 : height + 1, 1 : width + 1]
        flips = [axis for axis in (2, 3) if self.random.random() < 0.5]
        x = self.stem(x.flip(flips).to(torch.float32, memory_format=torch.channels_last))
        x += self.facts(facts)
        for layer in self.trunk:
            x = layer(x)
        side = pooled(self.side_activation(self.side(x)))
        policy = self.policy(self.policy_activation(self.local(x) + self.mix(side)))
        value = self.value_activation(self.value(x))
        maps = torch.cat([policy, self.ownership(value).tanh()], 1).flip(flips)
        maps = functional.pad(maps, (1, STRIDE - 1 - width, 1, STRIDE - 1 - height))
        cells = maps.reshape(-1, 2, CELLS)
        # Two cells of the border carry the pass and the mover's lead, the third of the scores.
        cells[:, 0, NOWHERE] = self.passing(side).view(-1)
        cells[:, 1, NOWHERE] = self.scores(self.hidden(pooled_for_value(value)).relu())[:, 2]
        logits, owners = cells.numpy(force=True).transpose(1, 0, 2)
        positions["lead"] = komi + positions["to_play"] * owners[:, NOWHERE] * POINTS
        owners[:, NOWHERE] = 0
        positions["ownership"] = np.round(100 * owners * positions["to_play"][:, None])
        is_free = positions["board"] == 0
        is_free[np.arange(count), positions["ko"]], is_free[:, NOWHERE] = False, True
        legal: Floats = np.where(is_free, logits, np.float32(-1e4))
        return legal

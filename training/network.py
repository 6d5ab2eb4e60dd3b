"""The network that `src/score/network` runs, in plain PyTorch, and its weights file.

A tensor holds samples, the points of the full board and channels, in that order.
"""

from io import BytesIO
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from goban import SIDE

CHANNELS, POOLED, OUTPUTS = 48, 16, 16
CHAINS, GROUPS, SPHERES, BOARD = range(4)
# Within which parts of the board each block shares what it sees.
POOLS = (CHAINS, GROUPS, SPHERES, GROUPS, CHAINS, BOARD, SPHERES, CHAINS, GROUPS, SPHERES)
# A glance goes through so many blocks, and has a head of its own.
GLANCE = 4
# An activation is a whole number of steps, up to the most that seven bits hold.
STEPS_A_UNIT, MOST_STEPS = 24, 127
EPSILON = 1e-5
# A step of training moves the kept means and variances this far towards its own.
FOLLOWING = 0.05


def floats(*tensors: Tensor) -> bytes:
    return b"".join(tensor.numpy(force=True).astype("<f4").tobytes() for tensor in tensors)


def read(file: BytesIO, *shape: int, kind: str = "<f4") -> Tensor:
    data = file.read(int(np.prod(shape)) * np.dtype(kind).itemsize)
    return torch.from_numpy(np.frombuffer(data, kind).astype(np.float32)).view(shape)


def rounded(x: Tensor) -> Tensor:
    """The gradient passes as if nothing were rounded."""
    return x + (x.round() - x).detach()


def bits(planes: Tensor, count: int) -> Tensor:
    return (planes[..., None] >> torch.arange(count, device=planes.device) & 1).float()


def parts_for(pool: int, parts: Tensor) -> Tensor:
    return torch.zeros_like(parts[:, 0]) if pool == BOARD else parts[:, pool]


def moments_of(x: Tensor, on_board: Tensor) -> Tensor:
    """Each channel's mean and variance over the points that are on a board."""
    values, shares = x.flatten(0, 1), on_board.flatten() / on_board.sum()
    means = shares @ values
    return torch.stack([means, shares @ (values - means).square()])


class Activation(nn.Module):
    """Normalises over the points that are on a board, clips and rounds."""

    moments: Tensor

    def __init__(self) -> None:
        super().__init__()
        ones, zeros = torch.ones(CHANNELS), torch.zeros(CHANNELS)
        self.affine = nn.Parameter(torch.stack([ones, zeros]))
        self.register_buffer("moments", torch.stack([zeros, ones]))

    def in_steps(self, means: Tensor, variances: Tensor) -> tuple[Tensor, Tensor]:
        scales = self.affine[0] * (variances + EPSILON).rsqrt() * STEPS_A_UNIT
        return scales, self.affine[1] * STEPS_A_UNIT - means * scales

    def forward(self, x: Tensor, on_board: Tensor) -> Tensor:
        moments = self.moments
        if self.training:
            moments = moments_of(x, on_board)
            self.moments.lerp_(moments.detach(), FOLLOWING)
        scales, shifts = self.in_steps(*moments)
        steps = rounded(torch.addcmul(shifts, x, scales).clamp(0, MOST_STEPS))
        return steps * (on_board[..., None] / STEPS_A_UNIT)

    def export(self) -> bytes:
        return floats(*self.in_steps(*self.moments))

    def load(self, file: BytesIO) -> None:
        self.set_steps(*read(file, 2, CHANNELS).to(self.moments))

    def set_steps(self, scales: Tensor, shifts: Tensor) -> None:
        """Undoes `in_steps`, under the kept moments."""
        means, variances = self.moments
        affine = [scales * (variances + EPSILON).sqrt(), shifts + means * scales]
        self.affine.copy_(torch.stack(affine) / STEPS_A_UNIT)

    def take_moments(self, inputs: tuple[Tensor, Tensor]) -> None:
        """Keeps the moments of these inputs, and still computes what it did."""
        steps = self.in_steps(*self.moments)
        self.moments.copy_(moments_of(*inputs))
        self.set_steps(*steps)


class Convolution(nn.Module):
    """A 3x3 filter, in whole steps of each output's scale. Muon takes matrices, so each output has
    one row of weights, by row, column and input."""

    def __init__(self, strength: float = 1.0) -> None:
        super().__init__()
        noise = torch.randn(CHANNELS, 9 * CHANNELS)
        self.filter = nn.Parameter(noise * strength / (27 * CHANNELS) ** 0.5)

    def in_steps(self) -> tuple[Tensor, Tensor]:
        scales = self.filter.detach().abs().amax(1, keepdim=True).clamp_min(1e-12) / MOST_STEPS
        return rounded(self.filter / scales), scales

    def forward(self, x: Tensor) -> Tensor:
        weights = torch.mul(*self.in_steps()).unflatten(1, (3, 3, CHANNELS)).permute(0, 3, 1, 2)
        boards = x.unflatten(1, (SIDE, SIDE)).permute(0, 3, 1, 2)
        return functional.conv2d(boards, weights, padding=1).permute(0, 2, 3, 1).flatten(1, 2)

    def export(self, steps_a_unit: int) -> bytes:
        """By row, column, four inputs, output and input; then what one step of a sum is worth."""
        steps, scales = self.in_steps()
        quads = steps.round().unflatten(1, (-1, 4)).transpose(0, 1)
        return quads.numpy(force=True).astype(np.int8).tobytes() + floats(scales / steps_a_unit)

    def load(self, file: BytesIO, steps_a_unit: int) -> None:
        steps = read(file, 9 * CHANNELS // 4, CHANNELS, 4, kind="i1").transpose(0, 1).flatten(1)
        self.filter.copy_(steps * read(file, CHANNELS, 1) * steps_a_unit)


class Block(nn.Module):
    """Two convolutions. Beside the second, each point hears what its whole part of the board
    sees, such as a group's eyes."""

    def __init__(self) -> None:
        super().__init__()
        self.before, self.first = Activation(), Convolution()
        self.between, self.second = Activation(), Convolution(0.3)
        self.spread = nn.Parameter(0.08 * torch.randn(POOLED, CHANNELS))
        with torch.no_grad():
            # A count is of use only if what it counts is rare.
            self.between.affine[1, POOLED // 2 : POOLED] = -1

    def forward(self, x: Tensor, on_board: Tensor, parts: Tensor) -> Tensor:
        inner = self.between(self.first(self.before(x, on_board)), on_board)
        seen = torch.cat([inner[..., :POOLED], on_board[..., None]], -1)
        index = parts.long()[..., None].expand(-1, -1, POOLED + 1)
        totals = torch.zeros_like(seen).scatter_add(1, index, seen).gather(1, index)
        means, counts, points = totals.split(POOLED // 2, -1)
        pooled = torch.cat([means / points, counts / (2 + counts)], -1)
        result: Tensor = x + self.second(inner) + pooled @ self.spread
        return result

    def export(self) -> bytes:
        first = self.before.export() + self.first.export(STEPS_A_UNIT)
        second = self.between.export() + self.second.export(STEPS_A_UNIT)
        return first + second + floats(self.spread)

    def load(self, file: BytesIO) -> None:
        for activation, convolution in [(self.before, self.first), (self.between, self.second)]:
            activation.load(file)
            convolution.load(file, STEPS_A_UNIT)
        self.spread.copy_(read(file, POOLED, CHANNELS))


class Head(nn.Module):
    """Gives samples, outputs and points, in that order. `outputs.py` says what they mean."""

    def __init__(self) -> None:
        super().__init__()
        self.activation = Activation()
        self.weight = nn.Parameter(0.01 * torch.randn(OUTPUTS, CHANNELS))
        self.bias = nn.Parameter(torch.zeros(OUTPUTS, 1))

    def forward(self, x: Tensor, on_board: Tensor) -> Tensor:
        activated: Tensor = self.activation(x, on_board)
        return (activated @ self.weight.T).mT + self.bias

    def export(self) -> bytes:
        return self.activation.export() + floats(self.weight.T / STEPS_A_UNIT, self.bias)

    def load(self, file: BytesIO) -> None:
        self.activation.load(file)
        self.weight.copy_(read(file, CHANNELS, OUTPUTS).T * STEPS_A_UNIT)
        self.bias.copy_(read(file, OUTPUTS, 1))


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.stem, self.blocks = Convolution(2.0), [Block() for _ in POOLS]
        self.registered_blocks = nn.ModuleList(self.blocks)
        self.glance, self.study = Head(), Head()

    def forward(self, planes: Tensor, parts: Tensor) -> tuple[Tensor, Tensor]:
        """The outputs of a glance and of a study. `planes` has a bit a plane for each point, and
        `parts` its chain, group and sphere."""
        x, on_board = self.stem(bits(planes, CHANNELS)), planes != 0
        for index, (block, pool) in enumerate(zip(self.blocks, POOLS, strict=True)):
            if index == GLANCE:
                glance = self.glance(x, on_board)
            x = block(x, on_board, parts_for(pool, parts))
        return glance, self.study(x, on_board)

    def export(self, path: Path) -> None:
        """Layer after layer, as signed bytes and little-endian floats."""
        layers = [block.export() for block in self.blocks]
        path.write_bytes(
            b"".join([self.stem.export(1), *layers, self.glance.export(), self.study.export()])
        )

    @torch.no_grad()
    def load(self, path: Path) -> None:
        """Reads what `export` wrote."""
        self.stem.load(file := BytesIO(path.read_bytes()), 1)
        for block in self.blocks:
            block.load(file)
        self.glance.load(file)
        self.study.load(file)

    @torch.no_grad()
    def measure_moments(self, planes: Tensor, parts: Tensor) -> None:
        """A weights file has no means and variances, and without them a step of training would
        move some channels far more than others. The outputs stay as they are."""
        activations = (each for each in self.modules() if isinstance(each, Activation))
        hooks = [each.register_forward_pre_hook(Activation.take_moments) for each in activations]
        self.eval()(planes, parts)
        for hook in hooks:
            hook.remove()

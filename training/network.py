"""The network that `src/score/network.rs` runs, and its weights file."""

from copy import deepcopy
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.utils import fuse_conv_bn_eval

from precision import IS_HALVED

PLANES, CHANNELS, POOLED, BLOCKS, OUTPUTS = 32, 48, 16, 5, 4


class Pool(nn.Module):
    """Tells every point of a chain or group what all of them see, such as their eyes."""

    def __init__(self) -> None:
        super().__init__()
        self.gather = nn.Linear(CHANNELS, POOLED)
        self.spread = nn.Linear(POOLED, CHANNELS)
        # A count is of use only if what it counts is rare.
        nn.init.constant_(self.gather.bias[POOLED // 2 :], -0.3)

    def forward(self, x: Tensor, parts: Tensor) -> Tensor:
        seen = self.gather(x.relu()).relu().view(-1, POOLED).float()
        sums = torch.zeros_like(seen).scatter_add_(0, parts[:, None].expand(-1, POOLED), seen)
        points = torch.bincount(parts, minlength=len(parts)).clamp_min(1)[:, None]
        # Half the channels are means, and half are counts that level off.
        pooled = sums / torch.where(torch.arange(POOLED) < POOLED // 2, points, 2 + sums)
        return x + self.spread(pooled.index_select(0, parts)).view(x.shape)


class Convolution(nn.Conv2d):
    """A 3x3 convolution over batch, row, column, channel."""

    def __init__(self, inputs: int, normalised: bool = False) -> None:
        super().__init__(inputs, CHANNELS, 3, padding=1, bias=not normalised)
        # Without it, nearly all the units inside a block fall silent.
        self.norm = nn.BatchNorm2d(CHANNELS, momentum=0.01) if normalised else None

    def forward(self, input: Tensor) -> Tensor:
        x = super().forward(input.permute(0, 3, 1, 2))
        return (x if self.norm is None else self.norm(x)).permute(0, 2, 3, 1)


class Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.first = Convolution(CHANNELS, normalised=True)
        self.second, self.pool = Convolution(CHANNELS), Pool()
        nn.init.zeros_(self.second.weight)

    def forward(self, x: Tensor, parts: Tensor) -> Tensor:
        result: Tensor = self.pool(x + self.second(self.first(x.relu()).relu_()), parts)
        return result


class Network(nn.Module):
    """Four logits a point: the mover owns it; it is territory if so; it is territory if not;
    and how much play is left there."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = Convolution(PLANES)
        self.blocks = nn.ModuleList(Block() for _ in range(BLOCKS))
        self.head = nn.Linear(CHANNELS, OUTPUTS)

    def forward(self, planes: Tensor, pools: Tensor) -> Tensor:
        with torch.autocast("cpu", torch.bfloat16, enabled=IS_HALVED):
            x = self.stem(planes)
            for index, block in enumerate(self.blocks):
                x = block(x, pools[index % 2])
        logits: Tensor = self.head(x.relu().float())
        return logits.flatten(1, 2)

    def export(self, path: Path) -> None:
        """Little-endian floats, layer by layer: weights by row, column, input, output; biases."""
        with path.open("wb") as file:
            for layer in self.modules():
                if isinstance(layer, Convolution) and layer.norm is not None:
                    layer = fuse_conv_bn_eval(deepcopy(layer).eval(), deepcopy(layer.norm).eval())
                if isinstance(layer, nn.Conv2d | nn.Linear) and layer.bias is not None:
                    order = (2, 3, 1, 0) if layer.weight.dim() == 4 else (1, 0)
                    for numbers in (layer.weight.permute(order), layer.bias):
                        file.write(numbers.detach().numpy().astype("<f4").tobytes())

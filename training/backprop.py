"""A step of training through the Rust layers. Only the heads and the losses are left to PyTorch."""

from collections.abc import Callable

import torch
from torch import Tensor

from native import BATCH, POINTS, Native
from network import CHANNELS, GLANCE, POOLS, Activation, Head, Network, parts_for

# A step moves the kept means and variances this far towards its own.
FOLLOWING = 0.05

Loss = Callable[[Tensor, Tensor], Tensor]


class Backprop:
    """Holds the room for one batch, which is used again in every step."""

    def __init__(self, network: Network, native: Native) -> None:
        self.network, self.call = network, native.call
        self.trunk = torch.zeros(len(POOLS) + 1, BATCH, POINTS, CHANNELS)
        self.inner = torch.zeros(len(POOLS), BATCH, POINTS, CHANNELS)
        self.gradients = torch.zeros(2, BATCH, POINTS, CHANNELS)
        self.activations = [each for each in network.modules() if isinstance(each, Activation)]
        # For each block's two activations, and then for the two heads'.
        self.moments = torch.zeros(len(POOLS) + 1, 2, 2, CHANNELS)
        self.heads = [(network.glance, self.trunk[GLANCE]), (network.study, self.trunk[-1])]

    def __call__(self, planes: Tensor, parts: Tensor, loss: Loss, is_frozen: bool) -> Tensor:
        """Sets every gradient, and returns the parts of the loss. If `is_frozen`, the kept means
        and variances are used in place of the batch's, and stay as they are."""
        self.network.zero_grad()
        boards = torch.cat([planes.flatten() != 0, torch.tensor([is_frozen])])
        kept = [activation.moments for activation in self.activations]
        torch.stack(kept, out=self.moments.flatten(0, 1))
        blocks = self.forward(planes, parts, boards)
        activated = [self.activate(index, boards) for index in range(2)]
        losses = loss(self.network.glance.read(activated[0]), self.network.study.read(activated[1]))
        torch.autograd.backward(losses.sum())
        glance, study = (self.leave_head(index, boards, activated[index]) for index in range(2))
        self.backward(planes, boards, blocks, glance, study)
        for moments, found in zip(kept, self.moments.flatten(0, 1), strict=True):
            moments.lerp_(found, FOLLOWING)
        return losses.detach()

    @torch.no_grad()
    def forward(self, planes: Tensor, parts: Tensor, boards: Tensor) -> list[list[Tensor]]:
        """Returns the arguments that each block's two passes share."""
        self.call("stem_forward", self.network.stem.filter, boards, planes, self.trunk[0])
        arguments = []
        for index, (block, pool) in enumerate(zip(self.network.blocks, POOLS, strict=True)):
            weights = torch.cat([weights.flatten() for weights in block.in_order()])
            saved = [self.trunk[index], self.inner[index], self.moments[index]]
            arguments.append([weights, boards, parts_for(pool, parts), *saved])
            self.call("block_forward", *arguments[-1], self.trunk[index + 1])
        return arguments

    def head_arguments(self, index: int, boards: Tensor) -> tuple[Head, list[Tensor]]:
        head, inputs = self.heads[index]
        return head, [head.activation.affine, boards, inputs, self.moments[-1, index]]

    def activate(self, index: int, boards: Tensor) -> Tensor:
        _, arguments = self.head_arguments(index, boards)
        self.call("activation_forward", *arguments, outputs := torch.empty_like(self.trunk[0]))
        return outputs.requires_grad_()

    def leave_head(self, index: int, boards: Tensor, activated: Tensor) -> Tensor:
        head, arguments = self.head_arguments(index, boards)
        assert activated.grad is not None
        head.activation.affine.grad = total = torch.zeros_like(head.activation.affine)
        self.call("activation_backward", *arguments, activated.grad, total)
        return activated.grad

    def backward(
        self,
        planes: Tensor,
        boards: Tensor,
        arguments: list[list[Tensor]],
        glance: Tensor,
        gradient: Tensor,
    ) -> None:
        for index, block in reversed(list(enumerate(self.network.blocks))):
            earlier, total = self.gradients[index % 2], torch.zeros_like(arguments[index][0])
            self.call("block_backward", *arguments[index], gradient, earlier, total)
            pieces = total.split([weights.numel() for weights in block.in_order()])
            for weights, piece in zip(block.in_order(), pieces, strict=True):
                weights.grad = piece.view_as(weights)
            gradient = earlier.add_(glance) if index == GLANCE else earlier
        self.network.stem.filter.grad = total = torch.zeros_like(self.network.stem.filter)
        self.call("stem_backward", boards, planes, gradient, total)

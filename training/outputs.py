"""What the network's outputs say about a whole board, as the crate's `prediction.rs` reads them."""

from functools import cached_property

import torch
from torch import Tensor
from torch.nn import functional

# `src/score/network/outputs.rs` describes them.
OWNER, FATES, LEAD, LEAD_SPREAD, COUNT_SPREAD, OPEN_PLAY = 0, slice(1, 6), 6, 7, 8, 9
USED_OUTPUTS = 10


class Opinion:
    """All is seen from the side of the player to move."""

    def __init__(self, outputs: Tensor, planes: Tensor) -> None:
        self.on_board, self.own, self.opposing = ((planes >> bit & 1).float() for bit in range(3))
        self.stones = self.own - self.opposing
        self.outputs = outputs.contiguous()[:, :USED_OUTPUTS].unbind(1)
        self.owner = self.outputs[OWNER]

    def total(self, values: Tensor) -> Tensor:
        return (values * self.on_board).sum(1)

    def amount(self, output: int) -> Tensor:
        return self.total(functional.softplus(self.outputs[output] - 4))

    @cached_property
    def fates(self) -> Tensor:
        """The chance of the opponent's territory or stone, nothing, one's stone or territory."""
        return torch.stack(self.outputs[FATES]).softmax(0)

    @cached_property
    def lead(self) -> Tensor:
        return self.total(torch.tanh(self.owner / 2) - self.stones + self.outputs[LEAD] / 10)

    @cached_property
    def count(self) -> Tensor:
        their_land, their_stone, _, own_stone, own_land = self.fates.unbind()
        dead = self.opposing * (own_stone + own_land) - self.own * (their_stone + their_land)
        return self.total(own_land - their_land + dead)

    @cached_property
    def lead_spread(self) -> Tensor:
        return (self.amount(LEAD_SPREAD) + 0.1).sqrt()

    @cached_property
    def count_spread(self) -> Tensor:
        return (self.amount(COUNT_SPREAD) / 10 + 0.01).sqrt()

    @cached_property
    def open_play(self) -> Tensor:
        return self.amount(OPEN_PLAY)

"""Muon for the filters, and Adam for the rest."""

import torch
from torch import Tensor, nn

MUON_RATE, ADAM_RATE, DECAY, MOMENTUM = 0.006, 0.002, 0.04, 0.95


def orthogonalised(updates: Tensor) -> Tensor:
    """Muon's Newton-Schulz iteration, on a stack of filters. It works on their small Gram
    matrices, and touches the filters themselves only at both ends."""
    x = updates.flatten(1, -2)
    x = x / (x.norm(dim=(1, 2), keepdim=True) + 1e-7)
    gram, identity = x.mT @ x, torch.eye(x.shape[-1])
    product = identity
    for _ in range(5):
        factor = torch.baddbmm(3.4445 * identity - 4.775 * gram, gram, gram, alpha=2.0315)
        gram, product = factor @ gram @ factor, product @ factor
    return (x @ product).view(updates.shape)


class Optimiser:
    def __init__(self, network: nn.Module) -> None:
        self.parameters = list(network.parameters())
        self.filters: list[Tensor] = [p for p in self.parameters if p.dim() == 4]
        self.momentum = torch.zeros_like(torch.stack(self.filters))
        others = [p for p in self.parameters if p.dim() != 4]
        self.adam = torch.optim.Adam(others, ADAM_RATE, (0.9, 0.99), fused=True)

    @torch.no_grad()
    def step(self, share_of_rate: float) -> None:
        nn.utils.clip_grad_norm_(self.parameters, 10.0)
        self.adam.param_groups[0]["lr"] = ADAM_RATE * share_of_rate
        self.adam.step()
        gradients = torch.stack([p.grad for p in self.filters if p.grad is not None])
        update = gradients.add_(self.momentum.mul_(MOMENTUM).add_(gradients), alpha=MOMENTUM)
        rate = MUON_RATE * share_of_rate
        for weights, change in zip(self.filters, orthogonalised(update), strict=True):
            weights.mul_(1 - rate * DECAY).sub_(change, alpha=rate)

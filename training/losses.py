"""What training minimises."""

import torch
from torch import Tensor
from torch.nn import functional

from dataset import Batch
from network import CHAINS
from outputs import Opinion
from samples import Stage

NAMES = ("owner", "fates", "count", "lead", "spreads", "finished", "glance")


def surprise(error: Tensor, spread: Tensor) -> Tensor:
    """The negative log-likelihood of an error under a logistic distribution."""
    scaled = (error.detach() / spread).abs()
    return scaled + 2 * functional.softplus(-scaled) + spread.log()


def owner_weights(opinion: Opinion, batch: Batch) -> Tensor:
    """In an open game every point counts alike. At the end, what counts most is a stone whose fate
    is clear, and a lone stone as much as a chain."""
    chains, stage = batch["parts"][:, CHAINS].long(), batch["stage"][:, None]
    sizes = (
        torch.zeros_like(opinion.on_board)
        .scatter_add(1, chains, opinion.on_board)
        .gather(1, chains)
    )
    stone = (0.3 + (batch["ownership"] / 100).square()) * (0.6 + 1.5 / sizes.clamp_min(1))
    is_sure = (stage == Stage.CLOSED) | (stage == Stage.END) | (stage == Stage.PASSED)
    late = torch.where(opinion.stones != 0, stone, 0.2) * torch.where(is_sure, 0.7, 0.35)
    return torch.where(stage <= Stage.RESIGNED, 0.25, late) * opinion.on_board


def owner_loss(opinion: Opinion, batch: Batch, weights: Tensor) -> Tensor:
    chance = batch["ownership"] / 200 + 0.5
    return ((functional.softplus(opinion.owner) - chance * opinion.owner) * weights).sum(1)


def fate_loss(opinion: Opinion, batch: Batch) -> Tensor:
    """Who fills a neutral point matters little, beside whether a point is filled."""
    fates = batch["fates"].long()
    exact = opinion.fates.gather(0, fates[None] + 2)[0] + 1e-7
    merged = torch.where(fates.abs() == 2, exact, opinion.fates[1:4].sum(0) + 1e-7)
    return -opinion.total(0.9 * merged.log() + 0.1 * exact.log()) * batch["fate_weight"]


def losses(batch: Batch, glance_outputs: Tensor, outputs: Tensor) -> Tensor:
    """The mean of each of NAMES."""
    glance, opinion = Opinion(glance_outputs, batch["planes"]), Opinion(outputs, batch["planes"])
    weights, has_count = owner_weights(opinion, batch), ~batch["count"].isnan()
    lead_error = opinion.lead - batch["lead"]
    count_error = (opinion.count - batch["count"].nan_to_num()) * has_count
    # A recorded result may be plain wrong, and must then not pull hard.
    count = (1 + count_error.square()).log()
    count_spread = surprise(count_error.clamp(-4, 4), opinion.count_spread)
    finished = functional.binary_cross_entropy_with_logits(
        -4 * (opinion.open_play + 1e-3).log(), batch["finished"].nan_to_num(), reduction="none"
    )
    # Real records teach best where a record stops.
    is_real, is_late = ~batch["moves_left"].isnan(), batch["stage"] > Stage.RESIGNED
    each = [
        owner_loss(opinion, batch, weights),
        fate_loss(opinion, batch),
        0.4 * count * torch.where(batch["stage"] == Stage.END, 1, batch["fate_weight"]),
        0.05 * ((lead_error.square() + 4).sqrt() - 2),
        0.15 * (surprise(lead_error, opinion.lead_spread) + count_spread * has_count),
        finished * ~batch["finished"].isnan() * torch.where(is_real, 1.5, 0.3),
        # A glance is asked only which stones of an ended game are dead.
        0.3 * owner_loss(glance, batch, weights) * torch.where(is_late, 1, 0.2),
    ]
    return torch.stack(each).mean(1)

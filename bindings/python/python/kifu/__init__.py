"""Read, check, replay, score, search and draw records of the game of Go.

`read` takes one game, and `open` every game of some files, folders and archives. Both give
`Record`s, whose answers are those of the `kifu` command.

>>> import kifu
>>> record = kifu.read("(;SZ[9]KM[6,5];B[cc];W[gg])")
>>> record.info.komi, record.positions().shape
(6.5, (3, 9, 9))
"""

from ._native import VERSION as __version__
from .errors import ReadError, UnreadableWarning
from .options import Batches, Filters, Options, Picture, Reading
from .pattern import Match, NextMove, Pattern
from .reading import Records, open, read
from .record import Record
from .results import (
    AssumedMove,
    Captures,
    Diagnostic,
    Group,
    Info,
    Lead,
    Move,
    Player,
    Replay,
    Result,
    Review,
    Score,
    Tally,
    Territory,
)
from .tree import Node, Tree

__all__ = [
    "AssumedMove",
    "Batches",
    "Captures",
    "Diagnostic",
    "Filters",
    "Group",
    "Info",
    "Lead",
    "Match",
    "Move",
    "NextMove",
    "Node",
    "Options",
    "Pattern",
    "Picture",
    "Player",
    "ReadError",
    "Reading",
    "Record",
    "Records",
    "Replay",
    "Result",
    "Review",
    "Score",
    "Tally",
    "Territory",
    "Tree",
    "UnreadableWarning",
    "__version__",
    "open",
    "read",
]

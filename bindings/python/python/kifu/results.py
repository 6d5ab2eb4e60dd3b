"""The objects of the command's JSON, with the same fields under the same names.

A point is a name such as `Q16`, or `pass`; `None` is off the board. A colour is `B` or `W`.
"""

import dataclasses
import functools
import typing
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

Color = Literal["B", "W"]
Status = Literal["ok", "warning", "error", "unreadable"]


@dataclass(frozen=True)
class Diagnostic:
    """Something that is wrong with a record, or was guessed. `kifu explain` lists the codes."""

    code: str
    severity: Literal["note", "warning", "error"]
    message: str
    line: int | None
    column: int | None
    node: int | None
    move: int | None
    point: str | None
    main_line: bool | None

    def __str__(self) -> str:
        place = "" if self.line is None else f"{self.line}:{self.column}: "
        return f"{place}{self.severity}[{self.code}]: {self.message}"


@dataclass(frozen=True)
class Result:
    """How a game ended, as recorded or counted. It prints as its `text`, such as `B+3.5`."""

    winner: Color | None
    margin: float | None
    reason: str
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Player:
    """One side of a game."""

    name: str | None
    rank: str | None


@dataclass(frozen=True)
class Info:
    """What a record says about its game. What it does not say is `None`."""

    width: int
    height: int
    rules: str | None
    axes: str | None
    komi: float | None
    handicap: int | None
    date: str | None
    event: str | None
    time_limit: float | None
    server: str | None
    black: Player
    white: Player
    result: Result | None


@dataclass(frozen=True)
class Move:
    """One move, with the stones that it captured."""

    number: int
    color: Color
    point: str | None
    captures: list[str]
    legal: bool
    node: int
    suicide: list[str] | None = None


@dataclass(frozen=True)
class Captures:
    """The stones that each player took."""

    black: int
    white: int


@dataclass(frozen=True)
class Replay:
    """A line of play. `board` has a string for each row from the top, in `X`, `O` and `.`."""

    status: Status
    diagnostics: list[Diagnostic]
    moves: list[Move]
    captures: Captures
    to_play: Color
    board: list[str]


@dataclass(frozen=True)
class Lead:
    """Black's lead with komi, and the range that it may lie in."""

    points: float
    low: float
    high: float


@dataclass(frozen=True)
class Group:
    """Stones whose life is in doubt."""

    color: Color
    stones: list[str]
    dead: bool


@dataclass(frozen=True)
class AssumedMove:
    """A move that the record left unplayed, and a count takes as played."""

    color: Color
    point: str


@dataclass(frozen=True)
class Territory:
    """Connected points that one player surrounds."""

    owner: Color
    value: int
    points: list[str]


@dataclass(frozen=True)
class Tally:
    """One player's sum."""

    territory: int
    stones: int
    prisoners: int
    group_tax: int
    button: bool
    cleanup_moves: int
    total: float


@dataclass(frozen=True)
class Score:
    """The count of a last position. If that is not `finished`, `result` is `None`."""

    status: Status
    diagnostics: list[Diagnostic]
    rules: str
    scoring: str
    komi: float
    komi_assumed: bool
    compensation: int
    finished: bool
    result: Result | None
    estimate: float | None
    lead: Lead | None
    recorded: Result | None
    agrees: bool | None
    contradicts: bool | None
    likely_cause: dict[str, Any] | None
    dead: list[str]
    dead_from: str
    confidence: float | None
    unsettled: list[Group]
    seki: list[str]
    assumed_moves: list[AssumedMove]
    territories: list[Territory]
    black: Tally | None
    white: Tally | None
    board: list[str]


_T = TypeVar("_T")


def from_json(kind: type[_T], data: Mapping[str, Any]) -> _T:
    """Makes one of the classes above from its JSON object."""
    values = ((data.get(name), convert) for name, convert in _converters(typing.cast(Any, kind)))
    return kind(*(value if value is None else convert(value) for value, convert in values))


@functools.cache
def _converters(kind: Any) -> list[tuple[str, Callable[[Any], Any]]]:
    return [(field.name, _converter(field.type)) for field in dataclasses.fields(kind)]


def _converter(hint: Any) -> Callable[[Any], Any]:
    inner = typing.get_args(hint)
    if typing.get_origin(hint) is list:
        convert = _converter(inner[0])
        return lambda items: [convert(item) for item in items]
    if type(None) in inner:
        return _converter(inner[0])
    if isinstance(hint, type) and dataclasses.is_dataclass(hint):
        return functools.partial(from_json, hint)
    # JSON spells a whole number of points without a fraction.
    return float if hint is float else lambda value: value

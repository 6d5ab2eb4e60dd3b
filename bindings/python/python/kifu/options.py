"""The command's flags as keywords: `--default-komi 6.5` is `default_komi=6.5`."""

import atexit
import difflib
import functools
import os
import shlex
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypedDict

from . import _native
from .pattern import Pattern

_Texts = str | Sequence[str]
_Range = float | str | tuple[float | str | None, float | str | None]


class Options(TypedDict, total=False):
    """How a record is judged. What is left out, or `None`, follows the record."""

    rules: str | None
    scoring: str | None
    ko: str | None
    suicide: bool | str | None
    compensation: str | None
    seki_tax: bool | None
    group_tax: bool | None
    button: bool | None
    pass_stones: bool | None
    komi: float | None
    default_komi: float | None
    server: str | None
    expect_rules: str | None
    expect_komi: float | None
    allow: _Texts | None
    deny: _Texts | None
    dead: _Texts | None
    alive: _Texts | None
    also_dead: _Texts | None
    engine: _Texts | None
    engine_timeout: float | None
    katago: str | os.PathLike[str] | None
    katago_config: str | os.PathLike[str] | None
    visits: int | None
    variation: str | None
    move: int | None
    main_line: bool | None


class Filters(TypedDict, total=False):
    """Which games are kept. A list gives alternatives, and a pair the ends of a range."""

    player: _Texts | None
    exact_player: _Texts | None
    player_color: str | None
    rank: _Range | None
    winner: str | None
    event: _Texts | None
    since: object
    until: object
    size: int | str | Sequence[int | str] | None
    handicap: _Range | None
    with_komi: _Range | None
    rule_set: _Texts | None
    result: _Texts | None
    min_moves: int | None
    max_moves: int | None
    only: _Texts | None
    code: _Texts | None
    pattern: str | Pattern | Sequence[str | Pattern] | None


class OptionsAndFilters(Options, Filters, total=False):
    """The keywords that `kifu.open` passes on."""


_ENGINE_SECONDS = 60.0
_RANGES = ("rank", "handicap", "with_komi")
_LIBRARY_NAMES = {"with_komi": "komi", "only": "status"}


def check_names(keywords: Iterable[str], known: Collection[str]) -> None:
    """Raises what Python itself raises for a keyword that a function does not have."""
    for name in keywords:
        if name not in known:
            hint = "".join(
                f"; did you mean {near!r}?" for near in difflib.get_close_matches(name, known, 1)
            )
            raise TypeError(f"unexpected keyword argument {name!r}{hint}")


def _each(value: Any) -> list[Any]:
    if isinstance(value, Iterable) and not isinstance(value, str):
        return list(value)
    return [] if value is None else [value]


def _spelled(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


class Settled(NamedTuple):
    """Options as the library takes them. Unlike a judge, they can be hashed and pickled."""

    named: tuple[tuple[str, str], ...] = ()
    engine: tuple[str, ...] = ()
    engine_timeout: float = _ENGINE_SECONDS
    katago: str | None = None
    katago_config: str | None = None
    visits: int | None = None

    def updated(self, options: Mapping[str, Any]) -> "Settled":
        """These options, with those that are given in the place of their namesakes."""
        check_names(options, Options.__annotations__)
        given = {name: value for name, value in options.items() if value is not None}
        if "dead" in given and "engine" in given:
            raise ValueError("give dead or engine, not both")
        if "katago" in given and given.keys() & {"dead", "engine"}:
            raise ValueError("give katago without dead or engine")
        model = given.pop("katago", None if given.keys() & {"dead", "engine"} else self.katago)
        config = given.pop("katago_config", self.katago_config)
        files = [None if file is None else os.fspath(file) for file in (model, config)]
        visits = given.pop("visits", self.visits)
        engine = given.pop("engine", () if "dead" in given else self.engine)
        if isinstance(engine, str):
            engine = shlex.split(engine, posix=os.name != "nt")
        timeout = given.pop("engine_timeout", self.engine_timeout)
        if "dead" in given:
            given["dead"] = ",".join(_each(given["dead"])) or "none"
        kept = (pair for pair in self.named if pair[0] not in given)
        new = ((name, _spelled(one)) for name, value in given.items() for one in _each(value))
        command = tuple(map(os.fspath, engine))
        return Settled((*kept, *new), command, timeout, files[0], files[1], visits)


@functools.lru_cache(maxsize=32)
def judge_for(options: Settled) -> _native.Judge:
    """Equal options share a judge, so that an engine is started only once."""
    return _native.Judge(*options)


atexit.register(judge_for.cache_clear)


def spelled_filters(filters: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Every filter but `pattern`, as a name and a value for the library."""
    given = {name: value for name, value in filters.items() if value is not None}
    given.pop("pattern", None)
    names_a_player = "player" in given or "exact_player" in given
    if not names_a_player and (
        "player_color" in given or given.get("winner") in ("player", "opponent")
    ):
        raise ValueError("player_color and this winner need player or exact_player")
    if "min_moves" in given or "max_moves" in given:
        yield "moves", f"{given.pop('min_moves', 0)}-{given.pop('max_moves', '')}"
    for name, value in given.items():
        values = [_spelled(one) for one in _each(value)]
        most_in_a_range = 2 if isinstance(value, tuple) else 1
        if not values or (name in _RANGES and len(values) > most_in_a_range):
            raise ValueError(f"{name}={value!r}: give a value, or a tuple of two for a range")
        for one in ["-".join(values)] if name in _RANGES else values:
            yield _LIBRARY_NAMES.get(name, name), one


def patterns_of(filters: Mapping[str, Any]) -> list[_native.Pattern]:
    """The patterns that a game must hold."""
    return [Pattern.of(pattern)._native for pattern in _each(filters.get("pattern"))]

"""One game."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal

from . import _native
from .from_json import from_json
from .keywords import judge_for, spelled
from .options import DrawingOptions, Options
from .pattern import Match, NextMove, Pattern
from .results import Diagnostic, Info, Replay, Review, Score, Status
from .tree import Tree

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Unpack

_Command = Literal["check", "replay", "score", "convert", "review"]


class Record:
    """One game as it was read. It never changes; to edit it, take its `tree`.

    `kifu.read` and `kifu.open` make records. Every method takes the keywords of `kifu.Options`,
    which outrank those that the record was read with. A wrong value raises `ValueError`. So
    does a missing `variation`, where the answer has no diagnostics that could tell of it.
    """

    __slots__ = ("_info", "_native", "_options")

    def __init__(self, native: _native.Record, options: str) -> None:
        self._native = native
        self._options = options
        self._info: Info | None = None

    def _judge(self, options: Mapping[str, Any]) -> _native.Judge:
        return judge_for(self._options, spelled(options))

    @property
    def source(self) -> str:
        """The path; inside an archive, `games.zip/2019/a.sgf`. It is `-` for text and bytes."""
        return self._native.source

    @property
    def game(self) -> int:
        """The game's place in its file, from 1."""
        return self._native.game or 1

    @property
    def info(self) -> Info:
        """The board, rules, komi, players and result, as they were understood."""
        if self._info is None:
            self._info = from_json(Info, json.loads(self._native.info(self._judge({}))))
        return self._info

    @property
    def fingerprint(self) -> str:
        """The same for the same line of play, however the board is turned."""
        return self._native.fingerprint(self._judge({}))

    def check(self, **options: Unpack[Options]) -> list[Diagnostic]:
        """All that is wrong or was guessed, in every variation, in file order."""
        diagnostics = self.to_dict("check", **options)["diagnostics"]
        return [from_json(Diagnostic, item) for item in diagnostics]

    def status(self, **options: Unpack[Options]) -> Status:
        """The worst of `check`: `ok` (notes allowed), `warning` or `error`."""
        status: Status = self.to_dict("check", **options)["status"]
        return status

    def replay(self, **options: Unpack[Options]) -> Replay:
        """Plays the main line, or a `variation`, to its end or as far as `move`."""
        return from_json(Replay, self.to_dict("replay", **options))

    def score(self, **options: Unpack[Options]) -> Score:
        """Counts the last position, and compares the count with the recorded result."""
        return from_json(Score, self.to_dict("score", **options))

    def review(self, **options: Unpack[Options]) -> Review:
        """The lead after every move, and with `katago` the moves that lost most."""
        return from_json(Review, self.to_dict("review", **options))

    def find(
        self, pattern: Pattern | str, *, variations: bool = False, **options: Unpack[Options]
    ) -> list[Match]:
        """Where a pattern appears, in order of move; with `variations`, in the whole tree."""
        found = self._native.find(self._judge(options), Pattern.of(pattern)._native, variations)
        return [
            Match(move, region, swapped, answer and NextMove(*answer), variation)
            for move, region, swapped, answer, variation in found
        ]

    def positions(self, symmetry: int = 0, **options: Unpack[Options]) -> NDArray[np.int8]:
        """The board before the first move and after each one.

        Args:
            symmetry: From 0 to 3, so many quarter turns counterclockwise; from 4 to 7, the same
                after exchanging left and right.

        Returns:
            An array of (moves + 1, height, width), rows from the top. Black is 1 and White -1.

        Raises:
            MemoryError: If the array would take more than 1 GiB.
        """
        return self._native.positions(self._judge(options), symmetry)

    def moves(self, symmetry: int = 0, **options: Unpack[Options]) -> NDArray[np.int8]:
        """The moves, so that `moves()[n]` is played in `positions()[n]`.

        Returns:
            An array of (moves, 3): the colour as 1 or -1, the row from the top, and the column.
            Row and column are -1 for a pass, and -2 for a move off the board.
        """
        return self._native.moves(self._judge(options), symmetry)

    def ownership(self, symmetry: int = 0, **options: Unpack[Options]) -> NDArray[np.int8] | None:
        """Whose each point is in the count, as a living stone or as territory.

        Returns:
            An array of (height, width), with 1 for Black, -1 for White and 0 for neither; or
            `None` if the game is not finished.
        """
        return self._native.ownership(self._judge(options), symmetry)

    def tree(self) -> Tree:
        """A copy of the whole tree, to walk or to edit."""
        return Tree._around(self._native.tree())

    def to_dict(
        self,
        command: _Command = "convert",
        **options: Unpack[Options],
    ) -> dict[str, Any]:
        """The object that this command writes for the game."""
        data: dict[str, Any] = json.loads(self.to_json(command, **options))
        return data

    def to_json(
        self,
        command: _Command = "convert",
        **options: Unpack[Options],
    ) -> str:
        """The same as `to_dict`, as one line of text."""
        return self._native.json(self._judge(options), command)

    def to_sgf(self, *, mark: bool = False, **options: Unpack[Options]) -> str:
        """Clean FF[4]. With `mark`, a finished game gets its territory marked."""
        return self._native.sgf(self._judge(options), mark)

    def to_svg(self, **options: Unpack[DrawingOptions]) -> str:
        """Draws the last position, or the one after `move`. See `kifu.Picture` too."""
        return self._native.svg(self._judge({}), spelled(options))

    def to_html(self, **options: Unpack[DrawingOptions]) -> str:
        """One page to step through the game, offline. It opens at `move`, or at the `score`."""
        return self._native.html(self._judge({}), spelled(options))

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __repr__(self) -> str:
        return f"<kifu.Record {self._native.title!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (self._native.to_state(), self._options)


def _restored(state: bytes, options: str) -> Record:
    return Record(_native.Record.from_state(state), options)

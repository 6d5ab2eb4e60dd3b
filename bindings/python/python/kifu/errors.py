"""What is raised, or warned of, where input holds no game."""

import json
from typing import Any

from .from_json import from_json
from .results import Diagnostic


class ReadError(ValueError):
    """Some input gave no record.

    Attributes:
        source: The path; inside an archive, `games.zip/2019/a.sgf`.
        game: The place in that file, from 1; `None` if it held no game at all.
        diagnostics: All that was found wrong.
    """

    def __init__(self, title: str, refusal: str) -> None:
        super().__init__(title, refusal)
        data = self.to_dict()
        self.source: str = data["source"]
        self.game: int | None = data["game"]
        self.diagnostics = [from_json(Diagnostic, item) for item in data["diagnostics"]]

    @property
    def cause(self) -> Diagnostic:
        """The diagnostic that decided it, whose `code` may be `not-go` or `bad-archive`."""
        return max(reversed(self.diagnostics), key=lambda item: item.severity == "error")

    def to_dict(self) -> dict[str, Any]:
        """The object that the command writes in place of a game."""
        data: dict[str, Any] = json.loads(self.args[1])
        return data

    def __str__(self) -> str:
        text = f"{self.args[0]}: {self.cause.message} [{self.cause.code}]"
        # A record must not be able to send codes to a terminal.
        return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


class UnreadableWarning(UserWarning):
    """`kifu.open` passed over input that gave no record."""

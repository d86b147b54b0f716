"""Makes files to download in a child process of their own, so that no past game or edit waits behind them."""

import pickle
from collections.abc import Callable, Hashable
from functools import partial
from typing import ParamSpec

from cachetools import TTLCache

from companion.base.background.jobs import Background
from companion.base.health import Health

KEPT_SECONDS = 20.0
"""A page asks for a file twice: first to learn whether it can be made, and then by a plain link."""

Arguments = ParamSpec("Arguments")


class FileMaker:
    def __init__(self, health: Health) -> None:
        self.background = Background(health)
        self._made: TTLCache[Hashable, bytes] = TTLCache(2, KEPT_SECONDS)

    def make(
        self, function: Callable[Arguments, bytes], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> bytes:
        """Like `Background.run`."""
        job = partial(function, *args, **kwargs)
        return self.background.once(self._made, pickle.dumps(job), lambda: self.background.run(job))

    def close(self) -> None:
        self.background.close()

"""The list that `verify_batch` gives."""

from typing import NoReturn


class Verdicts(list[bool | None]):
    """A list with no truth value, so that `if verify_batch(...)` cannot pass a forgery."""

    def __bool__(self) -> NoReturn:
        raise TypeError(
            "a batch's verdicts are neither true nor false; use all(verdicts), or look at each row"
        )

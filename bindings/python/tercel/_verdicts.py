from typing import NoReturn


class Verdicts(list[bool]):
    """What verify_batch() returns: a list of bools that has no truth value of its own."""

    def __bool__(self) -> NoReturn:
        raise TypeError(
            "a list of verdicts is neither true nor false: call verify_all(), "
            "or give json and pprint list(verdicts)"
        )

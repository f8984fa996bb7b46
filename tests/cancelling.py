"""What the tests of cancellation share."""

from itertools import count

from lifeapp.core.progress import Cancelled


def cancel_after(calls):
    """A check or a Progress that lets so many calls pass, and cancels every later one."""
    counter = count()

    def check(*_):
        if next(counter) >= calls:
            raise Cancelled

    return check

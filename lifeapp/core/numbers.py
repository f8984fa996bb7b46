"""Whole numbers of any size, to and from text.

Python's own int() and str() refuse more than 4,300 digits; Decimal has no such limit.
"""

import math
import re
from decimal import Decimal

from lifeapp.core.errors import LifeError, LimitError
from lifeapp.core.limits import MAX_DIGITS

_GROUPED = r"\d{1,3}(?:[,_ ]\d{3})+|\d+"
_COUNT = re.compile(
    rf"""(?: (?P<factor>(?:{_GROUPED})(?:\.\d+)?) (?: e\+?(?P<tens>\d+) )? )?
         (?: (?(factor) \s*[*x×]\s* ) (?P<base>\d+) \s*(?:\^|\*\*)\s* (?P<power>\d+) )?""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_TOO_LONG = f"A number may have at most {MAX_DIGITS:,} digits."


def parse_integer(digits: str) -> int:
    """The value of digits with an optional sign, which the caller has already recognised."""
    if len(digits.lstrip("+-")) > MAX_DIGITS:
        raise LimitError(_TOO_LONG)
    return int(Decimal(digits))


def parse_count(text: str) -> int:
    """Read a count as people type it: 1000, 1,000, 1e9, 2.5e6, 2**40, 2^40 or 30*10^100."""
    text = text.strip()
    if len(text) > 2 * MAX_DIGITS:
        raise LimitError(_TOO_LONG)
    parts = _COUNT.fullmatch(text)
    if not text or not parts:
        raise LifeError(f"“{text[:40]}” is not a count: write it like 1000, 1e9 or 2^64.")
    factor = Decimal(re.sub("[,_ ]", "", parts["factor"] or "1"))
    tens, base, power = (parse_integer(parts[key] or "0") for key in ("tens", "base", "power"))
    if tens > MAX_DIGITS or (base > 1 and power > MAX_DIGITS / math.log10(base)):
        raise LimitError(_TOO_LONG)
    numerator, denominator = factor.as_integer_ratio()
    count, remainder = divmod(numerator * 10**tens * int(base**power), denominator)
    if remainder:
        raise LifeError(f"“{text[:40]}” is not a whole number.")
    if count >= 10**MAX_DIGITS:
        raise LimitError(_TOO_LONG)
    return int(count)


def exact(number: int) -> str:
    """Every digit, without separators."""
    return f"{Decimal(number):f}"


def readable(number: int) -> str:
    """1,234,567 while that is short, then 1.235×10¹⁵."""
    if abs(number) < 10**13:
        return f"{number:,}"
    mantissa, exponent = f"{Decimal(number):.3e}".split("e+")
    return f"{mantissa.rstrip('0').rstrip('.')}×10{exponent.translate(_SUPERSCRIPTS)}"


def parse_signed(text: str) -> int:
    """Like `parse_count`, with an optional sign."""
    text = text.strip()
    if text[:1] in ("-", "−"):
        return -parse_count(text[1:])
    return parse_count(text.removeprefix("+"))


def signed(number: int) -> str:
    """Like `readable`, with a true minus sign."""
    return readable(number).replace("-", "−")

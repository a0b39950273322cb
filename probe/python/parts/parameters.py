"""Finds the parameters of a pytest test whose ID does not say which row it is."""

import linecache
import re
import zlib

SCALARS = (type(None), bool, int, float, complex, str, bytes)
DEEPEST = 6
# A UUID, an address or a hash; a time; a long number.
VOLATILE = re.compile(r"(?=[a-f]*\d)[\da-f]{8,}|\d\d:\d\d:\d\d|\d{6,}|tmp\w{8}")


def plain(value, depth=0):
    """Like repr, but it runs none of the project's code, which might query a database."""
    kind = type(value)
    if kind in SCALARS or kind.__module__ in ("datetime", "decimal", "fractions", "pathlib"):
        return repr(value)
    if depth < DEEPEST and issubclass(kind, (list, tuple, dict, set, frozenset)):
        parts = [plain(it, depth + 1) for it in (dict.items(value) if issubclass(kind, dict) else value)]
        return str(sorted(parts) if issubclass(kind, (set, frozenset)) else parts)
    if depth < DEEPEST and "__dataclass_fields__" in vars(kind) and "__slots__" not in vars(kind):
        return plain(vars(value), depth + 1)
    return kind.__name__


def row_digest(callspec):
    """A checksum of the row's values, where pytest's ID has only the argument's name and the row's number, as
    `order1`:
    https://github.com/pytest-dev/pytest/blob/9.1.1/src/_pytest/python.py#L1072"""
    if not any(re.search(r"(?:^|-)%s\d+(?:-|$)" % re.escape(name), callspec.id) for name in callspec.params):
        return None
    return "%08x" % zlib.crc32(plain(callspec.params).encode(errors="replace"))


def is_volatile(callspec, path):
    """Whether the ID seems to hold a value that differs in each run, since the source does not have it."""
    found = VOLATILE.findall(callspec.id)
    source = "".join(linecache.getlines(path)).replace("_", "") if found else ""
    return any(it.replace("_", "") not in source for it in found)

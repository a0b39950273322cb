"""Turns live exceptions into data, whatever --tb says."""

import linecache
import os
import pprint
import traceback

LIMIT = 16000
TRACE_LIMIT = 200000
MOST_FRAMES = 60
FRAMEWORK = ("_pytest", "pluggy", "importlib", "_frozen_importlib", "unittest")
LOAD_WRAPPERS = ("CollectError", "ConftestImportFailure")


def cut(text, limit=LIMIT):
    if len(text) <= limit:
        return text
    return "%s\n[%d characters left out]\n%s" % (text[: limit // 2], len(text) - limit, text[-limit // 2 :])


def shown(value, show=repr):
    try:
        return show(value)
    except Exception:
        return "<unprintable %s>" % type(value).__name__


def sides(left, right):
    """Both values as text, pretty-printed if they are long, and cut around their first difference."""
    if isinstance(left, str) and isinstance(right, str) and ("\n" in left or "\n" in right):
        texts = [left, right]
    else:
        texts = [shown(left), shown(right)]
        if 80 < max(map(len, texts)) < LIMIT and not isinstance(left, (str, bytes)):
            texts = [shown(it, pprint.pformat) for it in (left, right)]
    start = max(0, len(os.path.commonprefix(texts)) - LIMIT // 2) if max(map(len, texts)) > LIMIT else 0
    left, right = ("…" * (start > 0) + it[start : start + LIMIT] + "…" * (len(it) > start + LIMIT) for it in texts)
    return {"left": left, "right": right}


def frames_of(error):
    return list(traceback.walk_tb(error.__traceback__))


def is_framework(frame):
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    return package in FRAMEWORK or frame.f_code.co_filename == "<whyfail>"


def is_hidden(frame):
    marks = (frame.f_locals.get("__tracebackhide__"), *map(frame.f_globals.get, ("__tracebackhide__", "__unittest")))
    return is_framework(frame) or any(it is True for it in marks)


def type_of(error):
    kind = type(error)
    is_plain = kind.__module__ == "builtins" or kind.__module__.startswith("_pytest")
    return kind.__name__ if is_plain else kind.__module__ + "." + kind.__name__


def message_of(error):
    text = error.msg if isinstance(error, SyntaxError) and error.msg else shown(error, str)
    if not text and isinstance(error, AssertionError) and error.__traceback__:
        # An assert that pytest did not rewrite.
        frame, line = frames_of(error)[-1]
        text = linecache.getline(frame.f_code.co_filename, line or 0).strip()
    return cut("\n".join([str(text), *map(str, getattr(error, "__notes__", ()))]))


def first_member(error):
    while type(error).__name__.endswith("ExceptionGroup") and getattr(error, "exceptions", None):
        error = error.exceptions[0]
    return error


def innermost(error):
    """Follows only `raise ... from`. An exception that was merely being handled is not a cause."""
    seen = set()
    while id(error) not in seen:
        seen.add(id(error))
        error = first_member(error)
        error = error if error.__cause__ is None else error.__cause__
    return error


def trace_of(error):
    start = error.__traceback__
    while start and is_framework(start.tb_frame):
        start = start.tb_next
    return cut("".join(traceback.format_exception(type(error), error, start)).rstrip(), TRACE_LIMIT)


def assertion_of(frames, comparison):
    for frame, _ in frames:
        if frame.f_code.co_name == "assertEqual" and {"first", "second"} <= set(frame.f_locals):
            return sides(frame.f_locals["first"], frame.f_locals["second"])
    is_same = comparison and frames and comparison[0] == (frames[-1][0].f_code, frames[-1][1])
    return comparison[1] if is_same else None


def describe(error, comparison=None, with_trace=True):
    while type(error).__name__ in LOAD_WRAPPERS and (error.__cause__ or error.__context__):
        error = error.__cause__ or error.__context__
    member, root = first_member(error), innermost(error)
    frames = frames_of(error) + (frames_of(member) if member is not error else [])
    places = [{"path": it.f_code.co_filename, "line": line} for it, line in reversed(frames) if not is_hidden(it)]
    if isinstance(error, SyntaxError) and error.filename:
        places.insert(0, {"path": str(error.filename), "line": error.lineno, "column": error.offset})
    distinct = {(it["path"], it["line"]): it for it in places if it["line"]}
    return {
        "type": type_of(error),
        "message": message_of(error),
        "isAssertion": isinstance(member, AssertionError) or type_of(member) == "Failed",
        "isSyntax": isinstance(error, SyntaxError),
        "rootCause": None if root is error else (type_of(root) + ": " + message_of(root)).rstrip(": "),
        "assertion": assertion_of(frames, comparison),
        "positions": list(distinct.values())[:MOST_FRAMES],
        "trace": trace_of(error) if with_trace else None,
    }


def safely(describer, *args):
    """Gives None for an exception that cannot be read, so that the tool's own text is used instead."""
    try:
        return describer(*args)
    except Exception:
        return None

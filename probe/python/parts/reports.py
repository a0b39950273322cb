"""Describes what only pytest's failures have: comparisons, fixtures and doctests."""

import sys

from whyfail_errors import TRACE_LIMIT, cut, describe, first_member, frames_of, is_framework, sides


def failed_comparison(left, right):
    """The sides of a comparison, if it was false. pytest_assertrepr_compare is also called for a true one inside a
    false assertion, and only its caller knows which:
    https://github.com/pytest-dev/pytest/blob/9.1.1/src/_pytest/assertion/rewrite.py#L484"""
    frame = sys._getframe()
    while frame and frame.f_code.co_name != "_call_reprcompare":
        frame = frame.f_back
    if frame and frame.f_locals.get("done"):
        return (frame.f_back.f_code, frame.f_back.f_lineno), sides(left, right)
    return None


def culprit_of(error):
    """The fixture or hook that a set-up or teardown failed in."""
    frames = [frame for frame, _ in frames_of(error)]
    if first_member(error) is not error:
        frames += [frame for frame, _ in frames_of(first_member(error))]
    fixture, start = None, 0
    for at, frame in enumerate(frames):
        owner = is_framework(frame) and frame.f_locals.get("fixturedef", frame.f_locals.get("self"))
        if type(owner).__name__ == "FixtureDef" and frame.f_code.co_name in ("pytest_fixture_setup", "finish"):
            fixture, start = owner, at
    code = next((it.f_code for it in frames[start:] if not is_framework(it)), None)
    if not code:
        return None
    # setUpClass and similar hooks run inside fixtures that pytest generates, so they go by their function's name.
    is_named = fixture and not str(fixture.func.__module__).startswith("_pytest")
    return {
        "name": "fixture " + fixture.argname if is_named else code.co_name,
        "path": code.co_filename,
        "scope": fixture.scope if fixture else "function",
    }


def describe_doctest(error, longrepr):
    first = getattr(error, "failures", [error])[0]
    place = longrepr.reprlocation_lines[0][0]
    source = first.example.source.strip()
    if hasattr(first, "exc_info"):
        problem = describe(first.exc_info[1])
    else:
        got, want = first.got.rstrip("\n"), first.example.want.rstrip("\n")
        message = cut("%s gave %s, not %s" % (source, got or "nothing", want or "nothing"))
        problem = {"message": message, "isAssertion": True, "assertion": {"left": cut(got), "right": cut(want)}}
    own = [{"path": str(place.path), "line": place.lineno}] if place.lineno else []
    return {**problem, "positions": problem.get("positions", []) + own, "trace": cut(str(longrepr))}


def describe_report(error, report, comparison, has_traceback):
    """If pytest or a plugin wrote its own text for the failure, that text is the message."""
    longrepr = report.longrepr
    if hasattr(longrepr, "reprlocation_lines"):
        return describe_doctest(error, longrepr)
    if hasattr(longrepr, "errorstring"):
        return {"message": longrepr.errorstring.partition("\n")[0], "trace": cut(str(longrepr))}
    problem = describe(error, comparison)
    if isinstance(longrepr, str):
        problem["message"] = cut(longrepr)
    if has_traceback and longrepr:
        # pytest's text has the source, the arguments and, with -l, the locals.
        problem["trace"] = cut(report.longreprtext, TRACE_LIMIT)
    return {**problem, "culprit": None if report.when == "call" else culprit_of(error)}

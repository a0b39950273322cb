"""Opens and closes a session around unittest's runner, which is also Django's."""

import sys
import unittest

from whyfail_errors import describe, safely
from whyfail_results import Recorder, address
from whyfail_session import REQUEST, Session, selected


def watch_init(real, program, *args, **kwargs):
    return in_session(lambda: real(program, *args, **kwargs))


def watch_run_tests(real, runner, labels=(), *args, **kwargs):
    def options():
        seed = getattr(runner, "shuffle_seed", None)
        return {"seed": None if seed is None else {"flag": "--shuffle", "value": str(seed)}}

    return in_session(lambda: real(runner, labels, *args, **kwargs), options)


def watch_run(real, runner, suite):
    def run():
        session = Session.current
        if getattr(session, "is_between_suites", False):
            return run_suite(session, real, runner, suite)
        return real(runner, suite)

    return in_session(run)


def in_session(run, options=dict):
    session = Session.open("unittest", sys.argv[1:])
    if not session:
        return run()
    session.is_between_suites, session.options, session.status = True, options, None
    try:
        return run()
    except SystemExit as error:
        session.status = int(error.code) if isinstance(error.code, int) else int(error.code is not None)
        raise
    except BaseException as error:
        with session:
            session.status = 1
            event = "interrupted" if isinstance(error, KeyboardInterrupt) else "broke"
            session.write(event, problem=safely(describe, error) or {"printed": type(error).__name__})
        raise
    finally:
        session.close(session.status)


def run_suite(session, real, runner, suite):
    session.is_between_suites = False
    recorder = Recorder(session)
    with session:
        tests = tests_in(suite)
        chosen = selected(tests, lambda it: ".".join(address(it))) if REQUEST.get("tests") else tests
        if chosen is not tests and type(suite) is unittest.TestSuite:
            suite, tests = unittest.TestSuite(chosen), chosen
        recorder.planned = [address(it) for it in tests]
        # A suite frees each test once it has run, so keep no reference to them.
        del tests, chosen
        session.write("configured", stopsEarly=bool(runner.failfast), **session.options())
        session.write("collected", count=len(recorder.planned))
        make_result = runner._makeResult
        runner._makeResult = lambda: recorder.watch(make_result())
    try:
        result = real(runner, suite)
    finally:
        with session:
            recorder.end()
            vars(runner).pop("_makeResult", None)
            for stream in recorder.streams:
                vars(stream).pop("write", None)
        session.is_between_suites = True
    with session:
        session.status = session.status or int(not result.wasSuccessful())
    return result


def tests_in(suite):
    """Lists a suite's tests without iterating it, which could use up a lazy suite. Django's parallel suite has
    `subsuites`."""
    if not isinstance(suite, unittest.BaseTestSuite):
        return [suite]
    return [test for it in getattr(suite, "subsuites", suite._tests) if it for test in tests_in(it)]

"""Writes the calls that unittest makes on its result object as events."""

import inspect
import os
import sys
import time
import unittest
from collections import deque
from functools import lru_cache

from whyfail_errors import TRACE_LIMIT, cut, describe, safely

WRITES_KEPT = 2000
TEST_GENERATORS = ("doctest", "unittest")
# Bound now, since a test may freeze time.
clock = time.perf_counter


def module_name(name):
    if name != "__main__":
        return name
    return os.path.splitext(os.path.basename(getattr(sys.modules[name], "__file__", name)))[0]


@lru_cache(maxsize=16)
def facts_of(kind):
    """A class's dotted name, and its file if a command line can name it. That of a doctest cannot be named."""
    module = sys.modules.get(kind.__module__)
    is_named = getattr(module, kind.__name__, None) is kind and kind.__module__.split(".")[0] not in TEST_GENERATORS
    path = getattr(module, "__file__", None) if is_named else None
    return module_name(kind.__module__) + "." + kind.__qualname__, path, path and os.path.abspath(path)


def address(test):
    """The test's class with its module, and its own name."""
    kind, method = type(test), getattr(test, "_testMethodName", "")
    if kind.id is unittest.TestCase.id or test.id() == "%s.%s.%s" % (kind.__module__, kind.__qualname__, method):
        return [facts_of(kind)[0], method]
    return list(test.id().rpartition(".")[::2])


def declaration(test):
    _, path, file = facts_of(type(test))
    method = getattr(type(test), getattr(test, "_testMethodName", ""), None)
    if not path or not method:
        return {"isUnnamed": True}
    code = getattr(inspect.unwrap(method) if hasattr(method, "__wrapped__") else method, "__code__", None)
    return {"file": file, "line": code.co_firstlineno if code and code.co_filename == path else None}


class Recorder:
    """A method that has the name of one of `TestResult` is called just before it."""

    def __init__(self, session):
        self.session = session
        self.planned, self.streams, self.printed = [], [], deque(maxlen=WRITES_KEPT)
        self.result = self.test = self.state = self.began = None

    def watch(self, result):
        with self.session:
            self.result = result
            for name in vars(Recorder):
                if name.startswith(("add", "startTest", "stopTest")):
                    setattr(result, name, self.before(getattr(self, name), getattr(result, name)))
            # unittest does not capture output, so copy each write to know which test printed it.
            self.streams = [it for it in {sys.stdout, sys.stderr} if "write" not in getattr(it, "__dict__", ["write"])]
            for stream in self.streams:
                stream.write = self.copying(stream.write)
        return result

    def copying(self, write):
        def copy(text):
            self.printed.append(text)
            return write(text)

        return copy

    def before(self, record, real):
        def call(*args, **kwargs):
            try:
                record(*args, **kwargs)
            except Exception:
                self.session.give_up()
            # What the runner itself prints is no test's output.
            printed, self.printed = self.printed, []
            try:
                return real(*args, **kwargs)
            finally:
                self.printed = printed

        return call

    def startTest(self, test):
        if self.test is not None:
            self.end()
        self.test, self.state, self.began = test, "skipped", clock()
        self.session.write("test", path=address(test), **declaration(test))

    def stopTest(self, test):
        self.end()

    def end(self):
        # After Ctrl-C unittest also calls stopTest, but the test has not ended.
        if self.test is not None and sys.exc_info()[0] is not KeyboardInterrupt:
            self.session.write_end(self.state, clock() - self.began)
        self.test = None
        self.printed.clear()

    def addSuccess(self, test):
        self.state = "passed"

    def addSkip(self, test, reason):
        if self.test is None:
            self.session.write("hook_skipped", tests=self.tests_of(test))

    def addUnexpectedSuccess(self, test):
        problem = {"message": "unexpected success of a test that is expected to fail", "isAssertion": True}
        self.session.write("failed", phase="call", problem=problem)

    def addSubTest(self, test, subtest, error):
        if error:
            self.addError(test, error, cut(subtest._subDescription(), 200))

    def addError(self, test, error, subtest=None):
        # Describe the error first, since unittest removes its own frames from the traceback.
        described = safely(describe, error[1].with_traceback(error[2]), None, False)
        text = cut(self.result._exc_info_to_string(error, test).rstrip(), TRACE_LIMIT)
        output = cut("".join(it for it in self.printed if isinstance(it, str)).rstrip(), TRACE_LIMIT)
        problem = {**(described or {"printed": text}), "trace": text, "output": output}
        if self.test is None:
            self.session.write("hook_failed", title=test.id(), tests=self.tests_of(test), problem=problem)
        else:
            self.session.write("failed", phase="call", subtest=subtest, problem=problem)

    def addFailure(self, test, error):
        self.addError(test, error)

    def tests_of(self, holder):
        """The tests behind a placeholder such as `setUpClass (shop.tests.Cart)`. Python 3.12.1 also skips a real
        test without starting it."""
        if isinstance(holder, unittest.TestCase):
            return [address(holder)]
        hook, _, name = holder.id().rstrip(")").partition(" (")
        name = module_name("__main__") + name[len("__main__") :] if name.split(".")[0] == "__main__" else name
        return [it for it in self.planned if name == (it[0] if "Class" in hook else it[0].rpartition(".")[0])]

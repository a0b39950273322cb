"""Writes one pytest process's collection and tests as events. Under xdist each worker writes its own."""

from collections import Counter

import pytest
from whyfail_errors import cut, describe, safely
from whyfail_parameters import is_volatile, row_digest
from whyfail_reports import describe_report, failed_comparison
from whyfail_session import selected

OUTPUT_LIMIT = 64000
# The outcomes that pytest-rerunfailures and pytest-retry give to a try that they repeat.
RETRIED = ("rerun", "retried")
outermost = pytest.hookimpl(hookwrapper=True, tryfirst=True)


def path_of(node):
    return str(getattr(node, "path", None) or node.fspath)


def problem_of(report, described):
    sections = ["%s:\n%s" % (title, cut(text, OUTPUT_LIMIT).rstrip()) for title, text in report.sections[-12:]]
    return {**(described or {"printed": cut(report.longreprtext)}), "output": "\n".join(sections)}


class Recorder:
    def __init__(self, session, config):
        self.session, self.config = session, config
        self.parents = {}
        self.rows = {}
        self.item = self.comparison = self.raised = self.unreported = None
        self.state, self.seconds = None, 0

    def address(self, item):
        """A test's file, classes and name. The path in a node id is unusable for a file outside the rootdir."""
        parent = item.parent
        if parent not in self.parents:
            chain = parent.listchain()
            files = [at for at, node in enumerate(chain) if isinstance(node, pytest.File)]
            # Before pytest 7, an instance named "()" follows each class.
            classes = [node.name for node in chain[files[-1] + 1 :] if node.name != "()"] if files else []
            self.parents[parent] = [path_of(item), *classes]
        return [*self.parents[parent], item.name]

    @pytest.hookimpl(hookwrapper=True)
    def pytest_make_collect_report(self, collector):
        with self.session as session:
            if isinstance(collector, pytest.File):
                session.write("loading", path=path_of(collector))
        outcome = yield
        with self.session as session:
            report = None if outcome.excinfo else outcome.get_result()
            if report and report.failed:
                excinfo = getattr(getattr(report, "call", None), "excinfo", None)
                problem = problem_of(report, excinfo and safely(describe, excinfo.value))
                problem["trace"] = cut(report.longreprtext)
                session.write("load_failed", problem=problem, path=path_of(collector), nodeId=collector.nodeid)
            elif report and report.skipped:
                session.write("load_skipped", path=path_of(collector))
            elif report:
                # Count the rows now, before a node id on the command line selects among them.
                self.rows[collector] = Counter(it.name.partition("[")[0] for it in report.result if "[" in it.name)

    @outermost
    def pytest_collection_modifyitems(self, items):
        yield
        # By now, other plugins and parametrized fixtures have finished reordering.
        with self.session:
            chosen = selected(items, lambda item: "::".join(self.address(item)))
            if chosen is not items:
                # With a folder in `addopts`, a test that is also named is collected twice.
                first = {}
                items[:] = [it for it in chosen if first.setdefault(tuple(self.address(it)), it) is it]

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_finish(self, session):
        with self.session:
            self.session.write("collected", count=len(session.items))

    @outermost
    def pytest_runtest_protocol(self, item):
        with self.session as session:
            self.item, self.state, self.seconds, self.comparison, self.unreported = item, "skipped", 0, None, None
            test = {"path": self.address(item), "nodeId": item.nodeid}
            source, line, _ = item.location
            # An inherited test's line is in another file.
            if line is not None and line >= 0 and test["path"][0].endswith(source.replace("\\", "/").split("/")[-1]):
                test["line"] = line + 1
            digest = hasattr(item, "callspec") and safely(row_digest, item.callspec)
            if digest:
                test["row"] = {"print": digest, "of": self.count_rows(item)}
            session.write("test", **test)
        outcome = yield
        with self.session as session:
            if not outcome.excinfo:
                session.write_end(self.state, self.seconds)
            self.item = None

    def count_rows(self, item):
        return self.rows.get(item.parent, {}).get(item.name.partition("[")[0], 0)

    def pytest_assertrepr_compare(self, op, left, right):
        self.comparison = safely(failed_comparison, left, right) if op == "==" else None

    @outermost
    def pytest_runtest_makereport(self, call):
        self.raised = call.excinfo
        outcome = yield
        with self.session:
            if self.unreported and call.when == "setup":
                # The plugin "flaky" does not report a try that it repeats.
                self.write_failure(self.unreported, True)
            report = outcome.get_result() if self.raised and not outcome.excinfo else None
            if report and report.failed:
                # Kept on the report, so that it survives being copied for a subtest or sent from a fork.
                report.whyfail = self.describe(report)
                self.unreported = report
        self.raised = None

    def describe(self, report):
        has_traceback = self.config.getoption("tbstyle", "auto") not in ("no", "line")
        return safely(describe_report, self.raised.value, report, self.comparison, has_traceback)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_logreport(self, report):
        with self.session as session:
            if not self.item:
                if report.when == "???":
                    session.write("worker_died", worker=report.node.gateway.id)
                elif not self.is_from_own_worker(report):
                    # A plugin runs the tests in its own way, or on another machine, so the probe cannot follow them.
                    session.give_up()
                return
            is_subtest = hasattr(report, "context")
            if not is_subtest:
                self.seconds += report.duration
            if report.failed or report.outcome in RETRIED:
                self.write_failure(report, not report.failed)
            elif report.when == "call" and not is_subtest:
                self.state = "passed" if report.passed else "skipped"

    def is_from_own_worker(self, report):
        node = getattr(report, "node", None)
        return self.config.pluginmanager.hasplugin("dsession") and (not node or node.gateway.spec.popen)

    def write_failure(self, report, is_retried):
        self.unreported = None
        # pytest-retry logs a report while it is still being made.
        described = vars(report).pop("whyfail", None) or (self.raised and self.describe(report))
        callspec = getattr(self.item, "callspec", None)
        is_changing = callspec and safely(is_volatile, callspec, path_of(self.item))
        self.session.write(
            "failed",
            phase=report.when,
            subtest=cut(report.head_line.partition(" ")[2] or "subtest", 200) if hasattr(report, "context") else None,
            isRetried=is_retried,
            volatileRows=self.count_rows(self.item) if is_changing else None,
            problem=problem_of(report, described),
        )

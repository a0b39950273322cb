"""The pytest plugin that opens and closes a session. It is registered by hand, so no list of plugins shows it."""

import os
import sys

import pytest
from whyfail_errors import cut, describe, safely
from whyfail_recorder import Recorder, outermost
from whyfail_session import CONTROLLER, REQUEST, Session

LISTING_OPTIONS = ("collectonly", "showfixtures", "show_fixtures_per_test", "cacheshow", "setupplan", "setuponly")
# Warnings which mean that a test did not check what it seems to.
SERIOUS = ("UnhandledThreadException", "UnraisableException", "UnhandledCoroutine", "ReturnNotNone", "never awaited")


def watch_get_config(real, *args, **kwargs):
    config = real(*args, **kwargs)
    try:
        if not Session.current and tuple(map(int, pytest.__version__.split(".")[:2])) >= (6, 1):
            config.pluginmanager.register(Lifetime(config), "whyfail")
    except Exception:
        pass
    return config


def seed_of(option):
    """The seed of pytest-random-order or pytest-randomly, with the flag that sets it."""
    if getattr(option, "random_order_enabled", False) or is_given(getattr(option, "random_order_bucket", "default:")):
        return "--random-order-seed", str(option.random_order_seed).rpartition(":")[2]
    if is_given(getattr(option, "random_order_seed", "default:")):
        return "--random-order-seed", option.random_order_seed
    return "--randomly-seed", str(getattr(option, "randomly_seed", ""))


def is_given(value):
    return not value.startswith("default:")


def missed_coverage(config):
    """What pytest-cov found uncovered, if that failed the run."""
    plugin = config.pluginmanager.getplugin("_cov")
    total, wanted = plugin.cov_total, plugin.options.cov_fail_under
    if total >= wanted:
        return None
    coverage = plugin.cov_controller.cov
    analyses = [coverage.analysis2(path) for path in sorted(coverage.get_data().measured_files())]
    return [{"path": path, "count": len(missed), "lines": text} for path, _, _, missed, text in analyses if missed]


class Lifetime:
    def __init__(self, config):
        self.config = config
        self.session = self.run = None

    def open(self):
        # A worker of xdist may skip the first of the hooks that call this.
        if not self.session:
            self.session = Session.open("pytest", self.config.invocation_params.args)
            if self.session:
                self.config.add_cleanup(self.close)

    @outermost
    def pytest_cmdline_parse(self):
        self.open()
        outcome = yield
        if self.session and outcome.excinfo:
            self.write_usage_error(outcome)
            # pytest raises SystemExit after it has shown its version.
            self.session.close(0 if outcome.excinfo[0] is SystemExit else int(pytest.ExitCode.USAGE_ERROR))

    @outermost
    def pytest_load_initial_conftests(self):
        self.open()
        if not self.session:
            self.config.pluginmanager.unregister(self)
            yield
            return
        with self.session:
            self.config.pluginmanager.register(Recorder(self.session, self.config), "whyfail-recorder")
            if "whyfail_fresh" in sys.modules:
                # pytest has a .pyc cache of its own, which can be stale in the same way:
                # https://github.com/pytest-dev/pytest/blob/9.1.1/src/_pytest/assertion/rewrite.py#L354
                sys.modules["_pytest.assertion.rewrite"]._read_pyc = lambda *args, **kwargs: None
        outcome = yield
        with self.session as session:
            if outcome.excinfo and outcome.excinfo[0].__name__ == "ConftestImportFailure":
                error = outcome.excinfo[1]
                session.write("load_failed", problem=safely(describe, error) or {"printed": str(error)})
                session.close(int(pytest.ExitCode.USAGE_ERROR))

    @outermost
    def pytest_cmdline_main(self):
        self.write_usage_error((yield))

    @outermost
    def pytest_collection(self):
        self.write_usage_error((yield))

    def write_usage_error(self, outcome):
        with self.session as session:
            if outcome.excinfo and outcome.excinfo[0] is pytest.UsageError and Session.current is session:
                session.write("refused", message=cut("\n".join(map(str, outcome.excinfo[1].args))))

    @pytest.hookimpl(tryfirst=True)
    def pytest_configure(self, config):
        if REQUEST.get("isRerun"):
            # A rerun must not overwrite the first run's JUnit file.
            config.option.xmlpath = None

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self, session):
        self.run, config, option = session, self.config, self.config.option
        with self.session:
            is_distributed = config.pluginmanager.hasplugin("dsession")
            if is_distributed:
                self.session.show_probe()
                os.environ[CONTROLLER] = self.session.id
            seed_flag, seed = seed_of(option)
            self.session.write(
                "configured",
                paths=[str(it) for it in option.file_or_dir or []],
                rootdir=str(config.rootpath),
                ini=config.inipath and str(config.inipath),
                junitPrefix=getattr(option, "junitprefix", None),
                environment=sys.prefix if sys.prefix != sys.base_prefix else None,
                isDistributed=is_distributed,
                measuresCoverage=bool(getattr(option, "cov_source", None)),
                skipsCoverage=getattr(option, "no_cov", False),
                stopsEarly=bool(option.maxfail),
                onlyLists=any(getattr(option, it, False) for it in LISTING_OPTIONS),
                isUncaptured=getattr(option, "capture", "no") == "no",
                warningFilters=option.pythonwarnings or [],
                shuffles=hasattr(option, "randomly_seed"),
                seed={"flag": seed_flag, "value": seed} if seed else None,
            )

    def pytest_warning_recorded(self, warning_message):
        with self.session as session:
            text = "%s: %s" % (warning_message.category.__name__, warning_message.message)
            # xdist's controller receives its workers' warnings too, so only it reports them.
            if not hasattr(self.config, "workerinput") and any(it in text.partition("\n")[0] for it in SERIOUS):
                session.write("warning", text=cut(text, 4000))

    def pytest_keyboard_interrupt(self, excinfo):
        with self.session as session:
            session.write("interrupted", problem=safely(describe, excinfo.value) or {"printed": excinfo.typename})

    def pytest_internalerror(self, excrepr, excinfo):
        with self.session as session:
            session.write("broke", problem=safely(describe, excinfo.value) or {"printed": cut(str(excrepr))})

    def close(self):
        status = None
        with self.session as session:
            status = self.run and int(self.run.exitstatus)
            uncovered = status and safely(missed_coverage, self.config)
            if uncovered:
                session.write("uncovered", files=uncovered)
        self.session.close(status)

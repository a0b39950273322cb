"""One run of a test tool: its file of events, and hiding the probe from the tests."""

import faulthandler
import json
import os
import re
import signal
import sys
import zlib
from contextlib import suppress

from whyfail_start import SITE, STAND_IN, WATCHER

RUN_FOLDER = os.environ["WHYFAIL_PYTHON"]
with open(os.path.join(RUN_FOLDER, "python-request.json"), encoding="utf-8") as file:
    REQUEST = json.load(file)

CONTROLLER = "WHYFAIL_PYTHON_CONTROLLER"
PROBE_VARIABLES = ("WHYFAIL_PYTHON", "WHYFAIL_PYTHON_FRESH", "WHYFAIL_PYTHON_WRAPPER")
NODE_PROBE = re.compile(r' ?--require "[^"]*/whyfail-[\w-]+/\.\./preload\.cjs"')
# Bound now, since a test may patch the module.
encode = json.JSONEncoder(separators=(",", ":"), default=str).encode


def hide_probe():
    """Hides Node's probe too, since a tool that a test starts is not a step. Returns the variables as they were."""
    names = (*PROBE_VARIABLES, "PYTHONPATH", "NODE_OPTIONS")
    before = {name: os.environ.pop(name) for name in names if name in os.environ}
    node_options = NODE_PROBE.sub("", before.get("NODE_OPTIONS", ""))
    if node_options:
        os.environ["NODE_OPTIONS"] = node_options
    entries = before["PYTHONPATH"].split(os.pathsep) if "PYTHONPATH" in before else []
    entries = ["" if it == STAND_IN else it for it in entries if it != SITE]
    if any(entries):
        os.environ["PYTHONPATH"] = os.pathsep.join(entries)
    sys.meta_path[:] = [it for it in sys.meta_path if it is not WATCHER]
    return before


def script_variables():
    """The variables that a script has set: those that differ from the checksums in whyfail's request."""
    known = REQUEST.get("variables")
    if not known:
        return None
    return {name: it for name, it in os.environ.items() if known.get(name) != zlib.adler32(it.encode(errors="replace"))}


def loaded_files():
    # Not getattr, which would load a lazy module.
    modules = [vars(it) for it in list(sys.modules.values()) if type(it) is type(sys)]
    paths = [it.get("__file__") for it in modules if it.get("__name__") != "__main__"]
    return [it for it in paths if isinstance(it, str)]


def was_built():
    """Whether a script generated or installed any code that was loaded. Only a script comes with `variables`."""
    paths = loaded_files() if "variables" in REQUEST else []
    return any(os.path.exists(it) and os.path.getctime(it) > REQUEST["startedAt"] for it in paths)


class Session:
    """As a context manager it guards the probe's code: after any error the probe gives up, and the tests go on."""

    current = None

    @classmethod
    def open(cls, tool, args):
        """Gives None for a tool that a test starts in its own process, or where nothing can be written."""
        if cls.current:
            return None
        try:
            cls.current = cls(tool, args)
        except Exception:
            pass
        return cls.current

    def __init__(self, tool, args):
        self.id, self.pid = os.urandom(4).hex(), os.getpid()
        self.file = open(os.path.join(RUN_FOLDER, tool + "-events"), "ab", buffering=0)
        self.stack = open(os.path.join(RUN_FOLDER, "python-stack-" + self.id), "wb")
        self.is_lost = False
        self.variables = hide_probe()
        # whyfail sends SIGURG for a stack before it stops a run. A process without a handler ignores that signal.
        if hasattr(faulthandler, "register"):
            faulthandler.register(signal.SIGURG, self.stack, all_threads=False)
        if hasattr(os, "register_at_fork"):
            # A process that a test forks may return into the tool's code, and must not report twice.
            os.register_at_fork(after_in_child=lambda: setattr(self, "is_lost", True))
        with self:
            self.write(
                "started",
                pid=self.pid,
                controller=os.environ.pop(CONTROLLER, None),
                worker=os.environ.get("PYTEST_XDIST_WORKER"),
                folder=os.getcwd(),
                args=[str(it) for it in args],
                argv=[sys.executable, *sys.orig_argv[1:]] if hasattr(sys, "orig_argv") else None,
                variables=script_variables(),
                wrapper=json.loads(self.variables.get("WHYFAIL_PYTHON_WRAPPER", "null")),
            )

    def __enter__(self):
        return self

    def __exit__(self, kind, *_):
        is_caught = kind is not None and issubclass(kind, Exception)
        if is_caught:
            self.give_up()
        return is_caught

    def give_up(self):
        if not self.is_lost:
            self.is_lost = True
            with suppress(Exception):
                # Mark the loss by a rename, which unlike a write works on a full disk.
                os.rename(self.stack.name, os.path.join(RUN_FOLDER, "python-lost-" + self.id))

    def write(self, event, **fields):
        self.write_line(encode({"event": event, "process": self.id, **fields}))

    def write_end(self, state, seconds):
        self.write_line('{"event":"ended","process":"%s","state":"%s","us":%d}' % (self.id, state, seconds * 1e6))

    def write_line(self, text):
        line = (text + "\n").encode()
        if not self.is_lost and self.file.write(line) != len(line):
            raise OSError("the disk is full")

    def show_probe(self):
        os.environ.update({name: it for name, it in self.variables.items() if name != "PYTHONPATH"})
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [SITE, os.environ.get("PYTHONPATH")]))

    def close(self, status):
        if Session.current is not self or os.getpid() != self.pid:
            return
        Session.current = None
        with self:
            fresh = sys.modules.get("whyfail_fresh")
            self.write("closed", status=status, wasBuilt=was_built(), strayModule=fresh and fresh.stray_module())
            if hasattr(faulthandler, "unregister"):
                faulthandler.unregister(signal.SIGURG)
        with self, self.stack, self.file:
            # A script may go on to start more tests.
            os.environ.pop(CONTROLLER, None)
            self.show_probe()
            sys.meta_path.insert(0, WATCHER)


def selected(tests, key_of):
    """Narrows the tests to those that whyfail asked for, if any is here. A command line may select more, or in
    another order."""
    ranks = {key: rank for rank, key in enumerate(REQUEST.get("tests", ()))}
    chosen = [it for it in tests if key_of(it) in ranks] if ranks else []
    if REQUEST.get("inOrder"):
        chosen.sort(key=lambda it: ranks[key_of(it)])
    return chosen or tests

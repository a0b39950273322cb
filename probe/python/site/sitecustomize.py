"""Python runs this at start-up, since whyfail puts its folder on PYTHONPATH. Python 2 must be able to read it too."""

import os
import sys

folder = os.path.dirname(os.path.abspath(__file__))
entries = os.environ.get("PYTHONPATH", "").split(os.pathsep)
# `folder/.` marks a PYTHONPATH that the user had not set. A script's `PYTHONPATH=src:$PYTHONPATH` would then have had
# an empty entry in its place, which means the working folder.
stand_in = os.path.join(folder, ".")
stands_for_cwd = stand_in in entries and len(entries) > 1
sys.path[:] = [os.getcwd() if it == folder else it for it in sys.path if it != folder or stands_for_cwd]

if sys.version_info >= (3, 7) and "WHYFAIL_PYTHON" in os.environ and "whyfail_start" not in sys.modules:
    try:
        start = sys.modules["whyfail_start"] = type(sys)("whyfail_start")
        start.SITE, start.STAND_IN = folder, stand_in
        with open(os.path.join(os.path.dirname(folder), "start.py"), "rb") as source:
            # A file name that is not real keeps the probe out of the project's coverage.
            exec(compile(source.read(), "<whyfail>", "exec"), vars(start))
    except Exception:
        pass

# The user's own sitecustomize takes this one's place. If there is none, `site` ignores the ImportError.
this = sys.modules.pop("sitecustomize")
import sitecustomize  # noqa: E402, F401

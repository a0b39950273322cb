"""Runs inside tox and nox, which give their commands an environment of their own, and adds the probe to it."""

import json
import os
import subprocess

from whyfail_start import SITE, STAND_IN

NAME_VARIABLES = {"tox": "TOX_ENV_NAME", "nox": "NOX_CURRENT_SESSION"}


def with_probe(env, tool):
    own = {name: it for name, it in os.environ.items() if name.startswith("WHYFAIL_PYTHON")}
    path = env.get("PYTHONPATH")
    if not path or SITE not in path:
        own["PYTHONPATH"] = SITE + os.pathsep + path if path else STAND_IN
    if NAME_VARIABLES[tool] in env:
        own.setdefault("WHYFAIL_PYTHON_WRAPPER", json.dumps({"tool": tool, "name": env[NAME_VARIABLES[tool]]}))
    return {**env, **own}


def pass_probe_on(tool):
    start = subprocess.Popen.__init__

    def start_with_probe(self, *args, **kwargs):
        if kwargs.get("env") and "WHYFAIL_PYTHON" in os.environ:
            kwargs["env"] = with_probe(kwargs["env"], tool)
        start(self, *args, **kwargs)

    subprocess.Popen.__init__ = start_with_probe

"""For `repro` and `diagnose`: makes sure that the code which runs is the source as it now stands."""

import os
import re
import sys
from importlib.machinery import SourceFileLoader

from whyfail_session import REQUEST, loaded_files
from whyfail_start import SITE, STAND_IN

# `original` is the user's project, when `root` is a scratch copy of it.
ROOT, ORIGINAL = REQUEST["root"], REQUEST.get("original")
INSTALLED = re.compile(r"[\\/](?:(?:site|dist)-packages|lib[\\/]python[\d.]+(?:zip)?)(?:[\\/]|$)")


def is_source_of(root, path):
    return (path + os.sep).startswith(root + os.sep) and not INSTALLED.search(path[len(root) :])


def distrust_bytecode():
    """A .pyc is checked by size and whole seconds, so it can outlive a quick edit:
    https://docs.python.org/3/reference/import.html#pyc-invalidation"""
    cached_code = SourceFileLoader.get_code

    def get_code(loader, name):
        if not is_source_of(ROOT, loader.path):
            return cached_code(loader, name)
        return loader.source_to_code(loader.get_data(loader.path), loader.path)

    SourceFileLoader.get_code = get_code
    sys.dont_write_bytecode = True


def is_in_original(path):
    return is_source_of(ORIGINAL, path) and not is_source_of(ROOT, path)


def move_editable_installs():
    """Editable installs point to the user's project, but the code under test must come from the copy."""

    def moved(path):
        return ROOT + path[len(ORIGINAL) :] if is_in_original(path) else path

    folders = [moved(it) for it in sys.path if is_in_original(it)]
    sys.path[:] = map(moved, sys.path)
    for name, finder in list(sys.modules.items()):
        mapping = getattr(finder, "MAPPING", {}) if name.startswith("__editable__") else {}
        folders += [os.path.dirname(moved(it)) for it in mapping.values() if is_in_original(it)]
        mapping.update({package: moved(path) for package, path in mapping.items()})
    # For the processes that tests start.
    if folders:
        os.environ["PYTHONPATH"] = os.pathsep.join([*folders, os.environ["PYTHONPATH"].replace(STAND_IN, SITE)])


def stray_module():
    """A file that was loaded from the user's project, though the copy is under test."""
    return ORIGINAL and next(filter(is_in_original, loaded_files()), None)


if ORIGINAL:
    move_editable_installs()
distrust_bytecode()

"""Runs in every Python process of a build, so it only waits for a test tool to be imported."""

import os
import sys

# sitecustomize.py sets `SITE` and `STAND_IN`, the two spellings of its folder on PYTHONPATH.
FOLDER = os.path.dirname(SITE)  # noqa: F821
# For each module of a tool: the class in it, the function to wrap, and the part of the probe that wraps it.
TARGETS = {
    "_pytest.config": (None, "get_config", "pytest"),
    "unittest.main": ("TestProgram", "__init__", "unittest"),
    "unittest.runner": ("TextTestRunner", "run", "unittest"),
    "django.test.runner": ("DiscoverRunner", "run_tests", "unittest"),
}
NEEDS = {
    "pytest": ("session", "errors", "reports", "parameters", "recorder"),
    "unittest": ("session", "errors", "results"),
}
WRAPPERS = ("tox", "nox")


def load(part):
    name = "whyfail_" + part
    if name not in sys.modules:
        for other in NEEDS.get(part, ()):
            load(other)
        module = type(sys)(name)
        with open(os.path.join(FOLDER, "parts", part + ".py"), "rb") as source:
            exec(compile(source.read(), "<whyfail>", "exec"), vars(module))
        sys.modules[name] = module
    return sys.modules[name]


def wrap(module, class_name, name, part):
    import functools

    owner = getattr(module, class_name) if class_name else module
    real = getattr(owner, name)

    @functools.wraps(real)
    def wrapper(*args, **kwargs):
        try:
            watch = getattr(load(part), "watch_" + name.strip("_"))
        except Exception:
            watch = None
        return watch(real, *args, **kwargs) if watch else real(*args, **kwargs)

    setattr(owner, name, wrapper)


def on_import(module):
    try:
        if module.__name__ in WRAPPERS:
            load("wrappers").pass_probe_on(module.__name__)
        else:
            wrap(module, *TARGETS[module.__name__])
    except Exception:
        pass


class ImportWatcher:
    def find_spec(self, name, path=None, target=None):
        if name not in TARGETS and name not in WRAPPERS:
            return None
        later = [it for it in sys.meta_path[sys.meta_path.index(self) + 1 :] if hasattr(it, "find_spec")]
        spec = next(filter(None, (it.find_spec(name, path, target) for it in later)), None)
        # Other loaders are shared between modules, so they must not be patched.
        if spec and type(spec.loader).__name__ == "SourceFileLoader":

            def exec_module(module):
                del spec.loader.exec_module
                spec.loader.exec_module(module)
                on_import(module)

            spec.loader.exec_module = exec_module
        return spec


WATCHER = ImportWatcher()
sys.meta_path.insert(0, WATCHER)
if "WHYFAIL_PYTHON_FRESH" in os.environ:
    load("session")
    load("fresh")

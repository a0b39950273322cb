// The projects that are recorded beyond those of the conformance table.

const CONFTEST = `import pytest

@pytest.fixture(scope="session")
def database():
    raise ConnectionError("no database")

@pytest.fixture(scope="module")
def lease():
    yield
    raise OSError("lease is lost")
`;

const TESTS = `import json, pytest, unittest

def test_reads(database): pass
def test_writes(database): pass
def test_borrows(lease): pass

@pytest.mark.parametrize("name", ["it's $5"])
def test_price(name):
    assert {"id": 1, "price": 41} == {"id": 1, "price": 42}

def test_wraps():
    try:
        json.loads("{")
    except ValueError as error:
        raise RuntimeError("bad settings") from error

@pytest.mark.xfail(strict=True, reason="known bug")
def test_mended(): pass

class TestSizes(unittest.TestCase):
    def test_each(self):
        for size in (1, 2):
            with self.subTest(size=size):
                self.assertEqual(size, 1)
`;

const project = (files, ...args) => ({ files: { "pytest.ini": "[pytest]\n", ...files }, command: ["pytest", ...args] });
const withTests = (text, ...args) => project({ "test_cart.py": `import os\n${text}\n` }, ...args);
const TROUBLE = { "conftest.py": CONFTEST, "test_cart.py": TESTS };
const IMPORTS_PRICES = "import prices\n";

export const MORE_CASES = {
  trouble: project(TROUBLE, "--tb=no"),
  // Left to itself, xdist may end the module on the xfail test, which then hides the teardown's error.
  troubleInWorkers: project(TROUBLE, "--tb=no", "-n", "2", "--dist=loadfile"),
  long: project(TROUBLE),
  // Under xdist, pytest 9 quotes a subtest's values once more.
  shortInWorkers: project(TROUBLE, "--tb=short", "-v", "-n", "2", "--dist=loadfile", "-k", "not each and not mended"),
  native: project(TROUBLE, "--tb=native", "-q", "-k", "price or wraps or reads"),
  line: project(TROUBLE, "--tb=line", "-q"),
  deadWorker: withTests("def test_culprit(): os._exit(0)\ndef test_adds_up(): pass", "-n", "2"),
  brokenModule: project({ "prices.py": "\nimport rates\n", "test_a.py": IMPORTS_PRICES, "test_b.py": IMPORTS_PRICES }),
  brokenConftest: project({ "conftest.py": "\nimport rates\n" }),
  noMatch: withTests("def test_adds_up(): pass", "-k", "ads_up"),
  stopsEarly: withTests("def test_a(): assert 0\ndef test_b(): pass", "-xq"),
};

// The projects that are recorded beyond those of the conformance table.

const TROUBLE = `import unittest

class Ledger(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        raise ConnectionError("no database")

    def test_reads(self): pass
    def test_writes(self): pass

class Sizes(unittest.TestCase):
    def test_each(self):
        """Every size fits."""
        for size in (1, 2):
            with self.subTest(size=size):
                self.assertEqual(size, 1)

    def test_wraps(self):
        print("opening the settings")
        try:
            {}["port"]
        except KeyError as error:
            raise RuntimeError("bad settings") from error

    @unittest.expectedFailure
    def test_known(self): self.fail()

    def test_fits(self): pass

@unittest.skip("later")
class Later(unittest.TestCase):
    def test_nothing(self): pass
`;

const DJANGO = {
  "manage.py": `import os, sys
from django.core.management import execute_from_command_line
os.environ["DJANGO_SETTINGS_MODULE"] = "settings"
execute_from_command_line(sys.argv)
`,
  "settings.py": `SECRET_KEY = "x"
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3"}}
`,
  "cart/__init__.py": "",
  "cart/tests.py": `from django.test import TestCase

class Cart(TestCase):
    def test_adds_up(self): pass

    def test_page(self):
        self.assertJSONEqual('{"total": 41}', {"total": 42})
`,
};

const unittest = (files, ...args) => ({ files, command: ["python3", "-m", "unittest", ...args] });

export const MORE_CASES = {
  trouble: unittest({ "test_cart.py": TROUBLE }, "-v"),
  notImportable: unittest({ "tests/test_cart.py": TROUBLE }, "discover", "-s", "tests"),
  stopsEarly: unittest({ "test_cart.py": TROUBLE }, "-f", "test_cart.Sizes"),
  django: { files: DJANGO, command: ["python3", "manage.py", "test", "cart", "--shuffle", "7"] },
};

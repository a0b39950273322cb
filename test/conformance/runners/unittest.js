import { scrubPytest } from "../../pytest/scrub.js";
import { MORE_CASES } from "../../unittest/cases.js";

const withTests = (body, at) => ({ at, files: { "tests/__init__.py": "", "tests/test_cart.py": `${body}\n` } });
const besideOne = (body, at) =>
  withTests(
    `import os, time, unittest\n\nclass Cart(unittest.TestCase):\n    def test_adds_up(self):\n        pass\n\n    def test_culprit(self):\n        ${body}`,
    at,
  );

export default {
  command: ["python3", "-m", "unittest"],
  scrub: scrubPytest,
  hangSeconds: 5,
  cases: {
    pass: besideOne("pass"),
    failure: besideOne("self.assertEqual(sum([40, 1]), 42)", "tests/test_cart.py:8"),
    loadError: besideOne("assert 41 = 42", "tests/test_cart.py:8"),
    crash: besideOne("os._exit(0)"),
    hang: besideOne("time.sleep(3600)"),
    noTests: withTests(""),
    skipped: besideOne('self.skipTest("later")'),
    ...MORE_CASES,
  },
};

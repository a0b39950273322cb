import { RECEIPT } from "../scenarios.js";
import { bodiesOf, brackets, snake, testsOf } from "./source.js";

export function python(scenario, { usesUnittest }) {
  const equal = (got, want) => (usesUnittest ? `self.assertEqual(${got}, ${want})` : `assert ${got} == ${want}`);
  const tests = testsOf(scenario, bodiesOf(equal, { list: brackets }), (name, body) =>
    usesUnittest
      ? `    def test_${snake(name)}(self):\n        ${body}\n`
      : `def test_${snake(name)}():\n    ${body}\n`,
  );
  const head = usesUnittest ? "import unittest\nimport cart\n\nclass CartTest(unittest.TestCase):" : "import cart\n";
  return {
    "cart.py": `${scenario.importsLedger ? "import ledger\n" : ""}
def total(prices):
    return sum(prices)

def price(item):
    if item != "tea":
        raise ValueError(f"no price for {item}")
    return 250

def receipt():
    return [${RECEIPT.actual}]

def tax(country):
    raise RuntimeError("TAX_RATE is not set")
`,
    "test_cart.py": `${head}\n${tests}`,
  };
}

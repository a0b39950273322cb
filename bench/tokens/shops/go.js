import { RECEIPT } from "../scenarios.js";
import { bodiesOf, camel, testsOf } from "./source.js";

export function go(scenario) {
  const check = (got, want) =>
    String(want).startsWith("[]")
      ? `want := ${want}\n\tif got := ${got}; !slices.Equal(got, want) {\n\t\tt.Errorf("got %q, want %q", got, want)\n\t}`
      : `if got := ${got}; got != ${want} {\n\t\tt.Errorf("got %d, want ${want}", got)\n\t}`;
  const bodies = {
    ...bodiesOf(check, { list: (items, type = "int") => `[]${type}{${items}}`, call: (name) => name }),
    // One panic ends the package's run, so a failure that several tests meet is an error that they report.
    tax: `if _, err := tax("$1"); err != nil {\n\t\tt.Fatal(err)\n\t}`,
  };
  // For the same reason, the test that panics comes last.
  const ordered = scenario.tests.toSorted((a, b) => Number(a[1] === "unknownPrice") - Number(b[1] === "unknownPrice"));
  const tests = testsOf(
    { tests: ordered },
    bodies,
    (name, body) => `func ${camel(`Test ${name}`)}(t *testing.T) {\n\t${body}\n}\n`,
  );
  return {
    "go.mod": "module example.com/shop\n\ngo 1.22\n",
    "cart.go": `package shop

import "errors"
${scenario.importsLedger ? 'import "example.com/shop/ledger"\n' : ""}
func total(prices []int) (sum int) {
	for _, price := range prices {
		sum += price
	}
	return sum
}

func price(item string) int {
	if item != "tea" {
		panic("no price for " + item)
	}
	return 250
}

func receipt() []string {
	return []string{${RECEIPT.actual}}
}

func tax(country string) (int, error) {
	return 0, errors.New("TAX_RATE is not set")
}
`,
    "cart_test.go": `package shop\n\n${tests.includes("slices.") ? 'import "slices"\n' : ""}import "testing"\n\n${tests}`,
  };
}

import { RECEIPT } from "../scenarios.js";
import { bodiesOf, brackets, testsOf } from "./source.js";

/** `head` is the test file's imports, but for the shop's. */
export function javascript(scenario, { head = "", usesExpect, isModule }) {
  const equal = (got, want) => (usesExpect ? `expect(${got}).toEqual(${want});` : `assert.deepEqual(${got}, ${want});`);
  const tests = testsOf(
    scenario,
    bodiesOf(equal, { list: brackets }),
    (name, body) => `it("${name}", () => {\n  ${body}\n});\n`,
  );
  const load = (name) =>
    isModule ? `import ${name} from "./${name}.js";\n` : `const ${name} = require("./${name}.js");\n`;
  return {
    "package.json": JSON.stringify({ name: "shop", type: isModule ? "module" : "commonjs" }),
    "cart.js": `${scenario.importsLedger ? load("ledger") : ""}
function total(prices) {
  return prices.reduce((sum, price) => sum + price, 0);
}

function price(item) {
  if (item !== "tea") throw new Error(\`no price for \${item}\`);
  return 250;
}

function receipt() {
  return [${RECEIPT.actual}];
}

function tax(country) {
  throw new Error("TAX_RATE is not set");
}

${isModule ? "export default" : "module.exports ="} { total, price, receipt, tax };
`,
    "cart.test.js": `${head}${load("cart")}\n${tests}`,
  };
}

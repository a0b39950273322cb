// The projects that are recorded with each tool. The first seven are those of the conformance table.
import { COMMANDS, install, manifest, packageOf } from "./projects.js";

const TROUBLE = {
  "src/cart.js": 'throw new Error("no price list");\n',
  "load.test.js": 'beforeAll(() => {});\nrequire("./src/cart.js");\ntest("never runs", () => {});\n',
  "hooks.test.js": `describe("archive", () => {
  beforeAll(() => {
    throw new Error("shelf is locked");
  });
  test("reads", () => {});
  test("writes", () => {});
});
describe("pool", () => {
  afterEach(() => {
    throw new Error("ticket is lost");
  });
  test("lends", () => {});
});
`,
  "values.test.js": `describe("cart (EUR)", () => {
  test("costs $5 [net]", () => {
    expect({ id: 1, lines: [{ price: 41 }] }).toEqual({ id: 1, lines: [{ price: 42 }] });
  });
  test("twin", () => {});
  test("twin", () => expect(1).toBe(2));
});
describe("till", () => {
  beforeEach(() => {
    throw new Error("drawer is stuck");
  });
  test("opens", () => {});
  test("counts", () => {});
});
test("throws data", () => {
  throw { code: 7 };
});
test("wraps", () => {
  console.log("about to pay");
  throw new TypeError("cannot pay", { cause: new RangeError("over the limit") });
});
`,
};

const ONLY_WITH_EXPECT = `test("waits", () => new Promise(() => {}), 50);
test("snapshot", () => {
  expect("red").toMatchInlineSnapshot(\`"green"\`);
});
test.todo("later");
`;

/** Mocha runs nothing if one file does not load. */
function troubleOf(tool) {
  const { "load.test.js": load, ...loading } = TROUBLE;
  if (tool === "mocha" || tool === "node-test") return tool === "mocha" ? loading : TROUBLE;
  return { ...TROUBLE, "values.test.js": TROUBLE["values.test.js"] + ONLY_WITH_EXPECT };
}

const NO_DATABASE = '() => {\n  throw new Error("no database");\n};\n';
const GLOBAL_SET_UP = {
  jest: { "jest.config.json": '{ "globalSetup": "./up.js" }', "up.js": `module.exports = ${NO_DATABASE}` },
  vitest: {
    "vitest.config.mjs": 'export default { test: { globalSetup: "./up.js" } };',
    "up.js": `export default ${NO_DATABASE}`,
  },
};

export function rowOf(tool, more) {
  const project = (files, rest) => ({ files: packageOf(tool, files), ...rest });
  const besideOne = (body, rest) => project({ "cart.test.js": `test("adds up", () => {});\n${body}\n` }, rest);
  const cases = {
    pass: besideOne('test("is empty", () => {});'),
    failure: besideOne('test("culprit", () => expect(41).toBe(42));', { at: "cart.test.js:2" }),
    loadError: besideOne("const culprit = (;", { at: "cart.test.js:2" }),
    // Vitest replaces process.exit, and cannot see this.
    crash: besideOne(`test("culprit", () => process.${tool === "vitest" ? "reallyExit" : "exit"}(0));`),
    hang: besideOne('test("culprit", () => { for (;;); });'),
    noTests: project({}),
    skipped: besideOne('test.skip("is skipped", () => {});'),
    trouble: project(troubleOf(tool)),
    ...(GLOBAL_SET_UP[tool] && {
      noMatch: besideOne("", { command: ["npm", "test", "--", "-t", "ads up"] }),
      globalSetUp: project({ "cart.test.js": 'test("adds up", () => {});\n', ...GLOBAL_SET_UP[tool] }),
    }),
    stepAfter: project({
      ...manifest({ test: `${COMMANDS[tool].join(" ")} && eslint .` }, { devDependencies: { [tool]: "*" } }),
      "cart.test.js": 'test("culprit", () => expect(41).toBe(42));\n',
    }),
    ...more({ project, besideOne, trouble: troubleOf(tool) }),
  };
  const prepare = (folder) => install(tool, folder);
  return { command: ["npm", "test"], prepare, scrub, unread: /^scratch\/.*\.js$/, hangSeconds: 12, cases };
}

/** The tools name their own files from the project's folder, or by where this machine has them. */
function scrub(text) {
  return text
    .replace(/(?:\.\.\/)+[\w./-]*?node_modules\//g, "node_modules/")
    .replace(/\/opt\/[\w./-]*?node_modules\//g, "/opt/node/node_modules/");
}

import { rowOf } from "../../node/cases.js";

const coverage = { collectCoverage: true, coverageThreshold: { global: { functions: 100 } } };

export default rowOf("jest", ({ project }) => ({
  threshold: project({
    "jest.config.json": JSON.stringify(coverage),
    "cart.js": "exports.add = () => 1;\nexports.remove = () => 0;\n",
    "cart.test.js": 'test("adds", () => { require("./cart.js").add(); });\n',
  }),
  projects: project({
    "jest.config.json": JSON.stringify({
      projects: ["web", "api"].map((name) => ({ displayName: name, testMatch: [`**/${name}.test.js`] })),
    }),
    "web.test.js": 'test("renders", () => {});\n',
    "api.test.js": 'test("culprit", () => expect(41).toBe(42));\n',
  }),
  lateLog: project({
    "jest.config.json": '{ "maxWorkers": 1, "cache": false }',
    // The larger file runs first.
    "poll.test.js":
      'test("starts to poll, and never stops", () => {\n  setTimeout(() => console.log("polled"), 50);\n});\n',
    "wait.test.js": 'test("waits", () => new Promise((done) => setTimeout(done, 500)));\n',
  }),
  deadWorker: project({
    // A limit on memory makes Jest use workers even for one file.
    "jest.config.json": '{ "workerIdleMemoryLimit": "2GB" }',
    "cart.test.js": 'test("culprit", () => process.kill(process.pid, "SIGKILL"));\n',
  }),
}));

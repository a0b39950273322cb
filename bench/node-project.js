import { COMMANDS, install, packageOf } from "../test/node/projects.js";

const TESTS_IN_A_FILE = 100;
const MOST_FILES = 50;

/** A description of a test tool of Node for runners.js. */
export function nodeProject(tool) {
  const [program, ...args] = COMMANDS[tool];
  return {
    command: [program === "node" ? program : `node_modules/.bin/${program}`, ...args],
    prepare: (folder) => install(tool, folder),
    files: ({ passing, failing, printedMiB }) =>
      packageOf(tool, {
        ...testFiles("passes", passing, 0),
        ...testFiles("fails", failing, 1),
        ...(printedMiB > 0 && { "loud.test.js": loudTest(printedMiB) }),
      }),
  };
}

function testFiles(name, count, error) {
  const length = Math.min(Math.ceil(count / TESTS_IN_A_FILE), MOST_FILES);
  const text = `for (let n = 0; n < ${count / length}; n++) test("${name} " + n, () => expect(n).toBe(n + ${error}));\n`;
  return Object.fromEntries(Array.from({ length }, (_, at) => [`${name}-${at}.test.js`, text]));
}

/** It pauses, since no tool can pass output on while a test holds the thread. */
function loudTest(mebibytes) {
  return `test("is loud", async function () {
  this?.timeout?.(0);
  for (let n = 0; n < ${mebibytes}; n++) {
    console.log(("x".repeat(1023) + "\\n").repeat(1024));
    await new Promise((done) => setTimeout(done, 10));
  }
  expect(1).toBe(2);
}, 3_600_000);\n`;
}

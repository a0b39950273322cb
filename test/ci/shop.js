// A three-module project as a build left it, small enough to bend for each test.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { replayScenario } from "../maven/project.js";
import { scenarios } from "../maven/scenarios.js";
import { whyfail } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { pom, surefireReport } from "../support/reports.js";

const MODULES = { api: "Cart", core: "Money", "core/money": "Rate" };

/** `failures` maps a module to `{ test name: message }`. Each test fails on a line of its own, from `firstLine` on. */
export function shopFiles(failures = {}, { firstLine = 10, folder = "." } = {}) {
  const files = { "pom.xml": pom("shop", { modules: Object.keys(MODULES) }) };
  for (const [module, subject] of Object.entries(MODULES)) {
    const className = `shop.${subject}Test`;
    const failing = Object.entries(failures[module] ?? {}).map(([name, message], at) => {
      const trace = `java.lang.IllegalStateException\n\tat ${className}.run(${subject}Test.java:${firstLine + at})`;
      return [name, { message, trace, tag: "error", type: "java.lang.IllegalStateException" }];
    });
    files[`${module}/pom.xml`] = pom(subject.toLowerCase());
    files[`${module}/src/test/java/shop/${subject}Test.java`] = "// line\n".repeat(100);
    Object.assign(files, surefireReport(className, { passes: {}, ...Object.fromEntries(failing) }, module));
  }
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [join(folder, path), text]));
}

export function shop(failures, options) {
  return folderWith(shopFiles(failures, options));
}

/** A folder as a recorded Maven build left it, with its `maven.log`. */
export function recorded(name) {
  const dir = folderWith();
  replayScenario(
    dir,
    scenarios.find((scenario) => scenario.name === name),
  );
  return dir;
}

/** Saves the report of the project in `cwd`, and gives the file's path. */
export async function save(cwd, name = "report.json", flags = []) {
  const file = join(folderWith(), name);
  await whyfail(["why", "--format", "json", "--output", file, ...flags], { cwd });
  return file;
}

export function read(...path) {
  return readFileSync(join(...path), "utf8");
}

/** A copy of a saved report, after `change` has had its JSON. */
export function edited(file, change, name = "edited.json") {
  const json = JSON.parse(read(file));
  change(json);
  const copy = join(folderWith(), name);
  writeFileSync(copy, JSON.stringify(json));
  return copy;
}

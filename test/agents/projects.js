import { readFileSync, writeFileSync } from "node:fs";
import { expect } from "vitest";
import { replayScenario, writeScenario } from "../maven/project.js";
import { scenarios } from "../maven/scenarios.js";
import { whyfail } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { pom, surefireReport } from "../support/reports.js";

export const scenario = (name) => scenarios.find((it) => it.name === name);

/** A project as a recorded build left it. */
export function replayed(name) {
  const dir = folderWith();
  replayScenario(dir, scenario(name));
  return dir;
}

/** A broken project that has not been built. */
export function unbuilt(name) {
  const dir = folderWith();
  writeScenario(dir, scenario(name));
  return dir;
}

/**
 * A project whose tests `shop.CartTest#t0`, `t1`, … failed so. `frames` are lines of CartTest or pairs of a class
 * and a line, innermost first; by default each test fails on a line of its own.
 */
export function failing(failures) {
  const tests = failures.map(({ message, type = "org.opentest4j.AssertionFailedError", frames, causedBy }, at) => {
    const stack = (frames ?? [at + 1])
      .map((frame) => (Array.isArray(frame) ? frame : ["CartTest", frame]))
      .map(([name, line, method = "run"]) => `\n\tat shop.${name}.${method}(${name}.java:${line})`);
    const trace = `${type}: ${message}${stack.join("")}${causedBy ? `\nCaused by: ${causedBy}\n\t... 1 more` : ""}`;
    return [`t${at}`, { message, type, trace, tag: type.includes("Assert") ? "failure" : "error" }];
  });
  return folderWith({
    "pom.xml": pom("shop"),
    "src/test/java/shop/CartTest.java": "check();\n".repeat(500),
    "src/test/java/shop/Checks.java": "assertTrue(it);\n".repeat(50),
    ...surefireReport("shop.CartTest", Object.fromEntries(tests)),
  });
}

export const thrown = (message, more) => ({ message, type: "java.lang.IllegalStateException", ...more });

export function why(cwd, ...flags) {
  return whyfail(["why", ...flags], { cwd });
}

/** Replaces text in a file, which must have it. */
export function edit(file, from, to) {
  const text = readFileSync(file, "utf8");
  expect(text).toMatch(from);
  writeFileSync(file, text.replace(from, to));
}

import fc from "fast-check";
import { expect, test } from "vitest";
import { compareWithBaseline } from "../../src/compare/baseline.js";
import { exitStatusOf } from "../../src/triage/verdict.js";
import { close, fails, node, passes, reportOf, runners } from "./build.js";

const EVENTS = {
  passes: (name) => [passes(name), close],
  fails: (name) => [fails(name), close],
  crashes: (name) => [{ type: "begin", node: node(name) }],
  /** It exits with 1, and says nothing. */
  refuses: () => [{ type: "close", status: 1 }],
};
const NAMES = [...runners.map(({ name }) => name), "lint"];

/** What a shell does with these programs, of which `lint` is unknown to whyfail and prints nothing. */
function play({ order, operators, sources }, fates) {
  const steps = [];
  const [ran, skipped] = [[], []];
  let exitStatus = 0;
  for (const [at, name] of order.entries()) {
    const operator = at === 0 ? ";" : operators[at];
    const runs = operator === ";" || (operator === "&&") === (exitStatus === 0);
    (runs ? ran : skipped).push({ name, fate: fates[at], operator });
    if (!runs) continue;
    exitStatus = Number(fates[at] !== "passes");
    if (name !== "lint") steps.push([{ tool: name, source: sources[at] }, ...EVENTS[fates[at]](name)]);
  }
  const line = order.map((name, at) => (at === 0 ? name : `${operators[at]} ${name}`)).join(" ");
  return { report: reportOf(`sh -c '${line}'`, steps, { exitStatus }), ran, skipped, exitStatus };
}

const four = (arbitrary) => fc.array(arbitrary, { minLength: 4, maxLength: 4 });
const fates = four(fc.constantFrom("passes", "passes", "fails", ...Object.keys(EVENTS)));
const script = fc.record({
  order: fc.shuffledSubarray(NAMES, { minLength: 1 }),
  operators: four(fc.constantFrom(";", "&&", "||")),
  sources: four(fc.constantFrom("probe", "console")),
});

test("a list of steps passes exactly when its status is 0 and no test tool in it failed", () => {
  const check = (given, planted) => {
    const { report, ran, exitStatus } = play(given, planted);
    const tools = ran.filter(({ name }) => name !== "lint");
    expect(report.result === "passed").toBe(exitStatus === 0 && tools.every(({ fate }) => fate === "passes"));
    for (const { name } of tools.filter(({ fate }) => fate === "fails" || fate === "crashes"))
      expect(report.findings.map(({ tool }) => tool)).toContain(name);
  };
  fc.assert(fc.property(script, fates, check), { seed: 21, numRuns: 400 });
});

test("a known failure excuses no other step, and none that never ran", () => {
  let excused = 0;
  const check = (given, before, changes) => {
    const [base, now] = [
      play(given, before),
      play(
        given,
        before.map((it, at) => changes[at] ?? it),
      ),
    ];
    if (
      now.report.result !== "failed" ||
      exitStatusOf(compareWithBaseline(now.report, base.report), { failOnNew: true })
    )
      return;
    excused += 1;
    const known = base.ran.filter(({ fate }) => fate === "fails").map(({ name }) => name);
    // A script may overlook a linter, but the status must not be the linter's.
    const heeded = now.ran.filter(({ name }, at) => name !== "lint" || at === now.ran.length - 1);
    for (const { name, fate } of heeded)
      expect(fate === "passes" || (fate === "fails" && name !== "lint" && known.includes(name))).toBe(true);
    expect(now.skipped.filter(({ name, operator }) => name !== "lint" && operator === "&&")).toEqual([]);
  };
  const changes = four(fc.option(fc.constantFrom(...Object.keys(EVENTS)), { freq: 2 }));
  fc.assert(fc.property(script, fates, changes, check), { seed: 21, numRuns: 600 });
  expect(excused).toBeGreaterThan(10);
});

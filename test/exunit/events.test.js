import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { folderWith } from "../support/folders.js";
import { replay } from "./replay.js";
import { shop } from "./scenarios.js";

const projectRoot = folderWith(shop);
const file = join(projectRoot, "test/cart_test.exs");
const name = { module: "Elixir.CartTest", name: "test adds up", line: 3, parameters: null };
const frame = {
  module: "Cart",
  function: "total",
  arity: 1,
  arguments: ["[]"],
  file: "lib/cart.ex",
  line: 2,
  app: "shop",
};
const side = (text) => ({ short: text, whole: text });
const failure = {
  kind: "assertion",
  type: "Elixir.ExUnit.AssertionError",
  message: "no",
  headline: "no",
  frames: [frame],
};
const failures = [
  { ...failure, expr: "a == b", left: side("1"), right: side("2") },
  { kind: "exit", message: "", frames: [], cause: failure },
];
const failedRun = [
  { event: "suite_started", seed: 7, folder: projectRoot },
  { event: "module_started", module: name.module, file, tests: [name] },
  { event: "test_started", ...name },
  { event: "test_finished", ...name, state: "failed", failures, time: 5, tags: { file }, logs: "" },
  { event: "module_finished", module: name.module, parameters: null, failures: [] },
  { event: "suite_finished", time: 9 },
  {
    event: "coverage",
    modules: [{ module: "Cart", file: join(projectRoot, "lib/cart.ex"), ignored: false, lines: [[2, 1]] }],
  },
];
const toText = (events) => events.map((event) => `${JSON.stringify(event)}\n`).join("");

/** The document of a `mix test` that writes these events and, as after `System.halt(0)`, exits with 0. */
async function documentOf(events) {
  return (await replay(projectRoot, { status: 0, cover: true, events: events.toString().split("\n").slice(0, -1) }))
    .document;
}

const placesIn = (value) =>
  Object.entries(value).flatMap(([key, item]) => [
    [value, key],
    ...(item && typeof item === "object" ? placesIn(item) : []),
  ]);

const cutOff = fc.nat(toText(failedRun).length).map((end) => toText(failedRun).slice(0, end));
const overwritten = fc.tuple(fc.nat(toText(failedRun).length), fc.uint8Array({ maxLength: 8 })).map(([at, bytes]) => {
  const text = Buffer.from(toText(failedRun));
  Buffer.from(bytes).copy(text, at);
  return text;
});
const mistyped = fc
  .tuple(fc.nat(), fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.integer(), fc.string()))
  .map(([nth, value]) => {
    const events = JSON.parse(JSON.stringify(failedRun));
    const places = placesIn(events);
    const [parent, key] = places[nth % places.length];
    parent[key] = value;
    return toText(events);
  });

test("whole events give their failure", async () => {
  expect(await documentOf(toText(failedRun))).toMatchObject({
    tests: [{ name: name.name }],
    coverage: { total_lines: 1 },
  });
});

test("damaged events give a valid document, and never a pass", async () => {
  const fails = async (events) => (await documentOf(events)).summary.result === "failed";
  await fc.assert(fc.asyncProperty(fc.oneof(cutOff, overwritten, mistyped), fails), { seed: 3, numRuns: 500 });
});

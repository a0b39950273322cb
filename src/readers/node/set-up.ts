// Recognises a failed `beforeAll` or `beforeEach` among a file's failed tests.
import { groupBy } from "../../text/order.js";
import type { FileResult, RawTest } from "./probe-events.js";
import type { NodeTool } from "./tool.js";

/** Some tools fail each test of a group with the error of their set-up. This makes that one failure, of the group. */
export function withSetUpFailures(result: FileResult, { failedHook }: Pick<NodeTool, "failedHook">): FileResult {
  const failed = result.tests.filter(({ state, errors }) => state === "failed" && errors);
  const broken = [...result.broken];
  for (const tests of groupBy(failed, ({ errors }) => withoutNodeFrames(errors?.[0]?.stack)).values()) {
    const [first, second] = tests;
    const hook = first.hook ?? failedHook?.(first, result.file);
    if (hook !== "beforeAll" && !(hook === "beforeEach" && second)) continue;
    const names = commonGroup(tests);
    // If some test of the group got past the set-up, the group's command would not reproduce this failure.
    if (result.tests.filter((it) => it.state !== "skipped" && isIn(names, it)).length > tests.length) continue;
    for (const test of tests) test.state = "invalid";
    // Merge with the group's other failure, since two would have the same identity.
    const at = broken.findIndex((it) => it.names.join("\n") === names.join("\n"));
    const [same] = at < 0 ? [] : broken.splice(at, 1);
    const errors = [...(first.errors ?? []), ...(same?.errors ?? [])];
    broken.push({ names, errors, lost: tests.map((it) => it.names), output: first.output });
  }
  return { ...result, broken };
}

/** Node's own frames differ from test to test, depending on how the runner reached it. */
function withoutNodeFrames(stack = ""): string {
  return stack.replace(/\n *at (?:.*\bnode:.*|.*<anonymous>\)|async Promise\..*)/g, "");
}

function commonGroup([first, ...others]: [RawTest, ...RawTest[]]): string[] {
  let names = first.names.slice(0, -1);
  for (const test of others) while (!isIn(names, test)) names = names.slice(0, -1);
  return names;
}

export function isIn(group: string[], { names }: { names: string[] }): boolean {
  return names.length > group.length && group.every((name, at) => names[at] === name);
}

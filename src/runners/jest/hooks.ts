// Finds the hook in which a Jest test failed, which Jest does not report.
import { readStack } from "../../languages/javascript.js";
import type { RawTest } from "../../readers/node/probe-events.js";
import { readOrEmpty } from "../../system/files.js";
import { stripColors } from "../../text/clean.js";

const BLOCK = /(?<![\w.$])(beforeAll|beforeEach|afterEach|afterAll|[fx]?(?:test|it|describe))\b[\w.]*\s*[(`]/g;
/** Jest's own frames, which a stack has until the first `await`. */
const IN_TEST = /^ +at _callCircusTest /m;
const IN_GROUP_HOOK = /^ +at _callCircusHook .*\n +at (?:async )?_runTestsForDescribeBlock/m;

let last = { file: "", lines: [] as string[] };

/** Goes by the outermost frame in the test file that is not a `describe`. */
export function failedHook({ errors }: RawTest, file: string): string | undefined {
  const stack = stripColors(errors?.[0]?.stack ?? "");
  if (IN_TEST.test(stack)) return undefined;
  if (IN_GROUP_HOOK.test(stack)) return "beforeAll";
  if (last.file !== file) last = { file, lines: readOrEmpty(file).split("\n") };
  return readStack(stack)
    .positions.flatMap(({ path, line }) => (file.endsWith(path) ? [blockAround(last.lines, line)] : []))
    .findLast((block) => !block?.endsWith("describe"));
}

function blockAround(lines: string[], line: number): string | undefined {
  for (let at = line - 1; at >= 0; at -= 1) {
    const block = [...(lines[at] ?? "").matchAll(BLOCK)].at(-1);
    if (block) return block[1];
  }
  return undefined;
}

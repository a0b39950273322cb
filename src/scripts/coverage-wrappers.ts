// The calls of `nyc npm test` and `c8 npm test`, which only measure the script that follows them.

import { join } from "node:path";
import type { Call } from "../model/script.js";
import { readOrEmpty } from "../system/files.js";
import { baseName } from "../text/paths.js";
import { callIn, folderOf, type Scope } from "./scope.js";

const CONFIGS = [".nycrc", ".nycrc.json", ".nycrc.yml", ".nycrc.yaml", "nyc.config.js", "package.json"];

export function coverageWrapperCalls(argv: string[], scope: Scope): Call[] | undefined {
  const [program = "", ...args] = argv[0] === "npx" ? argv.slice(1) : argv;
  const at = args.findIndex((word) => /^(?:npm|pnpm|yarn)$/.test(word));
  if (!/^(?:nyc|c8)$/.test(baseName(program)) || at < 0) return undefined;
  // nyc may load a compiler with `--require`, and then the script does not work without nyc.
  const config = CONFIGS.map((file) => readOrEmpty(join(folderOf(scope), file))).join("\n");
  const loadsMore =
    args.slice(0, at).some((word) => /^(?:-i|--require)\b/.test(word)) || /\brequire["']?: *(?:\[|$)/m.test(config);
  const calls = scope.read(args.slice(at), { ...scope, isExact: scope.isExact && !loadsMore });
  // A few tests never meet a coverage threshold, so their command must leave nyc out. A missed threshold is reported by
  // the test tool's step.
  const hasThreshold = /check-?coverage|--100\b/i.test([...args.slice(0, at), config].join(" "));
  return hasThreshold
    ? [...calls, { ...callIn(scope, ["npx", program, "check-coverage"]), canFailCommand: false }]
    : calls;
}

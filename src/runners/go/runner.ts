import { join } from "node:path";
import type { Runner } from "../../model/runner.js";
import { isFile } from "../../system/files.js";
import { parseArguments, runsNoTests } from "./arguments.js";
import { attach } from "./attach.js";
import { commandFor, packageCommand, parseSelector, requirePackage, unfiltered } from "./commands.js";
import { goConsole } from "./console.js";

export const go: Runner = {
  name: "go",
  wording: { tool: "go test", buildFile: "go.mod", selector: "calc:TestAdd/small" },
  isProject: (projectRoot) => ["go.mod", "go.work"].some((name) => isFile(join(projectRoot, name))),
  claims(command) {
    const args = parseArguments(command);
    return args !== undefined && !runsNoTests(args);
  },
  attach,
  console: goConsole,
  open: (projectRoot) => ({
    command(target, given) {
      if (target.module && !given) requirePackage(projectRoot, target.module);
      return commandFor(projectRoot, target, given);
    },
    suiteCommand: (finding, given, seed) => packageCommand(projectRoot, finding, given, seed),
    unfiltered,
    parseSelector: (text) => parseSelector(projectRoot, text),
    batchOf: ({ modulePath }) => modulePath,
  }),
};

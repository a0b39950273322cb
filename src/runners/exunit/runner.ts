import { join } from "node:path";
import type { Command } from "../../model/command.js";
import type { Runner } from "../../model/runner.js";
import { isFile } from "../../system/files.js";
import { isMix } from "./arguments.js";
import { attachToMixTest } from "./attach.js";
import { attachBehindScript } from "./behind-script.js";
import { copyNeeds } from "./build-folder.js";
import { commandFor, parseSelector } from "./commands.js";
import { exunitConsole } from "./console.js";
import { unwrapFileByFile } from "./in-order.js";
import { type ExUnitOptions, unwrapCoverage } from "./options.js";
import { readMixProject } from "./project.js";

export const exunit = exunitWith({});

export function exunitWith(options: ExUnitOptions): Runner {
  return {
    name: "exunit",
    wording: { tool: "ExUnit", buildFile: "mix.exs", selector: "test/cart_test.exs:12" },
    isProject,
    claims,
    attach(command, request) {
      if (!claims(request.given)) {
        const mayTest = request.calls.some(isMix) || isProject(request.projectRoot);
        return mayTest ? attachBehindScript(command, request) : undefined;
      }
      const unwrapped = unwrapCoverage(command);
      // Listing, coverage and advice are about the user's own command, not about a rerun.
      const isRerun = request.target !== undefined || request.fresh;
      return attachToMixTest(unwrapped.command, unwrapped.options ?? (isRerun ? {} : options), request);
    },
    console: exunitConsole,
    open(projectRoot, given) {
      const project = readMixProject(projectRoot, given?.cwd);
      return {
        modules: project.modules,
        command: (target, own) => commandFor(target, own && mixTestOf(own)),
        parseSelector: (text) => parseSelector(projectRoot, text),
        copyNeeds: (copyRoot) => copyNeeds(project, copyRoot),
      };
    },
  };
}

function isProject(projectRoot: string): boolean {
  return isFile(join(projectRoot, "mix.exs"));
}

function claims(command: Command): boolean {
  const own = mixTestOf(command);
  return isMix(own) && own.argv[1] === "test";
}

function mixTestOf(command: Command): Command {
  return unwrapFileByFile(command) ?? unwrapCoverage(command).command;
}

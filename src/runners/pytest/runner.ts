import type { Runner } from "../../model/runner.js";
import { attachProbe } from "../../readers/python/attach.js";
import { HOME_VARIABLE } from "../../readers/python/inject.js";
import { testToolOf, usualLauncher } from "../../readers/python/project.js";
import { folderModule } from "../../readers/reports/empty-run.js";
import { commandFor, unfiltered } from "./commands.js";
import { pytestConsole } from "./console.js";
import { parseSelector, readSelector } from "./selector.js";
import { tool } from "./tool.js";

export const pytest: Runner = {
  name: tool.name,
  wording: { tool: "pytest", buildFile: "pytest.ini", selector: "tests/test_cart.py::test_total" },
  isProject: (root) => testToolOf(root) === "pytest",
  claims: tool.claims,
  attach: (command, request) => attachProbe(tool, pytestConsole, command, request),
  console: pytestConsole,
  open: (root) => ({
    modules: [folderModule(root)],
    command: (target, own) => commandFor(root, target, own ?? { argv: usualLauncher(root, "pytest") }),
    unfiltered,
    isSerial(test) {
      const { paths, isDistributed } = readSelector(test).traits;
      // Only the probe knows the paths. A log may not show the workers.
      return paths !== undefined && !isDistributed;
    },
    parseSelector: (text) => parseSelector(root, text),
    copyNeeds: (_copy, _command, test) => ({
      // Poetry and similar tools find an environment by the project's path, which a copy does not share.
      virtualEnv: (test && readSelector(test).traits.environment) || undefined,
      env: { [HOME_VARIABLE]: root },
    }),
  }),
};

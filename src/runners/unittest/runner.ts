import type { Runner } from "../../model/runner.js";
import { attachProbe } from "../../readers/python/attach.js";
import { HOME_VARIABLE } from "../../readers/python/inject.js";
import { testToolOf } from "../../readers/python/project.js";
import { folderModule } from "../../readers/reports/empty-run.js";
import { commandFor, parseSelector, unittestStart, usualCommand } from "./commands.js";
import { unittestConsole } from "./console.js";
import { tool } from "./tool.js";

export const unittest: Runner = {
  name: tool.name,
  wording: { tool: "unittest", buildFile: "manage.py", selector: "tests.test_cart.CartTests.test_total" },
  isProject: (root) => testToolOf(root) === "unittest",
  claims: tool.claims,
  attach: (command, request) => attachProbe(tool, unittestConsole, command, request),
  console: unittestConsole,
  open: (root, given = usualCommand(root)) => ({
    modules: [folderModule(root)],
    cannot:
      unittestStart(given, root)?.style === "django" ? undefined : { seed: "unittest does not shuffle its tests" },
    command: (target, own = given) => commandFor(root, target, own),
    isSerial: () => unittestStart(given, root) !== undefined && !given.argv.some((it) => it.includes("--parallel")),
    parseSelector: (text) => parseSelector(root, text),
    copyNeeds: () => ({ env: { [HOME_VARIABLE]: root } }),
  }),
};

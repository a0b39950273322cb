import { resolve } from "node:path";
import type { PythonTool } from "../../readers/python/session.js";
import { pytestStart } from "./commands.js";
import { nameOf } from "./names.js";
import { report } from "./report.js";

export const tool: PythonTool = {
  name: "pytest",
  claims: ({ argv }) => pytestStart(argv) !== undefined,
  advice: "add --maxfail=0",
  nameOf,
  probeKey: (key, root) => key.replace(/^.*?(?=::)/s, (file) => resolve(root, file)),
  report,
};

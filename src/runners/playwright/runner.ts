import escapeStringRegexp from "escape-string-regexp";
import type { Runner } from "../../model/runner.js";
import { launcherLength, safePath, selectingProject } from "../../readers/listing/commands.js";
import { type FlagTable, flagWords, parseFlags, withoutFlags } from "../../shell/flags.js";
import { unique } from "../../text/order.js";
import { playwrightConsole } from "./console.js";

const PROGRAM = /^playwright$/;
const SELECTING = ["grep", "grep-invert", "shard", "test-list", "test-list-invert"];
const OPTIONS = ["config", "browser", "reporter", "retries", "timeout", "global-timeout", "workers", "max-failures"];
const FLAGS: FlagTable = {
  values: [...SELECTING, ...OPTIONS, "output", "repeat-each", "trace", "tsconfig"],
  lists: ["project"],
  letters: { c: "config", g: "grep", j: "workers" },
};

export const playwright: Runner = {
  name: "playwright",
  wording: { tool: "Playwright" },
  claims: ({ argv }) => argv[launcherLength(argv, PROGRAM) || argv.length] === "test",
  console: playwrightConsole,
  open: () =>
    selectingProject(["npx", "playwright", "test"], (tests, { argv }) => {
      const selectors = tests.map(({ selector = [] }) => selector);
      if (!selectors.every(([file]) => safePath(file))) return undefined;
      const length = launcherLength(argv, PROGRAM) + 1;
      const flags = parseFlags(argv.slice(length), FLAGS);
      const kept = withoutFlags(flags, "", "--", ...SELECTING, "project", "last-failed", "only-changed");
      // Playwright takes a file as a regular expression. The tests of a loop share a line, so `--grep` tells them
      // apart.
      const places = selectors.map(([file = "", line]) => `${file.replace(/[()[\]+$]/g, "\\$&")}:${line}`);
      const titles = tests.map(({ name }) => escapeStringRegexp(name.split(" › ").at(-1) ?? ""));
      const projects = selectors.flatMap(([, , project]) => (project ? `--project=${project}` : []));
      return [
        ...argv.slice(0, length),
        ...unique([...places, ...projects]),
        `--grep=${titles.join("|")}`,
        ...flagWords(kept),
      ];
    }),
};

import type { Runner } from "../../model/runner.js";
import { launcherLength, selectingProject } from "../../readers/listing/commands.js";
import { unique } from "../../text/order.js";
import { dotnetConsole } from "./console.js";

export const dotnet: Runner = {
  name: "dotnet",
  wording: { tool: "dotnet test" },
  claims: ({ argv }) => launcherLength(argv, /^dotnet$/) === 1 && argv[1] === "test",
  console: dotnetConsole,
  open: () =>
    selectingProject(["dotnet", "test"], (tests, { argv }) => {
      const names = unique(tests.map(({ selector }) => selector?.[0] ?? ""));
      if (names.includes("")) return undefined;
      // A name without its class is matched as a substring, since NUnit's names also end in their arguments.
      const filter = names.map((name) => `FullyQualifiedName${name.startsWith(".") ? "~" : "="}${name}`).join("|");
      // `--no-build` would not see a fix.
      const isDropped = (word: string, at: number): boolean =>
        /^--(?:no-build$|filter(?:$|[=:]))/.test(word) || argv[at - 1] === "--filter";
      const kept = argv.filter((word, at) => !isDropped(word, at));
      return kept.toSpliced(kept.includes("--") ? kept.indexOf("--") : kept.length, 0, "--filter", filter);
    }),
};

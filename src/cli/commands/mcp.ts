import type { Command } from "commander";
import type { Scope } from "../../mcp/tools.js";
import { examples, projectFlag, reportsFlag } from "../flags.js";

export function defineMcp(command: Command): void {
  reportsFlag(projectFlag(command)).option("--ci", "also offer read_ci_run, which reads this repository's CI runs");
  examples(command, ["whyfail mcp", "whyfail mcp --ci --project ~/src/shop"]).action(async (flags: Partial<Scope>) =>
    (await import("../../mcp/server.js")).serve(flags),
  );
}

import type { Command } from "commander";
import { examples, projectFlag, reportsFlag } from "../flags.js";

export function defineMcp(command: Command): void {
  examples(reportsFlag(projectFlag(command)), ["whyfail mcp", "whyfail mcp --project ~/src/shop"]).action(
    async (flags: { project?: string; reports?: string[] }) => (await import("../../mcp/server.js")).serve(flags),
  );
}

import type { Command } from "commander";
import type { ExplainOptions } from "../../app/explain.js";
import { documentFlags, examples, projectFlag } from "../flags.js";
import { emit, styleFor } from "../present.js";

export function defineExplain(command: Command): void {
  command.argument("[finding]", "its number in the last report, or the start of its ID (default: the only one)");
  examples(documentFlags(projectFlag(command), ["text", "json"], "text"), [
    "whyfail explain api-carttest-addsup-failure",
    "whyfail explain 2 --format json --budget 2000",
  ]).action(async (id: string | undefined, flags: Partial<ExplainOptions> & { output?: string }) => {
    const { explain } = await import("../../app/explain.js");
    await emit(explain(id, { format: "text", ...flags, ...styleFor(flags) }), flags.output);
  });
}

// Installs the `mix test.json` task, for `whyfail mix --install-task`.
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { OutputOf } from "../../model/runner.js";
import { WhyfailError } from "../../system/errors.js";
import { packageFile } from "../../system/package.js";

/** Builds the archive with the user's own Elixir, since a beam may not load on another, and installs it. */
export async function installTask(outputOf: OutputOf): Promise<void> {
  const cwd = mkdtempSync(join(tmpdir(), "whyfail-"));
  const env = {
    WHYFAIL_NODE: process.execPath,
    WHYFAIL_SCRIPT: packageFile("dist", "whyfail.cjs"),
    MIX_ENV: "prod",
    MIX_BUILD_PATH: join(cwd, "_build"),
  };
  try {
    cpSync(packageFile("probe", "task"), cwd, { recursive: true });
    for (const args of [
      ["archive.build", "-o", "whyfail.ez"],
      ["archive.install", "--force", "whyfail.ez"],
    ]) {
      const { exitStatus, lines } = await outputOf({ argv: ["mix", ...args], env }, cwd);
      if (exitStatus !== 0)
        throw new WhyfailError(
          `mix ${args[0]} failed: ${lines.filter(Boolean).slice(0, 3).join(" | ")}`,
          "Check that MIX_HOME can be written to.",
        );
    }
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

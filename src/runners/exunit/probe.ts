import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "../../model/command.js";
import type { ObserveRequest } from "../../model/runner.js";
import { cacheFolder, makeCacheFolder } from "../../system/cache.js";
import { listFolder } from "../../system/files.js";
import { packageFile } from "../../system/package.js";
import { shortHash } from "../../text/hash.js";
import type { TestName } from "./events.js";

export interface ProbeOptions {
  /** Run exactly these tests. */
  only?: Pick<TestName, "module" | "name">[];
  list?: boolean;
  cover?: boolean;
  /** Run no test if the project's configuration has `enforce_failed`. */
  mayRefuse?: boolean;
  /** Leave Mix's record of failures as it is. */
  keepsFailureRecord?: boolean;
  /** The command is not `mix test`, so the probe must be attached through the environment alone. */
  isScript?: boolean;
}

/** Adds the probe to `mix test` as a formatter, and gives the file that it writes to. The project needs no change. */
export function attachProbe(
  command: Command,
  { scratch, captureLogs }: ObserveRequest,
  { only, list, cover, mayRefuse, keepsFailureRecord, isScript }: ProbeOptions,
): { command: Command; events: string } {
  const [events, onlyFile] = [join(scratch(), "exunit-events"), join(scratch(), "exunit-only")];
  if (only)
    writeFileSync(
      onlyFile,
      only.map(({ module, name }) => `{${erlangBinary(module)},${erlangBinary(name)}}.\n`).join(""),
    );
  const flags = command.env?.ERL_AFLAGS ?? process.env.ERL_AFLAGS ?? "";
  // Every variable is set, with "" for off, so that none is inherited from an outer whyfail run.
  const env = {
    ...command.env,
    ERL_AFLAGS: `-run file eval "${packageFile("probe", "boot.erl")}" ${flags}`,
    WHYFAIL_EXUNIT_ERL_AFLAGS: flags,
    WHYFAIL_EXUNIT_PROBE: packageFile("probe"),
    WHYFAIL_EXUNIT_BEAMS: beamCache(),
    WHYFAIL_EXUNIT_EVENTS: events,
    WHYFAIL_EXUNIT_ONLY: only ? onlyFile : "",
    WHYFAIL_EXUNIT_LIST: list ? "1" : "",
    WHYFAIL_EXUNIT_COVER: cover ? "1" : "",
    WHYFAIL_EXUNIT_ENFORCE: mayRefuse ? "1" : "",
    WHYFAIL_EXUNIT_RECORD: keepsFailureRecord ? join(scratch(), "exunit-record") : "",
    WHYFAIL_EXUNIT_LOGS: captureLogs ? "1" : "",
    WHYFAIL_EXUNIT_SCRIPT: isScript ? "1" : "",
  };
  if (isScript) return { command: { ...command, env }, events };
  const args = command.argv.slice(2);
  const firstOption = args.findIndex((arg) => arg.startsWith("-"));
  args.splice(firstOption < 0 ? args.length : firstOption, 0, "--formatter", "Whyfail.Formatter");
  const argv = [...command.argv.slice(0, 2), ...args];
  return { command: { ...command, argv, env }, events };
}

/** Where the compiled probe is kept. The VM adds its own versions to the name. */
function beamCache(): string {
  const sources = listFolder(packageFile("probe")).filter(({ name }) => name.endsWith(".exs"));
  const hash = shortHash(sources.map(({ name }) => readFileSync(packageFile("probe", name), "utf8")).join(""));
  try {
    makeCacheFolder(cacheFolder("probe"));
  } catch {
    // Without a cache, the probe is compiled for each run.
  }
  return cacheFolder("probe", hash);
}

function erlangBinary(text: string): string {
  return `<<${Buffer.from(text).join(",")}>>`;
}

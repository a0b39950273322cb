// Saves the environment and start time of the last run, so that a diagnosis can run it the same way.
import { readFileSync } from "node:fs";
import type { RunVariables } from "../model/diagnosis.js";
import type { Report } from "../model/report.js";
import { createRedactor, secretsOfEnvironment } from "../redaction/redact.js";
import { isSecretName } from "../redaction/secrets.js";
import { projectCache, writeCached } from "../system/cache.js";

/** A long run of letters and digits may be a key, whatever its variable is called. */
const MAY_BE_KEY = /(?<![A-Za-z\d])(?=[A-Za-z]{0,40}\d)[A-Za-z\d]{12}/;
const LONGEST_VALUE = 4096;

export interface RunConditions {
  startedAt: number;
  endedAt: number;
  variables: RunVariables;
}

const fileOf = (projectRoot: string): string => projectCache(projectRoot, "conditions.json");

/** Each variable, with null for a value that may be a secret. */
export function withoutSecrets(env: Record<string, string | undefined>): RunVariables {
  const redact = createRedactor(secretsOfEnvironment(env));
  const isPlain = (name: string, value: string): boolean =>
    !isSecretName(name) &&
    value.length <= LONGEST_VALUE &&
    (name.endsWith("PATH") || !MAY_BE_KEY.test(value)) &&
    redact(value) === value;
  return Object.fromEntries(
    Object.entries(env).map(([name, value = ""]) => [name, isPlain(name, value) ? value : null]),
  );
}

export function saveRunConditions({ projectRoot, run, findings, flaky, detail }: Report, startedAt: number): void {
  if (!run || findings.length + flaky.length === 0) return;
  const conditions = { startedAt, endedAt: detail.endedAt, variables: withoutSecrets(process.env) };
  writeCached(fileOf(projectRoot), JSON.stringify(conditions));
}

/** Gives nothing if the saved conditions belong to another run. */
export function loadRunConditions({ projectRoot, detail }: Report): RunConditions | undefined {
  try {
    const found: RunConditions = JSON.parse(readFileSync(fileOf(projectRoot), "utf8"));
    return detail.endedAt !== undefined && found.endedAt === detail.endedAt ? found : undefined;
  } catch {
    return undefined;
  }
}

import type { z } from "zod";
import type { ProviderContext } from "../model/provider.js";
import { describeError, WhyfailError } from "../system/errors.js";
import { readTextChunks } from "../system/read-text.js";
import { cleanText, oneLine } from "../text/clean.js";
import { providerContextSchema, reportSchema, type SavedReport } from "./schema.js";

const MAX_SAVED_LENGTH = 128 * 1024 * 1024;

export function readSavedReport(path: string): SavedReport {
  return readJson(path, reportSchema, "saved report", "Save one with `--format json --output FILE`.");
}

export function readProviderContext(path: string): ProviderContext {
  return readJson(
    path,
    providerContextSchema,
    "provider context",
    "Give a file in the shape of `providerContext` in the JSON report.",
  );
}

/** The file may come from anyone, so its size is limited, its shape is checked, and control characters are removed. */
function readJson<T>(path: string, schema: z.ZodType<T>, what: string, hint: string): T {
  const refuse = (reason: string, advice = hint): WhyfailError =>
    new WhyfailError(`cannot use ${oneLine(path)} as a ${what}: ${reason}`, advice);
  let json: { schemaVersion?: unknown } | null;
  try {
    json = JSON.parse(readBounded(path), (_key, value) => (typeof value === "string" ? cleanText(value) : value));
  } catch (error) {
    throw refuse(error instanceof SyntaxError ? "it is not valid JSON, or is cut off" : describeError(error));
  }
  const version = json?.schemaVersion;
  if (typeof version === "number" && version > 1)
    throw refuse(`its schemaVersion ${version} is newer than this whyfail reads`, "Upgrade whyfail.");
  const parsed = schema.safeParse(json);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  if (issue?.path[0] === "schemaVersion") throw refuse("it has no schemaVersion 1, as whyfail's json format has");
  throw refuse(`${issue?.path.join(".") || "its top level"} is wrong (${issue?.message})`);
}

function readBounded(path: string): string {
  let text = "";
  for (const chunk of readTextChunks(path)) {
    text += chunk;
    if (text.length > MAX_SAVED_LENGTH) throw new Error(`it is larger than ${MAX_SAVED_LENGTH / 1024 / 1024} MiB`);
  }
  return text;
}

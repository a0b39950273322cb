import { readFileSync } from "node:fs";
import { join } from "node:path";

/** A file that ships with whyfail. Both bundles lie in `dist/`. */
export function packageFile(...parts: string[]): string {
  return join(import.meta.filename, "..", "..", ...parts);
}

export function packageVersion(): string {
  return JSON.parse(readFileSync(packageFile("package.json"), "utf8")).version;
}

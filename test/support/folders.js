import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** Made and removed by setup.js. */
export const testHome = process.env.WHYFAIL_TEST_HOME;

/** A new folder that holds `files`, given as `{ path: text or bytes }`. */
export function folderWith(files = {}) {
  return writeFiles(mkdtempSync(join(testHome, "case-")), files);
}

export function writeFiles(dir, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), content);
  }
  return dir;
}

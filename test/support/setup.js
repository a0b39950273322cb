import { mkdtempSync, realpathSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compileSource } from "./compiled-source.js";

/** One folder for all that the tests write, so that none of it outlives them. */
export default async function setup() {
  await compileSource();
  const home = realpathSync(mkdtempSync(join(tmpdir(), "whyfail-test-")));
  process.env.WHYFAIL_TEST_HOME = home;
  // Vitest waits for its last worker meanwhile, and a long synchronous removal makes that time out.
  return () => rm(home, { recursive: true, force: true });
}

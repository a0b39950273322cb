import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** One folder for all that the tests write, so that none of it outlives them. */
export default function setup() {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "whyfail-test-")));
  process.env.WHYFAIL_TEST_HOME = home;
  return () => rmSync(home, { recursive: true, force: true });
}

import { join } from "node:path";
import { expect, test } from "vitest";
import { whyfail } from "../../support/cli.js";
import { folderWith } from "../../support/folders.js";
import { HEAD } from "../server.js";
import { logOf, startGithub } from "./github.js";
import { failed, recorded, SHOP } from "./world.js";

const MIB = 1024 * 1024;

test("50 failed jobs with 20 MB each are read in 200 MiB", async () => {
  const noise = Array.from(
    { length: 200_000 },
    (_, at) => `Downloading package-${at} from the mirror: 12 kB of 300 kB, at 1.5 MB/s\n`,
  );
  const output = noise.join("") + recorded("total-fails");
  const bytes = Buffer.from(logOf({ run: { sha: HEAD }, state: "failed", command: "make check", output }));
  expect(bytes.length).toBeGreaterThan(20e6);
  const log = (response) => response.end(bytes);
  const host = await startGithub([
    { jobs: Array.from({ length: 50 }, (_, at) => failed(`test (${at})`, "passes", { log })) },
  ]);
  const cwd = folderWith({
    ...SHOP,
    "peak.cjs": 'process.on("exit", () => console.error(process.resourceUsage().maxRSS));',
  });
  const env = { ...host.env, NODE_OPTIONS: `--require "${join(cwd, "peak.cjs")}"` };
  const { json, stderr } = await whyfail(["why", host.links.run, "--format", "json"], { cwd, env });
  expect(json.findings).toMatchObject([{ testName: "test_total", jobs: { length: 50 } }]);
  expect(Number(stderr.trim().split("\n").at(-1)) * 1024).toBeLessThan(200 * MIB);
});

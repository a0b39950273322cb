// The texts are written after the tools' own messages, with made-up hosts.
import { expect, test } from "vitest";
import { readJob } from "../../../src/app/ci/read-job.ts";
import { folderWith } from "../../support/folders.js";
import { HEAD } from "../server.js";
import { logOf } from "./github.js";

const RETRY = "WARNING: Retrying (Retry(total=N)) after connection broken by 'Temporary failure in name resolution'";
const NO_MATCH = "ERROR: No matching distribution found for requests";

async function marksOf(output) {
  const log = Buffer.from(logOf({ run: { sha: HEAD }, state: "failed", command: "make", output }));
  const job = { id: 1, name: "build", parents: [], state: "failed", log: async () => [log] };
  const { report } = await readJob(job, { projectRoot: folderWith(), loginHint: "" });
  return report.findings.map(({ infrastructure = false }) => infrastructure);
}

test.each([
  ["pip", `${RETRY.replace("N)", "0)")}\n${NO_MATCH}`],
  ["apt", "E: Failed to fetch http://archive.example.com/pool/jq.deb  503  Service Unavailable [IP: 192.0.2.1 80]"],
  ["go", "a.go:4:2: example.com/x@v1.0.0: reading https://proxy.example.com/x/@v/v1.0.0.zip: 503 Service Unavailable"],
  [
    "cargo",
    "error: failed to get `serde`\n\nCaused by:\n  failed to get successful HTTP response from `https://index.example.com/config.json` (192.0.2.1), got 503",
  ],
  ["curl", "curl: (28) Failed to connect to get.example.com port 443 after 130000 ms: Couldn't connect to server"],
  [
    "npm",
    "npm error code ECONNRESET\nnpm error network aborted\nnpm error network This is a problem related to network connectivity.",
  ],
  ["docker", "Error response from daemon: toomanyrequests: You have reached your pull rate limit."],
  ["a full disk", "error: failed to write to `target/debug/deps/rmeta`: No space left on device (os error 28)"],
  ["a runner that stops", "##[error]The runner has received a shutdown signal.\n##[error]The operation was canceled."],
])("the infrastructure fails in %s", async (_title, output) => {
  expect(await marksOf(output)).toEqual([true]);
});

test.each([
  ["a version that does not exist", `${RETRY.replace("N)", "4)")}\n${NO_MATCH}==99`],
  ["a file that does not exist", "E: Failed to fetch http://archive.example.com/pool/jq.deb  404  Not Found"],
  [
    "the build's own server",
    "curl: (7) Failed to connect to localhost port 8080 after 0 ms: Couldn't connect to server",
  ],
  ["a test of an unknown tool", "checkout: expected 200 OK but got 503 Service Unavailable"],
  ["a compiler that quotes it", 'a.go:4:2: cannot use "503 Service Unavailable" as int value'],
])("it does not in %s", async (_title, output) => {
  expect(await marksOf(output)).toEqual([false]);
});

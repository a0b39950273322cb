// What both stand-in services are made from: runs, their jobs, and the logs of real runs of pytest and npm.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { afterEach, vi } from "vitest";
import { readCiRun } from "../../../src/app/ci/read-run.ts";
import { renderReport } from "../../../src/app/render.ts";
import { folderWith } from "../../support/folders.js";
import { expectValidReport } from "../../support/schema.js";
import { HEAD, serve } from "../server.js";

export const BASE = "b".repeat(40);
export const SIGNATURE = "c2lnbmVkLWZvci1vbmUtbWludXRl";

/** The project that the logs were recorded in, with the fault of `total-fails`. */
export const SHOP = {
  "conftest.py": "",
  "pytest.ini": "[pytest]\n",
  "cart.py": "def total(prices):\n    return sum(set(prices))\n\n\ndef discount(price):\n    return price - 1\n",
  "tests/test_cart.py":
    "import cart\n\n\ndef test_total():\n    assert cart.total([1, 1, 2]) == 4\n\n\ndef test_discount():\n    assert cart.discount(10) == 9\n",
};

/** That project on the branch `feature`, as if cloned from `remote`. */
export function checkout(remote, files) {
  const cwd = folderWith({ ...SHOP, ...files });
  const identity = ["-c", "user.name=a", "-c", "user.email=a@example.com"];
  const git = (...words) =>
    execFileSync("git", [...identity, ...words], { cwd, encoding: "utf8", stdio: "pipe" }).trim();
  git("init", "--initial-branch", "feature");
  git("add", ".");
  git("commit", "--message", "Open the shop");
  git("remote", "add", "origin", remote);
  return { cwd, git };
}

export const recorded = (name) => readFileSync(new URL(`logs/${name}.log`, import.meta.url), "utf8");

/** A job may also have `log`, a reply in place of its log, and what its service's stand-in reads. */
export const passed = (name, log = "passes", more) => ({ name, state: "passed", output: recorded(log), ...more });
export const failed = (name, log = "total-fails", more) => ({ name, state: "failed", output: recorded(log), ...more });
export const brokenInstall = (name) => failed(name, "install-503", { command: "npm ci" });
export const onMain = (jobs, more) => ({ id: 40, branch: "main", sha: BASE, jobs, ...more });

/** Gives each run its defaults and each job its ID. `earlier` holds the jobs of a run's earlier attempts. */
export function numbered(runs) {
  let id = 1000;
  return runs.map((given) => {
    const run = { id: 50, branch: "feature", sha: HEAD, jobs: [], earlier: [], ...given };
    const attempts = [...run.earlier, run.jobs].map((jobs, at) =>
      jobs.map((job) => ({ command: "pytest", id: ++id, run, attempt: at + 1, ...job })),
    );
    return Object.assign(run, { attempts, jobs: attempts.at(-1) });
  });
}

export function stateOf(jobs) {
  const counted = jobs.filter(({ mayFail }) => !mayFail);
  return ["running", "failed", "cancelled"].find((state) => counted.some((job) => job.state === state)) ?? "passed";
}

/** Another server, which hands out logs at signed addresses. */
export async function startStore() {
  const replies = new Map();
  const store = await serve(({ url }) =>
    url.searchParams.get("sig") === SIGNATURE ? replies.get(url.pathname) : { status: 403, body: "" },
  );
  const redirectTo = (id, reply) => {
    replies.set(`/logs/${id}`, reply);
    return { status: 302, body: "", headers: { location: `${store.origin}/logs/${id}?sig=${SIGNATURE}` } };
  };
  return { ...store, redirectTo };
}

export const plain = (body) => ({ body, headers: { "content-type": "text/plain" } });

afterEach(() => vi.unstubAllEnvs());

/** `whyfail why LINK` in this process, for a user with no login but that in `env`. */
export async function why({ env }, link, options) {
  const ambient = Object.keys(process.env).filter((name) => /^(GH|GITHUB|GITLAB|CI)_|^OAUTH_TOKEN$/.test(name));
  for (const name of ambient) vi.stubEnv(name, undefined);
  const noLogins = folderWith();
  for (const [name, value] of Object.entries({ GH_CONFIG_DIR: noLogins, GLAB_CONFIG_DIR: noLogins, ...env }))
    vi.stubEnv(name, value);
  const report = await readCiRun({ link, project: folderWith(SHOP), ...options });
  const json = expectValidReport(JSON.parse(renderReport(report, "json")));
  return { ...json, text: renderReport(report, "text"), notes: json.diagnostics.map((it) => it.message).join("\n") };
}

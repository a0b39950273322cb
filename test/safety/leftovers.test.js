// What whyfail leaves behind when it is killed, cannot start, or outlives a project.
import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { chmod } from "node:fs/promises";
import { basename, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { bin, environment, whyfail } from "../support/cli.js";
import { folderWith, writeFiles } from "../support/folders.js";
import { isAlive } from "../support/processes.js";

const PATIENT = { timeout: 30_000 };
const GREEN = '{"result":"passed"}';

/** Starts a run as a job with a process group of its own, and waits for its build. */
async function startJob(cwd, env, flags = []) {
  // Under this name it gets a probe, and so a scratch folder.
  writeFileSync(join(cwd, "pytest"), `#!/bin/sh\ntrap '' TERM; sleep 300 & echo $! > draft; mv draft pid; wait\n`, {
    mode: 0o755,
  });
  const args = [bin, "run", ...flags, "--", "./pytest"];
  const job = spawn(process.execPath, args, { cwd, env: environment(env), detached: true, stdio: "ignore" });
  await expect.poll(() => existsSync(join(cwd, "pid")), PATIENT).toBe(true);
  const kill = () => process.kill(-job.pid, "SIGKILL") && once(job, "exit");
  onTestFinished(() => job.kill("SIGKILL"));
  return { kill, build: Number(readFileSync(join(cwd, "pid"), "utf8")) };
}

test("a killed job takes its build along, leaves no green file, and the next run removes its folder", async () => {
  const [cwd, TMPDIR] = [folderWith({ "out.json": GREEN }), folderWith({ "whyfail-master/own.txt": "" })];
  const { kill, build } = await startJob(cwd, { TMPDIR }, ["--output", "out.json"]);
  const runAnother = () => whyfail(["run", "--", "true"], { cwd, env: { TMPDIR } });
  await runAnother();
  expect(readdirSync(TMPDIR)).toHaveLength(2);

  await kill();
  await expect.poll(() => isAlive(build), PATIENT).toBe(false);
  expect(existsSync(join(cwd, "out.json"))).toBe(false);
  await runAnother();
  expect(readdirSync(TMPDIR)).toEqual(["whyfail-master"]);
});

test("a daemon that the build meant to leave goes on", async () => {
  const cwd = folderWith();
  await whyfail(["run", "--", "sh", "-c", "(sleep 1; touch alive) >/dev/null 2>&1 &"], { cwd });
  await expect.poll(() => existsSync(join(cwd, "alive")), PATIENT).toBe(true);
});

describe("an older --output", () => {
  test.each([
    "run --output out.json -- no-such-program",
    "run --output out.json --retyr 2",
    "ci --output=out.json --project nowhere",
    "merge missing.json --output out.json",
  ])("is gone after %s", async (line) => {
    const cwd = folderWith({ "out.json": GREEN });
    expect((await whyfail(line.split(" "), { cwd })).status).toBe(2);
    expect(existsSync(join(cwd, "out.json"))).toBe(false);
  });

  test.each(["run --baseline ./out.json --output out.json -- no-such-program", "merge --output out.json"])(
    "stays where it may be an input: %s",
    async (line) => {
      const cwd = folderWith({ "out.json": GREEN });
      expect((await whyfail(line.split(" "), { cwd })).status).toBe(2);
      expect(readFileSync(join(cwd, "out.json"), "utf8")).toBe(GREEN);
    },
  );

  test("gives its link and its permissions to the new one", async () => {
    const cwd = folderWith({ real: GREEN });
    await chmod(join(cwd, "real"), 0o600);
    symlinkSync("real", join(cwd, "link"));
    await whyfail(["run", "--output", "link", "--", "false"], { cwd });
    expect(readFileSync(join(cwd, "real"), "utf8")).toMatch(/^FAILED/);
    expect([lstatSync(join(cwd, "link")).isSymbolicLink(), statSync(join(cwd, "real")).mode & 0o777]).toEqual([
      true,
      0o600,
    ]);
  });
});

test("the cache of a deleted project is removed, and another machine's only once it is unused", async () => {
  const [gone, kept, next, XDG_CACHE_HOME] = [folderWith(), folderWith(), folderWith(), folderWith()];
  const run = (cwd) => whyfail(["run", "--", "false"], { cwd, env: { XDG_CACHE_HOME } });
  await Promise.all([gone, kept].map(run));
  const foreign = JSON.stringify({ host: "another machine", projectRoot: gone });
  const caches = join(XDG_CACHE_HOME, "whyfail/projects");
  writeFiles(caches, { "used-0/project.json": foreign, "unused-0/project.json": foreign });
  utimesSync(join(caches, "unused-0"), 0, 0);
  rmSync(gone, { recursive: true });
  await run(next);
  const names = readdirSync(caches).map((name) => name.replace(/-\w+$/, ""));
  expect(names.sort()).toEqual([basename(kept), basename(next), "used"].sort());
});

test("a user without a home folder gets the result", async () => {
  const cwd = folderWith({ "homeless.cjs": 'require("node:os").homedir = () => { throw new Error("ENOENT"); };' });
  const env = { XDG_CACHE_HOME: undefined, NODE_OPTIONS: "--require ./homeless.cjs" };
  const args = ["run", "--format", "markdown", "--", "sh", "-c", "echo error: out of stock; exit 3"];
  const { status, stdout, stderr } = await whyfail(args, { cwd, env });
  expect([status, stdout]).toEqual([3, expect.stringContaining("out of stock")]);
  expect(stderr).toContain("there is no home folder");
  expect(readdirSync(cwd)).toEqual(["homeless.cjs"]);
});

import { chmodSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { replayed } from "../maven/replayed.js";
import { bin, start, whyfail } from "../support/cli.js";
import { writeFiles } from "../support/folders.js";
import { describeWith, isOnPath } from "../support/tools.js";

/** A project whose `./mvnw` plays a recorded build again. */
function withReplayingWrapper(name, pause = 0) {
  const { cwd } = replayed(name);
  writeFiles(cwd, {
    mvnw: `#!/bin/sh\nfind . -name 'TEST-*' -exec touch {} +\ncat maven.log\nsleep ${pause}\nexit 1\n`,
  });
  chmodSync(join(cwd, "mvnw"), 0o755);
  return cwd;
}

test("the default command is the project's wrapper", async () => {
  const { json } = await whyfail(["run", "--format", "json"], { cwd: withReplayingWrapper("unit-sf3") });
  expect(json.run).toEqual({ command: "./mvnw verify", exitStatus: 1 });
});

test("printed commands keep the wrapper, profiles, settings and -D options, less secrets", async () => {
  const options = ["-B", "-T", "2", "-P", "ci,pg", "-s", "ci.xml", "-Dregion=eu west", "-Ddb.password=hunter2hunter2"];
  const command = ["./mvnw", ...options, "-Dtest=*Test", "-pl", "api,core", "clean", "verify"];
  const { json, stdout } = await whyfail(["run", "--format", "json", "--", ...command], {
    cwd: withReplayingWrapper("unit-sf3"),
  });
  expect(json.findings[0].reproduceCommand).toBe(
    "./mvnw -s ci.xml '-Dregion=eu west' -Pci,pg -pl api -am -Dtest=DiscountTest -Dsurefire.failIfNoSpecifiedTests=false test",
  );
  expect(stdout).not.toContain("hunter2");
});

describeWith("script", isOnPath("script") && process.platform === "linux", "on a terminal", () => {
  const onTerminal = async (args, options) =>
    (await start("script", ["-qec", `"${process.execPath}" "${bin}" ${args}`, "/dev/null"], options).done).stdout;

  test("a run shows its module, its tests so far and the time", async () => {
    const screen = await onTerminal("run", { cwd: withReplayingWrapper("unit-sf3", 2), env: { TERM: "xterm" } });
    expect(screen).toMatch(/shop-api · 4 tests · \d+s/);
  });

  test("text has colour, unless NO_COLOR is set", async () => {
    const { cwd } = replayed("unit-sf3");
    expect(await onTerminal("why", { cwd, env: { TERM: "xterm" } })).toContain("\x1b[31m");
    expect(await onTerminal("why", { cwd, env: { TERM: "xterm", NO_COLOR: "1" } })).toMatch(/^FAILED: 1 finding/);
  });
});

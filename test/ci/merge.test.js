import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { whyfail } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { expectValidReport } from "../support/schema.js";
import { edited, read, recorded, save, shop } from "./shop.js";

const merge = (args, cwd) => whyfail(["merge", ...args], { cwd });
const merged = async (args, cwd) => expectValidReport((await merge([...args, "--format", "json"], cwd)).json);

let linux;
let windows;
let green;
beforeAll(async () => {
  [linux, windows, green] = await Promise.all([
    save(shop({ api: { adds: "no database" } }), "linux.json"),
    save(shop({ api: { adds: "no database" }, core: { rounds: "no database" } }, { firstLine: 20 }), "windows.json"),
    save(shop(), "green.json", ["--all"]),
  ]);
});

describe.concurrent("merge", () => {
  test("shows a failure of several jobs once, names them, and groups across jobs", async () => {
    const report = await merged([windows, green, linux, linux]);
    expect(report.findings.map(({ id, jobs }) => [id, jobs])).toEqual([
      ["api-carttest-adds-error", ["linux", "windows"]],
      ["core-moneytest-rounds-error", ["windows"]],
    ]);
    expect(report).toMatchObject({ result: "failed", groups: [{ count: 2 }] });
    expect(report.summary).toMatchObject({ moduleCount: 4, findingCount: 2, tests: { total: 12, failed: 3 } });
    const { status, stdout } = await merge([windows, linux, "--format", "markdown"]);
    expect([status, stdout]).toEqual([1, expect.stringContaining("- Jobs: `linux`, `windows`")]);
  });

  test("names jobs by their folders when the files have one name, and keeps the names of an earlier merge", async () => {
    const cwd = folderWith({ "jdk-17/out/r.json": read(linux), "jdk-21/out/r.json": read(linux) });
    await merge(
      ["jdk-17/out/r.json", join(cwd, "jdk-21/out/r.json"), "--format", "json", "--output", "both.json"],
      cwd,
    );
    expect((await merged(["both.json", windows], cwd)).findings[0].jobs).toEqual(["jdk-17", "jdk-21", "windows"]);
  });

  test("lists a shared failure once in JUnit, and says when passing tests are missing", async () => {
    const { stdout, stderr } = await merge([linux, windows, green, "--format", "junit"]);
    expect(stdout).toContain('<testsuites tests="5" failures="0" errors="2"');
    expect(stderr).toContain("passing tests are missing from the saved reports (6)");
    expect(await merge([green, "--format", "junit"])).toMatchObject({ status: 0, stderr: "" });
  });

  test("keeps the ID of a test that failed in one job and was flaky in another", async () => {
    const flaky = edited(linux, (json) => {
      Object.assign(json, { result: "passed", flaky: json.findings, findings: [] });
      Object.assign(json.summary, { findingCount: 0, tests: { ...json.summary.tests, failed: 0, flaky: 1 } });
    });
    const {
      findings,
      flaky: [twin],
    } = await merged([flaky, linux]);
    expect([findings[0].id, twin.id]).toEqual(["api-carttest-adds-error", "api-carttest-adds-error-flaky"]);
    expect((await merge([flaky, green])).status).toBe(0);
    expect((await merge([flaky, green, "--fail-on-flaky"])).status).toBe(1);
  });

  test("counts a line as covered if any job covered it", async () => {
    const covering = (name, uncoveredLines) => {
      const modules = [{ module: "Cart", file: "lib/cart.ex", percentage: 50, coveredLines: 2, uncoveredLines }];
      const coverage = { percentage: 50, totalLines: 4, coveredLines: 2, modules };
      return edited(green, (json) => Object.assign(json, { coverage }), name);
    };
    const { coverage } = await merged([covering("a.json", [1, 2]), covering("b.json", [2, 3])]);
    expect(coverage).toMatchObject({ percentage: 75, modules: [{ uncoveredLines: [2] }] });
    const cut = edited(covering("a.json", [1, 2]), (json) => Object.assign(json.coverage, { modules: [] }));
    expect((await merged([cut, covering("b.json", [2, 3])])).coverage).toBeUndefined();
  });

  test("renders one file as the build itself was rendered", async () => {
    const cwd = recorded("spring-context");
    const file = await save(cwd, "one.json", ["--log", "maven.log"]);
    expect((await merge([file, "--format", "json"])).stdout).toBe(read(file));
    for (const format of ["markdown", "github"]) {
      const direct = await whyfail(["why", "--last", "--format", format], { cwd });
      expect((await merge([file, "--format", format], cwd)).stdout).toBe(direct.stdout);
    }
  });
});

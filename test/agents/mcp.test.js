import { existsSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { countTokens } from "gpt-tokenizer";
import { beforeAll, describe, expect, test } from "vitest";
import { whyfail } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { pom, suite, testcase } from "../support/reports.js";
import { edit, failing, replayed, thrown } from "./projects.js";
import { connect, withWrapper } from "./server.js";

describe("the server", () => {
  test("lists its tools in 1,200 tokens, also in a project of several languages", async () => {
    const { tools } = await connect(folderWith({ "pom.xml": pom("shop"), "go.mod": "", "pytest.ini": "" }));
    expect(tools.map(({ name }) => name)).toEqual([
      "run_tests",
      "read_build",
      "explain_finding",
      "reproduce_finding",
      "diagnose_finding",
      "wait_for_build",
    ]);
    expect(tools[0].inputSchema.properties.runner.enum).toHaveLength(3);
    expect(countTokens(JSON.stringify({ tools }))).toBeLessThanOrEqual(1200);
  });

  test("replies in 4,000 tokens, unless told another budget", async () => {
    const { result } = await connect(failing(Array.from({ length: 200 }, () => thrown("refused"))));
    const tokensWith = async (input) => countTokens(JSON.stringify(await result("read_build", input)));
    expect(await tokensWith({})).toSatisfy((count) => count > 2500 && count <= 4000);
    expect(await tokensWith({ budget: 800 })).toBeLessThanOrEqual(800);
  });

  test("reads a run with its log's findings, until newer reports lie there", async () => {
    const project = replayed("parallel");
    await whyfail(["why", "--log", "maven.log"], { cwd: project });
    const { result } = await connect(project);
    const kinds = async () => (await result("read_build")).findings.map(({ failureKind }) => failureKind);
    expect(await kinds()).toEqual(["failure", "compile"]);
    edit(join(project, "api/target/surefire-reports/TEST-shop.api.DiscountTest.xml"), /\bfailure\b/g, "error");
    expect(await kinds()).toEqual(["error"]);
  });

  test("reads the reports of any project, but starts no other command than a build tool", async () => {
    const project = folderWith({ "failed.txt": suite("CartTest", testcase("CartTest", "adds", { message: "no" })) });
    await whyfail(["run", "--reports", "*.xml", "--", "cp", "failed.txt", "report.xml"], { cwd: project });
    const { result, error } = await connect(project, "--reports", "*.xml");
    expect((await result("read_build")).findings).toHaveLength(1);
    expect(await error("run_tests")).toContain("found no tests of Maven");
    writeFileSync(join(project, "pom.xml"), pom("shop"));
    expect(await error("reproduce_finding", { id: "cart" })).toContain("is not the project's build tool");
  });
});

describe("bad arguments are a tool error, and start nothing", () => {
  let project;
  let server;
  beforeAll(async () => {
    project = withWrapper("touch started");
    server = await connect(project);
  });

  test.each([
    ["run_tests", { command: ["touch", "started"] }, "command"],
    ["run_tests", { project: ".." }, "project"],
    ["run_tests", { tests: "CartTest" }, "tests"],
    ["run_tests", { tests: ["-Dexec.executable=touch"] }, "names no test"],
    ["run_tests", { tests: ["CartTest exec:exec"] }, "names no test"],
    ["run_tests", { tests: ["$(touch started)"] }, "names no test"],
    ["run_tests", { tests: ["../other/CartTest"] }, "names no test"],
    ["run_tests", { module: "../other" }, "there is no module"],
    ["run_tests", { module: "-f" }, "there is no module"],
    ["run_tests", { budget: -1 }, "budget"],
    ["read_build", { reports: ["../*.xml"] }, "reports"],
    ["read_build", { budget: 5 }, "too small"],
    ["explain_finding", {}, "id"],
    ["explain_finding", { id: "nothing" }, "has no finding nothing"],
    ["reproduce_finding", { id: "nothing" }, "has no finding nothing"],
  ])("%s with %j", async (tool, input, problem) => {
    expect(await server.error(tool, input)).toContain(problem);
    expect(existsSync(join(project, "started"))).toBe(false);
  });
});

test("in a Mix project, only its own test files and folders can be named", async () => {
  const outside = folderWith({ "other_test.exs": "" });
  const project = folderWith({ "mix.exs": "", "priv/seeds.exs": "", "test/cart_test.exs": "" });
  symlinkSync(outside, join(project, "test/linked"));
  const { error } = await connect(project);
  const foreign = ["priv/seeds.exs", "test/linked", "test/linked/other_test.exs:1", "test/../..", outside, "--stale"];
  for (const path of foreign)
    expect(await error("run_tests", { tests: ["test/cart_test.exs:3", "test", path] })).toContain(
      `${JSON.stringify(path)} is not a test file`,
    );
});

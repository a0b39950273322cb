import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { startGithub } from "../providers/github.js";
import { startGitlab } from "../providers/gitlab.js";
import { whyfail } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { pom } from "../support/reports.js";
import { expectValidReport } from "../support/schema.js";
import { read, recorded, shop, shopFiles } from "./shop.js";

const RED = { api: { adds: "the cart is empty" } };
const commands = (text) => text.split("\n").filter((line) => /^\s*::|##\[/.test(line));
const inRepository = (failures) => folderWith({ ".git/HEAD": "", ...shopFiles(failures, { folder: "backend" }) });

async function onGithub(flags, cwd) {
  const { env } = await startGithub();
  const result = await whyfail(["ci", ...flags], { cwd, env });
  return Object.assign(result, { summary: read(env.GITHUB_STEP_SUMMARY), outputs: read(env.GITHUB_OUTPUT) });
}

describe.concurrent("in GitHub Actions", () => {
  test("ci writes the summary, the outputs, and annotations with paths from the repository", async () => {
    const cwd = inRepository({ api: { "adds, [a:b]": "100% empty" } });
    const { status, stdout, summary, outputs } = await onGithub(["--project", "backend"], cwd);
    expect([status, outputs]).toEqual([1, "result=failed\nfindings=1\nnew-findings=1\nflaky=0\n"]);
    expect(summary).toBe((await whyfail(["--project", "backend", "--format", "markdown"], { cwd })).stdout);
    expect(stdout).toMatch(/^FAILED: 1 finding/);
    expect(commands(stdout)).toEqual([
      "::error file=backend/api/src/test/java/shop/CartTest.java,line=10,title=shop.CartTest#adds%2C [a%3Ab]" +
        "::100%25 empty%0AReproduce: mvn -pl api -am -Dtest=CartTest test",
    ]);
  });

  test("ten findings get an annotation, each cause before a repeat, and the rest are counted", async () => {
    const many = Object.fromEntries(Array.from({ length: 14 }, (_, at) => [`adds${at}`, "no database"]));
    const { stdout } = await onGithub([], shop({ api: many, core: { rounds: "no rate", splits: "no coins" } }));
    const messages = commands(stdout).map((line) => /::(no \w+)/.exec(line)[1]);
    expect(messages).toEqual(["no database", "no rate", "no coins", ...Array(7).fill("no database")]);
    expect(commands(stdout).at(-1)).toContain("(6 more findings without an annotation)");
  });

  test("flaky tests are warnings", async () => {
    const { stdout, outputs } = await onGithub(["--log", "maven.log"], recorded("rerun-sf3"));
    expect(commands(stdout).map((line) => line.split(" ")[0])).toEqual([
      "::error",
      "::error",
      "::warning",
      "::warning",
    ]);
    expect(outputs).toContain("flaky=2\n");
  });

  test("a build without reports is no pass", async () => {
    const { status, stdout, outputs } = await onGithub([], folderWith({ "pom.xml": pom("shop") }));
    expect([status, outputs.split("\n")[0]]).toEqual([2, "result=unknown"]);
    expect(commands(stdout)).toEqual([expect.stringMatching(/^::warning .*No proof that the build passed/)]);
  });

  test("a document that is asked for has stdout to itself, and no message becomes a command", async () => {
    const cwd = shop({ api: { adds: "##[add-mask]FAILED\n::stop-commands::now" } });
    const { json, stdout, stderr } = await onGithub(["--format", "json", "--budget", "2000"], cwd);
    expectValidReport(json);
    expect([commands(stdout), commands(stderr)]).toEqual([[], [expect.stringMatching(/^::error file=/)]]);
  });

  test("--format github annotates once, and the filters hold for all that is published", async () => {
    const cwd = shop({ api: { adds: "no database", removes: "the cart is empty" } });
    const { stdout, stderr, summary } = await onGithub(["--format", "github", "--filter-out", "database"], cwd);
    expect(commands(stdout + stderr)).toEqual([expect.stringContaining("the cart is empty")]);
    expect(summary).toContain("Filtered out: 1 finding.");
  });

  test("a summary that cannot be written changes nothing else", async () => {
    const { env } = await startGithub();
    const { status, stderr } = await whyfail(["ci"], {
      cwd: shop(),
      env: { ...env, GITHUB_STEP_SUMMARY: folderWith() },
    });
    expect([status, stderr]).toEqual([0, expect.stringContaining("could not be written")]);
    expect(read(env.GITHUB_OUTPUT)).toContain("result=passed");
  });
});

describe.concurrent("in GitLab CI", () => {
  test("ci writes Code Quality and JUnit files to the checkout", async () => {
    const cwd = inRepository(RED);
    const env = { ...(await startGitlab()).env, CI_PROJECT_DIR: cwd };
    const { status, stdout } = await whyfail(["ci"], { cwd: join(cwd, "backend"), env });
    expect([status, commands(stdout)]).toEqual([1, []]);
    expect(JSON.parse(read(cwd, "gl-code-quality-report.json"))).toEqual([
      {
        description: "shop.CartTest#adds: the cart is empty",
        check_name: "surefire/error",
        fingerprint: expect.stringMatching(/^[\da-f]{16}$/),
        severity: "major",
        location: { path: "backend/api/src/test/java/shop/CartTest.java", lines: { begin: 10 } },
      },
    ]);
    expect(read(cwd, "whyfail-junit.xml")).toContain('<testsuites tests="4" failures="0" errors="1"');
  });

  test("a failure outside any test is red in both files, and keeps the command's status", async () => {
    const { env } = await startGitlab();
    const { status } = await whyfail(["ci", "--", "sh", "-c", "exit 7"], { cwd: folderWith(), env });
    expect(status).toBe(7);
    expect(JSON.parse(read(env.CI_PROJECT_DIR, "gl-code-quality-report.json"))).toMatchObject([
      { severity: "blocker" },
    ]);
    expect(read(env.CI_PROJECT_DIR, "whyfail-junit.xml")).toContain('<testsuites tests="1" failures="0" errors="1"');
  });
});

test("elsewhere ci prints text and writes nothing", async () => {
  const cwd = shop(RED);
  const before = readdirSync(cwd);
  expect(await whyfail(["ci"], { cwd })).toEqual(await whyfail(["why"], { cwd }));
  expect(readdirSync(cwd)).toEqual(before);
});

import { describe, expect, test } from "vitest";
import { HEAD, NEWER } from "../server.js";
import { startGithub } from "./github.js";
import { startGitlab } from "./gitlab.js";
import { services } from "./services.js";
import { brokenInstall, failed, onMain, passed, plain, recorded, SIGNATURE, why } from "./world.js";

const ofRun = async (host) => why(host, host.links.run);

describe.each(services)("a run on $name", ({ name, start, job, logOf, logs, tool }) => {
  test.each(["run", "job", "pull"])("is found by the link of a %s", async (kind) => {
    const host = await start([{ jobs: [failed("test")] }]);
    const { result, findings, ci } = await why(host, host.links[kind]);
    expect([result, ci.service, ci.commit]).toEqual(["failed", name, HEAD]);
    expect(findings).toMatchObject([
      {
        id: "test_cart-test_total-failure",
        jobs: ["test"],
        location: { file: "tests/test_cart.py", line: 5 },
        reproduceCommand: expect.stringMatching(/pytest tests\/test_cart.py::test_total$/),
      },
    ]);
    expect(host.writes()).toEqual([]);
  });

  test("has one finding for a failure of many jobs, and says what they share", async () => {
    const matrix = ["3.10", "3.11", "3.12"].flatMap((python) => [
      failed(job(`windows-latest, ${python}`), "total-fails", { labels: ["windows-latest"] }),
      passed(job(`ubuntu-latest, ${python}`)),
    ]);
    const main = [...matrix.map((it) => passed(it.name)), brokenInstall("docs")];
    const host = await start([{ jobs: [...matrix, brokenInstall("docs")] }, onMain(main)]);
    const { text, findings, ci } = await ofRun(host);
    expect(findings).toMatchObject([
      { id: "docs-build", infrastructure: true, baseline: "existing", jobs: ["docs"] },
      { baseline: "new", onlyOn: ["Windows"], jobs: { length: 3 } },
    ]);
    expect(text).toMatch(/^FAILED: 4 of 7 jobs, 2 causes\n/);
    expect(text).toContain("test_cart-test_total-failure   new on this branch; only on Windows; 3 jobs: test");
    expect(text).toContain("docs-build   infrastructure; also fails on main");
    expect(ci.rerunCommands).toEqual([expect.stringMatching(`^${tool} .*(rerun --job|retry) 1007 --repo .*shop$`)]);
    expect(text).toContain(ci.rerunCommands[0]);
    expect(host.requests.filter(({ line }) => logs.test(line))).toHaveLength(5);
  });

  test("keeps apart the failures that no reader knows", async () => {
    const unread = (name, output) => ({ name, state: "failed", command: "make", output });
    const jobs = [unread("spelling", "recieve ==> receive"), unread("licences", "left-pad has no licence")];
    const { findings } = await ofRun(await start([{ jobs }, onMain([unread("spelling", "the dictionary is gone")])]));
    expect(findings.map(({ id, baseline, infrastructure }) => [id, baseline, infrastructure])).toEqual([
      ["licences-build", undefined, undefined],
      ["spelling-build", undefined, undefined],
    ]);
  });

  test("tells the failures of the code first, and of each job one before a second", async () => {
    const jobs = [
      brokenInstall("docs"),
      failed("lint", "passes", { output: "a.py:1:1: F401 unused\na.py:2:1: E501 long\na.py:3:1: E501 long" }),
      failed("test"),
    ];
    const { text } = await ofRun(await start([{ jobs }]));
    expect(text.match(/(?<=job: )\w+/g)).toEqual(["lint", "test", "lint", "docs"]);
  });

  test("has the jobs of every page", async () => {
    const green = Array.from({ length: 110 }, (_, at) => passed(`job ${at}`));
    const { ci, findings } = await ofRun(
      await start([{ jobs: [...green, failed("test"), ...green.map((it) => passed(`${it.name}b`))] }]),
    );
    expect([ci.jobs, findings.length]).toEqual([{ total: 221, failed: 1, running: 0 }, 1]);
  });

  test("passes by the service's word, though a job may fail", async () => {
    const host = await start([{ jobs: [passed("test"), failed("nightly", "total-fails", { mayFail: true })] }]);
    expect(await ofRun(host)).toMatchObject({
      result: "passed",
      findings: [],
      notes: "nightly: failed, and is allowed to",
    });
    expect(host.store.requests).toEqual([]);
  });

  test("that goes on shows what has failed so far, and never passes", async () => {
    const running = { name: "slow", state: "running" };
    const red = await ofRun(await start([{ jobs: [failed("test"), running] }]));
    expect(red.text).toMatch(/^FAILED: 1 of 2 jobs, 1 cause; 1 still running\n/);
    const open = await ofRun(await start([{ jobs: [passed("test"), running] }]));
    expect(open).toMatchObject({ result: "unknown", diagnostics: [{ code: "unfinished_run" }] });
    expect((await ofRun(await start([{ state: "running", jobs: [passed("test")] }]))).result).toBe("unknown");
  });

  test("that was cancelled is unknown", async () => {
    const { result, notes } = await ofRun(
      await start([{ jobs: [passed("lint"), { name: "test", state: "cancelled" }] }]),
    );
    expect([result, notes]).toEqual(["unknown", expect.stringContaining("1 job cancelled")]);
  });

  test.each([
    ["has expired", { status: 410, body: {} }],
    ["has no log", { status: 404, body: {} }],
    ["is empty", plain("")],
    ["may not read", { status: 403, body: {} }],
  ])("has a finding for a failed job whose log is not there: %s", async (words, log) => {
    const { result, findings, diagnostics } = await ofRun(
      await start([{ jobs: [failed("test"), failed("docs", "passes", { log })] }]),
    );
    expect(result).toBe("failed");
    expect(findings).toMatchObject([{ jobs: ["docs"], message: expect.stringContaining(words) }, { jobs: ["test"] }]);
    expect(diagnostics.map(({ code }) => code)).toContain("missing_log");
  });

  test("has a finding for a log that was cut off", async () => {
    const opening = logOf({
      run: { sha: HEAD },
      state: "running",
      command: "pytest",
      output: "collected 2 items",
    }).split("collected")[0];
    const log = plain(`${opening}\n\x1b[33;1mJob's log exceeded limit of 4194304 bytes.\n`);
    const { findings } = await ofRun(await start([{ jobs: [failed("test", "passes", { log })] }]));
    expect(findings).toMatchObject([{ jobs: ["test"], message: expect.stringContaining("cut off") }]);
  });

  test("does not blame the infrastructure for a test that quotes it, or for a retry that worked", async () => {
    const quoting = recorded("total-fails").replaceAll("assert 3 == 4", "ConnectionError: 503 Service Unavailable");
    const retried = "npm warn fetch attempt 1 failed with ECONNRESET\nadded 1 package\nerror: the bundle is too large";
    const jobs = [failed("test", "passes", { output: quoting }), failed("size", "passes", { output: retried })];
    const { findings, ci } = await ofRun(await start([{ jobs }]));
    expect([...findings.map((it) => it.infrastructure), ci.rerunCommands]).toEqual([undefined, undefined, undefined]);
  });
});

describe("on GitHub", () => {
  test.each(["failed", "startup_failure"])("a broken workflow file is a finding: %s", async (state) => {
    const { result, findings } = await ofRun(await startGithub([{ state }]));
    expect([result, findings]).toMatchObject(["failed", [{ printedLocation: { file: ".github/workflows/ci.yml" } }]]);
  });

  test("annotations tell of a lost runner and of a timeout, and stand in for a log", async () => {
    const gone = { status: 404, body: {} };
    const lost = "The hosted runner lost communication with the server.";
    const late = "The job has exceeded the maximum execution time of 10m0s";
    const jobs = [
      { name: "build", state: "failed", log: gone, annotations: [lost] },
      { name: "e2e", state: "cancelled", output: "waiting for the database", annotations: [late] },
      {
        name: "lint",
        state: "failed",
        log: gone,
        annotations: [{ message: "unused import", path: "cart.py", start_line: 2 }],
      },
    ];
    const { findings } = await ofRun(await startGithub([{ jobs }]));
    expect(findings).toMatchObject([
      { id: "build-build", message: lost, infrastructure: true },
      { id: "e2e-timeout", message: late },
      { message: "unused import", location: { file: "cart.py", line: 2 } },
    ]);
  });

  test("a run that failed with only a cancelled job is a finding", async () => {
    const host = await startGithub([{ state: "failed", jobs: [{ name: "test", state: "cancelled" }] }]);
    expect(await ofRun(host)).toMatchObject({ result: "failed", findings: { length: 1 } });
  });

  test("a pull request has the newest run of each workflow at its newest commit", async () => {
    const host = await startGithub([
      { id: 52, jobs: [failed("test")] },
      { id: 53, workflow: "Nightly", jobs: [failed("test")] },
      { id: 51, jobs: [failed("test", "discount-fails")] },
      { id: 54, sha: NEWER, workflow: "Docs", jobs: [failed("test", "discount-fails")] },
    ]);
    const { findings } = await why(host, host.links.pull);
    expect(findings).toMatchObject([{ testName: "test_total", jobs: ["CI / test", "Nightly / test"] }]);
  });

  test("a pull request is not green while a check of another service is red", async () => {
    const checks = [{ id: 1, name: "coverage", status: "completed", conclusion: "failure", app: { slug: "covered" } }];
    const statuses = [{ id: 2, context: "jenkins", state: "error", description: "Build 12 failed" }];
    const host = await startGithub([{ jobs: [passed("test")] }], { checks, statuses });
    expect((await why(host, host.links.pull)).findings.map(({ jobs }) => jobs)).toEqual([["coverage"], ["jenkins"]]);
  });

  test("a commit with no run says so", async () => {
    const host = await startGithub([]);
    await expect(why(host, host.links.pull)).rejects.toThrow("there is no CI run");
  });
});

describe("on GitLab", () => {
  const family = (state) => [
    { jobs: [passed("lint"), { name: "backend", state, child: 51 }] },
    { id: 51, isChild: true, jobs: [{ name: "deeper", state, child: 52 }] },
    { id: 52, isChild: true, jobs: [failed("test")] },
  ];

  test.each([
    ["trigger_jobs", "failed"],
    ["bridges", "passed"],
  ])("child pipelines are followed by %s, where the trigger has %s", async (triggers, state) => {
    const { result, findings } = await ofRun(await startGitlab(family(state), { triggers }));
    expect([result, findings]).toMatchObject(["failed", [{ testName: "test_total", jobs: ["test"] }]]);
  });

  test("a child that cannot be read is still a finding, or else no pass", async () => {
    const [red, green] = [await startGitlab(family("failed")), await startGitlab(family("passed"))];
    for (const host of [red, green]) host.spoil(/pipelines\/51/, { status: 403, body: {} });
    expect((await ofRun(red)).findings).toMatchObject([{ jobs: ["backend"] }]);
    expect((await ofRun(green)).result).toBe("unknown");
  });

  test("a broken configuration is a finding", async () => {
    const { findings } = await ofRun(
      await startGitlab([{ state: "failed", yamlErrors: "jobs:test script can't be blank" }]),
    );
    expect(findings).toMatchObject([{ message: expect.stringContaining("script can't be blank") }]);
  });

  test("a job's reason tells a runner's failure from a timeout", async () => {
    const jobs = [
      { name: "build", state: "failed", reason: "runner_system_failure" },
      { name: "e2e", state: "failed", reason: "job_execution_timeout" },
      { name: "old", state: "failed", erased_at: "2026-01-02T03:04:05Z" },
    ];
    const { findings } = await ofRun(await startGitlab([{ jobs }]));
    expect(findings.map(({ id, infrastructure }) => [id, infrastructure])).toEqual([
      ["build-build", true],
      ["e2e-timeout", undefined],
      ["old-build", undefined],
    ]);
  });
});

describe.each(services)("on $name", ({ start }) => {
  test("a run whose jobs cannot be listed is failed if it says so, and never passed", async () => {
    const [red, green] = [await start([{ jobs: [failed("test")] }]), await start([{ jobs: [passed("test")] }])];
    for (const host of [red, green]) host.spoil(/jobs$/, { status: 403, body: {} });
    expect([(await ofRun(red)).result, (await ofRun(green)).result]).toEqual(["failed", "unknown"]);
  });

  test("one outage in many jobs is one finding, and one command runs them again", async () => {
    const jobs = Array.from({ length: 8 }, (_, at) => ({
      ...brokenInstall(`job ${at}`),
      output: recorded("install-503").replace("left-pad", `package-${"abcdefgh"[at]}`),
    }));
    const { findings, ci } = await ofRun(await start([{ jobs }]));
    expect([findings.length, ci.rerunCommands]).toEqual([1, [expect.stringMatching(/50 --failed|50\/retry/)]]);
  });

  test("a signed address that a log prints is not shown", async () => {
    const output = `cannot get https://store.example/cache.tgz?sv=2025-01-05&sig=${SIGNATURE}%3D and https://s3.example/a?X-Amz-Signature=${"0a".repeat(32)}`;
    const report = JSON.stringify(await ofRun(await start([{ jobs: [failed("test", "passes", { output })] }])));
    expect([report.includes("cache.tgz"), report.includes(SIGNATURE), report.includes("0a0a0a0a")]).toEqual([
      true,
      false,
      false,
    ]);
  });
});

import { describe, expect, test } from "vitest";
import { NEWER } from "../server.js";
import { startGithub } from "./github.js";
import { services } from "./services.js";
import { brokenInstall, failed, onMain, passed, recorded, why } from "./world.js";

const EXPIRED = { log: { status: 410, body: {} } };
const names = (findings) => findings.map(({ testName }) => testName);

describe.each(services)("against the base branch on $name", ({ start, job }) => {
  const baselines = async (runs, kind = "pull") => {
    const host = await start(runs);
    return (await why(host, host.links[kind])).findings.map(({ baseline }) => baseline);
  };

  test.each([
    ["passed", passed("test"), "new"],
    ["failed in the same test", failed("test"), "existing"],
    ["failed in another test", failed("test", "discount-fails"), "new"],
    ["could not load the tests", failed("test", "import-fails"), undefined],
    ["failed before the tests", brokenInstall("test"), undefined],
    ["failed, and its log has expired", failed("test", "passes", EXPIRED), undefined],
    ["was skipped", { name: "test", state: "skipped" }, undefined],
    ["has another name", passed("lint"), undefined],
  ])("where the job %s", async (_title, there, baseline) => {
    expect(await baselines([{ jobs: [failed("test")] }, onMain([there])])).toEqual([baseline]);
  });

  test.each(["run", "job"])("the base is found from the link of a %s too", async (kind) => {
    expect(await baselines([{ jobs: [failed("test", "both-fail")] }, onMain([failed("test")])], kind)).toEqual([
      "new",
      "existing",
    ]);
  });

  test("a failure that spreads to another job is new, and one that moves to another shard is not", async () => {
    const [linux, windows] = [job("linux"), job("windows")];
    expect(
      await baselines([{ jobs: [failed(linux), failed(windows)] }, onMain([passed(linux), failed(windows)])]),
    ).toEqual(["new"]);
    const moved = [
      { jobs: [failed("test 1/2"), passed("test 2/2")] },
      onMain([passed("test 1/2"), failed("test 2/2")]),
    ];
    expect(await baselines(moved)).toEqual(["existing"]);
  });

  test("a run that is not over or was cancelled is passed over", async () => {
    const later = ["running", "cancelled"].map((state, at) => onMain([{ name: "test", state }], { id: 41 + at }));
    expect(await baselines([{ jobs: [failed("test")] }, onMain([failed("test")]), ...later])).toEqual(["existing"]);
  });

  test("a run of the base branch is compared with the one before, and not with itself", async () => {
    const host = await start([onMain([failed("test")], { id: 50, sha: NEWER }), onMain([passed("test")])]);
    expect((await why(host, host.links.run)).text).toContain("new in this run");
  });

  test("a base that cannot be read costs only the comparison", async () => {
    const host = await start([{ jobs: [failed("test")] }, onMain([passed("test")])]);
    host.spoil(/\/40\//, { status: 403, body: {} });
    const { findings, notes } = await why(host, host.links.pull);
    expect([findings.length, findings[0].baseline]).toEqual([1, undefined]);
    expect(notes).toContain("neither new nor existing");
  });
});

describe.each(services)("against other attempts on $name", ({ start }) => {
  const attempts = async (first, second, kind = "run") => {
    const host = await start([{ earlier: [[first]], jobs: [second] }]);
    const { result, findings, flaky } = await why(host, host.links[kind]);
    return [result, names(findings), names(flaky)];
  };

  test("a test that failed and then passed is flaky", async () => {
    expect(await attempts(failed("test"), passed("test"))).toEqual(["passed", [], ["test_total"]]);
    expect(await attempts(failed("test"), passed("test"), "job")).toEqual(["failed", [], ["test_total"]]);
  });

  test("so is one that passed and then failed, and the run stays red", async () => {
    expect(await attempts(passed("test"), failed("test"))).toEqual(["failed", [], ["test_total"]]);
    expect(await attempts(failed("test"), failed("test", "both-fail"))).toEqual([
      "failed",
      ["test_total"],
      ["test_discount"],
    ]);
  });

  test("go test without -v shows it by the test's package", async () => {
    const go = (state, output) => ({ name: "test", state, command: "go test ./...", output });
    const red = go("failed", recorded("go-fails"));
    expect(await attempts(go("passed", "ok  \texample.com/shop\t0.002s"), red)).toEqual(["failed", [], ["TestTotal"]]);
    expect(await attempts(go("passed", "ok  \texample.com/shop/api\t0.002s"), red)).toEqual([
      "failed",
      ["TestTotal"],
      [],
    ]);
  });

  test.each([
    ["failed again", failed("test")],
    ["left the test out", passed("test", "total-left-out")],
    ["never reached the tests", brokenInstall("test")],
    ["has no log", passed("test", "passes", EXPIRED)],
    ["built another commit", passed("test", "passes", { commit: NEWER })],
  ])("an attempt that %s shows no flaky test", async (_title, other) => {
    expect(await attempts(other, failed("test"))).toEqual(["failed", ["test_total"], []]);
  });
});

describe("on GitHub", () => {
  test("a fork's branch of the base's name is no base, nor is another workflow's run", async () => {
    const host = await startGithub([
      { fork: "ann/shop", jobs: [failed("test")] },
      onMain([passed("test")]),
      onMain([failed("test")], { id: 41, fork: "bob/shop", event: "pull_request" }),
      onMain([failed("test")], { id: 42, workflow: "Nightly" }),
    ]);
    expect((await why(host, host.links.run)).findings).toMatchObject([{ baseline: "new" }]);
  });

  test("the link of an attempt shows that attempt", async () => {
    const host = await startGithub([{ earlier: [[brokenInstall("test")]], jobs: [passed("test")] }]);
    const { findings, notes, ci } = await why(host, `${host.links.run}/attempts/1`);
    expect([findings, ci.rerunCommands]).toMatchObject([[{ infrastructure: true }], undefined]);
    expect(notes).toContain("test: passed in another attempt");
  });
});

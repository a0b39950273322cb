// Where the probe cannot attach, the console gives the same findings.
import { expect, test } from "vitest";
import { describeEachRecording } from "./replay.js";

const idsOf = ({ findings }) =>
  findings.filter(({ detail }) => !detail.followOn).map((it) => [it.id, it.fingerprint, it.location]);

describeEachRecording("the console of mix test", (replayed, version) => {
  const names = ["three ways to fail", "a test by its line", ...(version === "1.14" ? [] : ["parameters"])];
  test.each(names)("tells what the probe does of %s", async (name) => {
    const [probed, read] = [(await replayed(name)).report, (await replayed(name, { events: [] })).report];
    expect(idsOf(read)).toEqual(idsOf(probed));
    expect([read.summary.tests, read.run.seed]).toEqual([probed.summary.tests, probed.run.seed]);
    expect(read.findings.map((it) => it.confidence)).toEqual(read.findings.map(() => "medium"));
  });

  test("gives a command for one test", async () => {
    const { findings } = (await replayed("three ways to fail", { events: [] })).report;
    expect(findings.find(({ testClass }) => testClass === "PriceTest")).toMatchObject({
      message: expect.stringContaining("key :price not found"),
      reproduceCommand: "mix test test/price_test.exs --only 'test:test of nothing' --seed 7",
    });
  });

  test("places a compile error behind a script", async () => {
    const { findings } = (await replayed("a compile error in lib", {}, ["sh", "-c", "mix test; true"])).report;
    expect(findings).toMatchObject([
      { failureKind: "compile", tool: "exunit", location: { file: "lib/tax.ex", line: 2 } },
    ]);
  });

  test("a full disk makes no failure of a run that passed", async () => {
    const events = [JSON.stringify({ event: "suite_started", seed: 1, folder: "/home/ci/shop" })];
    const { result, findings, cutShort } = (await replayed("all excluded", { events })).report;
    expect([result, findings, cutShort]).toEqual(["unknown", [], expect.stringContaining("lost events")]);
  });
});

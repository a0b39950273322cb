import { describe, expect, test } from "vitest";
import { placeOf, replay } from "../conformance/replay.js";

const brief = (finding) => [finding.id, placeOf(finding), finding.reproduceCommand];

describe.concurrent("recorded runs of pytest", () => {
  test.each(["trouble", "troubleInWorkers"])("%s: each failure has its place and its command", async (name) => {
    const { findings, summary } = await replay("pytest", name);
    const alone = (id) => `pytest ${id} --tb=no`;
    expect(findings.map(brief)).toEqual([
      ["conftest-fixture-database-setup-error", "conftest.py:5", alone("test_cart.py::test_reads")],
      ["conftest-fixture-lease-teardown-error", "conftest.py:10", alone("test_cart.py")],
      ["test_cart-test_mended-failure", "test_cart.py:17", alone("test_cart.py::test_mended")],
      ["test_cart-test_price-it-s-5-failure", "test_cart.py:9", alone(`'test_cart.py::test_price[it'\\''s $5]'`)],
      ["test_cart-test_wraps-error", "test_cart.py:15", alone("test_cart.py::test_wraps")],
      ["testsizes-test_each-size-2-failure", "test_cart.py:24", alone("test_cart.py::TestSizes::test_each")],
    ]);
    expect(findings).toMatchObject([
      { message: expect.stringContaining("took down 2 tests: test_reads, test_writes") },
      { failureType: "OSError" },
      { message: expect.stringContaining("known bug") },
      { assertion: { left: "{'id': 1, 'price': 41}", right: "{'id': 1, 'price': 42}" } },
      { message: "bad settings", rootCause: expect.stringContaining("JSONDecodeError") },
      { assertion: { left: "2", right: "1" } },
    ]);
    expect(summary.tests).toMatchObject({ total: 7, passed: 1, failed: 6 });
  });

  test("a worker that exits with 0 keeps a worker in its command, which would pass without one", async () => {
    expect((await replay("pytest", "deadWorker")).findings.map(brief)).toEqual([
      ["test_cart-test_culprit-crash", "test_cart.py:2", "pytest test_cart.py::test_culprit -n1"],
    ]);
  });

  test.each([
    ["brokenModule", "prices.py:2", /2 files did not load/, /--continue-on-collection-errors/],
    ["brokenConftest", "conftest.py:2", /No module named 'rates'/, /no test ran/],
    ["stopsEarly", "test_cart.py:2", /assert 0/, /1 of 2 tests did not run; add --maxfail=0/],
  ])("%s is one finding, and cuts the run short", async (name, place, message, reason) => {
    const { findings, cutShort } = await replay("pytest", name);
    expect(findings.map(placeOf)).toEqual([place]);
    expect(findings[0].message).toMatch(message);
    expect(cutShort).toMatch(reason);
  });

  test("a selector that matches nothing is a finding", async () => {
    const { findings } = await replay("pytest", "noMatch");
    expect(findings).toMatchObject([{ id: "pytest-no-match", message: expect.stringContaining("-k ads_up") }]);
  });

  test("where the probe says nothing, the console gives the same finding", async () => {
    const [probed] = (await replay("pytest", "failure")).findings;
    const { findings } = await replay("pytest", "failure", ({ stdout, status }) => ({ stdout, status }));
    const { id, fingerprint, location, assertion, reproduceCommand } = probed;
    expect(findings).toMatchObject([{ id, fingerprint, location, assertion, reproduceCommand, confidence: "medium" }]);
  });

  test.each([
    ["a damaged event", (events) => events.replace('"event":"ended"', '"event":')],
    ["no last event", (events) => events.replace(/.*\n$/, "")],
  ])("status 0 with %s is no pass", async (_, damage) => {
    const change = (recording) => ({
      ...recording,
      "scratch/pytest-events": damage(recording["scratch/pytest-events"]),
    });
    expect((await replay("pytest", "pass", change)).result).toMatch(/unknown|failed/);
  });
});

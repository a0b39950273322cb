import { describe, expect, test } from "vitest";
import { placeOf, replay } from "../conformance/replay.js";

const brief = (finding) => [finding.id, placeOf(finding), finding.reproduceCommand];
const withoutProbe = ({ "scratch/unittest-events": _, ...recording }) => recording;

describe.concurrent("recorded runs of unittest", () => {
  test("each failure has its place and its command", async () => {
    const { findings, summary } = await replay("unittest", "trouble");
    const alone = (name) => `python3 -m unittest test_cart.${name} -v`;
    expect(findings.map(brief)).toEqual([
      ["ledger-setupclass-error", "test_cart.py:6", alone("Ledger")],
      ["sizes-test_each-size-2-failure", "test_cart.py:16", alone("Sizes.test_each")],
      ["sizes-test_wraps-error", "test_cart.py:23", alone("Sizes.test_wraps")],
    ]);
    expect(findings).toMatchObject([
      { takesDown: ["test_cart.Ledger#test_reads", "test_cart.Ledger#test_writes"] },
      { assertion: { left: "2", right: "1" } },
      { message: "bad settings", rootCause: "KeyError: 'port'" },
    ]);
    expect(summary.tests).toMatchObject({ total: 7, passed: 1, failed: 4, skipped: 2 });
  });

  test("a test that only discovery can import is selected by a pattern", async () => {
    const { findings } = await replay("unittest", "notImportable");
    expect(findings.at(-1).reproduceCommand).toBe(
      "python3 -m unittest discover -s tests -k '*test_cart.Sizes.test_wraps'",
    );
  });

  test("--failfast cuts the run short", async () => {
    expect((await replay("unittest", "stopsEarly")).cutShort).toBe("3 of 4 tests did not run; leave out --failfast");
  });

  test("Django's command has the test's label and the seed", async () => {
    expect((await replay("unittest", "django")).findings.map(brief)).toEqual([
      ["cart-test_page-failure", "cart/tests.py:7", "python3 manage.py test cart.tests.Cart.test_page --shuffle=7"],
    ]);
  });

  test.each(["failure", "loadError", "trouble", "notImportable"])(
    "%s: the console gives the same findings",
    async (name) => {
      const same = ({ findings }) => findings.map((it) => [...brief(it), it.fingerprint, it.assertion, it.rootCause]);
      const read = await replay("unittest", name, withoutProbe);
      expect(same(read)).toEqual(same(await replay("unittest", name)));
      expect(read.findings[0].confidence).toBe("medium");
    },
  );
});

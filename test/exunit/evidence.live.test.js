import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { describeEachElixir } from "./elixir.js";
import { evidence } from "./evidence.js";

describeEachElixir("what mix test prints beside a failure", (projectWith) => {
  let project;
  let document;
  const named = (name) => document.tests.find((it) => it.name === `test ${name}`);
  beforeAll(async () => {
    project = projectWith(evidence);
    ({ document } = await project.mix(["--no-retry", "--max-cases", "4"]));
  });

  test.each([
    ["prices a toy", /arguments: %\{kind: "toy"}\ntried: def price\(/],
    ["hears", /\{:declined, "card"}/],
    ["checks", /"TEA"/],
    ["parses", /arguments: "twelve"/],
    ["expects another error", /arguments: :drum/],
    ["misspells", /Did you mean.*:price/s],
    ["calls", /arguments: :kite.*exited in: GenServer.call/s],
  ])("is in the message of the test that %s", (name, words) => {
    expect(named(name).failure_message).toMatch(words);
  });

  test.each([
    ["is linked", /Last message: .*linked order/],
    ["is not linked", /cannot fill 11 lines.*loose order/s],
    ["prints", /^on stdout\non stderr\n\[error] in the log\nin a task\nin the application\n$/],
    ["floods", /^row 1 .*row 2000 /s],
  ])("is in the output of the test that %s", (name, words) => {
    expect(named(name).output).toMatch(words);
  });

  test("is told once, and of no other test", () => {
    expect(named("captures its log").output.match(/once only/g)).toHaveLength(1);
    const neighbours = document.tests.filter(({ name }) => name === "test prints beside another");
    expect(neighbours.map(({ output }) => output)).toEqual(["from Left\n", "from Right\n"]);
  });

  test("has the frame of setup, and what setup_all printed", async () => {
    expect(named("opens").failures[0].stacktrace).toMatchObject([{ file: "lib/stock.ex" }, { line: 4 }]);
    expect((await project.whyfail(["explain", "depottest-setup"])).stdout).toContain("| no key");
  });

  test("does not part failures of one cause", async () => {
    const { groups } = (await project.whyfail(["--last", "--format", "json"])).json;
    expect(groups.map(({ findingIds }) => findingIds)).toContainEqual(
      expect.arrayContaining([named("prices a toy").id, named("prices a hat").id]),
    );
  });

  test("the helper's own formatter has run once", () => {
    expect(readFileSync(join(project.dir, "tally"), "utf8")).toBe("x");
  });
});

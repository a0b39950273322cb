import { expect, test } from "vitest";
import { replayed } from "../maven/replayed.js";
import { whyfail } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { pom, surefireReport } from "../support/reports.js";

const markdown = async (cwd, ...flags) => (await whyfail(["why", "--format", "markdown", ...flags], { cwd })).stdout;

test.each([
  "checkstyle",
  "spotbugs",
  "pmd",
  "enforcer-36",
  "jacoco",
  "compile-main",
  "crash-exit-sf3",
  "missing-dependency",
  "rerun-sf3",
])("the summary of %s", async (name) => {
  await expect(await markdown(replayed(name).cwd, "--log", "maven.log")).toMatchFileSnapshot(`kinds/${name}.md`);
});

test("an unknown result does not read as a pass", async () => {
  const summary = await markdown(folderWith({ "pom.xml": pom("shop") }));
  expect(summary).toContain("- Result: `unknown`");
  expect(summary).toContain("nothing proves that the build passed");
  expect(summary).not.toContain("No supported Maven failures");
});

test("another runner gets its own title and no Maven lines", async () => {
  const cwd = folderWith(surefireReport("CartTest", { adds: { message: "off by one" } }));
  const summary = await markdown(cwd, "--reports", "**/*.xml");
  expect(summary).toMatch(/^# Build Summary\n/);
  expect(summary).not.toMatch(/Maven|Plugin|Phase/);
});

import { readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { repository, start, whyfail } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { pom, surefireReport } from "../support/reports.js";
import { expectValidReport } from "../support/schema.js";

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
const published = readJson(join(repository, "schema/report.schema.json"));

test("the published schema is what `node scripts/schema.js` writes", async () => {
  const file = join(folderWith(), "schema.json");
  const { stderr } = await start(process.execPath, ["scripts/schema.js", file], { cwd: repository }).done;
  expect(stderr).toBe("");
  expect(published).toEqual(readJson(file));
});

test("a report is valid, and a key of a later release passes the published schema but not the tests' own", async () => {
  const cwd = folderWith({ "pom.xml": pom("shop"), ...surefireReport("shop.CartTest", { adds: { message: "no" } }) });
  const report = expectValidReport((await whyfail(["--format", "json", "--all"], { cwd })).json);
  const later = { ...report, findings: [{ ...report.findings[0], owner: "team" }] };
  expect(new Ajv({ allowUnionTypes: true }).validate(published, later)).toBe(true);
  expect(() => expectValidReport(later)).toThrow();
  expect(() => expectValidReport({ ...report, findings: null })).toThrow();
});

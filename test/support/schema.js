import { readFileSync } from "node:fs";
import Ajv from "ajv";
import { expect } from "vitest";

// The published schema lets a later release add keys. This release must print none that it does not name.
const closed = (_key, value) => (value?.properties && value.type ? { ...value, additionalProperties: false } : value);
const schema = JSON.parse(readFileSync(new URL("../../schema/report.schema.json", import.meta.url), "utf8"), closed);
const validate = new Ajv({ allErrors: true, allowUnionTypes: true }).compile(schema);

/** Checks the parsed output of `--format json` against the published schema, and hands it back. */
export function expectValidReport(json) {
  validate(json);
  expect(validate.errors ?? [], "violations of schema/report.schema.json").toEqual([]);
  return json;
}

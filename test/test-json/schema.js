import { readFileSync } from "node:fs";
import Ajv from "ajv";
import { expect } from "vitest";

// The published schemas let a later release add keys. This release must print none that they do not name.
const closed = (_key, value) => (value?.properties && value.type ? { ...value, additionalProperties: false } : value);
const ajv = new Ajv({ allErrors: true });
const validators = [1, 2].map((version) => {
  const path = new URL(`../../schema/test-json-v${version}.schema.json`, import.meta.url);
  return ajv.compile(JSON.parse(readFileSync(path, "utf8"), closed));
});

/** Parses what `--format test-json` printed, and checks it against the published schema of its version. */
export function testDocument(stdout) {
  expect(stdout.trimEnd(), "one line").not.toContain("\n");
  const document = JSON.parse(stdout);
  const validate = validators[document.version - 1];
  validate(document);
  expect(validate.errors ?? [], "violations of the test-json schema").toEqual([]);
  return document;
}

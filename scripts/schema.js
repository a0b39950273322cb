// Usage: node scripts/schema.js [file]
// Writes the published JSON Schema of the report from the zod schema that reads saved reports.
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { build } from "esbuild";

const require = createRequire(import.meta.url);
const { z } = require("zod");

// Node 20 cannot load TypeScript.
const { outputFiles } = await build({
  entryPoints: ["src/saved/schema.ts"],
  bundle: true,
  format: "cjs",
  external: ["zod"],
  write: false,
});
const compiled = {};
new Function("module", "require", outputFiles[0].text)(compiled, require);

const schema = z.toJSONSchema(compiled.exports.reportSchema, {
  target: "draft-7",
  override({ jsonSchema }) {
    // A later release may add keys, and zod's bounds of a safe integer tell a reader nothing.
    if (jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
    if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
  },
});
writeFileSync(process.argv[2] ?? "schema/report.schema.json", `${JSON.stringify(schema, null, 2)}\n`);

import { readFileSync } from "node:fs";
import { build } from "esbuild";

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));

// Small libraries that every start needs are bundled. The rest are `dependencies`, loaded on the path that uses them.
const common = {
  bundle: true,
  platform: "node",
  target: "node20",
  external: Object.keys(dependencies),
  // encoding-sniffer only looks up labels, which the lite entry does without 400 kB of tables.
  alias: { "@exodus/bytes/encoding.js": "@exodus/bytes/encoding-lite.js" },
};

await build({ ...common, entryPoints: ["src/index.ts"], format: "esm", outfile: "dist/index.js" });

// The command is CommonJS because Node starts it several milliseconds sooner than a module.
await build({
  ...common,
  entryPoints: ["src/cli/main.ts"],
  format: "cjs",
  outfile: "dist/whyfail.cjs",
  banner: { js: "#!/usr/bin/env node" },
  define: { "import.meta.filename": "__filename" },
});

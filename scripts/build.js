import { readFileSync, writeFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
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

// Commander loads node:child_process for subcommands that are programs of their own. We have none.
const withoutSpawning = {
  name: "commander without child_process",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
      /node_modules.commander/.test(importer) ? { path, namespace: "unused" } : undefined,
    );
    onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "" }));
  },
};

await build({ ...common, entryPoints: ["src/index.ts"], format: "esm", outfile: "dist/index.js" });

// One function, which src/cli/launch.ts calls.
await build({
  ...common,
  entryPoints: ["src/cli/main.ts"],
  format: "cjs",
  outfile: "dist/cli.js",
  banner: { js: "(function (require, __filename) {" },
  footer: { js: "})" },
  define: { "import.meta.filename": "__filename" },
  supported: { "dynamic-import": false },
  plugins: [withoutSpawning],
});

await build({
  ...common,
  entryPoints: ["src/cli/launch.ts"],
  format: "cjs",
  outfile: "dist/whyfail.cjs",
  banner: { js: "#!/usr/bin/env node" },
});

// V8 takes bytecode only under the flags that it was saved with.
setFlagsFromString("--no-lazy");
const script = new Script(readFileSync("dist/cli.js", "utf8"), { filename: "cli.js" });
setFlagsFromString("--lazy");
writeFileSync(`dist/cli-${process.version}-${process.arch}.bytecode`, script.createCachedData());

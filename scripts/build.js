import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { saveBytecode } from "./bytecode.js";
import { licenceTexts } from "./licences.js";

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));

// Small libraries that every start needs are bundled. The rest are `dependencies`, loaded on the path that uses them.
const common = {
  bundle: true,
  platform: "node",
  target: "node20",
  external: Object.keys(dependencies),
  // encoding-sniffer only looks up labels, which the lite entry does without 400 kB of tables.
  alias: { "@exodus/bytes/encoding.js": "@exodus/bytes/encoding-lite.js" },
  metafile: true,
};

const library = {
  entryPoints: ["src/index.ts"],
  format: "esm",
  outfile: "dist/index.js",
  // The bundled CommonJS libraries use `require` and `__filename`, which an ES module lacks.
  banner: {
    js: `import { createRequire as createBundleRequire } from "node:module";
const require = createBundleRequire(import.meta.url);`,
  },
  define: { __filename: "import.meta.filename", __dirname: "import.meta.dirname" },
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

// As CommonJS, the command starts without Node's loader of ES modules.
const command = {
  entryPoints: { whyfail: "src/cli/launch.ts", cli: "src/cli/main.ts" },
  format: "cjs",
  outdir: "dist",
  outExtension: { ".js": ".cjs" },
  define: { "import.meta.filename": "__filename", "import.meta.dirname": "__dirname" },
  supported: { "dynamic-import": false },
  plugins: [withoutSpawning],
};

const bundles = await Promise.all([library, command].map((options) => build({ ...common, ...options })));
writeFileSync("dist/THIRD-PARTY-LICENSES.txt", licenceTexts(bundles.flatMap((it) => Object.keys(it.metafile.inputs))));

// As ASCII, the bundle loads without decoding. esbuild leaves other letters in patterns and comments.
const ASCII_ESCAPE_OR_OTHER_LETTER = /\\[ -~]|\\?([\x80-\uffff])/g;
const spelledOut = (whole, letter) => (letter ? `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}` : whole);
writeFileSync("dist/cli.cjs", readFileSync("dist/cli.cjs", "utf8").replace(ASCII_ESCAPE_OR_OTHER_LETTER, spelledOut));

saveBytecode();

// Vitest would load some hundred source files for each test file, one by one. They are bundled once instead, into a
// folder that Node loads from by itself.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const repository = join(import.meta.dirname, "../..");
const folder = join(repository, "node_modules/.cache/whyfail-source");
const SOURCE = /(?:\.\.\/)+src\/([\w/-]+)\.[jt]s/;

export const alias = { find: new RegExp(`^${SOURCE.source}$`), replacement: `${folder}/$1.mjs` };

export async function compileSource() {
  const tests = readdirSync(join(repository, "test"), { recursive: true }).filter((path) => path.endsWith(".js"));
  const code = tests.map((path) => readFileSync(join(repository, "test", path), "utf8")).join("\n");
  const imported = [...code.matchAll(new RegExp(`(?:from |import\\()"${SOURCE.source}"`, "g"))];
  await build({
    absWorkingDir: repository,
    entryPoints: [...new Set(imported.map(([, path]) => `src/${path}.ts`))],
    bundle: true,
    splitting: true,
    packages: "external",
    platform: "node",
    format: "esm",
    outbase: "src",
    outdir: folder,
    outExtension: { ".js": ".mjs" },
  });
}

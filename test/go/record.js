// Usage: node test/go/record.js [go|cargo]
// Saves what the real tools print for the project in shop.js. It needs gotestsum, or cargo-nextest.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { scrub } from "../maven/scrub.js";

const tool = process.argv[2] ?? "go";
const { FILES, COMMANDS } = await import(`../${tool}/shop.js`);
const project = mkdtempSync(join(tmpdir(), "shop-"));
const put = (path, text) => {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
};
for (const [path, text] of Object.entries(FILES)) put(join(project, path), text);
for (const [name, command] of Object.entries(COMMANDS)) {
  const options = { cwd: join(project, "api"), encoding: "utf8", env: { ...process.env, RUST_BACKTRACE: "0" } };
  const { stdout } = spawnSync("sh", ["-c", `${command} 2>&1`], options);
  put(
    fileURLToPath(new URL(`../recordings/${tool}/${name}.log`, import.meta.url)),
    scrub(stdout, [[project, "/home/ci/shop"]]),
  );
}
rmSync(project, { recursive: true });

import { spawn } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { testHome } from "./folders.js";

export const repository = fileURLToPath(new URL("../..", import.meta.url));
export const bin = join(repository, "dist/whyfail.cjs");

// What a CI system or a terminal sets would change whyfail's behaviour under test.
const AMBIENT = /^(CI|CI_.*|GITHUB_.*|GH_TOKEN|GITLAB_.*|NO_COLOR|FORCE_COLOR|MIX_ENV)$/;

/** A plain user's environment, with a cache folder of the tests' own. */
export function environment(extra = {}) {
  const plain = Object.entries(process.env).filter(([name]) => !AMBIENT.test(name));
  return { ...Object.fromEntries(plain), XDG_CACHE_HOME: join(testHome, "cache"), ...extra };
}

/** Starts a program. `done` gives its status, its output, and `json`, which parses stdout. */
export function start(program, args, { cwd, env, input = "" } = {}) {
  const child = spawn(program, args, { cwd, env: environment(env) });
  const [out, err] = [[], []];
  child.stdout.on("data", (bytes) => out.push(bytes));
  child.stderr.on("data", (bytes) => err.push(bytes));
  child.stdin.on("error", () => {}).end(input);
  const done = new Promise((resolve, reject) => {
    child.on("error", reject).on("close", (status, signal) => {
      const [stdout, stderr] = [out, err].map((chunks) => Buffer.concat(chunks).toString());
      const result = { status, signal, stdout, stderr };
      resolve(Object.defineProperty(result, "json", { get: () => JSON.parse(stdout) }));
    });
  });
  return { child, done };
}

/** Runs the built command. Extra certificates are left out, since loading them doubles the time that Node takes to start. */
export function whyfail(args, options) {
  const env = { NODE_EXTRA_CA_CERTS: undefined, ...options?.env };
  return start(process.execPath, [bin, ...args], { ...options, env }).done;
}

/** Runs a command line as if it had been pasted into a shell. */
export function shell(commandLine, options) {
  return start("sh", ["-c", commandLine], options).done;
}

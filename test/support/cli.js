import { spawn } from "node:child_process";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { testHome } from "./folders.js";
import { runWarm } from "./warm.js";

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
      resolve(withJson({ status, signal, stdout, stderr }));
    });
  });
  return { child, done };
}

const KERNEL_TICK_MS = 10;
/** Node reads these only as it starts. */
const READ_AT_START = /^(?:NODE_|TZ$|LANG$|LC_)/;

/** Runs the built command: in a warm process, unless it needs standard input or its own start. */
export async function whyfail(args, options = {}) {
  const { cwd = process.cwd(), env = {}, input } = options;
  // Loading extra certificates doubles the time that Node takes to start.
  const own = { NODE_EXTRA_CA_CERTS: undefined, ...env };
  const readsInput = input !== undefined || args.includes("-") || args[0] === "mcp";
  if (readsInput || Object.keys(env).some((name) => READ_AT_START.test(name)))
    return start(process.execPath, [bin, ...args], { ...options, env: own }).done;
  const result = await runWarm(bin, { args: args.map(String), cwd, env: environment(own) });
  // A real process takes time to exit. Without that, a test's next edit could get a file time from within the run,
  // since file times lag by up to a tick of the kernel's clock.
  if (args[0] === "run") await setTimeout(KERNEL_TICK_MS);
  return withJson(result);
}

function withJson(result) {
  return Object.defineProperty(result, "json", { get: () => JSON.parse(result.stdout) });
}

/** Runs a command line as if it had been pasted into a shell. */
export function shell(commandLine, options) {
  return start("sh", ["-c", commandLine], options).done;
}

import { join } from "node:path";
import { TOKEN } from "../providers/server.js";
import { repository, start } from "../support/cli.js";
import { read } from "./shop.js";

export const action = read(repository, "action.yml");
export const examples = join(repository, "examples/workflows");
export const RED = { api: { adds: "the cart is empty" } };

/** Runs the action's steps as the runner would. In this checkout, the first finds whyfail built already. */
export async function runAction(inputs, cwd, host, checkout = repository) {
  const defaults = [...action.matchAll(/^ {2}([\w-]+):\n.*\n {4}default: "?(.*?)"?$/gm)].map((it) => it.slice(1));
  const values = { ...Object.fromEntries(defaults), token: TOKEN, ...inputs };
  const env = { ...host.env, GITHUB_ACTION_PATH: checkout };
  for (const [, name, input] of action.matchAll(/(\w+): \$\{\{ inputs\.([\w-]+) \}\}/g)) env[name] = values[input];
  let result;
  for (const [, script] of action.matchAll(/run: \|\n((?: {8}.*\n)+)/g)) {
    result = await start("bash", ["--noprofile", "--norc", "-eo", "pipefail", "-c", script], { cwd, env }).done;
  }
  return result;
}

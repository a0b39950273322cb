// What differed between a finding's CI jobs and this machine, for a test that fails there and passes here.
import { readFileSync } from "node:fs";
import spawn from "cross-spawn";
import type { Machine } from "../../model/ci-run.js";
import type { Finding } from "../../model/report.js";
import { isFile } from "../../system/files.js";
import { ask, gitIn } from "../../system/git.js";
import { unique } from "../../text/order.js";
import { systemOf, watchMachine } from "./machine.js";

const SHORT_SHA = 7;
const ASK_MS = 10_000;

/** In each command's output, the first number with a dot is the version. */
const VERSION_COMMANDS: Record<string, string[]> = {
  Python: ["python3", "--version"],
  pytest: ["pytest", "--version"],
  Node: ["node", "--version"],
  Go: ["go", "version"],
  Rust: ["rustc", "--version"],
  Java: ["java", "-version"],
  Elixir: ["elixir", "--short-version"],
};

/** `log` is the log of a local run, which shows the versions that the tests really used. */
export async function differencesFromCi(finding: Finding, projectRoot: string, log?: string): Promise<string[]> {
  const { machines = [] } = finding.detail;
  if (machines.length === 0) return [];
  const { add, machine: here } = watchMachine();
  if (log && isFile(log)) add(readFileSync(log));
  // A value that this machine shares with any failing job cannot be the cause.
  const differs = (name: string, pick: (it: Machine) => string | undefined, own: () => string | undefined) => {
    const there = unique(machines.flatMap((it) => pick(it) ?? []));
    const local = there.length > 0 ? own() : undefined;
    if (there.length === 0 || there.some((value) => `${local}.`.startsWith(`${value}.`))) return [];
    return [`${name}${there.join(" and ")} there${local ? `, ${local} here` : ""}`];
  };
  const tools = unique(machines.flatMap(({ versions }) => Object.keys(versions)));
  return [
    ...(await codeDifferences(finding, projectRoot)),
    ...tools.flatMap((tool) =>
      differs(
        `${tool} `,
        (it) => it.versions[tool],
        () => here.versions[tool] ?? versionOf(tool, projectRoot) ?? "none",
      ),
    ),
    ...differs(
      "",
      (it) => it.system,
      () => systemOf(process.platform) ?? process.platform,
    ),
    ...differs(
      "seed ",
      (it) => it.seed,
      () => here.seed,
    ),
  ];
}

/** Empty only if the checkout is known to hold exactly the code that CI built. */
export async function codeDifferences({ detail }: Finding, projectRoot: string): Promise<string[]> {
  const { commit, head } = detail.machines?.[0] ?? {};
  const git = gitIn(projectRoot);
  const own = await ask(git, ["rev-parse", "HEAD"]).catch(() => undefined);
  if (!commit || !own)
    return [commit ? `commit ${short(commit)} there, and no Git checkout here` : "an unknown commit there"];
  const isEdited = (await ask(git, ["--no-optional-locks", "status", "--porcelain", "--untracked-files=no"])) !== "";
  const merge = head ? ` (the merge of ${short(head)} into its base branch)` : "";
  return [
    ...(own.startsWith(commit) ? [] : [`commit ${short(commit)}${merge} there, ${short(own)} here`]),
    ...(isEdited ? ["uncommitted changes here"] : []),
  ];
}

export function describeDifferences(differences: string[]): string {
  return differences.length > 0
    ? `What differed in CI: ${differences.join("; ")}`
    : "CI's log shows no other commit, version, system or seed";
}

function short(sha: string): string {
  return sha.slice(0, SHORT_SHA);
}

function versionOf(tool: string, cwd: string): string | undefined {
  const [program, ...args] = VERSION_COMMANDS[tool] ?? [];
  if (!program) return undefined;
  const { stdout, stderr } = spawn.sync(program, args, { cwd, encoding: "utf8", timeout: ASK_MS });
  // Java 8 calls itself 1.8.0_292.
  return /\d+(?:\.\d+)+/.exec(`${stdout}${stderr}`.replace(/"1\.8\.0_/, "8.0."))?.[0];
}

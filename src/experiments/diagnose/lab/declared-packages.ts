// Reads which packages a revision asks for, for the tools that do not install a revision's own by themselves.
import { posix } from "node:path";

export interface Declared {
  name: string;
  version: string;
  /** What it depends on, where a lockfile says so. */
  uses?: string[];
}

/** `requests[socks] >= 2.0, < 3`, also in quotes */
const REQUIREMENT = /(?:^|["'])[ \t]*([A-Za-z][\w.-]*)(?:\[[^\]\n]*\])?[ \t]*\(?((?:[<>~!=]=|[<>@])[^"';#\n\\]*)/gm;
/** `requests = "^2.0"` or `requests = { version = "2" }`, as Poetry and Pipenv write them */
const TABLE_ENTRY = /^(?!version |python |requires-python )([A-Za-z][\w.-]*) *= *("[\^~<>=\d].*|\{.*)/gm;
/** The first line of an entry: `"@scope/a@^1.0":` for Yarn, `/a@1.0.0:` for pnpm */
const LOCK_HEAD = /^ *['"/]{0,2}((?:@[^/\s]+\/)?[^@/\s'"]+)[@/]([^\n]*)/;

const READERS: [file: RegExp, read: (text: string) => Declared[]][] = [
  [/^package\.json$/, readManifest],
  [/^(?:package-lock|npm-shrinkwrap)\.json$/, readNpmLock],
  [/^(?:yarn\.lock|pnpm-lock\.yaml|bun\.lock)$/, readBlockLock],
  [/^(?:poetry|uv|pdm)\.lock$/, readTomlLock],
  [/^Pipfile\.lock$/, (text) => versionsOf({ ...JSON.parse(text).default, ...JSON.parse(text).develop })],
  [/^(?:.*(?:requirements|constraints).*\.txt|pyproject\.toml|setup\.(?:py|cfg)|Pipfile)$/, readRequirements],
  // Mix checks its lockfile itself, and refuses to run with other versions.
  [/^mix\.lock$/, () => []],
];

const readerOf = (path: string) =>
  READERS.find(([file]) => file.test(posix.basename(path.replace(/requirements\//, "requirements-"))))?.[1];

export const declaresPackages = (path: string): boolean => readerOf(path) !== undefined;

export function declaredIn(path: string, text: string): Declared[] {
  try {
    return readerOf(path)?.(text) ?? [];
  } catch {
    // A file that does not parse declares nothing.
    return [];
  }
}

function versionsOf(entries: Record<string, string | { version?: string }> = {}): Declared[] {
  return Object.entries(entries).map(([name, it]) => ({
    name,
    version: typeof it === "string" ? it : `${it.version}`,
  }));
}

function readManifest(text: string): Declared[] {
  const { dependencies, devDependencies, optionalDependencies } = JSON.parse(text);
  return versionsOf({ ...dependencies, ...devDependencies, ...optionalDependencies });
}

function readNpmLock(text: string): Declared[] {
  const lock = JSON.parse(text);
  const entries: Record<string, { version: string; dependencies?: object; requires?: object }> =
    lock.packages ?? lock.dependencies;
  return Object.entries(entries).map(([path, { version, dependencies, requires }]) => ({
    name: path.split("node_modules/").at(-1) ?? "",
    version,
    uses: Object.keys({ ...dependencies, ...requires }),
  }));
}

function readBlockLock(text: string): Declared[] {
  return text.split(/\r?\n\r?\n/).flatMap((block) => {
    const [, name, range = ""] = LOCK_HEAD.exec(block) ?? [];
    const version = /^ +version:? "?([^"\s]+)/m.exec(block)?.[1] ?? range;
    const uses = [...block.matchAll(/^ {4,}['"]?([@\w][^\s'":]*)/gm)].map(([, it = ""]) => it);
    return name ? [{ name, version, uses }] : [];
  });
}

function readTomlLock(text: string): Declared[] {
  return text.split("[[package]]").flatMap((block) => {
    const [name, version = ""] = ["name", "version"].map((key) => new RegExp(`^${key} = "(.*)"`, "m").exec(block)?.[1]);
    const uses = [...block.matchAll(/\{ name = "(.*?)"|^([\w.-]+) = |^ +"([\w.-]+)/gm)].map((it) =>
      it.slice(1).join(""),
    );
    return name ? [{ name, version, uses }] : [];
  });
}

function readRequirements(text: string): Declared[] {
  return [...text.matchAll(REQUIREMENT), ...text.matchAll(TABLE_ENTRY)].map(([, name = "", version = ""]) => ({
    name,
    version: version.replace(/\s/g, ""),
  }));
}

// Reads cargo's JSON messages, which say which package and target each test binary belongs to.
import { dirname } from "node:path";
import { baseName } from "../../text/paths.js";

/** One thing that cargo runs tests of: a test binary, or a library's documentation. */
export interface Suite {
  packageName: string;
  /** Absolute, as is `source`. Missing for a log that is read without its project. */
  folder?: string;
  kind: "lib" | "bin" | "test" | "example" | "bench" | "doc";
  name: string;
  /** The crate's root file. */
  source?: string;
  executable?: string;
  features?: string[];
}

/** A line of `--message-format=json`: https://doc.rust-lang.org/cargo/reference/external-tools.html#json-messages */
export interface CargoMessage {
  reason: string;
  package_id?: string;
  manifest_path?: string;
  target?: { kind: string[]; name: string; src_path: string; doctest?: boolean };
  profile?: { test: boolean };
  features?: string[];
  executable?: string | null;
  success?: boolean;
  message?: { rendered?: string };
}

const OWN_KINDS = ["bin", "test", "example", "bench"] as const;

export function parseMessage(line: string): CargoMessage | undefined {
  const reason = /^\{"reason":"([\w-]+)"/.exec(line)?.[1];
  if (!reason) return undefined;
  try {
    return JSON.parse(line);
  } catch {
    // A very long line arrives cut off, but `rendered` comes early in it.
    const rendered = /"rendered":("(?:[^"\\]|\\.)*")/.exec(line)?.[1];
    return { reason, message: { rendered: rendered && JSON.parse(rendered) } };
  }
}

/** A library that was built may have doctests. Whether cargo runs them shows only later. */
export function suiteOf(message: CargoMessage): Suite | undefined {
  const { reason, package_id: id = "", manifest_path: manifest, target, profile, executable, features = [] } = message;
  if (reason !== "compiler-artifact" || !target || !manifest) return undefined;
  const isBinary = profile?.test && executable;
  if (!isBinary && !target.doctest) return undefined;
  return {
    packageName: packageNameOf(id),
    folder: dirname(manifest),
    kind: isBinary ? (OWN_KINDS.find((kind) => target.kind.includes(kind)) ?? "lib") : "doc",
    name: target.name,
    source: target.src_path,
    executable: isBinary ? executable : undefined,
    features,
  };
}

/** `URL#NAME@VERSION`, `URL/NAME#VERSION`, or before Cargo 1.77 `NAME VERSION (URL)`. */
function packageNameOf(id: string): string {
  return (
    /^(\S+) /.exec(id)?.[1] ?? /#([^#@]+)@/.exec(id)?.[1] ?? decodeURIComponent(baseName(id.replace(/[?#].*/, "")))
  );
}

/** As cargo-nextest names a test binary. */
export function labelOf({ packageName, kind, name }: Suite): string {
  if (kind === "lib") return packageName;
  return `${packageName}::${kind === "test" ? name : `${kind}/${name}`}`;
}

export function targetWords({ kind, name }: Suite): string[] {
  return kind === "lib" || kind === "doc" ? [`--${kind}`] : [`--${kind}`, name];
}

// Reads the commit, system, seed and tool versions from a job's log as it streams by.
import type { Machine } from "../../model/ci-run.js";
import { detach, stripColors } from "../../text/clean.js";

/** These facts come early in a log: in the set-up, and in the test runner's opening lines. */
const SCANNED_BYTES = 2 * 1024 * 1024;
const OVERLAP = 300;

/** In each pattern, the first group that matched is the value. */
const FACTS = {
  // [command]/usr/bin/git log -1 --format=%H, and the commit on the next line
  // Checking out 1cdac29d as detached HEAD (ref is main)...
  commit: /log -1 --format='?%H'?\r?\n(?:\S+Z )?'?([\da-f]{40})|Checking out ([\da-f]{8,40}) as /,
  // ##[group]Operating System, and its name on the next line
  // platform win32 -- Python 3.12.1
  system: /Operating System\r?\n(?:\S+Z )?(.{1,40})|\bplatform (linux|darwin|win32) -- /,
  // Using --randomly-seed=12; Running ExUnit with seed: 12; -test.shuffle 12; Randomized with seed 12; Seed: 12
  seed: /(?:Using --random(?:ly|-order)-seed=|ExUnit with seed: |-test\.shuffle |(?:Randomized|Running tests) with seed "?|Seed: +)(-?\d{1,20})/,
};

const VERSIONS = {
  // platform linux -- Python 3.12.13, pytest-9.0.3; Successfully set up CPython (3.12.13)
  Python:
    /-- Python (\d+\.\d+\.\d+)|Successfully set up CPython \((\d[\d.]{1,12})\)|executor with image python:(\d[\d.]{0,12})/,
  pytest: /, pytest-(\d+\.\d+\.\d+)/,
  // node: v20.11.1, from actions/setup-node
  Node: /\snode: v(\d+\.\d+\.\d+)|executor with image node:(\d[\d.]{0,12})/,
  Go: /go version go(\d[\d.]{1,12})|executor with image golang:(\d[\d.]{0,12})/,
  Rust: /\srustc (\d+\.\d+\.\d+)|executor with image rust:(\d[\d.]{0,12})/,
  // Resolved Java 21.0.2+13 from tool-cache; Java version: 21.0.2, vendor: Eclipse Adoptium
  Java: /(?:Resolved Java|Java version:) (\d+(?:\.\d+){0,2})/,
  Elixir: /\sElixir (\d+\.\d+\.\d+)|executor with image elixir:(\d[\d.]{0,12})/,
};

const SYSTEMS: [Machine["system"], RegExp][] = [
  ["Windows", /(?<![a-z])win(?:dows|32|64)?(?![a-z])/i],
  ["macOS", /(?<![a-z])(?:mac ?(?:os)?|osx|darwin)(?![a-z])/i],
  ["Linux", /(?<![a-z])(?:linux|ubuntu|debian|alpine|fedora)(?![a-z])/i],
];

/** The system that a text names, if it names exactly one. */
export function systemOf(label: string): Machine["system"] {
  const named = SYSTEMS.filter(([, pattern]) => pattern.test(label));
  return named.length === 1 ? named[0]?.[0] : undefined;
}

export function watchMachine(): { add(chunk: Buffer): void; machine: Machine } {
  const machine: Machine = { versions: {} };
  let scanned = 0;
  let tail = "";
  const add = (chunk: Buffer): void => {
    if (scanned > SCANNED_BYTES) return;
    scanned += chunk.length;
    const all = tail + chunk.toString("latin1");
    tail = all.slice(-OVERLAP);
    // A value may go on in the next chunk, so only whole lines count.
    const text = stripColors(all.slice(0, all.lastIndexOf("\n") + 1));
    const find = (pattern: RegExp): string | undefined => {
      const value = pattern.exec(text)?.slice(1).find(Boolean);
      return value && detach(value);
    };
    machine.commit ??= find(FACTS.commit);
    machine.system ??= systemOf(find(FACTS.system) ?? "");
    machine.seed ??= find(FACTS.seed);
    for (const [name, pattern] of Object.entries(VERSIONS)) {
      // The last version wins, since it is printed nearest to the tests.
      const version = find(pattern);
      if (version) machine.versions[name] = version;
    }
  };
  return { add, machine };
}

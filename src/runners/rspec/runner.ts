import type { Command } from "../../model/command.js";
import type { Attachment, AttachRequest, Runner } from "../../model/runner.js";
import { inBundle, launcherLength, safePath, selectingProject } from "../../readers/listing/commands.js";
import { type FlagTable, flagValues, flagWords, hasFlag, parseFlags, withoutFlags } from "../../shell/flags.js";
import { rspecConsole } from "./console.js";

const PROGRAM = /^rspec$/;
const SELECTING = ["example", "example-matches", "pattern", "exclude-pattern"];
const FLAGS: FlagTable = {
  values: [...SELECTING, "I", "require", "options", "order", "seed", "format", "out", "tag", "default-path"],
  letters: { I: "I", r: "require", O: "options", f: "format", o: "out", t: "tag", e: "example", P: "pattern" },
};

export const rspec: Runner = {
  name: "rspec",
  wording: { tool: "RSpec" },
  claims: ({ argv }) => launcherLength(argv, PROGRAM) > 0,
  attach,
  console: rspecConsole,
  open: (projectRoot) =>
    selectingProject(inBundle(projectRoot, "rspec"), (tests, { argv }, seed) => {
      const places = tests.flatMap(({ selector }) => safePath(selector?.[0]) ?? []);
      if (places.length < tests.length) return undefined;
      const length = launcherLength(argv, PROGRAM);
      const dropped = ["", "--", ...SELECTING, "only-failures", "next-failure", "profile", "order", "seed"];
      const kept = flagWords(withoutFlags(parseFlags(argv.slice(length), FLAGS), ...dropped));
      return [...argv.slice(0, length), ...places, ...kept, ...(seed === undefined ? [] : ["--seed", String(seed)])];
    }),
};

/**
 * RSpec prints no header. If it crashes before its summary, this opens a step that never closes, so the run is no pass.
 */
function attach(command: Command, { given: { argv }, openStep }: AttachRequest): Attachment | undefined {
  const length = launcherLength(argv, PROGRAM);
  const flags = parseFlags(argv.slice(length), FLAGS);
  const isPlain = flagValues(flags, "format").every((it) => /^[pd]/.test(it));
  if (length === 0 || !isPlain || hasFlag(flags, "v", "version", "h", "help", "init", "out", "bisect"))
    return undefined;
  let isRead = false;
  return {
    command,
    onLine(line) {
      isRead ||= rspecConsole.landmark.test(line) || line.includes('"summary_line":');
    },
    finish: () => void (isRead || openStep({ tool: "rspec", source: "console" })),
  };
}

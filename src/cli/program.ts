import { Command } from "commander";
import { packageVersion } from "../system/package.js";
import { defineCi } from "./commands/ci.js";
import { defineDiagnose } from "./commands/diagnose.js";
import { defineExplain } from "./commands/explain.js";
import { defineMcp } from "./commands/mcp.js";
import { defineMerge } from "./commands/merge.js";
import { defineMix } from "./commands/mix.js";
import { defineRepro } from "./commands/repro.js";
import { defineRun } from "./commands/run.js";
import { defineWhy } from "./commands/why.js";
import { examples } from "./flags.js";
import { withFlagSuggestion } from "./suggest.js";
import { notice, print, writeStderr } from "./terminal.js";

const COMMANDS: Record<string, { description: string; define: (command: Command) => void; alias?: string }> = {
  why: {
    description: "explain a log, a CI run or report files, and run nothing (the default)",
    define: defineWhy,
    alias: "fails",
  },
  run: { description: "run a build, then explain it", define: defineRun },
  mix: { description: "run mix test and print one JSON document", define: defineMix },
  explain: { description: "show everything about one finding of the last run", define: defineExplain },
  repro: {
    description: "check a fix: exit 0 if the finding is fixed, 1 if it fails again, 2 if its test never ran",
    define: defineRepro,
  },
  diagnose: {
    description: "find the cause by experiment: a commit, another test, the environment or chance",
    define: defineDiagnose,
  },
  merge: { description: "join saved JSON reports, or render one again", define: defineMerge },
  ci: { description: "run or read a build, then publish to the CI system", define: defineCi },
  mcp: { description: "serve coding agents over MCP on stdio", define: defineMcp },
  version: {
    description: "print the version",
    define: (command) => examples(command, ["whyfail version"]).action(() => print(`${packageVersion()}\n`)),
  },
};

/** Defines flags only for the command that `words` name, since defining them all would slow every start. */
export function createProgram(words: string[], onHelp: (text: string) => void): Command {
  const program: Command = new Command("whyfail")
    .description("Turns a failed build into what failed, where, why, and a command that makes it fail again.")
    .enablePositionalOptions()
    .exitOverride()
    .showHelpAfterError("To run a build, use `whyfail run -- COMMAND`. See `whyfail --help`.")
    .configureOutput({
      writeOut: onHelp,
      writeErr: writeStderr,
      outputError: (text) => notice(withFlagSuggestion(text.trimEnd(), program).replace(/^error:/, "whyfail:")),
    });
  const named = words[0] === "help" ? words[1] : words[0];
  for (const [name, { description, define, alias }] of Object.entries(COMMANDS)) {
    const command = program
      .command(name)
      .description(description)
      .showHelpAfterError(`See \`whyfail ${name} --help\`.`);
    if (alias) command.alias(alias);
    if (named === name || (alias && named === alias)) define(command);
  }
  return examples(program, [
    "whyfail run -- npm test       run a build, and see why it fails",
    "whyfail why --log build.log   read a log",
    "whyfail why --ci              read this branch's CI runs",
    "whyfail explain 1             show all of the first finding",
    "whyfail repro 1               check that it is fixed",
    "whyfail help run              list a command's flags",
  ]);
}

export function isCommand(word: string): boolean {
  return Object.entries(COMMANDS).some(([name, { alias }]) => word === name || word === alias);
}

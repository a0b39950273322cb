// The flags that commands share. `whyfail mix` passes unknown flags on, so none may be named like a flag of `mix test`.
import { type Command, InvalidArgumentError, Option } from "commander";
import { FORMAT_NAMES } from "../app/render.js";
import { SHELL_NAMES } from "../app/shell.js";
import { closest } from "./suggest.js";

export function oneOf(choices: string[]): (value: string) => string {
  return (value) => {
    if (choices.includes(value)) return value;
    const guess = closest(value, choices);
    throw new InvalidArgumentError(`${guess ? `Did you mean ${guess}? ` : ""}Choose one of ${choices.join(", ")}.`);
  };
}

export function numberIn(least: number, most: number, what: string, isWhole = false): (value: string) => number {
  return (value) => {
    const number = value.trim() === "" ? Number.NaN : Number(value);
    if (number >= least && number <= most && (!isWhole || Number.isInteger(number))) return number;
    throw new InvalidArgumentError(`Give ${what}.`);
  };
}

function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function projectFlag(command: Command): Command {
  return command.optionsGroup("Input:").option("--project <dir>", "the project's folder (default: the current one)");
}

export function reportsFlag(command: Command): Command {
  return command.option(
    "--reports <glob>",
    "also read these JUnit, Checkstyle, SpotBugs or PMD files (repeatable)",
    repeatable,
  );
}

export function moduleFlag(command: Command): Command {
  return command.option("--module <name>", "keep only this module's findings, by path or name");
}

export function inputFlags(command: Command): Command {
  return reportsFlag(moduleFlag(projectFlag(command))).option(
    "--require-reports",
    "exit 2 unless test results prove a pass",
  );
}

export function logFlag(command: Command): Command {
  return command.optionsGroup("Input:").option("--log <file>", "the build's console log, or - for standard input");
}

export function processFlags(command: Command): Command {
  // Node's timers hold 24 days at most: https://github.com/nodejs/node/commit/7fd8f1371e
  return command
    .optionsGroup("Running:")
    .option(
      "--max-time <seconds>",
      "stop the command after this long, and exit 124",
      numberIn(0.001, 2_000_000, "a number of seconds"),
    )
    .option("--verbose", "show the command's output on stderr (the default in CI)");
}

export function retryFlag(command: Command): Command {
  return command.option(
    "--retry <n>",
    "run failed tests again up to n times",
    numberIn(0, 100, "a whole number up to 100", true),
  );
}

export function documentFlags(command: Command, formats: string[], defaultFormat: string): Command {
  return command
    .optionsGroup("Output:")
    .option("--format <name>", `${formats.join(", ")} (default: ${defaultFormat})`, oneOf(formats))
    .option("--output <file>", "write to a file instead of stdout")
    .option(
      "--budget <tokens>",
      "cut the output to this many tokens",
      numberIn(1, Number.MAX_SAFE_INTEGER, "a whole number of tokens", true),
    )
    .option("--shell <name>", "quote commands for sh, powershell or cmd", oneOf(SHELL_NAMES))
    .option("--no-redact", "do not hide secrets");
}

/** The flags of every command that prints a report. */
export function reportFlags(command: Command, defaultFormat = "text"): Command {
  documentFlags(command, FORMAT_NAMES, defaultFormat)
    .addOption(new Option("--compact", "the same as --format compact").conflicts("format"))
    .addOption(
      new Option("--template <file>", "render a Liquid template instead of a format").conflicts([
        "format",
        "compact",
        "budget",
      ]),
    )
    .option("--title <text>", "the heading of markdown and text")
    .option("--schema-version <n>", "the version of test-json: 1 or 2 (default: 2)", numberIn(1, 2, "1 or 2", true));
  selectionFlags(command);
  return command
    .optionsGroup("Pull request:")
    .option(
      "--provider <name>",
      "read changed files and checks from git, github or gitlab",
      oneOf(["git", "github", "gitlab"]),
    )
    .option("--base <ref>", "for --provider git: the branch to compare with")
    .option(
      "--pr <number>",
      "the pull request, if the CI system does not name it",
      numberIn(1, Number.MAX_SAFE_INTEGER, "its number", true),
    )
    .addOption(
      new Option("--provider-context <file>", "read changed files and checks from a JSON file").conflicts("provider"),
    )
    .option("--baseline <file>", "mark findings new or existing against a saved JSON report")
    .option("--fail-on <which>", "any (default), or new: only findings that the baseline lacks", oneOf(["any", "new"]))
    .option("--fail-on-flaky", "fail when a test passed only on a retry");
}

function selectionFlags(command: Command): void {
  command
    .optionsGroup("Selection:")
    .option("--all", "list every test")
    .option("--failures-only", "list failed tests only (default)")
    .option("--summary-only", "print only the totals")
    .option("--first-failure", "list the first failure only")
    .option("--filter-in <text>", "keep only failures whose message has this text (repeatable)", repeatable)
    .option("--filter-out <text>", "mark failures whose message has this text as filtered (repeatable)", repeatable)
    .option(
      "--min-duration <ms>",
      "list the tests that took at least this long",
      numberIn(0, Number.MAX_SAFE_INTEGER, "milliseconds"),
    )
    .option("--group-by-error", "test-json: add error_groups")
    .addOption(
      new Option("--group-by <tag>", "test-json: add groups by a tag's value").conflicts("groupByModulePrefix"),
    )
    .option("--group-by-module-prefix", "test-json: add groups by namespace or package")
    .option("--include-logs", "test-json: add each test's captured log")
    // As in `mix test.json`, the first of the two wins.
    .on("option:all", () => command.setOptionValue("all", !command.getOptionValue("failuresOnly")))
    .on("option:failures-only", () => command.setOptionValue("failuresOnly", !command.getOptionValue("all")));
}

export function examples(command: Command, lines: string[]): Command {
  return command.addHelpText("after", `\nExamples:\n${lines.map((line) => `  ${line}`).join("\n")}`);
}

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseCommand, quoteCommand } from "../../src/shell/posix.js";
import { defuseText } from "../../src/text/ci-commands.js";
import { printable } from "../../src/text/clean.js";
import { samples, textOf } from "../robustness/fuzz.js";
import { shell, start, whyfail } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { isOnPath } from "../support/tools.js";

const SYNTAX = [..."'\"\\`$!#&|;<>()[]{}*?~=%- \t\n\r\x1b\x85\u2028\u202eé😀"];
const PHRASES = [
  "##[",
  "section_end:",
  "$(echo x)",
  "$HOME",
  "{a,b}",
  "a=b",
  "\\n",
  "\\0101",
  "\\c",
  "\"$(printf %b 'a')\"",
  "-Dtest=A#b",
];

// No program can be given a NUL.
const word = textOf([...SYNTAX, ...PHRASES]).map((it) => it.replaceAll("\0", ""));
const commands = samples(300, fc.array(word, { minLength: 1, maxLength: 4 }));

describe.each(["sh", "bash", "zsh"].filter(isOnPath))("%s", (program) => {
  test("gets back exactly the words that were quoted", async () => {
    const script = commands.map((words) => `${quoteCommand({ argv: ["printf", "%s\\0", ...words] })}\n`).join("");
    // A file that an unquoted `*` or `?` would match.
    const { stdout, stderr } = await start(program, [], { input: script, cwd: folderWith({ a: "" }) }).done;
    expect(stderr).toBe("");
    expect(stdout.split("\0").slice(0, -1)).toEqual(commands.flat());
  });
});

test("splitting a command undoes its quoting", () => {
  for (const words of commands) expect(parseCommand(quoteCommand({ argv: words }))).toEqual({ argv: words });
});

test("a command survives being printed on one line, but for line feeds that close a word", () => {
  for (const words of commands.filter((it) => !it.some((each) => each.endsWith("\n")))) {
    expect(defuseText(printable(quoteCommand({ argv: ["a", ...words] })))).toBe(
      quoteCommand({ argv: ["a", ...words] }),
    );
  }
});

test("only what needs quotes gets them", () => {
  expect(quoteCommand({ argv: ["mvn", "-pl", "a/b", "-Dtest=A#b", "-Dtest=A$B", ""] })).toBe(
    "mvn -pl a/b -Dtest=A#b '-Dtest=A$B' ''",
  );
  expect(quoteCommand({ argv: ["a=b", "c=d"] })).toBe("'a=b' c=d");
});

test("the command printed for a script of several lines fails in the same way", async () => {
  const cwd = folderWith();
  const { stdout } = await whyfail(["run", "--format", "markdown", "--", "sh", "-c", "# it's a script\nexit 7"], {
    cwd,
  });
  const [, command] = /```bash\n(.*)\n```/.exec(stdout);
  expect((await shell(command, { cwd })).status).toBe(7);
});

test("a command's folder and variables are quoted, and read back", () => {
  const command = { argv: ["npm", "test"], cwd: "web app", env: { TZ: "UTC", NOTE: "it's=odd" } };
  expect(quoteCommand(command)).toBe("cd 'web app' && TZ=UTC NOTE='it'\\''s=odd' npm test");
  expect(parseCommand(quoteCommand(command))).toEqual(command);
});

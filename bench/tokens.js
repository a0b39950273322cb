// Usage: node bench/tokens.js [--keep FOLDER] [--scenario NAME]... [RUNNER...]
// Counts the tokens of `whyfail run` and of each runner's own quiet mode, and how many causes each keeps.
// With --keep, the projects and their outputs stay in that folder, and an output that is there is not made again.
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { median } from "./timing.js";
import { measure } from "./tokens/measure.js";
import { runners } from "./tokens/runners.js";
import { scenarios } from "./tokens/scenarios.js";
import { percent, printTable, sum } from "./tokens/table.js";

const TARGET_SHARE = 0.5;

const options = { keep: { type: "string" }, scenario: { type: "string", multiple: true } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const names = positionals.length > 0 ? positionals : Object.keys(runners);
const chosen = scenarios.filter(({ name }) => values.scenario?.includes(name) ?? true);
const unknown = [
  ...names.filter((name) => !runners[name]),
  ...(values.scenario ?? []).filter((name) => !chosen.some((it) => it.name === name)),
];
if (unknown.length > 0) throw new Error(`No runner or scenario is named ${unknown.join(", ")}.`);

function summaryOf(results) {
  const share = median(results.map(({ quiet, text }) => text.tokens / quiet.tokens));
  const causes = sum(results.map((it) => it.causes));
  const [quiet, text] = ["quiet", "text"].map((output) => ({
    tokens: Math.round(median(results.map((it) => it[output].tokens))),
    kept: sum(results.map((it) => it[output].kept)),
  }));
  const isMet = share <= TARGET_SHARE && text.kept === causes;
  return [
    quiet.tokens,
    text.tokens,
    percent(share),
    `${quiet.kept} and ${text.kept} of ${causes}`,
    isMet ? "Yes" : "No",
  ];
}

if (values.keep) mkdirSync(values.keep, { recursive: true });
const home = realpathSync(values.keep ?? mkdtempSync(join(tmpdir(), "whyfail-")));
try {
  const rows = names.map((name) =>
    chosen.map((scenario) => {
      process.stderr.write(`${name}: ${scenario.name}\n`);
      const folder = join(home, name, scenario.name.replaceAll(" ", "-"));
      return { causes: scenario.causes.length, ...measure(runners[name], scenario, folder) };
    }),
  );
  const cell = ({ causes, quiet, text }) =>
    [text, quiet].map(({ tokens, kept }) => `${tokens}${kept < causes ? "*" : ""}`).join(" / ");
  console.log("Tokens of whyfail / of the quiet mode. An output with * lacks a cause.\n");
  printTable(
    ["Runner", ...chosen.map(({ name }) => name)],
    rows.map((results, at) => [names[at], ...results.map(cell)]),
  );
  printTable(
    ["Quiet mode", "Its tokens", "whyfail's", "Share", "Causes kept by it and by whyfail", "Target met"],
    [
      ...rows.map((results, at) => [`\`${runners[names[at]].quiet}\``, ...summaryOf(results)]),
      ["All", ...summaryOf(rows.flat())],
    ],
  );
  const jsonShare = median(rows.flat().map(({ json, text }) => json.tokens / text.tokens));
  console.log(`--format json takes ${percent(jsonShare)} of the text's tokens at the median.`);
} finally {
  if (!values.keep) rmSync(home, { recursive: true, force: true });
}

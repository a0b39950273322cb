// Usage: node bench/tokens/maven-logs.js
// Counts the tokens of each recorded Maven failure, as its whole log and as whyfail's text. No Maven runs.
import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { replayScenario } from "../../test/maven/project.js";
import { scenarios } from "../../test/maven/scenarios.js";
import { median } from "../timing.js";
import { count, outputOf, WHYFAIL } from "./measure.js";
import { percent, printTable, sum } from "./table.js";

// The scenarios' table cannot say which of these findings will show the cause.
const SHARED_CAUSES = { "spring-context": "payment.url is not set", "static-initializer": "rates.csv is missing" };

/** One text for each cause: what the scenario says its finding mentions, or else the class that it broke. */
function causesOf({ name, findings }) {
  const texts = findings.map((it) => it.mentions ?? SHARED_CAUSES[name] ?? it.testClass.split(".").at(-1));
  return [...new Set(texts)].map((text) => [text]);
}

const home = realpathSync(mkdtempSync(join(tmpdir(), "whyfail-")));
try {
  const results = [];
  for (const scenario of scenarios.filter(({ result }) => result === "failed")) {
    const project = join(home, scenario.name);
    const { logPath } = replayScenario(project, scenario);
    const causes = causesOf(scenario);
    const log = count(stripVTControlCharacters(readFileSync(logPath, "utf8")), { causes });
    const text = count(outputOf([...WHYFAIL, "why", "--log", logPath], project), { causes });
    results.push({ causes: causes.length, log, text });
  }
  const row = (title, output) => [
    title,
    Math.round(median(results.map((it) => it[output].tokens))),
    percent(median(results.map((it) => it[output].tokens / it.log.tokens))),
    `${sum(results.map((it) => it[output].kept))} of ${sum(results.map((it) => it.causes))}`,
  ];
  printTable(
    [`${results.length} builds`, "Median tokens", "Median share", "Causes kept"],
    [row("The log", "log"), row("whyfail", "text")],
  );
} finally {
  rmSync(home, { recursive: true, force: true });
}

// Gives text to the runners in this process.
import { readFileSync } from "node:fs";
import { readJobLog } from "../../src/app/read-log.ts";
import { renderExplanation } from "../../src/formats/explanation.ts";
import { createFold } from "../../src/steps/fold.ts";
import { triage } from "../../src/triage/triage.ts";

export const recording = (name) => readFileSync(new URL(`../recordings/${name}.log`, import.meta.url), "utf8");

export const placeOf = ({ location, printedLocation: place = location }) => place && `${place.file}:${place.line}`;

/** The report on a saved log. */
export async function readLog(projectRoot, text) {
  const bytes = Buffer.from(`${[text].flat(2).join("\n")}\n`);
  return triage(await readJobLog({ projectRoot, keepTests: false }, [bytes]), { secrets: [] });
}

/** The `Run` of a command that prints these lines under the runner's probe, and what the terminal gets of them. */
export async function probe(runner, projectRoot, line, lines, exitStatus, outputOf) {
  const command = { argv: line.split(" "), env: { GOFLAGS: "" } };
  const { openStep, finish } = createFold({ projectRoot, keepTests: false, runners: [runner] });
  const attached = await runner.attach(command, { projectRoot, given: command, calls: [], openStep, retries: 0 });
  const shown = lines.map((it) => attached.translate(it, "stdout")).join("");
  await attached.finish({ exitStatus }, outputOf);
  return { ...finish().run, shown, command: attached.command };
}

/** The lines that no finding's explanation holds. */
export function unexplained({ findings }, lines) {
  const said = findings.flatMap((it) => Object.values(JSON.parse(renderExplanation(it, "json", {})))).join("\n");
  return lines.filter(
    (line) => !said.includes(line.trim().replaceAll("/home/ci/shop/", "")) && !said.includes(line.trim()),
  );
}

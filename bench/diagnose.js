// Usage: node bench/diagnose.js [worlds] [first seed]
// Diagnoses simulated projects with planted causes, and counts the right, inconclusive and wrong verdicts.
import { build } from "esbuild";
import { survey } from "../test/diagnose/worlds.js";
import { median } from "./timing.js";

const entryPoints = [`${import.meta.dirname}/../src/experiments/diagnose/search/investigate.ts`];
const { outputFiles } = await build({ entryPoints, bundle: true, format: "esm", write: false });
const { investigate } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);

const [count = 1000, firstSeed = 1] = process.argv.slice(2).map(Number);
const rows = await survey(investigate, count, firstSeed);
const sum = (grade) => rows.reduce((total, row) => total + row[grade], 0);
const all = { kind: "all", right: sum("right"), inconclusive: sum("inconclusive"), wrong: sum("wrong") };
console.log("| Planted | Right | Inconclusive | Wrong | Median runs |\n| --- | --- | --- | --- | --- |");
for (const row of [...rows, { ...all, runs: rows.flatMap(({ runs }) => runs) }]) {
  console.log(`| ${[row.kind, row.right, row.inconclusive, row.wrong, median(row.runs)].join(" | ")} |`);
}

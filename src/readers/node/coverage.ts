// Missed coverage thresholds, with the files and lines that the table shows as uncovered.
import type { Problem } from "../../model/events.js";

/**
 *     Jest: "global" coverage threshold for lines (100%) not met: 75%
 *     ERROR: Coverage for lines (75%) does not meet global threshold (100%)
 *     ℹ Error: 75.00% line coverage does not meet threshold of 100%.
 */
const THRESHOLD =
  /^(?:(?:ERROR|Jest): ((?:Coverage (?:data )?for|Uncovered|"[^"]*" coverage threshold for) .*(?:threshold|not met|not found).*)|[ℹ#] Error: ([\d.]+% \w+ coverage does not meet .*))/;
const COLUMNS = { statements: /Stmts/, branches: /branch/i, functions: /funcs/i, lines: /% Lines|line %/ };
const TABLE_HEAD = /^(?:[ℹ#] )?[Ff]ile +\|/;
const MOST_FILES = 20;

interface Row {
  file: string;
  cells: string[];
}

export function isCoverageLine(line: string): boolean {
  return THRESHOLD.test(line) || /^-{3,}\||^[^|]*(?:\|[^|]*){4,5}$/.test(line);
}

export function missedThresholds(printed: string, check: string | undefined): Problem[] {
  const lines = printed.split(/\r?\n/);
  const missed = lines.flatMap((line) => THRESHOLD.exec(line)?.slice(1).filter(Boolean) ?? []);
  const table = missed.length > 0 ? tableIn(lines) : [];
  const [head, ...rows] = rowsOf(table);
  return missed.map((message) => {
    const word = /line|function|statement|branch/.exec(message)?.[0];
    const measure = Object.keys(COLUMNS).find((it) => word && it.startsWith(word)) as keyof typeof COLUMNS | undefined;
    const column = head?.cells.findIndex((it) => measure && COLUMNS[measure].test(it)) ?? -1;
    const share = ({ cells }: Row): number => Number.parseFloat(cells[column] ?? "");
    const short = rows.filter((it) => share(it) < 100).sort((a, b) => share(a) - share(b));
    const named = short.filter(({ file }) => message.includes(file));
    const evidence = (named.length > 0 ? named : short).slice(0, MOST_FILES).map((row) => {
      const uncovered = row.cells.at(-1);
      return `${row.file}: ${share(row)}% of ${measure}${uncovered ? `, not covered: ${uncovered}` : ""}`;
    });
    const rule = message.replace(/\(-?[\d.]+%?\)|: [\d.]+%$|^[\d.]+% | of [\d.]+%\.$/g, "");
    return {
      kind: "threshold",
      type: measure ?? "data",
      message,
      evidence: evidence.length > 0 ? evidence : undefined,
      trace: table.join("\n") || undefined,
      overrides: { testName: "coverage", idWords: ["coverage", measure ?? "data"], identity: [rule], check },
    };
  });
}

function tableIn(lines: string[]): string[] {
  const start = lines.findLastIndex((line) => TABLE_HEAD.test(line));
  const end = lines.findIndex((line, at) => at > start && !/\||---/.test(line));
  return start < 0 ? [] : lines.slice(start, end < 0 ? undefined : end);
}

/** The table's header, then its files. A row with deeper ones below it is a folder. */
function rowsOf(table: string[]): Row[] {
  const rows = table
    .filter((line) => line.includes("|") && !/^(?:[ℹ#] )?(?:-{3}|all files)/i.test(line))
    .map((line) => line.replace(/^[ℹ#] /, "").split("|"))
    .map(([name = "", ...cells]) => ({ depth: name.search(/\S/), name: name.trim(), cells }));
  const folders: typeof rows = [];
  return rows.flatMap((row, at) => {
    while ((folders.at(-1)?.depth ?? -1) >= row.depth) folders.pop();
    const file = [...folders, row].map(({ name }) => name).join("/");
    const isFolder = at > 0 && (rows[at + 1]?.depth ?? 0) > row.depth;
    if (isFolder) folders.push(row);
    return isFolder ? [] : [{ file, cells: row.cells.map((it) => it.trim()) }];
  });
}

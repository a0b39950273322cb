import type { Coverage } from "./report.js";

type ModuleCoverage = Coverage["modules"][number];

/** Rounded to two decimals. With nothing to cover, it is 100. */
function percentage(covered: number, total: number): number {
  return total === 0 ? 100 : Math.round((covered / total) * 10_000) / 100;
}

export function moduleCoverage(
  module: string,
  file: string,
  coveredLines: number,
  uncoveredLines: number[],
): ModuleCoverage {
  return {
    module,
    file,
    percentage: percentage(coveredLines, coveredLines + uncoveredLines.length),
    coveredLines,
    uncoveredLines,
  };
}

export function totalCoverage(modules: ModuleCoverage[]): Pick<Coverage, "percentage" | "totalLines" | "coveredLines"> {
  const coveredLines = modules.reduce((total, it) => total + it.coveredLines, 0);
  const totalLines = modules.reduce((total, it) => total + it.uncoveredLines.length, coveredLines);
  return { percentage: percentage(coveredLines, totalLines), totalLines, coveredLines };
}

const MOST_FILES = 20;
const MOST_RANGES = 12;

/** One line for each file that is not fully covered, the worst first: `lib/cart.ex: not covered: 3-5, 9`. */
export function uncoveredLines(modules: Pick<ModuleCoverage, "file" | "uncoveredLines">[]): string[] | undefined {
  const short = modules.filter((it) => it.uncoveredLines.length > 0);
  const lines = short
    .sort((a, b) => b.uncoveredLines.length - a.uncoveredLines.length)
    .slice(0, MOST_FILES)
    .map(({ file, uncoveredLines: numbers }) => {
      const starts = numbers.filter((line, at) => numbers[at - 1] !== line - 1);
      const ends = numbers.filter((line, at) => numbers[at + 1] !== line + 1);
      const ranges = starts.slice(0, MOST_RANGES).map((line, at) => (line === ends[at] ? line : `${line}-${ends[at]}`));
      return `${file}: not covered: ${ranges.join(", ")}${starts.length > MOST_RANGES ? ", …" : ""}`;
    });
  if (short.length > MOST_FILES) lines.push(`and ${short.length - MOST_FILES} more`);
  return lines.length > 0 ? lines : undefined;
}

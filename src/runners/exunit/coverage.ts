import { moduleCoverage, totalCoverage } from "../../model/coverage.js";
import type { Coverage } from "../../model/report.js";
import { projectPath } from "../../system/files.js";
import { compareText, unique } from "../../text/order.js";
import type { RawCoverage } from "./events.js";
import type { MixProject } from "./project.js";

/** Line coverage of the modules under each app's `lib/`. Hits are cumulative, so each module's last snapshot counts. */
export function coverageOf(project: MixProject, snapshots: RawCoverage[], threshold?: number): Coverage {
  const last = [...new Map(snapshots.map((it) => [it.module, it])).values()];
  const ignored = new Set(snapshots.filter((it) => it.ignored).map(({ module }) => module));
  const folders = project.modules.map(({ path }) => (path === "." ? "lib/" : `${path}/lib/`));
  const modules = last
    .map(({ module, file, lines }) => ({
      module,
      file: projectPath(project.root, file),
      lines: lines.filter(([line]) => line > 0),
    }))
    .filter(
      ({ module, file, lines }) =>
        !ignored.has(module) && lines.length > 0 && folders.some((folder) => file.startsWith(folder)),
    )
    .map(({ module, file, lines }) => {
      // A line with several clauses is listed several times.
      const covered = new Set(lines.filter(([, hits]) => hits > 0).map(([line]) => line));
      const uncoveredLines = unique(lines.map(([line]) => line))
        .filter((line) => !covered.has(line))
        .sort((a, b) => a - b);
      return moduleCoverage(module, file, covered.size, uncoveredLines);
    })
    .sort((a, b) => compareText(a.module, b.module));
  const total = totalCoverage(modules);
  return {
    ...total,
    threshold,
    thresholdMet: threshold === undefined ? undefined : total.percentage >= threshold,
    modules,
  };
}

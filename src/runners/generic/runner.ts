import type { Reading, ReadRequest, Runner } from "../../model/runner.js";
import { folderModule } from "../../readers/reports/empty-run.js";
import { namedReportFiles, readNamedReports } from "../../readers/reports/named.js";
import { WhyfailError } from "../../system/errors.js";

const UNKNOWN_TOOL = "whyfail does not know how this command selects a test";

/** Any command, and the reports that `--reports` names. */
export const generic: Runner = {
  name: "generic",
  wording: { tool: "Build", countsReports: true },
  isProject: () => true,
  claims: () => true,
  open: (projectRoot) => ({
    modules: [folderModule(projectRoot)],
    cannot: { select: UNKNOWN_TOOL, order: UNKNOWN_TOOL, seed: UNKNOWN_TOOL },
    command: (_target, given) => given ?? refuse(),
    parseSelector: refuse,
    readResults,
    reportFiles: (reportGlobs) => namedReportFiles(projectRoot, reportGlobs),
  }),
};

function refuse(): never {
  throw new WhyfailError(UNKNOWN_TOOL, "Name the whole command: whyfail run -- CMD");
}

function readResults(request: ReadRequest): Reading {
  return { finish: () => readNamedReports(request) };
}

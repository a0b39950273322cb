import type { KnownDiagnostic } from "../../model/diagnostics.js";
import type { ReportFile } from "../../readers/reports/failures.js";
import type { MavenModule } from "./project/module.js";

export interface MavenFile extends ReportFile {
  module: MavenModule;
}

/** The files that builds have left in the modules' build folders. */
export interface BuildFiles {
  reports: MavenFile[];
  /** Console logs saved where prmaven looks for them. */
  logs: MavenFile[];
  /** `.dump` and `.dumpstream` files of test forks, oldest first in each folder. */
  dumps: MavenFile[];
  failsafeSummaries: MavenFile[];
  diagnostics: KnownDiagnostic[];
}

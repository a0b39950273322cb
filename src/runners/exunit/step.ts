import type { Emit, Opening } from "../../model/events.js";
import type { AttachRequest } from "../../model/runner.js";
import { namesOf } from "./names.js";
import type { MixProject } from "./project.js";

export const LOST_EVENTS = "whyfail's formatter lost events, as on a full disk";
export const ABORTED = "the run did not get through all the tests";

export function openMixStep({ openStep }: AttachRequest, project: MixProject, opening: Partial<Opening>): Emit {
  const [module] = project.modules;
  const emit = openStep({
    tool: "exunit",
    source: "probe",
    cwd: module.path,
    module,
    // `--repeat-until-failure` and some aliases run a suite again.
    repeats: true,
    nameOf: (node) => namesOf(project, node),
    ...opening,
  });
  for (const app of project.modules) emit({ type: "module", module: app });
  return emit;
}

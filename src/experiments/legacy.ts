import type { Attachment, AttachRequest, Runner } from "../model/runner.js";

/** For runners that still give a whole `Run`, and no events. */
export async function attachLegacy(runners: Runner[], request: AttachRequest): Promise<Attachment | undefined> {
  const { given, projectRoot, openStep, calls } = request;
  const isKnown = calls.every((call) => runners.some((it) => it.attach && it.claims(call, projectRoot)));
  const runner =
    runners.find((it) => it.claims(given, projectRoot)) ??
    runners.find((it) => !isKnown && it.takesScripts && it.isProject?.(projectRoot));
  const project = runner && !runner.attach ? runner.open(projectRoot, given) : undefined;
  const observer = await project?.observe?.(given, request);
  if (!runner || !observer) return undefined;
  return {
    ...observer,
    async finish(execution, outputOf) {
      const run = await observer.finish(execution, outputOf);
      if (run.runner === "generic") return;
      const { seed, noRetry } = run;
      const readsReports = project?.handles?.reports;
      openStep({ tool: runner.name, source: "probe", command: given, seed, noRetry, readsReports })({
        type: "result",
        run,
      });
    },
  };
}

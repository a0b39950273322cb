import type { CallToolResult, McpServer } from "@modelcontextprotocol/server";
import { diagnosisJson, runJson } from "../app/agent-replies.js";
import { readCiRun } from "../app/ci/read-run.js";
import { diagnose } from "../app/diagnose.js";
import { explain } from "../app/explain.js";
import { latestBuild, recallFinding, remembering } from "../app/last-run.js";
import { withoutKnownSecrets } from "../app/redaction.js";
import { attemptJson, reproduce } from "../app/reproduce.js";
import { planTests } from "../app/run-tests.js";
import { runnersOfProject } from "../app/runners.js";
import { describeError, WhyfailError } from "../system/errors.js";
import type { Builds, Work } from "./builds.js";
import * as schemas from "./schemas.js";

export interface Scope {
  project: string;
  reports?: string[];
  /** Offer the one tool that uses the network. */
  ci?: boolean;
}

const MAY_BE_LONG = `Set waitSeconds to ${schemas.SAFE_WAIT_SECONDS}: past it you get a handle for wait_for_build, not a timeout.`;

export function registerTools(server: McpServer, scope: Scope, builds: Builds): void {
  const outputSchema = schemas.anyObject;
  const annotations = { readOnlyHint: true, openWorldHint: false };
  const ownTools = { ...scope, onlyBuildTool: true };

  server.registerTool(
    "run_tests",
    {
      description: `Run the tests. Returns each cause of failure, and what is fixed, new or still there. ${MAY_BE_LONG}`,
      inputSchema: schemas.runInput(runnersOfProject(scope.project)),
      outputSchema,
    },
    ({ waitSeconds, budget, ...request }, context) =>
      answer(() => {
        const run = planTests(scope, request);
        const work: Work = async (hooks) => runJson(await run({ ...hooks, onNotice: notice }), budget);
        return builds.start(work, context, waitSeconds);
      }),
  );
  server.registerTool(
    "read_build",
    {
      description: "The last build's result. Runs nothing.",
      inputSchema: schemas.readInput,
      outputSchema,
      annotations,
    },
    // A running build has written only some of its reports, so give its state instead.
    ({ budget }) =>
      answer(async () => builds.running() ?? runJson({ report: await latestBuild(scope, notice) }, budget)),
  );
  if (scope.ci) {
    server.registerTool(
      "read_ci_run",
      {
        description:
          "Why this repository's CI run failed: each cause, its jobs, and if it is new, flaky or infrastructure.",
        inputSchema: schemas.ciRunInput,
        outputSchema,
        annotations: { readOnlyHint: true },
      },
      ({ link, waitSeconds, budget }, context) =>
        answer(() => {
          const work: Work = async ({ signal, onProgress }) => {
            const hooks = { signal, onProgress: (text: string) => onProgress({ experiment: text }), onNotice: notice };
            const report = await readCiRun({ project: scope.project, link, onlyOwnRepository: true, ...hooks });
            return runJson({ report: await remembering(scope, notice, async () => report) }, budget);
          };
          return builds.start(work, context, waitSeconds);
        }),
    );
  }
  server.registerTool(
    "explain_finding",
    {
      description: "One finding's full message, diff, trace, source lines and output.",
      inputSchema: schemas.explainInput,
      outputSchema,
      annotations,
    },
    ({ id, budget }) => answer(async () => JSON.parse(explain(id, { ...scope, format: "json", budget }))),
  );
  server.registerTool(
    "reproduce_finding",
    {
      description: `Rerun one finding: reproduced, fixed or not_reached. ${MAY_BE_LONG}`,
      inputSchema: schemas.reproduceInput,
      outputSchema,
    },
    ({ id, waitSeconds, budget }, context) =>
      answer(() => {
        const work: Work = async (hooks) => attemptJson(await reproduce(id, { ...ownTools, ...hooks }), { budget });
        return builds.start(work, context, waitSeconds);
      }),
  );
  server.registerTool(
    "diagnose_finding",
    {
      description: `Find out why by experiment: the commit and lines, a polluting test, or flakiness. ${MAY_BE_LONG}`,
      inputSchema: schemas.diagnoseInput,
      outputSchema,
    },
    ({ id, good, maxTime, waitSeconds, budget }, context) =>
      answer(() => {
        recallFinding(id, scope);
        const work: Work = async ({ signal, onProgress }) => {
          const onExperiment = ({ number, setting, left }: { number: number; setting: string; left: number }) => {
            onProgress({ experiment: `run ${number}, about ${left} more: ${setting}` });
            return () => {};
          };
          return diagnosisJson(await diagnose(id, { ...ownTools, good, maxTime, signal, onExperiment }), budget);
        };
        return builds.start(work, context, waitSeconds);
      }),
  );
  server.registerTool(
    "wait_for_build",
    {
      description: "Go on waiting for a handle's result, or cancel its build.",
      inputSchema: schemas.waitInput,
      outputSchema,
    },
    ({ handle, waitSeconds, cancel }, context) =>
      answer(() => (cancel ? builds.cancel(handle) : builds.wait(handle, context, waitSeconds))),
  );
}

function notice(text: string): void {
  console.error(withoutKnownSecrets(text));
}

/** A failing build is a normal result. Only what keeps whyfail from answering is a tool error. */
async function answer(work: () => Promise<object>): Promise<CallToolResult> {
  try {
    const result = await work();
    return {
      content: [{ type: "text", text: JSON.stringify(result) }],
      structuredContent: result as Record<string, unknown>,
    };
  } catch (error) {
    const text = error instanceof WhyfailError ? `${error.message}. ${error.hint}` : describeError(error);
    return { content: [{ type: "text", text: withoutKnownSecrets(text) }], isError: true };
  }
}

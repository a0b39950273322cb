import { z } from "zod";
import { VERDICTS } from "../model/diagnosis.js";

// The one description of the JSON report: it checks saved files, and is published in schema/.

const count = z.int().nonnegative();
const texts = z.array(z.string());
const contextState = z.enum(["available", "partial", "unavailable", "not_requested"]);

export const providerContextSchema = z.object({
  schemaVersion: z.literal(1).default(1),
  state: contextState,
  provider: z.string().optional(),
  repository: z
    .object({ owner: z.string().optional(), name: z.string().optional(), visibility: z.string().optional() })
    .optional(),
  pullRequest: z
    .object({
      number: count,
      baseRef: z.string().optional(),
      headRef: z.string().optional(),
      headSha: z.string().optional(),
    })
    .optional(),
  changedFiles: z
    .object({
      state: contextState.default("available"),
      files: z
        .array(
          z.object({
            path: z.string().describe("Relative to the repository"),
            previousPath: z.string().nullish(),
            status: z.string().default("unknown"),
            additions: count.optional(),
            deletions: count.optional(),
          }),
        )
        .default([]),
    })
    .optional(),
  checkRuns: z
    .object({
      state: contextState.default("available"),
      headSha: z.string().optional(),
      runs: z.array(z.object({ name: z.string(), status: z.string(), conclusion: z.string().nullish() })).default([]),
    })
    .optional(),
  diagnostics: z
    .array(z.object({ code: z.string(), message: z.string().optional(), source: z.string().optional() }))
    .default([]),
});

const locationSchema = z.object({ file: z.string(), line: count, column: count.optional() });
const resultSchema = z.enum(["passed", "failed", "unknown"]);
const commitSchema = z.object({ sha: z.string(), subject: z.string() });

const namedTestSchema = z.object({
  testClass: z.string(),
  testName: z.string(),
  file: z.string().optional(),
  line: count.optional(),
});

const diagnosisSchema = z.object({
  verdict: z.string().describe(`The list is open: ${VERDICTS.join(", ")}`),
  summary: z.string(),
  runs: z.object({ total: count, failed: count }),
  commit: commitSchema.optional().describe("Absent when uncommitted work is to blame"),
  hunks: z.array(z.object({ file: z.string(), line: count, diff: z.string() })).optional(),
  polluters: z.array(namedTestSchema).optional().describe("The tests that make it fail"),
  needs: z.array(namedTestSchema).optional().describe("The tests that must run before it"),
  conditions: z
    .array(z.object({ name: z.string(), fails: z.string().nullable(), passes: z.string().nullable() }))
    .optional()
    .describe("Each is a variable, seed or workers. A value is null where the variable is unset"),
  rate: z.object({ failed: count, total: count }).optional().describe("How often a flaky test failed"),
  command: z.string().optional().describe("Runs the test, with its polluters or conditions, and fails"),
  shCommand: z.string().optional().describe("command for sh, where that is quoted for another shell"),
  lookedBack: commitSchema.extend({ commits: count }).optional().describe("The oldest commit that was tried"),
  suspects: z.array(commitSchema).optional().describe("One of these is to blame, and no experiment tells which"),
  notes: texts.optional(),
});

const findingSchema = z
  .object({
    id: z.string().describe("Unique within the report"),
    fingerprint: z.string().describe("The same for the same failure in another run, whatever its line"),
    tool: z.string().optional().describe("The tool of its step. The list is open"),
    aliases: texts.optional().describe("Its fingerprints when read from a JUnit file, where those differ"),
    module: z.string(),
    modulePath: z.string(),
    reportPath: z.string().describe("Empty when the evidence is no file of the project"),
    reportKind: z.string(),
    sourceReportFormat: z.string(),
    mavenPlugin: z.string().optional(),
    mavenPhase: z.string().optional(),
    testClass: z.string(),
    testName: z.string(),
    arguments: z.string().optional().describe("Of a parameterized test whose name does not show them"),
    suite: z.string().optional(),
    occurrence: count.optional().describe("Which of a report's tests of this name it is, where there are several"),
    failureKind: z.enum([
      "failure",
      "error",
      "violation",
      "bug",
      "rule",
      "threshold",
      "compile",
      "crash",
      "timeout",
      "dependency",
      "build",
    ]),
    failureType: z.string().optional(),
    message: z.string().max(500).optional(),
    rootCause: z.string().optional(),
    location: locationSchema.optional().describe("In a file of the project"),
    printedLocation: locationSchema
      .optional()
      .describe("The place as the tool printed it, where that is no file of the project"),
    evidence: texts
      .optional()
      .describe("Lines as they were printed: a diff, a diagram, or the telling blocks of output"),
    takesDown: texts.optional().describe("The first of the tests that a failed set-up kept from running"),
    assertion: z.object({ left: z.string(), right: z.string(), expr: z.string().optional() }).optional(),
    errorType: z.enum(["assertion", "timeout", "protocol_error", "crash", "build", "rule"]),
    errorCategory: z.string().optional(),
    reproduceCommand: z.string().describe("For a shell in the project's folder; empty when it cannot be known"),
    shCommand: z.string().optional().describe("reproduceCommand for sh, where that is quoted for another shell"),
    confidence: z.enum(["high", "medium", "low"]),
    confidenceReasons: texts,
    jobs: texts.optional(),
    onlyOn: texts.optional().describe("What those jobs share, and the others of their matrix lack"),
    infrastructure: z.literal(true).optional().describe("A runner, the network or a quota failed, and not the code"),
    baseline: z.enum(["new", "existing"]).optional(),
    prContext: z
      .object({
        changedFileRelevance: z.literal("module_changed").optional(),
        changedFiles: texts,
        relatedCheckRuns: texts,
        providerConfidenceReasons: texts,
      })
      .optional(),
    filtered: z.literal(true).optional(),
    diagnosis: diagnosisSchema.optional().describe("Why it fails, as the experiments of --diagnose showed"),
  })
  .meta({ id: "finding" });

const testSchema = z.object({
  name: z.string(),
  testClass: z.string(),
  modulePath: z.string(),
  file: z.string().optional(),
  line: count.optional(),
  state: z.enum(["passed", "failed", "skipped", "excluded", "invalid", "flaky", "listed"]),
  durationUs: count,
  tags: z.record(z.string(), z.unknown()).optional(),
  describe: z.string().optional(),
  logs: z.string().optional(),
  findingId: z.string().optional(),
});

const coverageSchema = z.object({
  percentage: z.number(),
  totalLines: count,
  coveredLines: count,
  threshold: z.number().optional(),
  thresholdMet: z.boolean().optional(),
  modules: z.array(
    z.object({
      module: z.string(),
      file: z.string(),
      percentage: z.number(),
      coveredLines: count,
      uncoveredLines: z.array(count),
    }),
  ),
});

export const reportSchema = z
  .object({
    schemaVersion: z.literal(1),
    runner: z.string().default("maven").describe("The list is open"),
    projectRoot: z.string(),
    result: resultSchema,
    run: z.object({ command: z.string(), exitStatus: z.int(), seed: z.int().optional() }).optional(),
    cutShort: z.string().optional().describe("Why the build did not get through all that it was asked to do"),
    summary: z.object({
      moduleCount: count,
      reportCount: count,
      findingCount: count,
      tests: z.object({
        total: count,
        passed: count,
        failed: count,
        skipped: count,
        flaky: count,
        excluded: count.optional(),
        invalid: count.optional(),
      }),
    }),
    steps: z
      .array(
        z.object({
          tool: z.string(),
          cwd: z.string(),
          result: resultSchema,
          conditions: texts.optional().describe("What it ran under that can decide a test, such as -race"),
        }),
      )
      .optional()
      .describe("Each tool that was started, in order"),
    modules: z.array(
      z.object({
        name: z.string(),
        path: z.string(),
        pom: z.string().optional(),
        state: z.enum(["passed", "failed", "skipped"]).optional(),
      }),
    ),
    findings: z.array(findingSchema),
    flaky: z.array(findingSchema),
    groups: z.array(z.object({ cause: z.string(), count, findingIds: texts })),
    diagnostics: z.array(z.object({ code: z.string(), message: z.string(), path: z.string().optional() })),
    evidence: texts.optional().describe("Telling output that no finding holds, line by line as printed"),
    tests: z.array(testSchema).optional(),
    coverage: coverageSchema.optional(),
    baseline: z.object({ new: count, existing: count, fixed: count }).optional(),
    omitted: z
      .object({
        findings: count,
        modules: count,
        flaky: count,
        groups: count,
        diagnostics: count,
        tests: count.optional(),
      })
      .optional(),
    providerContext: providerContextSchema.optional(),
    ci: z
      .object({
        service: z.enum(["github", "gitlab"]),
        commit: z.string().optional(),
        branch: z.string().optional(),
        baseBranch: z.string().optional().describe("The branch whose run the findings' baseline compares with"),
        jobs: z.object({ total: count, failed: count, running: count }),
        rerunCommands: texts.optional().describe("For the jobs that failed for the infrastructure or a flaky test"),
      })
      .optional()
      .describe("The CI run that the report was read from"),
  })
  .meta({ title: "whyfail report", description: "What `--format json` prints. Readers must ignore unknown keys." });

export type SavedReport = z.infer<typeof reportSchema>;

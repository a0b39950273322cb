import { readFileSync } from "node:fs";
import { join } from "node:path";
import { why } from "../../src/app/analyze.js";
import { folderWith } from "../support/folders.js";

/** The report of a log, given as lines, text or bytes, in a project that has `files`. */
export function reportOf(log, files = {}) {
  const content = Array.isArray(log) ? `${log.flat(Infinity).join("\n")}\n` : log;
  return why({ project: folderWith(files), log: join(folderWith({ "job.log": content }), "job.log") });
}

/** What a real tool printed for a small project with faults. */
export function recorded(name) {
  return readFileSync(new URL(`recorded/${name}.txt`, import.meta.url), "utf8")
    .trimEnd()
    .split("\n");
}

export function placeOf({ location, printedLocation }) {
  const { file, line } = location ?? printedLocation ?? {};
  return file && `${file}:${line}`;
}

export const chatter = (count) => Array.from({ length: count }, (_, n) => `Downloading part-${n}.tar from the mirror`);

const MAVEN_START = [
  "[INFO] Scanning for projects...",
  "[INFO] --- compiler:3.13.0:compile (default-compile) @ shop ---",
];
export const MAVEN_PASSES = [...MAVEN_START, "[INFO] BUILD SUCCESS"];
export const MAVEN_FAILS = [
  ...MAVEN_START,
  "[INFO] BUILD FAILURE",
  "[ERROR] Failed to execute goal org.apache.maven.plugins:maven-compiler-plugin:3.13.0:compile (default-compile) on project shop: Compilation failure",
  "[ERROR] /ci/shop/src/main/java/shop/Cart.java:[17,9] ';' expected",
  "[ERROR] -> [Help 1]",
];

/** Each gives the log of a job. A step is `[command, lines, status]`. */
export const JOBS = {
  github: (steps) =>
    [
      "Current runner version: '2.320.0'",
      steps.map(([command, lines, status]) => [
        [
          `##[group]Run ${command}`,
          `\x1b[36;1m${command}\x1b[0m`,
          "shell: /usr/bin/bash -e {0}",
          "##[endgroup]",
          lines,
        ],
        status ? `##[error]Process completed with exit code ${status}.` : [],
      ]),
      ["Post job cleanup.", "error: could not lock the config file", "Cleaning up orphan processes"],
    ]
      .flat(Infinity)
      .map((line) => `2026-01-02T03:04:05.1234567Z ${line}`),
  gitlab: (steps) =>
    [
      [
        "Running with gitlab-runner 18.2.0",
        'section_start:1:step_script\r\x1b[0KExecuting "step_script" stage of the job script',
      ],
      steps.map(([command, lines]) => [`\x1b[32;1m$ ${command}\x1b[0;m`, lines]),
      ["section_end:2:step_script\r\x1b[0K", "Running after_script", "error: could not lock the config file"],
      hasFailed(steps) ? "ERROR: Job failed: exit code 1" : "Job succeeded",
    ]
      .flat(Infinity)
      .map((line) => `2026-01-02T03:04:05.123456Z 01O ${line}`),
  jenkins: (steps) => [
    "Started by timer",
    steps.map(([command, lines, status]) => [
      ["[shop] $ /bin/sh -xe /tmp/jenkins123.sh", `+ ${command}`, lines],
      status ? "Build step 'Execute shell' marked build as failure" : [],
    ]),
    hasFailed(steps) ? ["ERROR: could not lock the config file", "Finished: FAILURE"] : "Finished: SUCCESS",
  ],
  pipeline: (steps) =>
    [
      "[Pipeline] { (Declarative: Checkout SCM)",
      steps.map(([command, lines]) => [`[Pipeline] { (${command})`, "[Pipeline] sh", lines, "[Pipeline] }"]),
      [
        "[Pipeline] { (Declarative: Post Actions)",
        "error: could not lock the config file",
        "[Pipeline] End of Pipeline",
      ],
      hasFailed(steps) ? ["ERROR: script returned exit code 1", "Finished: FAILURE"] : "Finished: SUCCESS",
    ]
      .flat(Infinity)
      .map((line) => `[2026-01-02T03:04:05.123Z] ${line}`),
  travis: (steps) => [
    "travis_fold:start:worker_info\r\x1b[0KWorker information",
    steps.map(([command, lines, status = 0]) => [
      [`travis_time:start:1\r\x1b[0K$ ${command}`, lines],
      `travis_time:end:1\r\x1b[0KThe command "${command}" exited with ${status}.`,
    ]),
    ["error: could not lock the config file", `Done. Your build exited with ${Number(hasFailed(steps))}.`],
  ],
  azure: (steps) => [
    steps.map(([command, lines, status]) => [
      [`##[section]Starting: ${command}`, "Task         : Command line", lines],
      [status ? `##[error]Bash exited with code '${status}'.` : [], `##[section]Finishing: ${command}`],
    ]),
    [
      "##[section]Starting: Finalize Job",
      "error: could not lock the config file",
      "##[section]Finishing: Finalize Job",
    ],
  ],
};

function hasFailed(steps) {
  return steps.some(([, , status]) => status);
}

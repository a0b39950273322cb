// Real broken Maven builds. Each is the green project in shop/ plus `files` and `edits`, built with `args`.
//
// `result`, `flaky` and `findings` are the true outcome, written from the project and Maven's own output and never
// from whyfail's. A finding leaves out what is open to judgement or differs between Surefire versions. `mentions`
// must appear in its message, root cause, type, class or name. `quick` marks the few to run live on every change.
import { causes } from "./scenarios/causes.js";
import { compilers } from "./scenarios/compilers.js";
import { forks } from "./scenarios/forks.js";
import { frameworks } from "./scenarios/frameworks.js";
import { junit5 } from "./scenarios/junit5.js";
import { poms } from "./scenarios/poms.js";
import { quality } from "./scenarios/quality.js";
import { reactor } from "./scenarios/reactor.js";
import { reruns } from "./scenarios/reruns.js";
import { rules } from "./scenarios/rules.js";
import { tests } from "./scenarios/tests.js";

const subjects = [tests, junit5, frameworks, reruns, causes, forks, compilers, poms, rules, quality, reactor];

export const scenarios = subjects
  .flat()
  .map((scenario) => ({ args: ["verify"], files: {}, edits: [], result: "failed", ...scenario }));

import { startsWithAny } from "../../../text/patterns.js";
import { azure } from "./azure.js";
import type { CiSystem, JobMarks } from "./ci.js";
import { github } from "./github.js";
import { gitlab } from "./gitlab.js";
import { jenkins } from "./jenkins.js";
import { travis } from "./travis.js";

const SYSTEMS: CiSystem[] = [github, azure, gitlab, jenkins, travis];
const ANY_LANDMARK = startsWithAny(SYSTEMS.map(({ landmark }) => landmark));

/** Reads a log by the marks of the first CI system that appears in it. Another system's marks are only output. */
export function readJobMarks(job: JobMarks): { read(line: string): void; isJob(): boolean } {
  let read: ((line: string) => void) | undefined;
  return {
    read(line) {
      if (!read && ANY_LANDMARK.test(line)) read = SYSTEMS.find(({ landmark }) => landmark.test(line))?.open(job);
      if (read) read(line);
      else job.output(line);
    },
    isJob: () => read !== undefined,
  };
}

// Reads job names, to tell which jobs form a matrix and what sets the failing ones apart.
import type { CiJob } from "../../providers/runs/model.js";
import { groupBy, unique } from "../../text/order.js";
import { systemOf } from "./machine.js";

/** `test (ubuntu, 3.12)` on GitHub, and `test: [ubuntu, 3.12]` on GitLab. */
const VALUES = / \((.*)\)|: \[(.*)\]/;
const SHARD = /\b\d+ ?(?:\/|of) ?\d+\b|\b(?:shard|partition|chunk|group|split)[ _-]?\d+/gi;

/** The name that the jobs of a matrix share. */
export function familyOf(name: string): string {
  const words = name
    .replace(VALUES, "")
    .replace(SHARD, "")
    .split(/[\s:/_-]+/);
  return words.filter((word) => word && !systemOf(word) && !/^(?:[\d.]+|latest)$/.test(word)).join(" ") || name;
}

export function fullName({ parents, name }: CiJob): string {
  return [...parents, name].join("\n");
}

/** Whether two jobs are shards of one job. A test may land in any of them. */
export function isShardOf(job: CiJob, other: CiJob): boolean {
  return job.name.replace(SHARD, "") === other.name.replace(SHARD, "");
}

/** Shows each job by its own name, and adds its workflow or pipeline if that name is not unique. */
export function displayNames(jobs: CiJob[]): Map<CiJob, string> {
  return new Map(
    [...groupBy(jobs, ({ name }) => name).values()].flatMap((twins) =>
      twins.map((job): [CiJob, string] => {
        const distinct = job.parents.filter((parent, at) => twins.some(({ parents }) => parents[at] !== parent));
        return [job, [...distinct, job.name].join(" / ")];
      }),
    ),
  );
}

/**
 * The traits that all `failing` jobs share, and that set them apart from jobs that ran the same tests without failing.
 */
export function onlyOn(failing: CiJob[], unaffected: CiJob[]): string[] | undefined {
  const families = new Set(failing.map(({ name }) => familyOf(name)));
  const others = unaffected
    .filter((job) => families.has(familyOf(job.name)) && !failing.some((it) => isShardOf(it, job)))
    .map(traitsOf);
  if (others.length === 0) return undefined;
  const [first = [], ...rest] = failing.map(traitsOf);
  // Numbers that count from 0 or 1 are shard indexes, and not versions.
  const hasShards = [first, ...rest, ...others].flat().some((trait) => trait === "0" || trait === "1");
  const shared = first.filter((it) => rest.every((traits) => traits.includes(it)) && !(hasShards && /^\d+$/.test(it)));
  const pairs = shared.flatMap((trait, at) => shared.slice(at + 1).map((other) => [trait, other]));
  const tellsApart = (some: string[]): boolean => !others.some((traits) => some.every((it) => traits.includes(it)));
  // A trait that some unaffected jobs have still counts, if each failing job has an unaffected twin without the trait.
  const hasTwins = ([trait = ""]: string[]): boolean =>
    rest.length > 0 &&
    [first, ...rest].every((own) =>
      others.some((twin) => !twin.includes(trait) && own.every((it) => shared.includes(it) || twin.includes(it))),
    );
  const singles = shared.map((trait) => [trait]);
  return [...singles, ...pairs].find(tellsApart) ?? singles.find(hasTwins);
}

/** The system comes first, so that it is named in preference to the runner's label. */
function traitsOf({ name, labels = [] }: CiJob): string[] {
  const [, round, square] = VALUES.exec(name) ?? [];
  const values = (round ?? square ?? "").replace(SHARD, "").split(",");
  const system = systemOf(name) ?? systemOf(labels.join(" "));
  return unique([system ?? "", ...values.map((value) => value.trim())].filter(Boolean));
}

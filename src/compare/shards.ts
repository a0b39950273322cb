import type { KnownDiagnostic } from "../model/diagnostics.js";
import { groupBy } from "../text/order.js";
import type { Job } from "./merge-findings.js";

/** How a command says which part of the tests it runs, and how many parts there are. */
const SHARD_FLAGS = [
  /--(?:shard|partition)[= ]'?(?:\w+:)?(?<index>\d+)\/(?<total>\d+)/, // jest --shard=1/3, nextest --partition count:1/3
  /^(?=.*--splits[= ](?<total>\d+))(?=.*--group[= ](?<index>\d+))/, // pytest --splits 3 --group 1
  /^(?=.*--num-shards[= ](?<total>\d+))(?=.*--shard-id[= ](?<index>\d+))/, // pytest --num-shards=3 --shard-id=0
  /--partitions[= ](?<total>\d+)/, // mix test --partitions 3
];
const SHARD_NAME = /(?<index>\d+)[-_ ]?of[-_ ]?(?<total>\d+)/; // shard-1-of-3.json

/** Warns of shards with no report. A shard that fails badly leaves none, and the others must not pass for the whole. */
export function missingShards(jobs: Job[]): KnownDiagnostic[] {
  const shards = jobs.flatMap(({ name, report }) => {
    const command = report.run?.command ?? "";
    const found = SHARD_FLAGS.map((it) => it.exec(command)).find(Boolean) ?? SHARD_NAME.exec(name);
    // A matrix may run each set of shards on several systems.
    return found?.groups ? { index: found.groups.index ?? name, total: Number(found.groups.total) } : [];
  });
  return [...groupBy(shards, ({ total }) => total)].flatMap(([total, same]) => {
    const byIndex = [...groupBy(same, ({ index }) => index).values()].map(({ length }) => length);
    const sets = Math.max(...byIndex, Math.ceil(byIndex.length / total));
    if (same.length >= sets * total) return [];
    return { code: "missing_shards", message: `only ${same.length} of ${sets * total} shards have a report` };
  });
}

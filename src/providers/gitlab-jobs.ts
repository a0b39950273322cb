import type { z } from "zod";
import type { Client } from "./client.js";
import { jobReply } from "./gitlab-replies.js";
import { isNotFound } from "./host.js";

export interface GitlabJob extends z.infer<typeof jobReply> {
  /** A downstream pipeline may be another project's. */
  project: string;
  /** The names of the jobs that triggered its pipeline, the outermost first. */
  parents: string[];
  /** It only starts another pipeline, and has no log. */
  isTrigger?: boolean;
  /** A later job of the same name replaced it. */
  isRetried?: boolean;
}

/** The jobs of a pipeline and of the pipelines that it triggers. `fault` says why some of the latter may be missing. */
export async function listJobs(
  client: Client,
  project: string,
  pipelineId: number,
  withRetried = false,
): Promise<{ jobs: GitlabJob[]; fault?: unknown }> {
  const seen = new Set<number>();
  let fault: unknown;
  const noteFault = (error: unknown): [] => {
    fault ??= error;
    return [];
  };

  async function visit(project: string, id: number, parents: string[], mayFail: boolean): Promise<GitlabJob[]> {
    if (seen.has(id)) return [];
    seen.add(id);
    const path = `projects/${encodeURIComponent(project)}/pipelines/${id}`;
    const own = await client.list(jobReply, `${path}/jobs`, { query: withRetried ? { include_retried: "true" } : {} });
    const triggers = (await listTriggers(client, path).catch(noteFault)).map((it) => ({ ...it, isTrigger: true }));
    const all = [...own, ...triggers].sort((a, b) => a.id - b.id);
    const newest = new Map(all.map(({ name, id }) => [name, id]));
    const jobs: GitlabJob[] = [];
    for (const job of all) {
      const isRetried = withRetried && newest.get(job.name) !== job.id;
      const allow_failure = mayFail || Boolean(job.allow_failure);
      jobs.push({ ...job, project, parents, isRetried, allow_failure });
      const next = job.downstream_pipeline;
      if (!next || isRetried) continue;
      const below = visit(String(next.project_id ?? project), next.id, [...parents, job.name], allow_failure);
      jobs.push(...(await below.catch(noteFault)));
    }
    return jobs;
  }

  return { jobs: await visit(project, pipelineId, [], false), fault };
}

/** GitLab 19.2 renamed `bridges` to `trigger_jobs`. */
function listTriggers(client: Client, pipeline: string): Promise<z.infer<typeof jobReply>[]> {
  return client.list(jobReply, `${pipeline}/trigger_jobs`).catch((error) =>
    client.list(jobReply, `${pipeline}/bridges`).catch((older) => {
      if (isNotFound(error) && isNotFound(older)) return [];
      throw isNotFound(older) ? error : older;
    }),
  );
}

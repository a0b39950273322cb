// Makes a `Build` from the command line, the log and the probe's events.
import { projectFiles } from "../../readers/console/project-files.js";
import { memoize } from "../../text/memoize.js";
import type { Build } from "./build.js";
import { type CommandLine, topFolderOf } from "./command-line.js";
import type { Recording } from "./events.js";
import { type GradleModule, moduleIn, moduleOfTask, readLayout } from "./layout.js";
import type { GradleLog } from "./log/scan.js";
import { createSources } from "./sources.js";
import { publishersBehind, type Task, taskName } from "./tasks.js";

/** What is known of a build besides the files that it left. */
export interface Evidence {
  line: CommandLine;
  log?: GradleLog;
  logPath?: string;
  /** Given when the probe attached. */
  recording?: Recording;
}

export function openBuild(projectRoot: string, { line, log, logPath = "", recording }: Evidence): Build {
  const layout = readLayout(projectRoot, topFolderOf(line));
  const modules = new Map<string, GradleModule>(layout.map((module) => [module.path, module]));
  const known = (module: GradleModule): GradleModule => {
    if (!modules.has(module.path)) modules.set(module.path, module);
    return modules.get(module.path) as GradleModule;
  };
  const moduleAt = memoize((folder: string) => known(moduleIn(projectRoot, folder, "")));
  const tasks = new Map<string, Task>();
  for (const { folder, project, xml, needs, finalizers, ...task } of recording?.plan ?? []) {
    const module = Object.assign(moduleAt(folder), { name: project });
    const triggers = [...needs, ...finalizers];
    tasks.set(task.path, { ...task, module, xml: xml ?? undefined, triggers, ...recording?.outcomes.get(task.path) });
  }
  const taskAt = (path: string): Task => {
    if (!tasks.has(path)) tasks.set(path, { path, module: known(moduleOfTask(layout, path)) });
    return tasks.get(path) as Task;
  };
  if (!recording) for (const [path, outcome] of log?.tasks ?? []) taskAt(path).outcome = outcome;
  const sourcesFor = createSources(projectRoot, [...modules.values()]);
  return {
    projectRoot,
    line,
    get modules() {
      return [...modules.values()];
    },
    tasks,
    taskAt,
    excludedPublishers: memoize((task: Task) => publishersBehind(task, tasks)),
    sources: sourcesFor("test"),
    sourcesOf: ({ path }) => sourcesFor(taskName(path)),
    filesOf: projectFiles(projectRoot),
    logPath,
  };
}

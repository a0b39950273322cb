import { join, resolve } from "node:path";
import type { ReportFile } from "../../readers/reports/failures.js";
import { namedReportFiles } from "../../readers/reports/named.js";
import { isFile, listFolder, projectPath } from "../../system/files.js";
import { unique } from "../../text/order.js";
import { type CommandLine, topFolderOf } from "./command-line.js";
import { type GradleModule, readLayout } from "./layout.js";
import type { Task } from "./tasks.js";

export interface GradleFile extends ReportFile {
  task: Task;
}

const CHECKERS = ["checkstyle", "pmd", "spotbugs"];
const CHECKER_TYPE = /^(?:Checkstyle|Pmd|SpotBugsTask)$/;

/** A task's reports, in the place that the probe reported. */
export function filesOfTask(projectRoot: string, task: Task): GradleFile[] {
  const { xml, isTest, type = "" } = task;
  if (!xml) return [];
  const paths = isTest ? xmlFilesIn(xml) : [xml].filter((path) => CHECKER_TYPE.test(type) && isFile(path));
  return paths.map((path) => fileOf(projectRoot, path, task));
}

/** The reports in Gradle's usual places, below whichever folder of a module is its build folder. */
export function findReports(projectRoot: string, modules: GradleModule[]): GradleFile[] {
  const others = new Set(modules.map(({ path }) => resolve(projectRoot, path)));
  return modules.flatMap((module) => {
    const taskNamed = (name: string, isTest: boolean): Task => ({
      path: module.project === undefined ? name : `${module.project}:${name}`,
      module,
      isTest,
    });
    const builds = foldersIn(resolve(projectRoot, module.path)).filter(
      ({ name, path }) => name !== "src" && !others.has(path),
    );
    return builds.flatMap(({ path: build }) => [
      ...foldersIn(join(build, "test-results")).flatMap(({ name, path }) => {
        const task = taskNamed(name, true);
        return xmlFilesIn(path)
          .filter((file) => /TEST-[^\\/]*$/.test(file))
          .map((file) => fileOf(projectRoot, file, task));
      }),
      ...CHECKERS.flatMap((tool) =>
        xmlFilesIn(join(build, "reports", tool)).map((file) => {
          const [, initial = "", rest = ""] = /([^\\/])([^\\/]*)\.xml$/.exec(file) ?? [];
          return fileOf(projectRoot, file, taskNamed(tool + initial.toUpperCase() + rest, false));
        }),
      ),
    ]);
  });
}

/** The absolute paths of Gradle's own reports, and of those that `--reports` names. */
export async function reportFiles(projectRoot: string, line: CommandLine, reportGlobs: string[]): Promise<string[]> {
  const own = findReports(projectRoot, readLayout(projectRoot, topFolderOf(line))).map(({ path }) => path);
  return unique([...own, ...(await namedReportFiles(projectRoot, reportGlobs))]);
}

function fileOf(projectRoot: string, path: string, task: Task): GradleFile {
  return { path, reportPath: projectPath(projectRoot, path), module: task.module, kind: "gradle", task };
}

function foldersIn(folder: string): { name: string; path: string }[] {
  return listFolder(folder)
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => ({ name, path: join(folder, name) }));
}

function xmlFilesIn(folder: string): string[] {
  return listFolder(folder)
    .map(({ name }) => join(folder, name))
    .filter((path) => path.endsWith(".xml") && isFile(path));
}

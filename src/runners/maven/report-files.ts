import { join } from "node:path";
import type { QualityTool } from "../../readers/reports/quality.js";
import { unreadableReport } from "../../readers/reports/read-report.js";
import { describeError } from "../../system/errors.js";
import { isFile, listFolder, projectPath, statOf } from "../../system/files.js";
import { unique } from "../../text/order.js";
import type { BuildFiles, MavenFile } from "./build-files.js";
import { PLUGINS, TEST_PLUGINS } from "./plugins.js";
import { buildFolders, customReportFolders, resolvePaths } from "./project/folders.js";
import { type MavenModule, parameterValues } from "./project/module.js";
import type { Reactor } from "./project/reactor.js";
import { assignSharedFiles } from "./shared-files.js";

// A tool may write one result under several names, so only the first that is found is read.
const QUALITY_FILES: Record<QualityTool, { names: string[]; fileParameters: string[]; folderParameters: string[] }> = {
  checkstyle: { names: ["checkstyle-result.xml"], fileParameters: ["outputFile"], folderParameters: [] },
  spotbugs: {
    names: ["spotbugsXml.xml", "spotbugs.xml"],
    fileParameters: [],
    folderParameters: ["spotbugsXmlOutputDirectory"],
  },
  pmd: { names: ["pmd.xml"], fileParameters: [], folderParameters: ["targetDirectory"] },
};
const LOG_NAMES = ["maven-enforcer.log", "jacoco.log", "maven.log"];
const HOLDS_NO_REPORT = /classes$|^generated-|^maven-(?:status|archiver)$|^(?:surefire|failsafe)-reports$/;

/** Looks only in each module's build and report folders, without walking the project. */
export function findModuleFiles(reactor: Reactor): BuildFiles {
  const { projectRoot, modules } = reactor;
  const found: BuildFiles = { reports: [], logs: [], dumps: [], failsafeSummaries: [], diagnostics: [] };
  const writers = new Map<string, Set<MavenModule>>();
  const claim = (path: string, module: MavenModule): boolean => {
    const isFirst = !writers.has(path);
    writers.set(path, (writers.get(path) ?? new Set<MavenModule>()).add(module));
    return isFirst;
  };
  for (const module of modules) {
    const file = (path: string, kind?: string): MavenFile => ({
      path,
      reportPath: projectPath(projectRoot, path),
      module,
      kind,
    });
    const builds = buildFolders(module);
    for (const plugin of TEST_PLUGINS) {
      for (const folder of [
        ...builds.map((build) => join(build, `${plugin}-reports`)),
        ...customReportFolders(module, plugin),
      ]) {
        if (claim(folder, module)) addTestFiles(found, file(folder, plugin));
      }
    }
    const nearby = builds.flatMap(filesNear);
    for (const tool of Object.keys(QUALITY_FILES) as QualityTool[]) {
      const paths = qualityFiles(module, tool, nearby).filter((path) => claim(path, module));
      found.reports.push(...paths.map((path) => file(path, tool)));
    }
    found.logs.push(...nearby.filter(({ name }) => LOG_NAMES.includes(name)).map(({ path }) => file(path)));
  }
  if ([...writers.values()].some(({ size }) => size > 1)) assignSharedFiles(reactor, found, writers);
  return found;
}

// Skips subfolders, where TestNG keeps copies of its results.
function addTestFiles(found: BuildFiles, folder: MavenFile): void {
  const onError = (error: unknown): void => {
    found.diagnostics.push(unreadableReport(folder.reportPath, describeError(error)));
  };
  for (const entry of listFolder(folder.path, onError)) {
    const { name } = entry;
    // Reading a pipe or a device would never end.
    if (!entry.isFile() && statOf(join(folder.path, name))?.isFile() === false) continue;
    const file = {
      path: `${folder.path}/${name}`,
      reportPath: `${folder.reportPath}/${name}`,
      module: folder.module,
      kind: folder.kind,
    };
    if (name.startsWith("TEST-") && name.endsWith(".xml")) found.reports.push(file);
    else if (/\.dump(?:stream)?$/.test(name)) found.dumps.push(file);
    else if (name === "failsafe-summary.xml") found.failsafeSummaries.push(file);
  }
}

interface NamedFile {
  name: string;
  path: string;
}

/** The files in a build folder and one level down, as in `target/site`. */
function filesNear(build: string): NamedFile[] {
  const entries = listFolder(build);
  const folders = entries.filter((entry) => entry.isDirectory() && !HOLDS_NO_REPORT.test(entry.name));
  const named = (folder: string, list = listFolder(folder)): NamedFile[] =>
    list
      .filter((entry) => entry.isFile() || (entry.isSymbolicLink() && isFile(join(folder, entry.name))))
      .map(({ name }) => ({ name, path: join(folder, name) }));
  return [...named(build, entries), ...folders.flatMap(({ name }) => named(join(build, name)))];
}

function qualityFiles(module: MavenModule, tool: QualityTool, nearby: NamedFile[]): string[] {
  const { names, fileParameters, folderParameters } = QUALITY_FILES[tool];
  const configured = (parameters: string[]): string[] =>
    resolvePaths(
      module,
      parameters.flatMap((parameter) => parameterValues(module, PLUGINS[tool].artifactId, parameter)),
    );
  const custom = [
    ...configured(fileParameters).filter((path) => path.endsWith(".xml")),
    ...configured(folderParameters).map((folder) => join(folder, names[0] as string)),
  ].filter(isFile);
  if (custom.length > 0) return unique(custom);
  return names.flatMap((wanted) => nearby.filter(({ name }) => name === wanted).map(({ path }) => path)).slice(0, 1);
}

import { dirname } from "node:path";
import { findForeignFile } from "../../readers/locate/foreign-path.js";
import { classOfFileName } from "../../readers/reports/plain-interpreter.js";
import { readReport } from "../../readers/reports/read-report.js";
import { readXmlFile } from "../../readers/xml/read.js";
import type { BuildFiles, MavenFile } from "./build-files.js";
import { isTestPlugin } from "./plugins.js";
import type { MavenModule } from "./project/module.js";
import type { Reactor } from "./project/reactor.js";
import { createSources } from "./project/sources.js";

/** Where several modules write to one folder, assigns each report to the module that it is about. */
export function assignSharedFiles(
  reactor: Reactor,
  { reports }: BuildFiles,
  writers: Map<string, Set<MavenModule>>,
): void {
  const sources = createSources(reactor);
  const byPom = new Map(reactor.modules.map((module) => [module.pom, module]));
  const ownerOfTests = (file: MavenFile, sharing: Set<MavenModule>): MavenModule | undefined => {
    const [className = ""] = classOfFileName(file).split("-", 1);
    const holders = sources.withTestClass(className).filter((module) => sharing.has(module));
    if (holders.length === 1) return holders[0];
    const basedir = basedirOf(file);
    return (basedir && byPom.get(findForeignFile(reactor.projectRoot, `${basedir}/pom.xml`))) || holders[0];
  };
  // The module that was built last has overwritten the others' results.
  const ownerOfViolations = ({ path }: MavenFile, sharing: Set<MavenModule>): MavenModule | undefined => {
    const named = readReport(path).violations[0]?.file ?? "";
    const own = findForeignFile(reactor.projectRoot, named);
    return [...sharing].findLast((module) => own?.startsWith(`${module.path}/`) || sources.find(module, named));
  };
  for (const file of reports) {
    const isOfTests = isTestPlugin(file.kind);
    const sharing = writers.get(isOfTests ? dirname(file.path) : file.path);
    if (sharing && sharing.size > 1)
      file.module = (isOfTests ? ownerOfTests : ownerOfViolations)(file, sharing) ?? file.module;
  }
}

/** Surefire's report lists the JVM's properties, and `basedir` is the module's folder. */
function basedirOf({ path }: MavenFile): string | undefined {
  let basedir: string | undefined;
  readXmlFile(path, () => ({
    open(tag, { name, value }) {
      if (tag === "property" && name === "basedir") basedir = value;
      return basedir || tag === "testcase" ? "stop" : "children";
    },
    close() {},
  }));
  return basedir;
}

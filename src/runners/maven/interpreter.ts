import type { Origin } from "../../model/report.js";
import { findForeignFile, nameOfMissingFile } from "../../readers/locate/foreign-path.js";
import type { Interpreter } from "../../readers/reports/collect.js";
import { plainOrigin, violationFailure } from "../../readers/reports/failures.js";
import { plainInterpreter } from "../../readers/reports/plain-interpreter.js";
import { groupBy } from "../../text/order.js";
import { isAbsoluteAnywhere } from "../../text/paths.js";
import type { MavenFile } from "./build-files.js";
import { withPriority } from "./checks/tolerated.js";
import { isTestPlugin, type KnownPlugin, PLUGINS } from "./plugins.js";
import type { Reactor } from "./project/reactor.js";
import type { Sources } from "./project/sources.js";
import { realTestClass } from "./test-class.js";

/** Reads reports as the output of Maven's plugins. A report that only `--reports` found is read as plain JUnit XML. */
export function mavenInterpreter(reactor: Reactor, sources: Sources, current: Interpreter["current"]): Interpreter {
  const plain = plainInterpreter(reactor.projectRoot);
  const own = (file: unknown): MavenFile => file as MavenFile;
  return {
    // Modules may share a folder.
    current: (folder) => [...groupBy(folder, ({ file }) => file.module).values()].flatMap(current),
    selector: ({ kind }) => (kind ? [kind] : undefined),
    testClass: (file, testCase) =>
      file.kind ? realTestClass(own(file), testCase, sources) : plain.testClass(file, testCase),
    testFile: (file, testCase, testClass) =>
      sources.testClassFile(own(file).module, testClass) ?? plain.testFile(file, testCase, testClass),
    locate: (file, testCase) =>
      sources.locate(own(file).module, testCase.problem?.trace ?? "") ??
      (file.kind ? undefined : plain.locate(file, testCase)),
    origin: (file) =>
      isTestPlugin(file.kind) ? pluginOrigin(own(file), file.kind, "failure", "JUnit XML") : plainOrigin(file),
    violation(file, violation) {
      const { module } = own(file);
      const found =
        (isAbsoluteAnywhere(violation.file) ? undefined : sources.find(module, violation.file)) ??
        findForeignFile(reactor.projectRoot, violation.file, [module.path]);
      const source = { file: found ?? nameOfMissingFile(violation.file, module.path), exists: found !== undefined };
      const origin = pluginOrigin(
        own(file),
        violation.tool,
        violation.tool === "spotbugs" ? "bug" : "violation",
        "XML",
      );
      origin.confidenceReasons.push(`${PLUGINS[violation.tool].title} names the source file ${source.file}`);
      return withPriority(violationFailure(violation, origin, source), violation.priority);
    },
  };
}

function pluginOrigin({ module, reportPath }: MavenFile, plugin: KnownPlugin, noun: string, format: string): Origin {
  const { title, artifactId, phase } = PLUGINS[plugin];
  return {
    module: module.name,
    modulePath: module.path,
    reportPath,
    reportKind: plugin,
    sourceReportFormat: isTestPlugin(plugin) ? "junit-xml" : `${plugin}-xml`,
    mavenPlugin: artifactId,
    mavenPhase: phase,
    confidence: "high",
    confidenceReasons: [
      `${noun} was found in a Maven ${title} ${format} report`,
      `report path maps to Maven module ${module.path}`,
    ],
  };
}

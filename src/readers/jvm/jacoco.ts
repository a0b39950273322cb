// Finds the uncovered lines behind a failed JaCoCo check, which only gives a ratio, in JaCoCo's XML report.
import { uncoveredLines } from "../../model/coverage.js";
import type { Failure } from "../../model/run.js";
import { isFile } from "../../system/files.js";
import type { XmlHandler } from "../xml/events.js";
import { readXmlFile } from "../xml/read.js";

const RULE = /^Rule violated for (bundle|package|class|source file|method) (\S+?)(?:\(.*)?: (\w+) /;

/**
 * Adds the uncovered lines to a threshold failure. `find` maps a path such as `shop/Cart.java` to a file of the
 * project.
 */
export function addUncovered(failure: Failure, reports: string[], find: (path: string) => string | undefined): void {
  const [, element, name = "", metric] = RULE.exec(failure.message) ?? [];
  const report = element && reports.find(isFile);
  if (!report) return;
  const own = name.replaceAll(".", "/");
  const isInScope = (path: string): boolean =>
    element === "bundle" ||
    path === name ||
    (element === "package"
      ? path.slice(0, path.lastIndexOf("/")) === own
      : `${own}/`.startsWith(path.replace(/\.\w+$/, "/")));
  const { files } = readXmlFile(report, () => lineHandler(isInScope, metric === "branches" ? "mb" : "mi")).handler;
  failure.evidence = uncoveredLines(files.map((it) => ({ ...it, file: find(it.file) ?? it.file })));
}

/** `missed` is the attribute that counts a line's missed instructions or branches. */
function lineHandler(isInScope: (path: string) => boolean, missed: string) {
  const files: { file: string; uncoveredLines: number[] }[] = [];
  let folder = "";
  const handler: XmlHandler = {
    open(element, attributes) {
      const { name = "", nr } = attributes;
      if (element === "package") folder = name && `${name}/`;
      else if (element === "line" && Number(attributes[missed]) > 0) files.at(-1)?.uncoveredLines.push(Number(nr));
      else if (element === "sourcefile" && isInScope(folder + name))
        files.push({ file: folder + name, uncoveredLines: [] });
      else if (element !== "report" && element !== "group") return "skip";
      return "children";
    },
    close() {},
  };
  return { ...handler, files };
}

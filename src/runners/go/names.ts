// A package is a module, and its import path is the class of its tests.
import type { Names, Node } from "../../model/events.js";
import type { TestRef } from "../../model/report.js";
import { ANYWHERE, BUILD_ONLY, SHUFFLE } from "./commands.js";
import type { Layout } from "./layout.js";

export function testNode(importPath: string, name: string): Node {
  return { kind: "test", path: [importPath, ...name.split("/")] };
}

export function packageNode(importPath: string): Node {
  return { kind: "group", path: [importPath] };
}

/** Stands for the build of a package with its tests. Its empty name cannot clash with a test's. */
export function buildNode(importPath: string): Node {
  return { kind: "file", path: [importPath, ""] };
}

export function nameOf({ kind, path: [importPath = "", ...parts] }: Node, layout: Layout, shuffle?: string): Names {
  const name = parts.join("/");
  const selector = [
    ...(kind === "file" ? [BUILD_ONLY] : []),
    ...(importPath ? [] : [ANYWHERE]),
    ...(shuffle ? [SHUFFLE + shuffle] : []),
  ];
  const common = {
    module: layout.moduleOf(importPath),
    testClass: importPath,
    name,
    selector: selector.length > 0 ? selector : undefined,
  };
  if (kind !== "test")
    return {
      ...common,
      idWords: ["package"],
      identity: [importPath],
      junitNames: [{ className: "", name: "TestMain" }],
    };
  return {
    key: `${importPath}\n${name}`,
    ...common,
    ...layout.declarationOf(importPath, name),
    idWords: [name],
    // gotestsum and go-junit-report 2 use the import path as the class, and go-junit-report 1 its last part.
    junitNames: [importPath, importPath.replace(/.*\//, "")].map((className) => ({ className, name })),
  };
}

export function refOf(node: Node, layout: Layout): TestRef {
  const { module, testClass, name, key, selector } = nameOf(node, layout);
  return { modulePath: module?.path ?? ".", testClass, name, key, selector };
}

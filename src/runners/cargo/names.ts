// A package is a module, and a suite is the class of its tests.
import type { Names, Node } from "../../model/events.js";
import type { Module, TestRef } from "../../model/report.js";
import { labelOf, type Suite } from "./artifacts.js";
import { BUILD_ONLY } from "./commands.js";
import { doctestFilter, parseDoctest } from "./doctests.js";
import type { Places } from "./places.js";

/** A suite that began, and how to run it again. */
export interface NamedSuite {
  suite: Suite;
  /** The flags that select it. */
  words: string[];
  /** The names of all its tests, if they are doctests. */
  doctests?: string[];
}

export const BUILD_NODE: Node = { kind: "file", path: [""] };

export function nodeOf(suite: Suite, name?: string): Node {
  return name === undefined
    ? { kind: "group", path: [labelOf(suite)] }
    : { kind: "test", path: [labelOf(suite), name] };
}

export function moduleOf({ folder, packageName }: Suite, places: Places): Module {
  return folder ? places.moduleAt(folder) : { name: packageName, path: "." };
}

/** `named` is missing for a build error. */
export function nameOf(named: NamedSuite | undefined, name: string | undefined, places: Places): Names {
  if (!named) return { testClass: "", name: "", selector: [BUILD_ONLY] };
  const { suite, words, doctests = [] } = named;
  const [module, testClass] = [moduleOf(suite, places), labelOf(suite)];
  const target = suite.kind === "lib" ? [] : [suite.name];
  // The suite alone identifies a crash, since one run may know the test at fault and another may not.
  if (name === undefined)
    return {
      module,
      testClass,
      name: "",
      keyPrefix: `${testClass}\n`,
      selector: [...words, "--"],
      idWords: target,
      identity: [testClass],
    };
  const doctest = parseDoctest(name);
  const filter = doctest ? doctestFilter(name, doctests) : name.startsWith("-") ? [] : ["--exact", name];
  const cut = name.lastIndexOf("::");
  const { file, line } = places.declarationOf(suite, name) ?? {};
  return {
    key: `${testClass}\n${name}`,
    ...{ module, testClass, name, file, line },
    selector: [...words, "--", ...filter],
    idWords: doctest ? ["doc", doctest.item || doctest.file] : [...target, name],
    identity: [testClass, doctest?.stem ?? name],
    // The first is cargo-nextest's name, and the second cargo2junit's.
    junitNames: [
      { className: testClass, name },
      { className: name.slice(0, Math.max(0, cut)), name: cut < 0 ? name : name.slice(cut + 2) },
    ],
  };
}

export function refOf(named: NamedSuite, name: string | undefined, places: Places): TestRef {
  const { module, testClass, key, keyPrefix, selector } = nameOf(named, name, places);
  return { modulePath: module?.path ?? ".", testClass, name: name ?? "", key, keyPrefix, selector };
}

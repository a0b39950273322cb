import { resolve } from "node:path";
import { simpleName } from "../../languages/jvm.js";
import type { Names, Node } from "../../model/events.js";
import { projectPath } from "../../system/files.js";
import { compareText } from "../../text/order.js";
import type { RawTest, TestName } from "./events.js";
import { withoutPrefix } from "./exceptions.js";
import type { MixProject } from "./project.js";

const EXUNIT_TAG =
  /^(?:file|line|describe|describe_line|async|module|test|test_type|test_group|test_pid|doctest_data|ex_.*)$/;

/** Its path is the app's folder, the module as Erlang names it, the module's parameters, and the test's name. */
export interface MixNode extends Node {
  tags?: RawTest["tags"];
  /** A module's tests. */
  tests?: TestName[];
}

export function namesOf({ root, modules }: MixProject, node: MixNode): Names {
  const [folder = ".", erlangName = "", parameters = "", name = ""] = node.path;
  const { tags = {}, tests = [] } = node;
  const testClass = withoutPrefix(erlangName);
  const path = typeof tags.file === "string" ? tags.file : node.file;
  const names = {
    testClass,
    name,
    module: modules.find((it) => it.path === folder) ?? { name: folder.replace(/.*\//, ""), path: folder },
    file: path && projectPath(root, resolve(root, path)),
    identity: [testClass, name, parameters],
  };
  if (node.kind !== "test")
    return {
      ...names,
      selector: [erlangName, ...tests.map((it) => it.name)],
      idWords: [simpleName(testClass), "setup_all"],
    };
  const own = Object.entries(tags)
    // Elixir 1.14 repeats the module as `case`.
    .filter(([tag, value]) => !EXUNIT_TAG.test(tag) && !(tag === "case" && value === erlangName))
    .sort(([a], [b]) => compareText(a, b))
    // `mix test.json` gives nil as an empty string.
    .map(([tag, value]) => [tag, value ?? ""]);
  return {
    ...names,
    key: [folder, erlangName, parameters, name].join("\n"),
    selector: [erlangName, name],
    arguments: parameters || undefined,
    tags: Object.fromEntries([...own, ...(parameters ? [["parameters", parameters]] : [])]),
    describe: typeof tags.describe === "string" ? tags.describe : undefined,
    // junit_formatter writes a module as Erlang names it.
    junitNames: [erlangName, testClass].map((className) => ({ className, name })),
  };
}

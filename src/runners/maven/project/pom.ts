import { type Element, findAll, readXmlTree, textAt } from "../../../readers/xml/tree.js";

/** The profile that a declaration stands in. */
export interface Profile {
  id: string;
  byDefault: boolean;
  /** The property that activates the profile. */
  property?: { name: string; value?: string };
  dependsOnMachine: boolean;
}

export interface Plugin {
  groupId?: string;
  artifactId: string;
  /** Only under `pluginManagement`, which configures a plugin without running it. */
  managed: boolean;
  profile?: Profile;
  element: Element;
}

/** One POM as written: nothing inherited, no property filled in. */
export interface Pom {
  path: string;
  problem?: string;
  artifactId?: string;
  groupId?: string;
  name?: string;
  version?: string;
  packaging: string;
  parent?: { artifactId?: string; relativePath: string };
  /** The profiles' properties, last profile first, and then the POM's own. The first that applies wins. */
  properties: { values: Map<string, string>; profile?: Profile }[];
  modules: { path: string; profile?: Profile }[];
  /** From model 4.1.0, a POM that lists no modules gets every subfolder with a POM. */
  findsModules: boolean;
  /** The artifacts that order a reactor: dependencies, imported POMs, plugins and the plugins' dependencies. */
  uses: { groupId?: string; artifactId: string }[];
  plugins: Plugin[];
  /** The main `<build>`, then those of profiles. */
  builds: { element: Element; profile?: Profile }[];
}

export function readPom(path: string): Pom {
  const { root, problem } = readXmlTree(path);
  const sections = [
    { element: root, profile: undefined },
    ...findAll(root, "profiles", "profile").map((element) => ({ element, profile: profileOf(element) })),
  ];
  const builds = sections.flatMap(({ element, profile }) =>
    findAll(element, "build").map((build) => ({ element: build, profile })),
  );
  const plugins = builds.flatMap(({ element, profile }) => pluginsOf(element, profile));
  const parent = findAll(root, "parent")[0];
  const used = [
    ...sections.flatMap(({ element }) => findAll(element, "dependencies", "dependency")),
    ...findAll(root, "dependencyManagement", "dependencies", "dependency").filter(
      (it) => textAt(it, "scope") === "import",
    ),
    ...plugins.flatMap(({ element, managed }) =>
      managed ? [] : [element, ...findAll(element, "dependencies", "dependency")],
    ),
  ];
  const model = textAt(root, "modelVersion") ?? /POM\/([\d.]+)$/.exec(root?.attributes.xmlns ?? "")?.[1] ?? "4.0.0";
  const listsModules = sections.some(({ element }) =>
    element?.children.some(({ name }) => name === "modules" || name === "subprojects"),
  );
  return {
    path,
    problem: problem ?? (root?.name === "project" ? undefined : "its root element is not <project>"),
    artifactId: textAt(root, "artifactId"),
    groupId: textAt(root, "groupId") ?? textAt(parent, "groupId"),
    name: textAt(root, "name"),
    version: textAt(root, "version") ?? textAt(parent, "version"),
    findsModules: model !== "4.0.0" && textAt(root, "packaging") === "pom" && !listsModules,
    packaging: textAt(root, "packaging") ?? "jar",
    parent: parent && {
      artifactId: textAt(parent, "artifactId"),
      relativePath: textAt(parent, "relativePath") ?? "..",
    },
    properties: sections.toReversed().flatMap(({ element, profile }) =>
      findAll(element, "properties").map(({ children }) => ({
        values: new Map(children.map(({ name, text }) => [name, text])),
        profile,
      })),
    ),
    modules: sections.flatMap(({ element, profile }) =>
      [...findAll(element, "modules", "module"), ...findAll(element, "subprojects", "subproject")]
        .filter(({ text }) => text)
        .map(({ text }) => ({ path: text, profile })),
    ),
    uses: used.map((element) => ({
      groupId: textAt(element, "groupId"),
      artifactId: textAt(element, "artifactId") ?? "",
    })),
    plugins,
    builds,
  };
}

function profileOf(element: Element): Profile {
  const [name, value] = ["name", "value"].map((it) => textAt(element, "activation", "property", it));
  const conditions = findAll(element, "activation")[0]?.children ?? [];
  return {
    id: textAt(element, "id") ?? "default",
    property: name ? { name, value } : undefined,
    dependsOnMachine: conditions.some((it) => it.name !== "activeByDefault" && it.name !== "property"),
    byDefault: textAt(element, "activation", "activeByDefault") === "true",
  };
}

function pluginsOf(build: Element, profile: Profile | undefined): Plugin[] {
  const plugin = (element: Element, managed: boolean): Plugin => ({
    groupId: textAt(element, "groupId"),
    artifactId: textAt(element, "artifactId") ?? "",
    managed,
    profile,
    element,
  });
  return [
    ...findAll(build, "plugins", "plugin").map((element) => plugin(element, false)),
    ...findAll(build, "pluginManagement", "plugins", "plugin").map((element) => plugin(element, true)),
  ];
}

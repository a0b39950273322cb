// Builds that stop on a POM, or on something it names. Whatever cannot be resolved counts as a dependency.
import { addModule, apiDependency, apiPlugin, bind, plugin } from "./edits.js";
import { onNewerMavens } from "./variants.js";

const dependency = {
  name: "missing-dependency",
  edits: [apiDependency("org.example.shop:payments:9.9")],
  findings: [{ failureKind: "dependency", modulePath: "api", mentions: "payments" }],
};

const malformed = {
  name: "malformed-pom",
  edits: [["api/pom.xml", "<scope>test</scope>", "<scope>test</scop>"]],
  findings: [{ failureKind: "build", modulePath: "api", location: "api/pom.xml:21", mentions: "scop" }],
};

const noVersion = {
  name: "missing-version",
  edits: [apiDependency("org.example.shop:payments")],
  findings: [{ failureKind: "build", modulePath: "api", location: "api/pom.xml:23", mentions: "payments" }],
};

export const poms = [
  ...[dependency, malformed, noVersion].flatMap((scenario) => [scenario, ...onNewerMavens(scenario)]),
  {
    name: "missing-plugin",
    edits: [apiPlugin(plugin("org.example.shop:stamp-maven-plugin:9.9", bind("stamp", "stamp", "compile")))],
    findings: [{ failureKind: "dependency", modulePath: "api", mentions: "stamp-maven-plugin" }],
  },
  {
    name: "missing-parent",
    edits: [["api/pom.xml", "<version>1.0-SNAPSHOT</version>", "<version>0.9</version>"]],
    findings: [{ failureKind: "dependency", modulePath: "api", location: "api/pom.xml:4", mentions: "shop-parent" }],
  },
  {
    name: "missing-module",
    edits: [addModule("billing")],
    findings: [{ failureKind: "build", modulePath: ".", mentions: "billing" }],
  },
];

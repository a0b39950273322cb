import { describe, expect, test } from "vitest";
import { why } from "../../dist/index.js";
import { maven } from "../../src/runners/maven/runner.ts";
import { folderWith } from "../support/folders.js";
import { pom, surefireReport } from "../support/reports.js";
import { commandsOf, executions, failedLog, play, plugins } from "./scripted.js";

describe("a goal that was typed", () => {
  const LINT = "com.example:lint-maven-plugin:2.1:check";

  test.each([
    ["clean compile com.example:lint-maven-plugin:2.1:check", "default-cli", `compile ${LINT}`],
    ["lint:check@strict package", "strict", "lint:check@strict"],
    ["ownprefix:check", "default-cli", "ownprefix:check"],
  ])("stays in the command of %s", async (typed, execution, printed) => {
    const body = plugins(["lint-maven-plugin", executions({ id: "strict", phase: "none", goal: "check" })]);
    const report = await play(
      { "pom.xml": pom("shop", { body }) },
      `./mvnw ${typed}`,
      failedLog([`${LINT} (${execution})`], "untidy"),
    );
    expect(commandsOf(report)).toEqual([`./mvnw ${printed}`]);
  });

  test.each([
    ["not in the POM", "", "default-cli", LINT],
    ["bound to none", executions({ id: "strict", phase: "none", goal: "check" }), "strict", "lint:check@strict"],
    ["without a goal", executions({ id: "strict", configuration: "<a>b</a>" }), "strict", "lint:check@strict"],
  ])("is told from the log alone when it is %s", async (_, declared, execution, printed) => {
    const body = declared && plugins(["lint-maven-plugin", declared]);
    const project = folderWith({
      "pom.xml": pom("shop", { body }),
      log: failedLog([`${LINT} (${execution})`], "untidy"),
    });
    expect(commandsOf(await why({ project, log: `${project}/log` }))).toEqual([`mvn ${printed}`]);
  });
});

describe("a selector overrides the includes of every execution", () => {
  const only = (pattern) => `<includes><include>${pattern}</include></includes>`;
  const others = { id: "default-test", configuration: "<excludes><exclude>**/yen/**</exclude></excludes>" };
  const ALLOW = "-Dsurefire.failIfNoSpecifiedTests=false";

  test.each([
    [
      "its own is called by name",
      { goal: "test" },
      "yen.RateTest",
      `-Dtest=RateTest ${ALLOW} process-test-classes surefire:test@yen`,
    ],
    [
      "so is the default one",
      { goal: "test" },
      "CartTest",
      `-Dtest=CartTest ${ALLOW} process-test-classes surefire:test@default-test`,
    ],
    [
      "a later one is not reached",
      { goal: "test", phase: "integration-test" },
      "CartTest",
      `-Dtest=CartTest ${ALLOW} test`,
    ],
    [
      "a later one needs its phases, and so no selector",
      { goal: "test", phase: "integration-test" },
      "yen.RateTest",
      "verify",
    ],
  ])("%s", async (_, second, name, printed) => {
    const declared = executions(others, { id: "yen", ...second, configuration: only("**/yen/*Test.java") });
    const project = folderWith({
      "pom.xml": pom("shop", { body: plugins(["maven-surefire-plugin", declared]) }),
      "src/test/java/shop/CartTest.java": "",
      "src/test/java/shop/yen/RateTest.java": "",
      ...surefireReport(`shop.${name}`, { adds: { message: "wrong" } }),
    });
    expect(commandsOf(await why({ project }))).toEqual([`mvn ${printed}`]);
  });
});

describe("commands for experiments", () => {
  const root = folderWith({
    "pom.xml": pom("shop", { modules: ["api"] }),
    "api/pom.xml": pom("api", { body: "<build><directory>out</directory></build>" }),
    "api/src/test/java/shop/CartIT.java": "",
  });
  const project = maven.open(root);
  const ref = (testClass, name) => ({ modulePath: "api", testClass: `shop.${testClass}`, name });
  const line = (target, like) => project.command(target, like && { argv: like.split(" ") }).argv.join(" ");

  test.each([
    ["adds", "shop.CartTest#adds"],
    ["adds(int, String)[2]", "shop.CartTest#adds"],
    ["adds[1: a, b]", "shop.CartTest#adds+adds[*]"],
    ["adds two prices", "shop.CartTest"],
    ["", "shop.CartTest"],
  ])("select %j as %s", (name, selector) => {
    expect(line({ tests: [ref("CartTest", name)] })).toBe(`mvn -pl api -am -Dtest=${selector} test`);
  });

  test("put two classes in either order, in one JVM, with the seed", () => {
    const tests = [ref("ZoneTest", "a"), ref("ZoneTest", "b"), ref("CartTest", "c")];
    expect(line({ tests, inOrder: true, seed: 7 }, "mvn -Dsurefire.runOrder=random test")).toBe(
      "mvn -pl api -am -Dtest=shop.ZoneTest#a+b,shop.CartTest#c -Dsurefire.runOrder.random.seed=7 -Dsurefire.runOrder=reversealphabetical test",
    );
  });

  test.each([
    ["mvn test", true],
    ["mvn -DforkCount=2 test", false],
    ["mvn -Dparallel=classes test", false],
  ])("%s has no workers to take away: %s", (like, isSerial) => {
    expect(maven.open(root, { argv: like.split(" ") }).isSerial(ref("CartTest", "adds"))).toBe(isSerial);
  });

  test("select whole classes where the methods would not fit in one argument", () => {
    const tests = Array.from({ length: 20_000 }, (_, at) => ref("CartTest", `adds${at}`));
    expect(line({ tests })).toContain("-Dtest=shop.CartTest test");
  });

  test("neither install nor deploy", () => {
    expect([line({}, "mvn clean install"), line({}, "mvn deploy")]).toEqual(["mvn clean verify", "mvn verify"]);
  });

  test("take a test's file, but no other", () => {
    expect(line({ tests: [project.parseSelector("api/src/test/java/shop/CartIT.java#adds")] })).toMatch(
      /^mvn -pl api -am -Dit.test=shop.CartIT#adds /,
    );
    expect(() => project.parseSelector("../CartTest.java")).toThrow("names no test");
  });

  test("start each revision without its build folders", () => {
    expect(project.copyNeeds().products).toEqual(["target", "api/out"]);
  });
});

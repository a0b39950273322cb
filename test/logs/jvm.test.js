import { expect, test } from "vitest";
import { JOBS, placeOf, reportOf } from "./read.js";

const surefire = (printed, said) => [
  [
    "[INFO] Scanning for projects...",
    "[INFO] --- surefire:3.2.5:test (default-test) @ shop ---",
    printed,
    "[INFO] BUILD FAILURE",
  ],
  "[ERROR] Failed to execute goal org.apache.maven.plugins:maven-surefire-plugin:3.2.5:test (default-test) on project shop:",
  [...said, "-> [Help 1]"].map((line) => `[ERROR] ${line}`),
];
const gradleEnd = (task, said) => [
  "FAILURE: Build failed with an exception.",
  "* What went wrong:",
  `Execution failed for task '${task}'.`,
  `> ${said}`,
  "BUILD FAILED in 9s",
];

test("a JVM that dies at its start names its agent, and why", async () => {
  const printed = [
    'Exception in thread "main" java.lang.reflect.InvocationTargetException',
    "\tat sun.instrument.InstrumentationImpl.loadClassAndStartAgent(InstrumentationImpl.java:513)",
    "Caused by: java.lang.NoSuchFieldException: $jacocoAccess",
    "\tat java.base/java.lang.Class.getField(Class.java:1999)",
    "FATAL ERROR in native method: processing of -javaagent failed",
  ];
  const said = [
    "The forked VM terminated without properly saying goodbye.",
    "Command was java -javaagent:/m2/jacoco-0.7.9.jar=destfile=x -jar booter.jar",
  ];
  const [{ message, rootCause }] = (await reportOf(surefire(printed, said))).findings;
  expect(`${message} ${rootCause}`).toMatch(
    /NoSuchFieldException: \$jacocoAccess.*-javaagent failed.*jacoco-0\.7\.9\.jar/,
  );
});

test("an initializer that fails in a fork keeps its cause", async () => {
  const said = [
    "There was an error in the forked process",
    "java.lang.ExceptionInInitializerError",
    "Caused by: java.lang.IllegalStateException: RATE is not set",
  ];
  expect((await reportOf(surefire([], said))).findings[0].rootCause).toBe(
    "java.lang.IllegalStateException: RATE is not set",
  );
});

test.each([
  ["with", "> Task ", "shop.CartTest.addsUp FAILED"],
  ["without", "", "shop.CartTest > addsUp FAILED"],
])("neither an earlier step nor Javadoc leads in Gradle's log, %s task headings", async (_how, heading, title) => {
  const test = [
    title,
    "    java.lang.AssertionError: 225 is not 240",
    "        at shop.CartTest.addsUp(CartTest.java:12)",
  ];
  const tasks = [
    `${heading}:javadoc`,
    "/ci/Cart.java:7: warning - reference not found: Fee",
    `${heading}:test`,
    test,
    `${heading}:test FAILED`,
  ];
  const log = JOBS.github([
    ["restore", ["tar: cache.tgz: Cannot open: No such file"]],
    ["./gradlew check", [tasks, gradleEnd(":test", "There were failing tests.")], 1],
  ]);
  const { findings } = await reportOf(log, { "build.gradle": "" });
  expect(findings.map((it) => [it.message, placeOf(it)])).toEqual([["225 is not 240", "shop/CartTest.java:12"]]);
});

test("a Gradle log is read in a Maven project, and beside another tool", async () => {
  const log = [
    "> Task :sign FAILED",
    gradleEnd(":sign", "No key was given."),
    "a.py:3: error: Name x is not defined  [name-defined]",
  ];
  const { findings } = await reportOf(log, { "pom.xml": "<project><artifactId>shop</artifactId></project>" });
  expect(findings.map(({ tool }) => tool).sort()).toEqual(["gradle", "mypy"]);
});

test("a quiet Maven build that fails inside a passing test is that test's output", async () => {
  const inner = [
    "Results :",
    "Failed tests:",
    "  adds(sample.SumTest)",
    "Tests run: 9, Failures: 1, Errors: 0, Skipped: 0",
  ];
  const log = (...after) => [
    ["[INFO] Scanning for projects...", "[INFO] --- surefire:3.2.5:test (default-test) @ shop ---", inner, after],
    ["[INFO] Tests run: 3, Failures: 0, Errors: 0, Skipped: 0", "[INFO] BUILD SUCCESS"],
  ];
  const fatal =
    "[ERROR] Failed to execute goal org.apache.maven.plugins:maven-surefire-plugin:2.3:test (default-test) on project sample: There are test failures. -> [Help 1]";
  expect((await reportOf(log(fatal))).result).toBe("passed");
  expect((await reportOf(log())).result).toBe("failed");
});

// The test JVM dies, hangs or never starts, so no report holds the failure.
import { apiSurefire } from "./edits.js";
import { filesOf, testClass } from "./sources.js";
import { onBothSurefires, onNewerMavens } from "./variants.js";

function fatal(name, simpleName, statements, failureKind, mentions) {
  const body = `class ${simpleName} {\n  @Test\n  void runs() throws Exception {\n    ${statements}\n  }\n}`;
  const test = testClass(`shop.api.${simpleName}`, body, ["org.junit.jupiter.api.Test"]);
  const finding = { failureKind, modulePath: "api", testClass: test.className, ...(mentions && { mentions }) };
  return { name, files: filesOf(test), findings: [finding] };
}

// Surefire sends events in batches; the pause lets "this class started" arrive before the JVM is gone.
const EXIT = "Thread.sleep(500);\n    System.exit(3);";
const HOARD = "var pages = new java.util.ArrayList<long[]>();\n    while (true) pages.add(new long[1_000_000]);";

const exit = fatal("crash-exit", "ShutdownTest", EXIT, "crash");

export const forks = [
  ...onBothSurefires(exit),
  ...onNewerMavens(exit),
  { ...exit, name: "quiet-crash", args: ["-q", "verify"] },
  fatal("crash-failsafe", "ShutdownIT", EXIT, "crash"),
  ...onBothSurefires({
    ...fatal("crash-oom", "CatalogTest", HOARD, "crash", "heap"),
    edits: [apiSurefire("<argLine>-Xmx64m</argLine>")],
  }),
  ...onBothSurefires({
    // 3.5.4 lets the test sleep to its end, so the sleep is short.
    ...fatal("timeout", "SlowTest", "Thread.sleep(12_000);", "timeout"),
    edits: [apiSurefire("<forkedProcessTimeoutInSeconds>5</forkedProcessTimeoutInSeconds>")],
  }),
  ...onBothSurefires({
    name: "bad-argline",
    edits: [apiSurefire("<argLine>-XX:+NoSuchOption</argLine>")],
    findings: [{ failureKind: "crash", modulePath: "api", mentions: "NoSuchOption" }],
  }),
];

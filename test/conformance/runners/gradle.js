import deaths from "../../gradle/scenarios/deaths.js";
import evidence from "../../gradle/scenarios/evidence.js";
import frameworks from "../../gradle/scenarios/frameworks.js";
import plugins from "../../gradle/scenarios/plugins.js";
import { javaProject, SETTINGS } from "../../gradle/scenarios/sources.js";
import tasks from "../../gradle/scenarios/tasks.js";

const AT = "src/test/java/shop/CartTest.java:4";
const besideOne = (body) => ({
  at: AT,
  files: javaProject({
    tests: { CartTest: `class CartTest {\n  @Test void addsUp() {}\n  ${body}\n}` },
    files: SETTINGS,
  }),
});

export default {
  command: ["gradle", "test"],
  reports: /build\/(?:test-results\/\w+\/TEST-.*|reports\/\w+\/(?:test\/)?\w+)\.xml$/,
  hangSeconds: 30,
  scrub: (text) =>
    text
      .replace(/<sessioninfo [^>]*>/g, "")
      .replace(/(?<="javaHome":")[^"]+/g, "/opt/java")
      .replace(/(?<=\\n)\/[\w./-]*\/case-\w+(?=\/shop\/)/g, "/home/ci"),
  cases: {
    pass: besideOne("@Test void isEmpty() {}"),
    failure: besideOne("@Test void culprit() { assertEquals(42, 41); }"),
    loadError: besideOne("@Test void culprit() { missing(); }"),
    crash: besideOne("@Test void culprit() { System.exit(0); }"),
    hang: besideOne("@Test void culprit() throws Exception { Thread.sleep(3_600_000); }"),
    noTests: { files: javaProject({ files: SETTINGS }) },
    skipped: besideOne("@Test @Disabled void isSkipped() {}"),
    // For test/gradle.
    frameworks,
    deaths,
    tasks,
    plugins,
    evidence,
    script: { files: javaProject({ script: "noSuchMethod 'shop'", files: SETTINGS }) },
  },
};

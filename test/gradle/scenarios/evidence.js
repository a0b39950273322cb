import { buildOf, javaProject } from "./sources.js";

const spock = javaProject({
  script: `apply plugin: 'groovy'
dependencies { testImplementation 'org.apache.groovy:groovy:5.0.4', 'org.spockframework:spock-core:2.4-groovy-5.0' }`,
  files: {
    "src/test/groovy/shop/PriceSpec.groovy": `package shop
class PriceSpec extends spock.lang.Specification {
  def "rounds 2.5 up"() {
    expect: Math.rint(2.5d) == 3d
  }
  def "#a and/or #b make #c"() {
    expect: a + b == c
    where:
    a | b | c
    1 | 1 | 2
    2 | 3 | 4
  }
  def "passes"() { expect: true }
}
`,
  },
});

const kotest = javaProject({
  script: `apply plugin: 'org.jetbrains.kotlin.jvm'
dependencies { testImplementation 'io.kotest:kotest-runner-junit5:5.9.1' }`,
  files: {
    "src/test/kotlin/PriceSpec.kt": `package shop
import io.kotest.matchers.shouldBe
class PriceSpec : io.kotest.core.spec.style.DescribeSpec({
  describe("a price") { it("rounds") { 10 shouldBe 11 } }
})
`,
  },
});

const twin = (line) =>
  `package shop;${"\n".repeat(line - 1)}class CartTest { @org.junit.jupiter.api.Test void total() { assert false : "line ${line}"; } }\n`;
const sets = javaProject({
  script: `testing.suites { integrationTest(JvmTestSuite) { useJUnitJupiter('5.11.4') } }
check.dependsOn 'integrationTest'`,
  files: { "src/test/java/shop/CartTest.java": twin(2), "src/integrationTest/java/shop/CartTest.java": twin(3) },
});

const soft = javaProject({
  tests: {
    CartTest: `class CartTest {
  @Test void hasTwoFaults() { assertAll(() -> assertEquals(1, 2, "count"), () -> assertEquals("a", "b", "name")); }
  @Test void wraps() { throw new IllegalStateException("no total", new RuntimeException("no price", new Error("no list"))); }
}`,
  },
});

const covered = javaProject({
  script: `apply plugin: 'jacoco'
jacocoTestReport { dependsOn test; reports.xml.required = true }
jacocoTestCoverageVerification { dependsOn jacocoTestReport; violationRules { rule { limit { minimum = 0.9 } } } }
check.dependsOn jacocoTestCoverageVerification`,
  main: { Cart: "class Cart {\n  int size() { return 0; }\n  int total() { return 0; }\n}" },
  tests: { CartTest: "class CartTest {\n  @Test void starts() { new Cart(); }\n}" },
});

export default {
  command: ["gradle", "check", "--continue"],
  files: {
    ...buildOf({ covered, kotest, sets, soft, spock }),
    "gradle.properties":
      "kotlin.compiler.execution.strategy=in-process\norg.gradle.daemon=false\norg.gradle.jvmargs=-Xmx1200m\n",
    "build.gradle": `buildscript {
    repositories { mavenCentral() }
    dependencies { classpath 'org.jetbrains.kotlin:kotlin-gradle-plugin:2.2.21' }
}
`,
  },
};

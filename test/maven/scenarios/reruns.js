// Surefire's own reruns. JUnit 4, because 2.22 cannot rerun JUnit 5 tests.
import { apiFramework, apiSurefire } from "./edits.js";
import { error, failure, filesOf, JUNIT4, testClass } from "./sources.js";
import { onBothSurefires } from "./variants.js";

const junit4 = apiFramework("junit:junit:4.13.2");
const rerunTwice = "<rerunFailingTestsCount>2</rerunFailingTestsCount>";

const flaky = testClass(
  "shop.api.CartTest",
  `
public class CartTest {
  private static int asserted;
  private static int thrown;

  @Test
  public void failsOnce() {
    assertTrue("cache is cold", asserted++ > 0);
  }

  @Test
  public void throwsOnce() {
    if (thrown++ == 0) throw new IllegalStateException("lock is held");
  }
}`,
  JUNIT4,
);

const broken = testClass(
  "shop.api.RefundTest",
  `
public class RefundTest {
  @Test
  public void alwaysFails() {
    assertEquals("refund", -100, new Cart().total());
  }

  @Test
  public void alwaysThrows() {
    throw new UnsupportedOperationException("no partial refunds");
  }
}`,
  JUNIT4,
);

export const reruns = [
  ...onBothSurefires({
    name: "rerun",
    files: filesOf(flaky, broken),
    edits: [...junit4, apiSurefire(rerunTwice)],
    flaky: 2,
    findings: [
      failure(broken, "assertEquals(", { testName: "alwaysFails", mentions: "refund" }),
      error(broken, "throw new", { testName: "alwaysThrows", mentions: "partial" }),
    ],
  }),
  {
    // Every test passes in the end, so only the log says why the build is red.
    name: "fail-on-flake",
    files: filesOf(flaky),
    edits: [...junit4, apiSurefire(`${rerunTwice}<failOnFlakeCount>1</failOnFlakeCount>`)],
    flaky: 2,
    findings: [
      {
        failureKind: "build",
        modulePath: "api",
        mentions: "failOnFlakeCount",
        reproduceCommand: "mvn -pl api -am test",
      },
    ],
  },
];

// JUnit 5 tests whose reported names are not the names that select them.
import { apiSurefire } from "./edits.js";
import { error, failure, filesOf, JUNIT5, testClass } from "./sources.js";
import { onBothSurefires } from "./variants.js";

const nested = testClass(
  "shop.api.BasketTest",
  `
class BasketTest {
  @Test
  void startsEmpty() {
    assertEquals(0, new Cart().total());
  }

  @Nested
  @DisplayName("when it holds an item")
  class WhenFilled {
    @Test
    @DisplayName("it counts the deposit")
    void countsDeposit() {
      assertEquals(125, new Cart().add(100).total(), "deposit");
    }
  }
}`,
);

const parameterized = testClass(
  "shop.api.QuantityTest",
  `
class QuantityTest {
  @ParameterizedTest
  @CsvSource({"1, one", "2, two", "3, three", "4, four"})
  void isOdd(int quantity, String word) {
    assertEquals(1, quantity % 2, word);
  }
}`,
  [...JUNIT5, "org.junit.jupiter.params.ParameterizedTest", "org.junit.jupiter.params.provider.CsvSource"],
);

const displayNames = testClass(
  "shop.api.PricingTest",
  `
@DisplayName("Pricing rules v1.2")
class PricingTest {
  @Test
  @DisplayName("rounds up (to 5 cents)")
  void roundsUp() {
    assertEquals(105, new Cart().add(101).total(), "rounding");
  }
}`,
);

const beforeAll = testClass(
  "shop.api.StockTest",
  `
class StockTest {
  @BeforeAll
  static void openWarehouse() {
    throw new IllegalStateException("warehouse is closed");
  }

  @Test
  void reserves() {}

  @Test
  void releases() {}
}`,
);

const base = testClass(
  "shop.api.PaymentContract",
  `
abstract class PaymentContract {
  abstract int fee();

  @Test
  void isFree() {
    assertEquals(0, fee(), "surcharge");
  }
}`,
);

const inheritor = testClass(
  "shop.api.CardPaymentTest",
  `
class CardPaymentTest extends PaymentContract {
  @Override
  int fee() {
    return 30;
  }
}`,
  [],
);

const [euTax, usTax] = ["eu", "us"].map((region) =>
  testClass(
    `shop.api.${region}.TaxTest`,
    `
class TaxTest {
  @Test
  void addsTax() {
    fail("no rate for region-${region}");
  }
}`,
  ),
);

const nestedFinding = failure(nested, "(125,", { testClass: "shop.api.BasketTest$WhenFilled", mentions: "deposit" });
const displayNameFinding = failure(displayNames, "(105,", { mentions: "rounding" });
const inheritedFinding = failure(base, "(0,", {
  testClass: inheritor.className,
  testName: "isFree",
  mentions: "surcharge",
});

const everything = {
  name: "junit5",
  files: filesOf(nested, parameterized, displayNames, beforeAll, base, inheritor, euTax, usTax),
  findings: [
    { ...nestedFinding, testName: "countsDeposit" },
    failure(parameterized, "% 2", { mentions: "two" }),
    failure(parameterized, "% 2", { mentions: "four" }),
    { ...displayNameFinding, testName: "roundsUp" },
    error(beforeAll, "throw new", { mentions: "warehouse" }),
    inheritedFinding,
    failure(euTax, "fail(", { testName: "addsTax", mentions: "region-eu" }),
    failure(usTax, "fail(", { testName: "addsTax", mentions: "region-us" }),
  ],
};

const phrasedReporter = `
<statelessTestsetReporter
    implementation="org.apache.maven.plugin.surefire.extensions.junit5.JUnit5Xml30StatelessReporter">
  <usePhrasedFileName>true</usePhrasedFileName>
  <usePhrasedTestSuiteClassName>true</usePhrasedTestSuiteClassName>
  <usePhrasedTestCaseClassName>true</usePhrasedTestCaseClassName>
  <usePhrasedTestCaseMethodName>true</usePhrasedTestCaseMethodName>
</statelessTestsetReporter>`;

function withoutLocation({ location: _, ...finding }) {
  return finding;
}

const [onOld, onNew] = onBothSurefires(everything);

export const junit5 = [
  {
    // 2.22 keeps only the test class's own frames, so an inherited method's report has no line to point at.
    ...onOld,
    findings: onOld.findings.map((finding) => (finding === inheritedFinding ? withoutLocation(finding) : finding)),
  },
  onNew,
  { ...everything, name: "junit5-sf36", surefire: "3.6.1" },
  {
    name: "phrased",
    files: filesOf(nested, displayNames),
    edits: [apiSurefire(phrasedReporter)],
    findings: [nestedFinding, displayNameFinding],
  },
];

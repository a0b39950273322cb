// Plain failing tests, and the settings that hide them or keep a command from reaching them.
import { parentSurefire } from "./edits.js";
import { failure, filesOf, testClass } from "./sources.js";
import { onBothSurefires, onNewerMavens } from "./variants.js";

const discountTest = testClass(
  "shop.api.DiscountTest",
  `
class DiscountTest {
  @Test
  void startsEmpty() {
    assertEquals(0, new Cart().total());
  }

  @Test
  void takesTenPercentOff() {
    assertEquals(90, new Cart().add(100).total());
  }
}`,
);

const checkoutIT = testClass(
  "shop.api.CheckoutIT",
  `
class CheckoutIT {
  @Test
  void addsShipping() {
    assertEquals(599, new Cart().add(100).total());
  }
}`,
);

const receiptTest = testClass(
  "shop.api.ReceiptTest",
  `
class ReceiptTest {
  @Test
  void printsEveryLine() {
    String items = "1 x paper clip, silver, 28 mm ... 0.05; ".repeat(40);
    assertEquals(items + "total 2.00 EUR, thank you", items + "total 2.05 EUR, thank you");
  }
}`,
);

export const unit = {
  name: "unit",
  files: filesOf(discountTest),
  findings: [failure(discountTest, "(90,", { testName: "takesTenPercentOff", mentions: "90" })],
};

const integration = {
  name: "failsafe",
  files: filesOf(checkoutIT),
  findings: [failure(checkoutIT, "(599,", { testName: "addsShipping", mentions: "599" })],
};

// A value in the POM beats any -D option, so core fails whenever a selector matches none of its tests.
const failIfNoTests = [parentSurefire("<failIfNoTests>true</failIfNoTests>")];

export const tests = [
  { name: "green", result: "passed", findings: [] },
  ...onBothSurefires({ ...unit, quick: true }),
  ...onNewerMavens(unit),
  ...onBothSurefires({ ...integration, quick: true }),
  ...onBothSurefires({ ...unit, name: "fail-if-no-tests-unit", edits: failIfNoTests }),
  ...onBothSurefires({ ...integration, name: "fail-if-no-tests-failsafe", edits: failIfNoTests }),
  { ...unit, name: "report-name-suffix", edits: [parentSurefire("<reportNameSuffix>linux</reportNameSuffix>")] },
  // Maven exits 0 on these two, although a test failed.
  { ...unit, name: "fail-never", args: ["-fn", "verify"] },
  { ...unit, name: "failure-ignore", args: ["-Dmaven.test.failure.ignore", "verify"] },
  {
    name: "long-strings",
    files: filesOf(receiptTest),
    findings: [failure(receiptTest, "assertEquals(", { testName: "printsEveryLine", mentions: "2.05" })],
  },
];

// JUnit 4 and TestNG. Each scenario overwrites CartTest, since api no longer has JUnit 5.
import { apiFramework } from "./edits.js";
import { failure, filesOf, JUNIT4, testClass } from "./sources.js";
import { onBothSurefires } from "./variants.js";

const TESTNG = ["static org.testng.Assert.*", "org.testng.annotations.*"];

const parameterized = testClass(
  "shop.api.CartTest",
  `
@RunWith(Parameterized.class)
public class CartTest {
  @Parameterized.Parameters(name = "{index}: cents={0}, v1.2")
  public static Object[] prices() {
    return new Object[] {11, 22, 33, 44};
  }

  @Parameterized.Parameter public int cents;

  @Test
  public void isOdd() {
    assertEquals("price " + cents, 1, new Cart().add(cents).total() % 2);
  }
}`,
  [...JUNIT4, "org.junit.runner.RunWith", "org.junit.runners.Parameterized"],
);

const dataProvider = testClass(
  "shop.api.CartTest",
  `
public class CartTest {
  @DataProvider
  public Object[][] prices() {
    return new Object[][] {{1, "one"}, {2, "two"}, {3, "three"}, {4, "four"}};
  }

  @Test(dataProvider = "prices")
  public void isOdd(int cents, String word) {
    assertEquals(new Cart().add(cents).total() % 2, 1, word);
  }
}`,
  TESTNG,
);

const beforeClass = testClass(
  "shop.api.StockTest",
  `
public class StockTest {
  @BeforeClass
  public void openWarehouse() {
    throw new IllegalStateException("warehouse is closed");
  }

  @Test
  public void reserves() {}
}`,
  TESTNG,
);

export const frameworks = [
  ...onBothSurefires({
    name: "junit4-parameterized",
    files: filesOf(parameterized),
    edits: apiFramework("junit:junit:4.13.2"),
    findings: ["22", "44"].map((mentions) => failure(parameterized, "% 2", { mentions })),
  }),
  ...onBothSurefires({
    name: "testng",
    files: filesOf(dataProvider, beforeClass),
    edits: apiFramework("org.testng:testng:7.10.2"),
    findings: [
      ...["two", "four"].map((mentions) => failure(dataProvider, "% 2", { mentions })),
      // Surefire's TestNG provider reports any exception as a failure.
      failure(beforeClass, "throw new", { mentions: "warehouse" }),
    ],
  }),
];

// One cause that fails many tests with different messages, beside one unrelated assertion.
import { apiDependency } from "./edits.js";
import { filesOf, JUNIT5, mainClass, testClass } from "./sources.js";
import { unit } from "./tests.js";

const CLASSES = ["InvoiceTest", "OrderTest"];
const METHODS = ["creates", "updates", "cancels"];

const rates = mainClass(
  "shop.api.Rates",
  `
public class Rates {
  private static final int VAT = load();

  private static int load() {
    throw new IllegalStateException("rates.csv is missing");
  }

  public static int vat() {
    return VAT;
  }
}`,
);

const config = testClass(
  "shop.api.ShopConfig",
  `
@Configuration
class ShopConfig {
  @Bean
  Cart cart() {
    throw new IllegalStateException("payment.url is not set");
  }
}`,
  ["org.springframework.context.annotation.*"],
);

function victims(annotation, statement, imports) {
  const methods = METHODS.map((method) => `  @Test\n  void ${method}() {\n    ${statement}\n  }`).join("\n\n");
  return CLASSES.map((name) => testClass(`shop.api.${name}`, `${annotation}\nclass ${name} {\n${methods}\n}`, imports));
}

// No location or message: which test meets the cause first, and so shows it, depends on the order of the run.
const victimFindings = CLASSES.flatMap((name) =>
  METHODS.map((testName) => ({ failureKind: "error", modulePath: "api", testClass: `shop.api.${name}`, testName })),
);

const springImports = [...JUNIT5, "org.springframework.test.context.junit.jupiter.SpringJUnitConfig"];
const springTests = victims("@SpringJUnitConfig(ShopConfig.class)", "assertNotNull(new Cart());", springImports);

export const causes = [
  {
    name: "static-initializer",
    files: { ...unit.files, ...filesOf(rates, ...victims("", "assertEquals(19, Rates.vat());", JUNIT5)) },
    findings: [...victimFindings, ...unit.findings],
  },
  {
    name: "spring-context",
    files: { ...unit.files, ...filesOf(config, ...springTests) },
    edits: [
      apiDependency("org.springframework:spring-context:6.2.11", "test"),
      apiDependency("org.springframework:spring-test:6.2.11", "test"),
    ],
    findings: [...victimFindings, ...unit.findings],
  },
];

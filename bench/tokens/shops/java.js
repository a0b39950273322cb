import { RECEIPT } from "../scenarios.js";
import { bodiesOf, camel, testsOf } from "./source.js";

export function java(scenario) {
  const bodies = bodiesOf((got, want) => `assertEquals(${want}, ${got});`, {
    list: (items) => `List.of(${items})`,
    call: (name) => `Cart.${name}`,
  });
  const tests = testsOf(
    scenario,
    bodies,
    (name, body) => `  @Test\n  public void ${camel(name)}() {\n    ${body}\n  }\n`,
  );
  return {
    "src/main/java/shop/Cart.java": `package shop;

import java.util.List;
${scenario.importsLedger ? "import ledger.Book;\n" : ""}
class Cart {
  static int total(List<Integer> prices) {
    return prices.stream().mapToInt(price -> price).sum();
  }

  static int price(String item) {
    if (!item.equals("tea")) throw new IllegalArgumentException("no price for " + item);
    return 250;
  }

  static List<String> receipt() {
    return List.of(${RECEIPT.actual});
  }

  static int tax(String country) {
    throw new IllegalStateException("TAX_RATE is not set");
  }
}
`,
    "src/test/java/shop/CartTest.java": `package shop;

import static org.junit.Assert.assertEquals;

import java.util.List;
import org.junit.Test;

public class CartTest {
${tests}}
`,
  };
}

package shop.api;

import java.util.Map;
import shop.core.Money;

public class Cart {
  private static final Map<String, Integer> PERCENT_OFF = Map.of("WELCOME", 10);

  private Money total = new Money(0);

  public Cart add(int cents) {
    total = total.plus(new Money(cents));
    return this;
  }

  public int totalWith(String coupon) {
    int percent = PERCENT_OFF.get(coupon);
    return total.cents() - percent;
  }
}

package shop.api;

import shop.core.Money;

public class Cart {
  private Money total = new Money(0);

  public Cart add(int cents) {
    total = total.plus(new Money(cents));
    return this;
  }

  public int total() {
    return total.cents();
  }
}

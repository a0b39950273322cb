package shop.core;

public record Money(int cents) {
  public Money plus(Money other) {
    return new Money(cents + other.cents);
  }
}

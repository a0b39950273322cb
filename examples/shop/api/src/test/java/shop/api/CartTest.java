package shop.api;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class CartTest {
  @Test
  void takesTenPercentOff() {
    assertEquals(225, new Cart().add(100).add(150).totalWith("WELCOME"));
  }

  @Test
  void ignoresUnknownCoupon() {
    assertEquals(100, new Cart().add(100).totalWith("EXPIRED"));
  }
}

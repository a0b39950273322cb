package shop.api;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class CartTest {
  @Test
  void totals() {
    assertEquals(250, new Cart().add(100).add(150).total());
  }
}

package shop.app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import shop.api.Cart;

class AppTest {
  @Test
  void printsReceipt() {
    assertEquals("Total: 5", new App().receipt(new Cart().add(5)));
  }
}

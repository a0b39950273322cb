package shop.app;

import shop.api.Cart;

public class App {
  public String receipt(Cart cart) {
    return "Total: " + cart.total();
  }
}

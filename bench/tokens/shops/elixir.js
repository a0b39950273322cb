import { RECEIPT } from "../scenarios.js";
import { bodiesOf, brackets, testsOf } from "./source.js";

export function elixir(scenario) {
  const bodies = bodiesOf((got, want) => `assert ${got} == ${want}`, {
    list: brackets,
    call: (name) => `Cart.${name}`,
  });
  const tests = testsOf(scenario, bodies, (name, body) => `  test "${name}" do\n    ${body}\n  end\n`);
  return {
    "mix.exs": `defmodule Shop.MixProject do\n  use Mix.Project\n  def project, do: [app: :shop, version: "1.0.0"]\nend\n`,
    "lib/cart.ex": `defmodule Cart do
${scenario.importsLedger ? "  import Ledger\n" : ""}
  def total(prices), do: Enum.sum(prices)

  def price("tea"), do: 250
  def price(item), do: raise(ArgumentError, "no price for #{item}")

  def receipt, do: [${RECEIPT.actual}]

  def tax(country), do: Map.get(%{"malta" => 18}, country) || raise("TAX_RATE is not set")
end
`,
    "test/test_helper.exs": "ExUnit.start()\n",
    "test/cart_test.exs": `defmodule CartTest do\n  use ExUnit.Case\n\n${tests}end\n`,
  };
}

// One project with every way in which a test can end, so that one run serves many assertions.
import { shop, testModule } from "./scenarios.js";

const states = `
  test "passes", do: IO.puts(~s({"not": "ours"}\\n** (RuntimeError\\) only printed))
  @tag :skip
  test "is skipped", do: flunk("never")
  @tag :remote
  test "is excluded", do: flunk("never")
  @tag area: :billing, due: ~D[2020-01-02], owner: nil, limits: %{1 => [:a, {2}]}, bytes: <<255>>, ex_own: 1
  test "is slow", do: Process.sleep(300)
  @tag area: :billing
  test "compares", do: assert(Cart.total([1, 2]) == 4)
  test "matches", do: assert({:ok, _} = Map.fetch(%{}, :tea))
  test "receives", do: assert_received({:done, _})
  test "flunks", do: flunk("missing API key")
  test "has no body"
  describe "a cart" do
    test "raises", do: Cart.price(%{})
  end`;

const endings = `
  require Logger
  test "throws", do: throw(:ball)
  test "exits", do: exit(:gone)
  @tag timeout: 50
  test "hangs", do: Process.sleep(:infinity)
  test "is linked" do
    spawn_link(fn -> Cart.average([]) end)
    Process.sleep(:infinity)
  end
  test "calls", do: Agent.get(elem(Agent.start(fn -> %{} end), 1), &Cart.price/1)
  test "waits for a reply", do: GenServer.call(spawn(fn -> Process.sleep(1000) end), :price, 1)
  test "cleans up", do: on_exit(fn -> raise "cannot clean up" end)
  test "connects", do: {:ok, _} = Function.identity({:error, :econnrefused})
  test "has no protocol", do: Enum.count(Function.identity(1))
  test "fails twice" do
    errors = for text <- ["one", "two"], do: {:error, %RuntimeError{message: text}, []}
    raise ExUnit.MultiError, errors: errors
  end
  test "logs" do
    Logger.error("the till is empty")
    IO.puts(:stderr, "** (Mix) only printed")
    flunk("after logging")
  end`;

const values = `
  test "bytes", do: raise("bad " <> <<255, 0>> <> " é")
  test "long text", do: assert(String.duplicate("a", 2_000_000) <> "tea" == String.duplicate("a", 2_000_000) <> "coffee")
  test "long list", do: assert(Enum.to_list(1..50_000) ++ [:tea] == Enum.to_list(1..50_000) ++ [:coffee])
  test "huge message", do: raise(String.duplicate("x", 5_000_000))
  test "long code", do: assert(Cart.total([${"1, ".repeat(100)}1]) == 0)`;

const loops = `
  doctest Tax
  for {name, n} <- [{"one", 1}, {"it's: \\"two\\", $HOME é", 2}, {"three", 3}] do
    test "is odd: #{name}", do: assert(rem(unquote(n), 2) == 1)
  end`;

export const zoo = {
  ...shop,
  "lib/tax.ex": `defmodule Tax do
  @doc """
      iex> Tax.of(100)
      20

      iex> Tax.of(10)
      3
  """
  def of(price), do: div(price, 5)
end
`,
  "test/test_helper.exs": "ExUnit.start(exclude: [:remote], formatters: [ExUnit.CLIFormatter])\n",
  "test/states_test.exs": testModule("Shop.StatesTest", states),
  "test/endings_test.exs": testModule("Shop.EndingsTest", endings),
  "test/values_test.exs": testModule("Odd.ValuesTest", values),
  "test/loops_test.exs": testModule("Odd.LoopsTest", loops),
  "test/setup_test.exs": testModule(
    "SetupTest",
    `  setup_all do: raise("the warehouse is closed")\n  test "one", do: :ok\n  test "two", do: :ok`,
  ),
  "test/cleanup_test.exs": testModule(
    "CleanupTest",
    `  setup_all do: on_exit(fn -> raise "cannot lock up" end)\n  test "one", do: :ok`,
  ),
  "test/killed_test.exs": testModule(
    "KilledTest",
    `  setup_all do: spawn_link(fn -> exit(:no_power) end) && Process.sleep(:infinity)\n  test "one", do: :ok`,
  ),
};

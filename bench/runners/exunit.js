import { shop, testModule } from "../../test/exunit/scenarios.js";

// The time to compile a module grows faster than its tests do.
const TESTS_IN_MODULE = 100;

function modules(name, count, body) {
  return Array.from({ length: Math.ceil(count / TESTS_IN_MODULE) }, (_, at) => [
    `test/${name.toLowerCase()}${at}_test.exs`,
    testModule(
      `${name}${at}Test`,
      `  for n <- 1..${Math.min(count, TESTS_IN_MODULE)}, do: test("case #{n}", do: ${body})`,
    ),
  ]);
}

const printing = (mebibytes) => `
  @tag timeout: :infinity
  test "prints" do
    chunk = String.duplicate(String.duplicate("x", 127) <> "\\n", 512)
    for _ <- 1..${16 * mebibytes}, do: IO.write(chunk)
    flunk("after printing")
  end`;

export default {
  command: ["mix", "test"],
  files: ({ passing, failing, printedMiB }) => ({
    ...shop,
    "test/cart_test.exs": testModule("CartTest", printedMiB > 0 ? printing(printedMiB) : ""),
    ...Object.fromEntries([
      ...modules("Passing", passing, "assert(Cart.total([1]) == 1)"),
      ...modules("Failing", failing, "assert(Cart.total([1]) == 2)"),
    ]),
  }),
};

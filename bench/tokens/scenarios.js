// The ways in which a small shop's tests fail. Each language has the same shop, with the same tests.
// `causes` are model-labelled: for each cause, the texts that an output must hold to have told it.

const WRONG_TOTAL = ["270", "271"];
const NO_PRICE = ["no price for cocoa"];
const WRONG_LINE = ["green", "black"];
const NO_RATE = ["TAX_RATE is not set"];

const COUNTRIES = "austria belgium denmark finland france germany ireland italy poland spain".split(" ");
const PASSING = [
  ["adds up prices", "sum"],
  ["totals an empty cart", "empty"],
  ["knows the price of tea", "knownPrice"],
];
const total = ["adds the fee", "wrongTotal"];
const price = ["prices cocoa", "unknownPrice"];
const receipt = ["prints a receipt", "wrongReceipt"];
const taxes = COUNTRIES.map((country) => [`taxes ${country}`, "tax", country]);

/** A test is its name, the key of its body in each language's table, and that body's argument. */
function scenario(name, causes, failing) {
  return { name, causes, tests: [...PASSING, ...failing] };
}

export const scenarios = [
  scenario("assertion", [WRONG_TOTAL], [total]),
  scenario("exception", [NO_PRICE], [price]),
  scenario("diff", [WRONG_LINE], [receipt]),
  { ...scenario("load error", [["ledger"]], []), importsLedger: true },
  scenario("ten of one cause", [NO_RATE], taxes),
  scenario("four causes", [WRONG_TOTAL, NO_PRICE, WRONG_LINE, NO_RATE], [total, price, receipt, ...taxes.slice(0, 2)]),
];

const lines = (tea) =>
  JSON.stringify(["2 bread", "1 butter", `1 ${tea} tea`, "6 eggs", "1 milk"])
    .slice(1, -1)
    .replaceAll(",", ", ");

/** The items of a list of strings, which all these languages write alike. */
export const RECEIPT = { actual: lines("green"), expected: lines("black") };

// What the shops of all languages share. Each shop is a function from a scenario to the project's files.
import { RECEIPT } from "../scenarios.js";

export const snake = (name) => name.replaceAll(" ", "_");
export const camel = (name) => name.replace(/ (.)/g, (_, letter) => letter.toUpperCase());

/** The source of a scenario's tests. `$1` in a body stands for its argument. */
export function testsOf({ tests }, bodies, write) {
  return tests.map(([name, key, argument]) => write(name, bodies[key].replace("$1", argument))).join("\n");
}

/** `equal` writes the language's assertion, `list` its list, and `call` the name of one of the shop's functions. */
export function bodiesOf(equal, { list, call = (name) => `cart.${name}` }) {
  return {
    sum: equal(`${call("total")}(${list("1, 2")})`, 3),
    empty: equal(`${call("total")}(${list("")})`, 0),
    knownPrice: equal(`${call("price")}("tea")`, 250),
    wrongTotal: equal(`${call("total")}(${list("250, 20")})`, 271),
    unknownPrice: equal(`${call("price")}("cocoa")`, 300),
    wrongReceipt: equal(`${call("receipt")}()`, list(RECEIPT.expected, "string")),
    tax: equal(`${call("tax")}("$1")`, 20),
  };
}

export const brackets = (items) => `[${items}]`;

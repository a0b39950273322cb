import { expect } from "vitest";

/** For a crash or a hang of a tool that is only read from its console, which names no test until it has ended. */
export function namesNoTest({ result, cutShort }) {
  expect([result === "passed", typeof cutShort]).toEqual([false, "string"]);
}

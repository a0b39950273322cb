import type { Assertion } from "../model/report.js";
import { oneLine, truncate } from "./clean.js";
import { aroundDifference, bothEnds } from "./difference.js";

export const MESSAGE_LIMIT = 500;

/** A message on one line of at most `limit` characters. Its middle is cut, and long values keep their difference. */
export function headline(message: string, assertion: Assertion | undefined, limit = MESSAGE_LIMIT): string {
  const whole = oneLine(message);
  if (whole.length <= limit || !assertion) return bothEnds(whole, limit, 0.5);
  const rightAt = message.lastIndexOf(assertion.right);
  const leftAt = message.lastIndexOf(assertion.left, rightAt - assertion.left.length);
  if (leftAt < 0 || rightAt <= leftAt) return truncate(whole, limit);
  const { left, right } = aroundDifference(assertion, Math.floor(limit * 0.3));
  const between = message.slice(leftAt + assertion.left.length, rightAt);
  const comparison = oneLine(left + between + right + message.slice(rightAt + assertion.right.length));
  const before = message.slice(0, leftAt).replace(/\s+/g, " ").trimStart();
  return truncate(bothEnds(before, Math.max(Math.floor(limit * 0.3), limit - comparison.length)) + comparison, limit);
}

export function briefAssertion(assertion: Assertion, limit = 200): Assertion {
  const { left, right } = aroundDifference(assertion, limit);
  return { left, right, expr: assertion.expr && truncate(assertion.expr, limit) };
}

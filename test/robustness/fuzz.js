import fc from "fast-check";

// For a long run: WHYFAIL_FUZZ=100 WHYFAIL_SEED=7 npx vitest run test/xml test/robustness test/safety --testTimeout 0
const effort = Number(process.env.WHYFAIL_FUZZ ?? 1);
const seed = Number(process.env.WHYFAIL_SEED ?? 1);

export function check(runs, arbitrary, holds) {
  fc.assert(fc.property(arbitrary, holds), { seed, numRuns: runs * effort });
}

export function checkAsync(runs, arbitrary, holds) {
  return fc.assert(fc.asyncProperty(arbitrary, holds), { seed, numRuns: runs * effort });
}

export function samples(count, arbitrary) {
  return fc.sample(arbitrary, { seed, numRuns: count * effort });
}

/** Texts made of these pieces and of any characters. */
export function textOf(pieces, maxLength = 8) {
  const piece = fc.oneof(
    { arbitrary: fc.constantFrom(...pieces), weight: 8 },
    fc.string({ maxLength: 3 }),
    fc.string({ maxLength: 1, unit: "binary" }),
  );
  return fc.array(piece, { maxLength, size: "max" }).map((parts) => parts.join(""));
}

const DAMAGE = {
  drop: (text, from, to) => text.slice(0, from) + text.slice(to),
  repeat: (text, from, to) => text.slice(0, to) + text.slice(from, to).repeat(20) + text.slice(to),
  move: (text, from, to) => text.slice(from, to) + text.slice(0, from) + text.slice(to),
  insert: (text, from, _to, extra) => text.slice(0, from) + extra + text.slice(from),
  replace: (text, from, to, extra) => text.slice(0, from) + extra + text.slice(to),
  cutOff: (text, from) => text.slice(0, from),
};

/** Functions that damage a text in a few places, with these pieces among what they put in. */
export function damages(pieces) {
  const edit = fc.record({
    kind: fc.constantFrom(...Object.keys(DAMAGE)),
    place: fc.noBias(fc.nat(1_000_000)),
    length: fc.constantFrom(1, 3, 20, 200),
    extra: textOf(pieces, 3),
  });
  const apply = (text, { kind, place, length, extra }) => {
    const from = place % (text.length + 1);
    return DAMAGE[kind](text, from, from + length, extra);
  };
  return fc.array(edit, { minLength: 1, maxLength: 6 }).map((edits) => (text) => edits.reduce(apply, text));
}

export function memoize<K, V>(compute: (key: K) => V): (key: K) => V {
  const known = new Map<K, V>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined && !known.has(key)) {
      value = compute(key);
      known.set(key, value);
    }
    return value as V;
  };
}

/**
 * For a key that repeats many times in a row. Comparing with the last key is quicker than a look-up, and uses no
 * memory.
 */
export function memoizeLast<K, V>(compute: (key: K) => V): (key: K) => V {
  let last: { key: K; value: V } | undefined;
  return (key) => {
    if (last === undefined || last.key !== key) last = { key, value: compute(key) };
    return last.value;
  };
}

/** V8 hashes a longer string by its length alone. */
const LONGEST_KEY = 16_000;

/** For texts that many findings share. Only the last long text is remembered. */
export function memoizeText<V>(compute: (text: string) => V): (text: string) => V {
  const [ofShort, ofLong] = [memoize(compute), memoizeLast(compute)];
  return (text) => (text.length <= LONGEST_KEY ? ofShort(text) : ofLong(text));
}

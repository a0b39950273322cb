const FRAME_START = "\n\tat ";

/**
 * For each Java trace in turn, gives the frames at its end that it shares with the previous trace. Those are the test
 * runner's frames, and make up most of a build's traces.
 */
export function createSharedEnds(): (trace: string) => string {
  let previous = "";
  let shared = "";
  return (trace) => {
    // Comparing whole strings is much faster than `endsWith`.
    if (shared === "" || trace.slice(-shared.length) !== shared) shared = commonFrames(trace, previous);
    previous = trace;
    return shared;
  };
}

function commonFrames(a: string, b: string): string {
  let length = 0;
  while (length < a.length && a.charCodeAt(a.length - 1 - length) === b.charCodeAt(b.length - 1 - length)) length += 1;
  const start = a.indexOf(FRAME_START, a.length - length);
  return start < 0 ? "" : a.slice(start);
}

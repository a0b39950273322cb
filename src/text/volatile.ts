type Mask = [pattern: RegExp, placeholder: string];

// Fingerprints depend on these and on LONG_NUMBERS, so saved baselines do too. New shapes go into FURTHER_MASKS.
const MASKS: Mask[] = [
  // // `#PID<0.123.0>`
  [/#(PID|Reference|Port|Function)<[^>]{1,200}>/g, "#$1<…>"],
  // // A UUID
  [/\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/gi, "<id>"],
  // // `2026-01-31T12:00:00.123Z`, `12:00:00`
  [/\b(?:\d{4}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?/g, "<time>"],
  // // `120 ms`, `1.5s`
  [/\b\d{1,12}(?:\.\d{1,9})? ?(?:ms|[nµ]s|s|sec|(?:milli|micro|nano)?seconds?|millis|minutes?)\b/gi, "<time>"],
  // // `10.0.0.1`, `0x7ffe12`
  [/\b\d{1,3}(?:\.\d{1,3}){3}\b|\b0x[\da-f]{4,}\b/gi, "<address>"],
  // // `localhost:54321`, `port 8080`
  [/(?<=[\w>\]]:|\bport[ =:]{1,2})\d{2,5}\b/gi, "<port>"],
  // // `Cart@1b6d3586`, or a hash
  [/(?<=\w@)[\da-f]{5,8}\b|\b(?=[a-f]{0,40}\d)[\da-f]{8,64}\b/gi, "<id>"],
  [
    // // `pid 4242`, `orderId=a17`, `#12`
    /(?<=(?:\b(?:pid|process|thread|worker|attempt|id|ID)|[a-z]Id|_id)[ =:#-]{1,2}|#)(?=[\w-]{0,40}\d)[\w-]{1,64}/g,
    "<id>",
  ],
];
const LONG_NUMBERS: Mask = [/\d{4,}/g, "<n>"];

const FURTHER_MASKS: Mask[] = [
  // // `PT1.5S`, `1m30s`
  [/\bPT[\d.HMS]{2,30}\b|\b(?:\d{1,4}h)?\d{1,4}m\d[\d.]{0,12}s\b/g, "<time>"],
  // // `pool-3`, `pytest-17`
  [/(?<=\b(?:pool|exec|executor|Pool|pytest)-)\d{1,9}\b/g, "<id>"],
  // // `/tmp/junit8f3k2a`
  [/(?<=\/(?:tmp|T)\/(?:tmp|junit|\.tmp)[.-]?)\w{6,30}/g, "<id>"],
  // Alternating letters and digits, which no person would choose as a name. Hexadecimal has its own masks.
  [
    /(?<![A-Za-z\d])(?!(?:0x)?[\da-fA-F]{1,64}\b)(?=(?:[A-Za-z]{0,12}\d{1,12}(?=[A-Za-z])){3})[A-Za-z\d]{10,64}\b/g,
    "<id>",
  ],
];
/** Numbers that say what went wrong, though they look like a port or an ID. */
const CODE = /(\b(?:status|code|errno|error|HTTP|SQLState|ORA)\W{1,3}\d{3,5}\b)/i;

function mask(text: string, masks: Mask[]): string {
  return masks.reduce((masked, [pattern, placeholder]) => masked.replace(pattern, placeholder), text);
}

/** Masks what differs each time a message is printed: ports, IDs, times, addresses and PIDs. */
export function maskVolatile(message: string): string {
  return mask(message, [...MASKS, LONG_NUMBERS]);
}

/**
 * Like `maskVolatile`, but for telling causes apart: error codes stay, and so do the numbers that an assertion
 * compares.
 */
export function maskForCause(message: string, isAssertion: boolean): string {
  if (!/[\d#/]/.test(message)) return message;
  const masks = [...FURTHER_MASKS, ...MASKS, ...(isAssertion ? [] : [LONG_NUMBERS])];
  return message
    .split(CODE)
    .map((part, at) => (at % 2 === 0 ? mask(part, masks) : part))
    .join("");
}

/**
 * Splits a message into text, at the even indexes, and numbers, at the odd ones. Error codes and names stay in the
 * text.
 */
export function splitNumbers(message: string): string[] {
  const pieces = [""];
  for (const [at, part] of message.split(CODE).entries()) {
    const [words = "", ...rest] = at % 2 === 0 ? part.split(/((?<![\w.])-?\d+(?:[.,]\d+)*(?!\w)|<n>)/) : [part];
    pieces.push(`${pieces.pop()}${words}`, ...rest);
  }
  return pieces;
}

/** Masks the line numbers and the machine's folders in a message. */
export function maskPositions(message: string): string {
  return message
    .replace(/(\b(?:lines?|columns?)\W{1,3}|\.[a-z]{1,6}:\[?)\d+(?:[-:,]\d+)?/gi, "$1#")
    .replace(/(?<![\w.])(?:[A-Za-z]:)?(?:[\\/][^\s\\/'"]{1,100}){1,40}[\\/]/g, "");
}

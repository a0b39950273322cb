const MASKS: [RegExp, string][] = [
  [/#(PID|Reference|Port|Function)<[^>]{1,200}>/g, "#$1<…>"],
  [/\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/gi, "<id>"],
  [/\b(?:\d{4}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?/g, "<time>"],
  [/\b\d{1,12}(?:\.\d{1,9})? ?(?:ms|[nµ]s|s|sec|(?:milli|micro|nano)?seconds?|millis|minutes?)\b/gi, "<time>"],
  [/\b\d{1,3}(?:\.\d{1,3}){3}\b|\b0x[\da-f]{4,}\b/gi, "<address>"],
  [/(?<=[\w>\]]:|\bport[ =:]{1,2})\d{2,5}\b/gi, "<port>"],
  [/(?<=\w@)[\da-f]{5,8}\b|\b(?=[a-f]{0,40}\d)[\da-f]{8,64}\b/gi, "<id>"],
  [
    /(?<=(?:\b(?:pid|process|thread|worker|attempt|id|ID)|[a-z]Id|_id)[ =:#-]{1,2}|#)(?=[\w-]{0,40}\d)[\w-]{1,64}/g,
    "<id>",
  ],
  [/\d{4,}/g, "<n>"],
];

/** A message less what differs each time it is printed: ports, IDs, times, addresses and PIDs. */
export function maskVolatile(message: string): string {
  if (!/[\d#]/.test(message)) return message;
  return MASKS.reduce((text, [pattern, mask]) => text.replace(pattern, mask), message);
}

/** A message less the line numbers and the machine's folders that it mentions. */
export function maskPositions(message: string): string {
  return message
    .replace(/(\b(?:lines?|columns?)\W{1,3}|\.[a-z]{1,6}:\[?)\d+(?:[-:,]\d+)?/gi, "$1#")
    .replace(/(?<![\w.])(?:[A-Za-z]:)?(?:[\\/][^\s\\/'"]{1,100}){1,40}[\\/]/g, "");
}

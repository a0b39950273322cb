import type { Span } from "./placeholders.js";

// Every pattern starts at a fixed word or has bounded repeats, so that none is quadratic.
const TOKENS = [
  /gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,}/,
  /gl(?:pat|dt|rt|cbt|ptt|ft|ffct|oas|soat|imt|agent)-[\w-]{16,}(?:\.[\w-]+)*|GR1348941[\w-]{20,}/,
  /(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}(?![A-Z0-9])/,
  /AIza[\w-]{35,}|ya29\.[\w-]{1,2}\.[\w-]{20,}|ya29\.[\w-]{20,}|GOCSPX-[\w-]{20,}|1\/\/0[\w-]{40,}/,
  /(?:xoxe\.)?xox[a-z]-[\w-]{10,}|xapp-\d-[\w-]{10,}/,
  /[sr]k_(?:live|test|prod)_[A-Za-z0-9]{16,}|whsec_[A-Za-z0-9+/=]{24,}/,
  /sk-(?:(?:ant|proj|svcacct|admin|None|or)-[\w-]{20,}|[A-Za-z0-9]{32,})/,
  /(?:npm|hf|gsk|bkua|bkct|lin_api|do[opr]_v1|glsa)_[A-Za-z0-9]{30,}/,
  /pypi-Ag[\w-]{30,}|rubygems_[\da-f]{40,}|AKCp[A-Za-z0-9]{60,}|ATATT3[\w=-]{40,}|AGE-SECRET-KEY-1[A-Z0-9]{50,}/,
  /(?:dckr_[op]at_|hv[sbr]\.|shp(?:at|ca|pa|ss)_|sq[apu]_)[\w-]{20,}/,
  /SG\.[\w-]{22}\.[\w-]{43}/,
  /eyJ(?<![\w-]{100})[\w-]{8,}\.[\w-]*\.[\w-]*(?:\.[\w-]{8,}){0,2}/,
];
/** A token also starts after an escape, which ends in a letter or digit. */
const START = String.raw`(?<=^|[^A-Za-z0-9]|\\[nrtbf]|%(?:25)?[\dA-Fa-f]{2}|\\u[\dA-Fa-f]{4}|\\x[\dA-Fa-f]{2}|\[[\d;]{1,12}m)`;
// Several times as fast without the look behind.
const MAY_HOLD_TOKEN = new RegExp(TOKENS.map(({ source }) => source).join("|"));
const TOKEN = new RegExp(`${START}(?:${MAY_HOLD_TOKEN.source})`, "g");

// Whatever stands between the two lines goes, a log's prefixes too. Without an end, what looks like a key's body goes.
const PRIVATE_KEY =
  /-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?:(?:(?!-----(?:BEGIN|END))[^≠]){0,20000}-----END [A-Z\d ]{0,40}-----|(?:(?:[\s"+|>]|\\+[nr]){0,40}(?:(?:Proc-Type|DEK-Info|Version|Comment): ?[^\s\\]{1,100}|[A-Za-z\d+/=]{16,}|[A-Za-z\d+/=]+(?=…|\.\.\.|$))){0,1000})/g;

/** A cheap test, and a pattern. Of a match, its one group is hidden; or else all of it. */
const SHAPES: [hint: RegExp, pattern: RegExp, isSecret?: (value: string) => boolean][] = [
  [MAY_HOLD_TOKEN, TOKEN],
  [/-----BEGIN /, PRIVATE_KEY],
  [/:\\?\/\\?\//, /:\\?\/\\?\/([^\s/:@"]*:[^\s/]+|[^\s/:@["]+:(?!\d*[\\/])[^\s@]{1,200}|[^\s/:@"]{16,})@/dg, isLogin],
  [/%3A%2F%2F/i, /%3A%2F%2F((?:(?!%2F|%3A)[\w.%-]){0,100}%3A(?:(?!%2F)[\w.%~-]){1,200})%40/dgi],
  [/jdbc:oracle/, /jdbc:oracle:\w{1,10}:([^\s/@]{1,200}\/[^\s@]{1,200})@/dg],
  [/@(?:tcp|unix)\(/, /(?<![\w.-])([\w.-]{1,64}:\S{1,200}?)@(?:tcp|unix)\(/dg],
  [
    /hook|telegram/,
    /(?:hooks\.slack\.com\\?\/(?:services|workflows|triggers)|discord(?:app)?\.com\\?\/api(?:\/v\d+)?\\?\/webhooks|(?:webhook|outlook)\.office(?:365)?\.com\/webhook(?:b2)?|api\.telegram\.org(?=\/bot\d))\\?\/((?:[\w/@:-]|\\\/)+)/dg,
  ],
  [/\?/, /\?([\w.%-]{1,100}=[^\s"'<>`]*)/dg, isSigned],
  [/bearer/i, /(?:Bearer|bearer|BEARER)(?:[ \t]{1,20}|%20)(?!\w{1,20}=["\\\w])([\w.~+/=%:|-]{7,}[\w+/=-])/dg, isNoWord],
  [/Basic /, /\bBasic +([A-Za-z\d+/]{8,}={0,2})/dg, (value) => /^[ -~]*:[ -~]+$/.test(fromBase64(value))],
  [/add-mask/, /(?:::add-mask::|##\[add-mask\])(?![$*<"'`]|\\)([^\s"'`\\]{1,4000})/dg],
  [/identified /i, /identified (?:with \w{1,40} )?by '([^'\n]{1,200})'/dgi],
  // The short options of programs that scripts log in with.
  [/curl/, /\bcurl\b[^\n|;]{0,300}? (?:-u ?|--user[ =])["']?[^\s:"']{0,100}:([^\s"'$][^\s"']*)/dg],
  [/mysql|mariadb/, /\b(?:mysql|mariadb)\w{0,10} (?:[^\n|;]{0,300}? )?-p["']?([^\s"'$][^\s"']*)/dg],
  [
    / -[pa] /,
    /\b(?:(?:sshpass|(?:docker|podman) login)\b[^\n|;]{0,200}? -p|redis-cli\b[^\n|;]{0,200}? -a) ["']?([^\s"'$][^\s"']*)/dg,
  ],
];

// Most texts are short and hold nothing, and for those two tests are quicker than many.
const anyHint = (flags: string): RegExp =>
  new RegExp(SHAPES.flatMap(([hint]) => (hint.flags === flags ? hint.source : [])).join("|"), flags);
const [EXACT_HINT, HINT_IN_ANY_CASE] = [anyHint(""), anyHint("i")];
const SHORT = 200;

/** Secrets that can be told by their form. */
export function findShapes(text: string): Span[] {
  const spans: Span[] = [];
  if (text.length < SHORT && !EXACT_HINT.test(text) && !HINT_IN_ANY_CASE.test(text)) return spans;
  for (const [hint, pattern, isSecret] of SHAPES) {
    if (!hint.test(text)) continue;
    for (const { 0: whole, 1: value = whole, index, indices } of text.matchAll(pattern)) {
      if (!isSecret || isSecret(value)) spans.push(indices?.[1] ?? [index, index + whole.length]);
    }
  }
  return spans;
}

/** Not a host and port with an address further on. */
function isLogin(value: string): boolean {
  return !/^[\w.-]+:\d{1,5}(?:["',;?]|\\")/.test(value);
}

function isSigned(query: string): boolean {
  return /(?:^|[&;])(?:[\w-]{0,40}(?:signature|credential|token|secret|password|api[_-]?key)|sig|key)=/i.test(query);
}

/** `Bearer authentication` and `Bearer token-based` are prose. */
function isNoWord(value: string): boolean {
  return !/^[A-Za-z][a-z]{0,13}(?:-[a-z]{1,13})?$/.test(value);
}

function fromBase64(value: string): string {
  return Buffer.from(value, "base64").toString("latin1");
}

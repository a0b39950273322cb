import { anyOf } from "../text/patterns.js";
import type { Span } from "./placeholders.js";

// Every pattern starts at a fixed word or has bounded repeats, so that none is quadratic.
const TOKENS = [
  // // GitHub
  /gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,}/,
  // // GitLab
  /gl(?:pat|dt|rt|cbt|ptt|ft|ffct|oas|soat|imt|agent)-[\w-]{16,}(?:\.[\w-]+)*|GR1348941[\w-]{20,}/,
  // // AWS
  /(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}(?![A-Z0-9])/,
  // // Google
  /AIza[\w-]{35,}|ya29\.[\w-]{1,2}\.[\w-]{20,}|ya29\.[\w-]{20,}|GOCSPX-[\w-]{20,}|1\/\/0[\w-]{40,}/,
  // // Slack
  /(?:xoxe\.)?xox[a-z]-[\w-]{10,}|xapp-\d-[\w-]{10,}/,
  // // Stripe
  /[sr]k_(?:live|test|prod)_[A-Za-z0-9]{16,}|whsec_[A-Za-z0-9+/=]{24,}/,
  // // `sk-…`, the API keys of model providers
  /sk-(?:(?:ant|proj|svcacct|admin|None|or)-[\w-]{20,}|[A-Za-z0-9]{32,})/,
  // // npm, Hugging Face, Groq, Buildkite, Linear, DigitalOcean, Grafana
  /(?:npm|hf|gsk|bkua|bkct|lin_api|do[opr]_v1|glsa)_[A-Za-z0-9]{30,}/,
  // // PyPI, RubyGems, Artifactory, Atlassian, age
  /pypi-Ag[\w-]{30,}|rubygems_[\da-f]{40,}|AKCp[A-Za-z0-9]{60,}|ATATT3[\w=-]{40,}|AGE-SECRET-KEY-1[A-Z0-9]{50,}/,
  // // Docker, Vault, Shopify, SonarQube
  /(?:dckr_[op]at_|hv[sbr]\.|shp(?:at|ca|pa|ss)_|sq[apu]_)[\w-]{20,}/,
  // // SendGrid
  /SG\.[\w-]{22}\.[\w-]{43}/,
  // // A JSON Web Token
  /eyJ(?<![\w-]{100})[\w-]{8,}\.[\w-]*\.[\w-]*(?:\.[\w-]{8,}){0,2}/,
];
/** A token may also start after an escape such as `\n` or `%3D`, even though that ends in a letter or digit. */
const START = String.raw`(?<=^|[^A-Za-z0-9]|\\[nrtbf]|%(?:25)?[\dA-Fa-f]{2}|\\u[\dA-Fa-f]{4}|\\x[\dA-Fa-f]{2}|\[[\d;]{1,12}m)`;
// A quick first test, which is several times as fast without the lookbehind.
const MAY_HOLD_TOKEN = anyOf(TOKENS);
const TOKEN = new RegExp(`${START}(?:${MAY_HOLD_TOKEN.source})`, "g");

// Everything between BEGIN and END is hidden, a log's prefixes too. With no END, whatever looks like a key's body is.
const PRIVATE_KEY =
  /-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?:(?:(?!-----(?:BEGIN|END))[^≠]){0,20000}-----END [A-Z\d ]{0,40}-----|(?:(?:[\s"+|>]|\\+[nr]){0,40}(?:(?:Proc-Type|DEK-Info|Version|Comment): ?[^\s\\]{1,100}|[A-Za-z\d+/=]{16,}|[A-Za-z\d+/=]+(?=…|\.\.\.|$))){0,1000})/g;

/** Each is a cheap test and then a pattern. The pattern's group is hidden, or the whole match if it has none. */
const SHAPES: [hint: RegExp, pattern: RegExp, isSecret?: (value: string) => boolean][] = [
  [MAY_HOLD_TOKEN, TOKEN],
  [/-----BEGIN /, PRIVATE_KEY],
  // // `https://ann:PASSWORD@host`
  [/:\\?\/\\?\//, /:\\?\/\\?\/([^\s/:@"]*:[^\s/]+|[^\s/:@["]+:(?!\d*[\\/])[^\s@]{1,200}|[^\s/:@"]{16,})@/dg, isLogin],
  // // The same, percent-encoded
  [/%3A%2F%2F/i, /%3A%2F%2F((?:(?!%2F|%3A)[\w.%-]){0,100}%3A(?:(?!%2F)[\w.%~-]){1,200})%40/dgi],
  // // `jdbc:oracle:thin:ann/PASSWORD@host`
  [/jdbc:oracle/, /jdbc:oracle:\w{1,10}:([^\s/@]{1,200}\/[^\s@]{1,200})@/dg],
  // // `ann:PASSWORD@tcp(host)`, from Go's MySQL driver
  [/@(?:tcp|unix)\(/, /(?<![\w.-])([\w.-]{1,64}:\S{1,200}?)@(?:tcp|unix)\(/dg],
  [
    // // `hooks.slack.com/services/SECRET`
    /hook|telegram/,
    /(?:hooks\.slack\.com\\?\/(?:services|workflows|triggers)|discord(?:app)?\.com\\?\/api(?:\/v\d+)?\\?\/webhooks|(?:webhook|outlook)\.office(?:365)?\.com\/webhook(?:b2)?|api\.telegram\.org(?=\/bot\d))\\?\/((?:[\w/@:-]|\\\/)+)/dg,
  ],
  // // `?X-Amz-Signature=SECRET`
  [/\?/, /\?([\w.%-]{1,100}=[^\s"'<>`]*)/dg, isSigned],
  [/bearer/i, /(?:Bearer|bearer|BEARER)(?:[ \t]{1,20}|%20)(?!\w{1,20}=["\\\w])([\w.~+/=%:|-]{7,}[\w+/=-])/dg, isNoWord],
  [/Basic /, /\bBasic +([A-Za-z\d+/]{8,}={0,2})/dg, (value) => /^[ -~]*:[ -~]+$/.test(fromBase64(value))],
  [/add-mask/, /(?:::add-mask::|##\[add-mask\])(?![$*<"'`]|\\)([^\s"'`\\]{1,4000})/dg],
  // // `CREATE USER ann IDENTIFIED BY 'PASSWORD'`
  [/identified /i, /identified (?:with \w{1,40} )?by '([^'\n]{1,200})'/dgi],
  // The short options of programs that scripts log in with.
  [/curl/, /\bcurl\b[^\n|;]{0,300}? (?:-u ?|--user[ =])["']?[^\s:"']{0,100}:([^\s"'$][^\s"']*)/dg],
  [/mysql|mariadb/, /\b(?:mysql|mariadb)\w{0,10} (?:[^\n|;]{0,300}? )?-p["']?([^\s"'$][^\s"']*)/dg],
  [
    / -[pa] /,
    /\b(?:(?:sshpass|(?:docker|podman) login)\b[^\n|;]{0,200}? -p|redis-cli\b[^\n|;]{0,200}? -a) ["']?([^\s"'$][^\s"']*)/dg,
  ],
];

// Most texts are short and hold no secret, and for those, two combined tests are quicker than many.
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

/** Rules out a host and port that is followed by an `@` later in the text. */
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

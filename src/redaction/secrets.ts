// Tells from the name of a variable, property or option whether its value is a secret.
import { anyOf } from "../text/patterns.js";

const KEY = /(?:api|access|account|private|secret|signing|encryption|master|license|ssh|deploy|subscription)[._-]?key/;
const PASSWORD = /passw(?:or)?d|passphrase|(?:store|key|db)pass$|[._-]pwd$/;
const SECRET_NAME = anyOf(
  [
    KEY,
    PASSWORD,
    /secret(?!ar)|token(?!i[sz])|credential|^sonar[._]login$/,
    /[._-](?:key|pat|jwt)$|(?:^|[._-])(?:pass|auth|authorization)$/,
  ],
  "i",
);
// Names that say where a secret is kept or what it is like, and do not hold it.
const ABOUT_SECRET = anyOf(
  [
    /(?:file|path|dir|helper|name|type|length|size|count|limit|timeout|ttl|expiry|endpoint)(?<!account|profile)$/,
    /(?:policy|encoder|provider|enabled|disabled|required|skip|stdin|token[._-]?ur[il])$/,
    /^-*(?:no|skip|use|with|without|enable|disable|show|allow|require|max|min|num)[._-]/,
    /(?:primary|foreign|sort|cache|partition|routing|project|comment|public|message|idempotency)[._-]key$/,
  ],
  "i",
);
const SWITCH = /^(?:true|false)$/i;
// A lookahead, since one option may stand inside another's value, as in `JAVA_OPTS=-Ddb.password=…`.
const PROPERTY = /-D(?=([\w.-]{1,100})=(?:"([^"]{1,4000})"|'([^']{1,4000})'|([^\s"']{1,4000})))/g;

const CERTAIN_LABEL = anyOf(
  [
    new RegExp(
      `(?:${KEY.source}|${PASSWORD.source}|secret|\\w[._-]pass)(?:[._-]?(?:base|value|confirmation|hash|\\d))?$`,
    ),
    /(?:access|refresh|auth|api|session|private|bearer|security|csrf|xsrf)[._-]?token$|authorization$|^pwd$/,
  ],
  "i",
);
const LIKELY_LABEL =
  /(?:token|credentials?|secrets|passwords|[._-](?:key|pat)|(?:^|[._-])(?:pass|auth|jwt))$|sess(?:ion)?[_-]?id$/i;

/** Whether an environment variable, property or option is named like a secret. */
export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name) && !ABOUT_SECRET.test(name);
}

/** How surely a label announces a secret. A password is certain, but a token may be a parser's. */
export function certaintyOf(label: string): "certain" | "likely" | undefined {
  if (ABOUT_SECRET.test(label)) return undefined;
  if (CERTAIN_LABEL.test(label)) return "certain";
  return LIKELY_LABEL.test(label) ? "likely" : undefined;
}

export function isSecretSetting(name: string, value: string): boolean {
  return isSecretName(name) && value !== "" && !SWITCH.test(value);
}

/** The value of a `-Dname=value`, `--name=value` or `name=value` word with a secret-like name. */
export function secretOfWord(word: string): string | undefined {
  const [, name = "", value = ""] = /^(?:-D|--[\w-]+=(?=[\w.-]+=[^=])|--)?([\w.-]+)=(.+)$/s.exec(word) ?? [];
  const [, option = "", whole = ""] = /^--([\w.-]+)=(.+)$/s.exec(word) ?? [];
  if (isSecretSetting(option, whole)) return whole;
  return isSecretSetting(name, value) ? value : undefined;
}

/** The values of the `-D` options in a text that have secret-like names. */
export function secretProperties(text: string): string[] {
  return [...text.matchAll(PROPERTY)].flatMap(([, name = "", ...values]) =>
    isSecretName(name) ? values.join("") : [],
  );
}

import fc from "fast-check";
import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";
import { describe, expect, test } from "vitest";
import { code, inline, itemText, shellBlock } from "../../src/formats/markdown/escape.js";
import { oneLine, printable } from "../../src/text/clean.js";
import { check, samples, textOf } from "../robustness/fuzz.js";
import { whyfail } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { pom, suite, surefireReport, testcase } from "../support/reports.js";

const SYNTAX = [..."\\`*_~[]()<>!#&;:|-+=@$/.\"' \t\n\r\u00a0\u2028aé1😀"];
const PHRASES = [
  ...["**", "__", "```", "[a](b)", "![a](b)", "[^1]", "[a]: b", "[ ] ", "[x] ", "1. ", "---", "\n\n", "\n/close"],
  ...["<b>", "</a>", "<!--", "-->", "<?", "<a:b>", "<ab:c>", "&amp;", "&#65;", "<img src=x>", "\n| a |\n| - |"],
  ...["http://a.example", "www.", "a.example", "a@a.example", "@team", "#12", "GH-12", "!12", ":tada:"],
];
const anyText = textOf([...SYNTAX, ...PHRASES]).filter((it) => oneLine(it) !== "");

const toHtml = (markdown) =>
  micromark(markdown, { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] });
const encode = (text) =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll('"', "&quot;");
const withoutCodeTags = (html) => html.replace(/<\/?code>/g, "");
const withoutCode = (html) => html.replace(/<code[^>]*>[^<]*<\/code>/g, "");
// What GitHub and GitLab link after parsing, outside code.
const REFERENCE = /(?<!\w)(?:@\w|[#!]\d|GH-\d|:tada:)/;

describe("text stays text", () => {
  test.each([
    ["a field", (text) => `- Message: ${inline(text)}`, (html) => `<ul>\n<li>Message: ${html}</li>\n</ul>`],
    ["a heading", (text) => `# ${inline(text)}`, (html) => `<h1>${html}</h1>`],
    ["a list item", (text) => `- ${itemText(text)}`, (html) => `<ul>\n<li>${html}</li>\n</ul>`],
    ["a code span", (text) => `a ${code(text)}`, (html) => `<p>a ${html}</p>`],
  ])("in %s", (_place, write, wrap) => {
    check(800, anyText, (text) => {
      const html = toHtml(write(text));
      expect(withoutCodeTags(html)).toBe(wrap(encode(oneLine(text))));
      expect(withoutCode(html)).not.toMatch(REFERENCE);
    });
  });

  test("between code spans", () => {
    check(800, fc.tuple(anyText, anyText), ([first, second]) => {
      const html = toHtml(`a ${code(first)}: ${inline(second)} with ${code(first)}`);
      expect(withoutCodeTags(html)).toBe(
        `<p>a ${encode(`${oneLine(first)}: ${oneLine(second)} with ${oneLine(first)}`)}</p>`,
      );
    });
  });

  test("in a command's block", () => {
    check(500, anyText, (text) => {
      const [, shown] = /^<pre><code class="language-bash">(.*)\n<\/code><\/pre>$/s.exec(toHtml(shellBlock(text)));
      expect(shown.trim()).toBe(encode(printable(text)).trim());
      expect(shellBlock(text)).not.toMatch(/^\//m);
    });
  });

  test("in a whole summary, whichever part of a report holds it", async () => {
    const texts = samples(40, anyText).slice(-40);
    const cases = texts.flatMap((text, at) => [
      testcase(`a${text}`, `${at}${text}`, { message: text, tag: "error", trace: `E\nCaused by: b ${text}` }),
      testcase("Flaky", `${at}${text}`, { message: text, tag: "flakyFailure" }),
    ]);
    const module = "@team #12 *m* <b>";
    const cwd = folderWith({
      "pom.xml": pom("shop", { modules: [module.replace("<", "&lt;"), "[gone](b)"] }),
      [`${module}/pom.xml`]: pom("m"),
      [`${module}/target/surefire-reports/TEST-_a_.xml`]: suite("s", ...cases),
      [`${module}/target/surefire-reports/TEST-<img src=x>.xml`]: "",
    });
    const { stdout } = await whyfail(["--format", "markdown", "--title", "<b>@team\n/close"], { cwd });
    const html = withoutCode(toHtml(stdout));
    expect(new Set(html.match(/(?<=<)\w+/g))).toEqual(new Set(["h1", "h2", "h3", "p", "ul", "li", "pre", "strong"]));
    expect(html.match(/<h2>/g)).toHaveLength(5);
    expect(html.match(/<h3>/g)).toHaveLength(texts.length);
    expect(html).not.toMatch(REFERENCE);
    expect(stdout).not.toMatch(/^\//m);
  });
});

test.each([
  "expected:<2.50> but was:<2.49>",
  "expected: <[1, 2]> but was: <[]>",
  "java.net.ConnectException: connection refused",
  'Cannot invoke "String.length()" because "first_name" is null',
  "2 * 3 * 4 is not < 7 && > 1",
  "C:\\temp is 100% full!",
])("%s is printed bare", (message) => {
  expect(inline(message)).toBe(message);
});

describe("the size limit", () => {
  async function summaryOf(tests) {
    const cwd = folderWith({ "pom.xml": pom("shop"), ...surefireReport("shop.ManyTest", tests) });
    const { stdout, status } = await whyfail(["--format", "markdown"], { cwd });
    expect(status).toBe(1);
    expect(Buffer.byteLength(stdout)).toBeLessThan(60_000);
    expect(stdout.match(/^## /gm)).toHaveLength(5);
    return stdout;
  }
  const errors = (count, name, message) =>
    Object.fromEntries(
      Array.from({ length: count }, (_, at) => [`${name}${at}`, { tag: "error", type: "Oops", message: message(at) }]),
    );

  test("keeps one finding of each cause, drops whole findings, and says how many", async () => {
    const markdown = await summaryOf({
      ...errors(1000, "a", () => "the database is down"),
      ...errors(2, "z", (at) => `rare cause ${"xy"[at]}`),
    });
    const shown = markdown.match(/^### Finding/gm).length;
    expect(markdown).toContain("- Findings: 1002\n");
    expect(markdown).toContain("- Message: rare cause x\n");
    expect(markdown).toContain("- Message: rare cause y\n");
    expect(markdown.match(/^- Message: /gm)).toHaveLength(shown);
    expect(markdown.match(/^- `.*`: `high`$/gm)).toHaveLength(shown);
    expect(markdown).toContain(`${1002 - shown} findings`);
  });

  test("counts bytes, not characters", async () => {
    const markdown = await summaryOf(errors(300, "試験".repeat(200), (at) => `${at} ${"金額".repeat(400)}`));
    expect(markdown).toContain("### Finding 10:");
  });
});

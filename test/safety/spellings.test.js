import { describe, expect, test } from "vitest";
import { createRedactor, redactCommand, secretsOfCommand } from "../../src/redaction/redact.ts";
import { createSanitizer } from "../../src/redaction/sanitizer.ts";
import { diagnose, shop } from "../diagnose/shop.js";
import { whyfail } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { suite, testcase } from "../support/reports.js";
import { TOKENS } from "./secrets.js";

const HEX = "5d1c7be04a9f3e62c8b7d0a41f96e3b2";
const PHRASE = "correct horse battery staple";

describe("a known value", () => {
  test.each([
    [HEX, "assert '5d1c7be04a9f...7d0a41f96e3b2' == 'stub'", "assert '<SECRET>...<SECRET-2>' == 'stub'"],
    [HEX, "FAILED a.py - '5d1c7...", "FAILED a.py - '<SECRET>..."],
    [HEX, "was:<...4a9f3e62[c]8b7d0a41...>", "was:<...<SECRET>...>"],
    [PHRASE, "'correct hors...attery staple'", "'<SECRET>...<SECRET>'"],
    [PHRASE, "TestLogin/correct_horse_battery_staple", "TestLogin/<SECRET>"],
    ["Summer.2024!x", "^as Summer\\.2024!x$", "^as <SECRET>$"],
    ["pässwörd-77x", "test_login[p\\xe4ssw\\xf6rd-77x]", "test_login[<SECRET>]"],
  ])("%s goes from %s", (secret, text, expected) => {
    expect(createRedactor([secret])(text)).toBe(expected);
  });

  test.each([
    ["test-token-8f3k2j9d0q", "tests/test_token.py::test_token_expiry: no test token"],
    ["django-insecure-production-key-x7f2", "django insecure settings in production"],
    [TOKENS["github, fine-grained"], "GitHub Pages has no github_path"],
    ["/home/ci/work/3f9a7c21/keys/deploy.json", "at /home/ci/work/3f9a7c21/src/a.js:3"],
    ["postgres://app:Zq7Lm4Rt9@localhost:5432/shop", "connect ECONNREFUSED localhost:5432"],
    ['{"type": "service_account", "id": "Zq7Lm4Rt9"}', "no service_account of this type"],
    ["00000000-0000-0000-0000-000000000001", "expected 1000000000 but was 0.00000000"],
    ["TEST_PASSWORD", "test_password failed"],
    [PHRASE, "the battery is flat, which is correct"],
  ])("%s takes nothing from %s", (secret, text) => {
    expect(createRedactor([secret])(text)).toBe(text);
  });
});

describe("a script", () => {
  test.each([
    "API_TOKEN=§ sh deploy.sh",
    "cd api && API_TOKEN='§' make deploy | tee log",
    'export DB_PASSWORD="§"; ./migrate',
    "docker run -e API_TOKEN=§ shop",
    "deploy --token § --force",
    "(API_TOKEN=§;deploy)",
    "DATABASE_URL=postgres://app:§@db/shop ./migrate",
    `ssh host 'API_TOKEN=§ ./deploy'`,
    `bash -c "API_TOKEN=§ deploy --fast"`,
    '$env:API_TOKEN="§"; npm test',
  ])("loses only its secret, which is then known: %s", (script) => {
    const command = { argv: ["sh", "-ec", script.replace("§", "zK81mm2Qplxx")] };
    expect(secretsOfCommand(command)).toEqual(["zK81mm2Qplxx"]);
    const shown = redactCommand(command, createRedactor([]));
    expect(shown.argv[2]).toBe(script.replace(/(?:app:)?§/, "<SECRET>"));
    expect(redactCommand(shown, createRedactor(secretsOfCommand(shown)))).toEqual(shown);
  });

  test.each(["API_TOKEN=$CI_VALUE deploy", 'API_TOKEN="$(cat file)" deploy', "TOKEN_FILE=/run/a deploy"])(
    "stays where it holds none: %s",
    (script) => {
      const command = { argv: ["sh", "-c", script] };
      expect([secretsOfCommand(command), redactCommand(command, createRedactor([])).argv]).toEqual([[], command.argv]);
    },
  );

  test("is not what a value with blanks is", () => {
    const command = { argv: ["env", "DB_PASSWORD=two words", "make"] };
    expect(redactCommand(command, createRedactor([])).argv).toEqual(["env", "DB_PASSWORD=<SECRET>", "make"]);
  });

  test("in a Makefile makes its secret known too", async () => {
    const files = {
      Makefile: "all:\n\t@API_TOKEN=zK81mm2Qplxx sh a.sh\n",
      "a.sh": "echo error: no $API_TOKEN; exit 1",
    };
    const { stdout } = await whyfail(["run", "--format", "json", "--", "make"], { cwd: folderWith(files) });
    expect(stdout).toContain("error: no <SECRET>");
    expect(stdout).not.toContain("zK81mm2Qplxx");
  });
});

describe("a password on the line after its name", () => {
  const shown = (above, diff) =>
    createSanitizer(createRedactor([])).all({ hunks: [{ file: "a", line: 2, above, diff }] }).hunks[0];

  test.each([
    ["const dbPassword =", '  "§";'],
    ["DB_PASSWORD = (", "    '§'"],
    ["DB_PASSWORD = \\", '    "§"'],
    ["  val password: String =", '    "§"'],
    ['  "api_key":', '    "§",'],
    ["  password:", "    §"],
    ["  password: >-", "    §"],
    ['SECRET = """', "§"],
    ["<password>", "  §\n</password>"],
    ["- name: DB_PASSWORD", "  value: §"],
    ["client.setPassword(", '    "§");'],
  ])("goes from both sides of a hunk: %s", (name, value) => {
    const side = (sign, text) => value.replace("§", text).replace(/^/gm, sign);
    const hunk = shown(["a = 1", name], `@@ -2 +2 @@\n${side("-", "Zq7Lm4Rt9")}\n${side("+", "Vb8Nc3Hd5")}`);
    const diff = `@@ -2 +2 @@\n${side("-", "<SECRET>")}\n${side("+", "<SECRET-2>")}`;
    expect(hunk).toEqual({ file: "a", line: 2, diff });
  });

  test("is not the code after a condition", () => {
    for (const line of ["    return", "    check(password)", "    user.save()"])
      expect(shown(["if not password:"], `+${line}`).diff).toBe(`+${line}`);
  });

  test("goes from the middle of a private key, and the hunk keeps its signs", () => {
    const [begin, first, last] = TOKENS["private key"].split("\n");
    expect(shown([begin, first], `-${first}\n+${last}`).diff).toMatch(/^-<SECRET>\n\+<SECRET(?:-2)?>$/);
  });

  test("goes from a real diagnosis, whose hunk lacks the name", async () => {
    const settings = (password, tax) => `DB_PASSWORD=\\\n"${password}"\nTAX=${tax}\n`;
    const { dir, save } = shop({ "tax.sh": settings("Zq7Lm4Rt9", 10) });
    save("Change the settings", { "tax.sh": settings("Vb8Nc3Hd5", 12) });
    const { json } = await diagnose(dir);
    expect(json.hunks).toEqual([
      { file: "tax.sh", line: 2, diff: '@@ -2,2 +2,2 @@\n-"<SECRET>"\n-TAX=10\n+"<SECRET-2>"\n+TAX=12' },
    ]);
  });

  test("goes from a source line", async () => {
    const xml = suite("s", testcase("A", "logsIn", { message: "no", trace: "E\n    at f (a.js:2:1)" }));
    const cwd = folderWith({ "a.js": 'const password =\n  "Zq7Lm4Rt9";\n', "junit.xml": xml });
    expect((await whyfail(["--reports", "junit.xml"], { cwd })).stdout).toContain('"<SECRET>";');
  });
});

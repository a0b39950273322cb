import { namesNoTest } from "../../readers-only/expectations.js";

const suite = (body) => `<?php namespace Shop;\nclass CartTest extends \\PHPUnit\\Framework\\TestCase {\n${body}\n}\n`;
const passing = (name) => `function ${name}() { $this->assertTrue(true); }`;
const besideOne = (body) => ({
  at: "tests/CartTest.php:4",
  files: { "tests/CartTest.php": suite(`  ${passing("testAddsUp")}\n  ${body}`) },
});

const zoo = {
  "src/Cart.php": `<?php namespace Shop;
class Cart {
  function total() { throw new \\RuntimeException("no price", 0, new \\LogicException("no list")); }
}
`,
  "tests/CartTest.php": suite(`  ${passing("testAddsUp")}
  function testIsLater() { $this->markTestSkipped("not yet"); }
  function testRaises() { require_once "src/Cart.php"; (new Cart)->total(); }
  function testReceipt() { $this->assertSame(["milk", "bread"], ["milk", "butter"]); }
  /** @dataProvider rows */
  function testIsOdd($n) { $this->assertSame(1, $n % 2); }
  static function rows() { return [[1], [2], "a dozen (12)" => [12]]; }
  function testNothing() {}`),
};

export default {
  command: ["phpunit", "tests"],
  hangSeconds: 5,
  cases: {
    pass: besideOne(passing("testIsEmpty")),
    failure: besideOne("function testCulprit() { $this->assertSame(42, 41); }"),
    // The tool has printed nothing of its own by then.
    loadError: { ...besideOne("function testCulprit() { missing( }"), runner: "generic" },
    crash: { ...besideOne("function testCulprit() { exit(0); }"), expect: namesNoTest },
    hang: { ...besideOne("function testCulprit() { sleep(3600); }"), expect: namesNoTest },
    noTests: { files: { "tests/.keep": "" } },
    skipped: besideOne("function testIsSkipped() { $this->markTestSkipped(); }"),
    // For test/readers-only.
    zoo: { files: zoo, command: ["phpunit", "--verbose", "--order-by=random", "--random-order-seed=7", "tests"] },
    testdox: { files: zoo, command: ["phpunit", "--testdox", "tests"] },
  },
};

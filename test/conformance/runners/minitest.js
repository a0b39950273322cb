import { namesNoTest } from "../../readers-only/expectations.js";

const suite = (body) => `require "minitest/autorun"\nclass CartTest < Minitest::Test\n${body}\nend\n`;
const besideOne = (body) => ({
  at: "test/cart_test.rb:4",
  files: { "test/cart_test.rb": suite(`  def test_adds_up; end\n  ${body}`) },
});

const zoo = {
  Rakefile: `require "rake/testtask"\nRake::TestTask.new { |t| t.pattern = "test/*_test.rb" }\n`,
  "lib/cart.rb": `class Cart\n  def total\n    {}.fetch(:price)\n  end\nend\n`,
  "test/cart_test.rb": `${suite(`  require "cart"
  def test_adds_up; end
  def test_is_later() = skip("not yet")
  def test_raises() = Cart.new.total
  def test_receipt() = assert_equal("milk\\nbread\\neggs\\n", "milk\\nbutter\\neggs\\n")`)}
describe "A basket" do
  it("is free (when empty)") { _(1).must_equal 0 }
end
`,
};

export default {
  command: ["ruby", "-Itest", "test/cart_test.rb", "--seed", "1"],
  hangSeconds: 5,
  cases: {
    pass: besideOne("def test_is_empty; end"),
    failure: besideOne("def test_culprit() = assert_equal(42, 41)"),
    loadError: { ...besideOne("missing"), runner: "generic" },
    crash: { ...besideOne("def test_culprit() = exit!(0)"), expect: namesNoTest },
    hang: { ...besideOne("def test_culprit() = sleep"), expect: namesNoTest },
    noTests: { files: { "test/cart_test.rb": suite("") } },
    skipped: besideOne("def test_is_skipped() = skip"),
    // For test/readers-only.
    zoo: { files: zoo, command: ["rake", "test", "TESTOPTS=--seed=7"] },
    verbose: { files: zoo, command: ["ruby", "-Ilib", "test/cart_test.rb", "--verbose", "--seed=7"] },
  },
};

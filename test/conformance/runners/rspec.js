import { namesNoTest } from "../../readers-only/expectations.js";

const AT = "spec/cart_spec.rb:4";
const besideOne = (body) => ({
  at: AT,
  files: { "spec/cart_spec.rb": `RSpec.describe "Cart" do\n  it("adds up") {}\n\n  ${body}\nend\n` },
});

const zoo = {
  "lib/cart.rb": `class Cart
  def total
    Integer("five")
  rescue ArgumentError
    raise KeyError, "no price"
  end
end
`,
  "spec/cart_spec.rb": `require "cart"

RSpec.describe Cart do
  it("adds up") {}
  it("is later") { skip "not yet" }

  describe "#total" do
    it "wraps an error" do
      puts "Failures:"
      Cart.new.total
    end

    it "prints a receipt" do
      expect("milk\\nbread\\neggs\\n").to eq("milk\\nbutter\\neggs\\n")
    end

    it "has two faults", :aggregate_failures do
      expect(1).to eq(2)
      expect([3]).to include(4)
    end

    [1, 2].each { |n| it("is odd") { expect(n).to be_odd } }
    it { expect(5).to be_nil }
  end
end
`,
};

export default {
  command: ["rspec"],
  hangSeconds: 5,
  cases: {
    pass: besideOne(`it("is empty") {}`),
    failure: besideOne(`it("culprit") { expect(41).to eq(42) }`),
    loadError: besideOne("missing"),
    crash: { ...besideOne(`it("culprit") { exit!(0) }`), expect: namesNoTest },
    hang: { ...besideOne(`it("culprit") { sleep }`), expect: namesNoTest },
    noTests: { files: { "spec/cart_spec.rb": "" } },
    skipped: besideOne(`xit("is skipped") {}`),
    // For test/readers-only.
    zoo: { files: zoo, command: ["rspec", "--order", "rand:7"] },
    documentation: { files: zoo, command: ["rspec", "--format", "documentation", "--force-color", "--profile", "1"] },
  },
};

// Checkstyle, SpotBugs and PMD. Each is set up in the parent, so it runs in every module, and fails in api.
import { bind, parentPlugin, plugin } from "./edits.js";
import { at, filesOf, mainClass } from "./sources.js";

const untidy = mainClass(
  "shop.api.Coupon",
  `
public class Coupon {
  // TODO: let coupons expire
  public int best(List<Integer> discounts) {
    if (discounts.isEmpty()) return 0;
    return Collections.max(discounts);
  }
}`,
  ["java.util.*"],
);

const unfinished = mainClass(
  "shop.api.Coupon",
  `
public class Coupon {
  // TODO: let coupons expire
}`,
);

const buggy = mainClass(
  "shop.api.Coupon",
  `
public class Coupon {
  public boolean isWelcome(String code) {
    return code == "WELCOME";
  }

  public String normalize(String code) {
    code.trim();
    return code;
  }
}`,
);

const careless = mainClass(
  "shop.api.Coupon",
  `
public class Coupon {
  private int uses;

  public int apply(Cart cart) {
    int discount = 10;
    return cart.total();
  }
}`,
);

const styleRules = `
<configuration><checkstyleRules>
  <module name="Checker"><module name="TreeWalker">
    <module name="AvoidStarImport"/>
    <module name="NeedBraces"/>
    <module name="TodoComment"><property name="severity" value="warning"/></module>
  </module></module>
</checkstyleRules></configuration>`;

function checkstyle(executions) {
  return [parentPlugin(plugin("maven-checkstyle-plugin:3.6.0", styleRules + executions))];
}

function finding(failureKind, file, needle, mentions) {
  return { failureKind, modulePath: "api", location: at(file, needle), mentions };
}

const boundCheckstyle = checkstyle(bind("style", "check", "validate"));

// The report also holds the warning, which is below the severity that fails the build.
const styleErrors = [
  finding("violation", untidy, "import", "AvoidStarImport"),
  finding("violation", untidy, "isEmpty", "NeedBraces"),
];

export const quality = [
  { name: "checkstyle", files: filesOf(untidy), edits: boundCheckstyle, findings: styleErrors },
  {
    name: "checkstyle-unbound",
    args: ["checkstyle:check"],
    files: filesOf(untidy),
    edits: checkstyle(""),
    findings: styleErrors,
  },
  { name: "checkstyle-warnings", files: filesOf(unfinished), edits: boundCheckstyle, result: "passed", findings: [] },
  {
    name: "spotbugs",
    files: filesOf(buggy),
    edits: [parentPlugin(plugin("com.github.spotbugs:spotbugs-maven-plugin:4.9.8.1", bind("bugs", "check", "verify")))],
    findings: [
      finding("bug", buggy, "WELCOME", "ES_COMPARING_PARAMETER_STRING_WITH_EQ"),
      finding("bug", buggy, "trim", "RV_RETURN_VALUE_IGNORED"),
    ],
  },
  {
    name: "pmd",
    files: filesOf(careless),
    edits: [parentPlugin(plugin("maven-pmd-plugin:3.28.0", bind("lint", "check", "verify")))],
    findings: [
      finding("violation", careless, "uses", "UnusedPrivateField"),
      finding("violation", careless, "discount", "UnusedLocalVariable"),
    ],
  },
];

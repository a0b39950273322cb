import { apiDependency, apiPlugin, bind, plugin } from "./edits.js";
import { at, filesOf, mainClass, source, testClass } from "./sources.js";
import { onNewerMavens } from "./variants.js";

const KOTLIN = "2.2.21";

const coupon = mainClass(
  "shop.api.Coupon",
  `
public class Coupon {
  int apply(Cart cart) {
    return cart.subtotal();
  }

  int percent() {
    return "ten";
  }
}`,
);

const couponTest = testClass(
  "shop.api.CouponTest",
  `
class CouponTest {
  @Test
  void applies() {
    assertEquals(0, new Cart().add("free").total());
  }
}`,
);

const wishlist = mainClass(
  "shop.api.Wishlist",
  `
public class Wishlist {
  java.util.List items;
}`,
);

const voucher = source(
  "api/src/main/kotlin/shop/api/Voucher.kt",
  `package shop.api

class Voucher {
  fun cents(): Int = "ten"

  fun code(): String = generateCode()
}
`,
);

function compileError(file, needle, mentions) {
  return { failureKind: "compile", modulePath: "api", location: at(file, needle), mentions };
}

const main = {
  name: "compile-main",
  files: filesOf(coupon),
  findings: [compileError(coupon, "subtotal", "subtotal"), compileError(coupon, '"ten"', "incompatible")],
};

const werror = "<configuration><compilerArgs><arg>-Xlint:all</arg><arg>-Werror</arg></compilerArgs></configuration>";
const kotlinSources = "<configuration><sourceDirs><dir>src/main/kotlin</dir></sourceDirs></configuration>";
const kotlinPlugin = `org.jetbrains.kotlin:kotlin-maven-plugin:${KOTLIN}`;

export const compilers = [
  { ...main, quick: true },
  ...onNewerMavens(main),
  { ...main, name: "quiet-compile", args: ["-q", "verify"] },
  { name: "compile-test", files: filesOf(couponTest), findings: [compileError(couponTest, '"free"', "incompatible")] },
  {
    // The one error only says that there were warnings; the warning is what has to be fixed.
    name: "compile-werror",
    files: filesOf(wishlist),
    edits: [apiPlugin(plugin("maven-compiler-plugin:3.13.0", werror))],
    findings: [compileError(wishlist, "items", "raw")],
  },
  {
    name: "compile-kotlin",
    files: filesOf(voucher),
    edits: [
      // The compiler's daemon could outlive the build.
      ["pom.xml", "  </properties>", "    <kotlin.compiler.daemon>false</kotlin.compiler.daemon>\n  </properties>"],
      apiDependency(`org.jetbrains.kotlin:kotlin-stdlib:${KOTLIN}`),
      apiPlugin(plugin(kotlinPlugin, kotlinSources + bind("compile", "compile", "process-sources"))),
    ],
    findings: [compileError(voucher, '"ten"', "mismatch"), compileError(voucher, "generateCode", "generateCode")],
  },
];

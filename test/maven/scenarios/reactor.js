// What the reactor itself adds: optional modules, parallel builds, and goals that whyfail knows nothing about.
import { addModule, apiPlugin, bind, plugin } from "./edits.js";
import { at, failure, filesOf, JUNIT5, mainClass, source, testClass } from "./sources.js";
import { unit } from "./tests.js";
import { onBothSurefires } from "./variants.js";

// A sibling of api: it needs only core, so the two can fail side by side.
const billingPom = source(
  "billing/pom.xml",
  `<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.example.shop</groupId>
    <artifactId>shop-parent</artifactId>
    <version>1.0-SNAPSHOT</version>
  </parent>
  <artifactId>shop-billing</artifactId>

  <dependencies>
    <dependency>
      <groupId>org.example.shop</groupId>
      <artifactId>core</artifactId>
      <version>\${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>\${junit.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
`,
);

const invoiceTest = testClass(
  "shop.billing.InvoiceTest",
  `
class InvoiceTest {
  @Test
  void addsVat() {
    assertEquals(119, new Money(100).cents());
  }
}`,
  [...JUNIT5, "shop.core.Money"],
  "billing",
);

const invoice = mainClass(
  "shop.billing.Invoice",
  `
public class Invoice {
  Customer customer;
}`,
  [],
  "billing",
);

const profile = "<profiles><profile><id>billing</id><modules><module>billing</module></modules></profile></profiles>";
const antFailure = '<configuration><target><fail message="openapi.yaml is out of date"/></target></configuration>';

export const reactor = [
  ...onBothSurefires({
    name: "profile-module",
    args: ["-Pbilling", "verify"],
    files: filesOf(billingPom, invoiceTest),
    edits: [["pom.xml", "</project>", `${profile}\n</project>`]],
    findings: [failure(invoiceTest, "(119,", { testName: "addsVat", mentions: "119" })],
  }),
  {
    name: "parallel",
    args: ["-T", "2", "-fae", "verify"],
    files: { ...unit.files, ...filesOf(billingPom, invoice) },
    edits: [addModule("billing")],
    findings: [
      ...unit.findings,
      { failureKind: "compile", modulePath: "billing", location: at(invoice, "Customer"), mentions: "Customer" },
    ],
  },
  {
    name: "other-goal",
    edits: [apiPlugin(plugin("maven-antrun-plugin:3.1.0", antFailure + bind("check-spec", "run", "package")))],
    findings: [{ failureKind: "build", modulePath: "api", mentions: "openapi.yaml" }],
  },
  {
    name: "unknown-phase",
    args: ["verfy"],
    findings: [{ failureKind: "build", modulePath: ".", mentions: "verfy" }],
  },
];

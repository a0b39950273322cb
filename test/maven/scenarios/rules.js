// Enforcer and JaCoCo, whose findings are only in the log. Both run in every module and fail in api.
import { bind, parentPlugin, plugin } from "./edits.js";
import { filesOf, mainClass } from "./sources.js";
import { onNewerMavens } from "./variants.js";

// Both failing rules hold for the parent and core; the warn-level rule is broken everywhere and fails nothing.
const houseRules = `
<configuration><rules>
  <bannedDependencies><excludes><exclude>org.example.shop:core</exclude></excludes></bannedDependencies>
  <requireJavaVersion><version>[99,)</version><level>WARN</level></requireJavaVersion>
  <requireProperty><property>project.artifactId</property><regex>shop-parent|core|app</regex></requireProperty>
</rules></configuration>`;

function enforcer(name, version) {
  const xml = plugin(`maven-enforcer-plugin:${version}`, houseRules + bind("house-rules", "enforce", "validate"));
  const broken = ["BannedDependencies", "RequireProperty"];
  const findings = broken.map((mentions) => ({ failureKind: "rule", modulePath: "api", mentions }));
  return { name, edits: [parentPlugin(xml)], findings };
}

const untested = mainClass(
  "shop.api.Coupon",
  `
public class Coupon {
  public int apply(Cart cart) {
    int discount = cart.total() / 10;
    return cart.total() - discount;
  }
}`,
);

const coverageRules = `
<executions>
  <execution><id>agent</id><goals><goal>prepare-agent</goal></goals></execution>
  <execution>
    <id>coverage</id>
    <goals><goal>check</goal></goals>
    <configuration><rules>
      <rule>
        <element>BUNDLE</element>
        <limits><limit><counter>LINE</counter><value>COVEREDRATIO</value><minimum>0.80</minimum></limit></limits>
      </rule>
      <rule>
        <element>CLASS</element>
        <limits><limit><counter>CLASS</counter><value>MISSEDCOUNT</value><maximum>0</maximum></limit></limits>
      </rule>
    </rules></configuration>
  </execution>
</executions>`;

const jacoco = {
  name: "jacoco",
  files: filesOf(untested),
  edits: [parentPlugin(plugin("org.jacoco:jacoco-maven-plugin:0.8.13", coverageRules))],
  findings: ["ratio", "Coupon"].map((mentions) => ({ failureKind: "threshold", modulePath: "api", mentions })),
};

export const rules = [
  // Up to 3.1 the rules are printed before the reactor summary, later inside the goal's failure.
  enforcer("enforcer-31", "3.1.0"),
  enforcer("enforcer-36", "3.6.2"),
  ...onNewerMavens(enforcer("enforcer", "3.6.2")),
  jacoco,
  ...onNewerMavens(jacoco),
];

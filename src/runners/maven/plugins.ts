/** The plugins that whyfail knows by name, and the phase that each one fails in unless a POM moves it. */
export const PLUGINS = {
  surefire: { title: "Surefire", artifactId: "maven-surefire-plugin", phase: "test" },
  failsafe: { title: "Failsafe", artifactId: "maven-failsafe-plugin", phase: "verify" },
  checkstyle: { title: "Checkstyle", artifactId: "maven-checkstyle-plugin", phase: "verify" },
  spotbugs: { title: "SpotBugs", artifactId: "spotbugs-maven-plugin", phase: "verify" },
  pmd: { title: "PMD", artifactId: "maven-pmd-plugin", phase: "verify" },
  enforcer: { title: "Enforcer", artifactId: "maven-enforcer-plugin", phase: "validate" },
  jacoco: { title: "JaCoCo", artifactId: "jacoco-maven-plugin", phase: "verify" },
};

export type KnownPlugin = keyof typeof PLUGINS;
export type TestPlugin = "surefire" | "failsafe";

export const TEST_PLUGINS: TestPlugin[] = ["surefire", "failsafe"];

export function isTestPlugin(name: string | undefined): name is TestPlugin {
  return name === "surefire" || name === "failsafe";
}

/** Maven 3.8 logs `maven-surefire-plugin` where later ones log `surefire`. */
export function pluginPrefix(artifactId: string): string {
  return artifactId.replace(/^maven-|(?:-maven)?-plugin$/g, "");
}

/** Guesses which plugin runs a class: Failsafe takes `*IT` and `*ITCase`. */
export function pluginByName(testClass: string): TestPlugin {
  return /IT(?:Case)?$/.test(testClass) ? "failsafe" : "surefire";
}

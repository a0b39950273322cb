// Tells which goals change something outside the project, such as a registry or a database.
import type { Element } from "../../../readers/xml/tree.js";
import type { GoalName } from "../goal-name.js";

/** In any plugin, a goal with one of these words in its name publishes. */
const VERBS = /\b(?:(?:re|un)?deploy|release|publish|push|upload|migrate|promote|announce|checkin|rollback)\b/;

/** Goals that publish under another name. */
const OTHERS: [plugin: RegExp, goal: RegExp][] = [
  [/^release$/, /^(?:prepare|perform|stage|branch)/],
  [/^j?gitflow$|^unleash$/, /^(?!help)/],
  [/^nexus-staging$/, /close|drop|open/],
  [/^scm$/, /^(?:(?:un)?tag|branch)$/],
  [/^flyway$/, /^(?:clean|undo|baseline|repair)$/],
  [
    /^(?:liquibase|dbdeploy|migrations?|mybatis-migrations)$/,
    /^(?:update|up$|down$|dropAll|changelogSync|clearCheckSums|tag$)/,
  ],
  [/^sql$/, /^execute$/],
  [/^jib$/, /^build$/],
  [/^(?:k8s|kubernetes|oc|openshift|fabric8|terraform|tf)$/, /^(?:apply|destroy)$/],
  [/^helm$/, /^(?:install|upgrade|uninstall)$/],
  [/^wagon$/, /^(?:copy|merge|sshexec)/],
  [/^(?:sonar|coveralls|ghSite)$/, /^(?:sonar|report|site)$/],
];
/** These goals only write out SQL, or say what they would do. */
const DRY_RUN = /\b(?:sql|dry run|help)$/;

/** Plugins that run whatever program they are told to. */
const RUNS_PROGRAMS = /^(?:exec|antrun|frontend)$/;
const PROGRAM_VERB = /(?:^|\s)(?:deploy|publish|push|upload|migrate)(?:\s|$)/;

/** A switch that makes a harmless goal publish, as `spring-boot.build-image.publish` does. */
export const PUBLISH_SWITCH = /(?:^|\.)(?:push|publish|deploy)(?:Image(?:Tag)?)?$/;

/** `configurations` are those of the execution. `programArguments` is what `-Dexec.args` passes to a program. */
export function publishes(
  { plugin, goal, execution }: GoalName,
  configurations: Element[],
  programArguments = "",
): boolean {
  const words = goal.replace(/(?<=[a-z])(?=[A-Z])|[-_]/g, " ").toLowerCase();
  if (DRY_RUN.test(words)) return false;
  if (VERBS.test(words) || OTHERS.some(([itsPlugin, itsGoal]) => itsPlugin.test(plugin) && itsGoal.test(goal)))
    return true;
  const parameters = configurations.flatMap(descendants);
  if (!RUNS_PROGRAMS.test(plugin))
    return parameters.some(({ name, text }) => PUBLISH_SWITCH.test(name) && text === "true");
  const given = parameters
    .filter(({ name }) => /^(?:arg|arguments?|commandlineArgs)$/.test(name))
    .flatMap(({ text, attributes }) => [text, attributes.value ?? "", attributes.line ?? ""]);
  return /\b(?:publish|push)\b/.test(execution) || [programArguments, ...given].some((it) => PROGRAM_VERB.test(it));
}

function descendants(element: Element): Element[] {
  const found = [element];
  for (const next of found) for (const child of next.children) found.push(child);
  return found;
}

/** The earliest default phase of such a goal, for when the POM names none. */
export function usualPhase({ plugin, goal }: GoalName): string {
  if (plugin === "flyway") return "pre-integration-test";
  if (plugin === "spring-boot") return "package";
  return /deploy|publish|push|upload/i.test(goal) ? "install" : "package";
}

/** The properties that turn a publishing goal off, so that the build can go past it. */
export const SKIP_PROPERTIES: Record<string, string[]> = {
  "deploy:deploy": ["maven.deploy.skip"],
  "docker:push": ["docker.skip.push", "skipDockerPush"],
  "flyway:clean": ["flyway.skip"],
  "flyway:migrate": ["flyway.skip"],
  "jib:build": ["jib.skip"],
  "liquibase:update": ["liquibase.skip"],
  "sonar:sonar": ["sonar.skip"],
};

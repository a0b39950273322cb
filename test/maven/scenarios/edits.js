// Changes to the shop's POMs, each as [path, from, to].

const API = "api/pom.xml";

/** A <plugin> element. `coordinates` is group:artifact:version, or artifact:version for Apache's own. */
export function plugin(coordinates, body) {
  const [version, artifactId, groupId = "org.apache.maven.plugins"] = coordinates.split(":").reverse();
  return `<plugin>\n${gav(groupId, artifactId, version)}\n${body}\n</plugin>`;
}

/** An <executions> element that binds one goal. */
export function bind(id, goal, phase) {
  const execution = `<id>${id}</id><phase>${phase}</phase><goals><goal>${goal}</goal></goals>`;
  return `<executions><execution>${execution}</execution></executions>`;
}

export function parentPlugin(xml) {
  return ["pom.xml", "    </plugins>\n  </build>", `${xml}\n    </plugins>\n  </build>`];
}

export function apiPlugin(xml) {
  return [API, "</project>", `<build><plugins>\n${xml}\n</plugins></build>\n</project>`];
}

export function parentSurefire(configuration) {
  const anchor = "<artifactId>maven-surefire-plugin</artifactId>";
  return ["pom.xml", anchor, `${anchor}\n<configuration>${configuration}</configuration>`];
}

export function apiSurefire(configuration) {
  return apiPlugin(
    `<plugin><artifactId>maven-surefire-plugin</artifactId><configuration>${configuration}</configuration></plugin>`,
  );
}

export function apiDependency(coordinates, scope = "compile") {
  const dependency = `<dependency>${gav(...coordinates.split(":"))}<scope>${scope}</scope></dependency>`;
  return [API, "  </dependencies>", `    ${dependency}\n  </dependencies>`];
}

/** Replaces JUnit 5 in api, so that Surefire picks the other framework's own provider. */
export function apiFramework(coordinates) {
  const [groupId, artifactId, version] = coordinates.split(":");
  return [
    [API, "<groupId>org.junit.jupiter<", `<groupId>${groupId}<`],
    [API, "<artifactId>junit-jupiter<", `<artifactId>${artifactId}<`],
    [API, `\${junit.version}`, version],
  ];
}

export function addModule(path) {
  return ["pom.xml", "  </modules>", `    <module>${path}</module>\n  </modules>`];
}

function gav(groupId, artifactId, version) {
  const coordinates = `<groupId>${groupId}</groupId><artifactId>${artifactId}</artifactId>`;
  return version ? `${coordinates}<version>${version}</version>` : coordinates;
}

# Add GITLAB_TOKEN as a masked CI/CD variable: an access token with the api scope.
test:
  image: node:22-bookworm
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  before_script:
    - apt-get update -qq && apt-get install -y -qq maven default-jdk-headless
    - git clone --depth 1 https://YOUR-HOST/YOUR-ORG/whyfail.git /opt/whyfail
    - (cd /opt/whyfail && npm ci && npm link)
  script:
    - whyfail ci --comment -- mvn -B verify
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
      junit: whyfail-junit.xml

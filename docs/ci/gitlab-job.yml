# Copy this into .gitlab-ci.yml. Set SPEC here, and set the CI/CD variable SHIMWRIGHT_REPOSITORY to the Git URL
# of your copy of Shimwright.
agent-friendliness:
  image: node:26
  variables:
    SPEC: openapi.yaml
  before_script:
    - git clone --depth 1 "$SHIMWRIGHT_REPOSITORY" .shimwright
    - npm ci --prefix .shimwright
  script:
    - lint() { node .shimwright/dist/cli.js lint "$SPEC" "$@"; }
    - lint --fail-on never --min-score 0 --format gitlab --output shimwright-quality.json
    - lint --fail-on never --min-score 0 --format html --output shimwright.html
    - lint
  artifacts:
    when: always
    paths:
      - shimwright.html
    reports:
      codequality: shimwright-quality.json

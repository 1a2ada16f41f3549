# Copy this to .github/workflows/, and set SPEC and the repository that holds your copy of Shimwright.
name: Agent-friendliness

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read
  security-events: write

env:
  SPEC: openapi.yaml

jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          repository: OWNER/shimwright
          path: .shimwright
          # Pin a commit with `ref`. A private repository also needs a `token`.
      - uses: actions/setup-node@v4
        with:
          node-version: 26
      - name: Build Shimwright
        run: npm ci --prefix .shimwright

      - name: Write the reports
        run: |
          lint() { node .shimwright/dist/cli.js lint "$SPEC" --fail-on never --min-score 0 "$@"; }
          lint --format markdown >> "$GITHUB_STEP_SUMMARY"
          lint --format html --output shimwright.html
          lint --format sarif --output shimwright.sarif
      - uses: actions/upload-artifact@v4
        with:
          name: agent-friendliness
          path: shimwright.html

      - name: Annotate the spec, and fail on errors
        run: node .shimwright/dist/cli.js lint "$SPEC" --format github

      # Remove this step, and the security-events permission, where code scanning is off.
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && hashFiles('shimwright.sarif') != '' }}
        with:
          sarif_file: shimwright.sarif
          category: shimwright

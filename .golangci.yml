version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - gocritic
    - gocyclo
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    gocyclo:
      min-complexity: 20
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    rules:
      # Deferred, these close only what was read. A write's Close is always checked.
      - linters: [errcheck]
        source: 'defer .*\.Close\(\)$'
      - linters: [errcheck]
        source: 'fmt\.Fprint(f|ln)?\((os\.Stderr|cmd\.ErrOrStderr\(\))'

formatters:
  enable:
    - gofmt

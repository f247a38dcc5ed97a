version: "2"
linters:
  default: standard
  enable: [errorlint, misspell, modernize, revive, unconvert]
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [nfa-lsp]
run:
  allow-parallel-runners: true

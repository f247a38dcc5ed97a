EXAMPLE ?= examples/divisible-by-three.samples
INSTALL := sh scripts/install-tools.sh
VSCODE := editors/vscode
VERSION = $(shell sed -n 's/^  "version": "\(.*\)",$$/\1/p' $(VSCODE)/package.json)

export PATH := $(CURDIR)/.tools/bin:$(PATH)
# A shared cache keeps the paths of another checkout, and then misses its nolint comments.
export GOLANGCI_LINT_CACHE := $(CURDIR)/.tools/golangci-cache
# With the default shell, the make of macOS would look programs up in the old PATH.
SHELL := bash

.PHONY: run build install test test-old-clingo test-wine test-slurm lint bench vsix dist clean

# Learns an example, and gets clingo first if it is missing.
run: build
	bin/nfa-lsp doctor --install --yes
	bin/nfa-lsp learn $(EXAMPLE)

build:
	CGO_ENABLED=0 go build -o bin/ ./cmd/nfa-lsp

install:
	CGO_ENABLED=0 go install ./cmd/nfa-lsp

# Runs every test, with the real solver, editors and readers of the export formats.
test: $(VSCODE)/node_modules
	@$(INSTALL) clingo-5.8 nvim graphviz openfst cadical code-server chromium
	go test -race -timeout 30m ./...
	cd $(VSCODE) && npm test

# Runs the Go tests again with the oldest clingo that is supported.
test-old-clingo:
	@$(INSTALL) clingo-5.4 clingo-5.8 nvim graphviz openfst cadical
	PATH="$(CURDIR)/.tools/bin/clingo-5.4:$$PATH" go test -count=1 -timeout 30m ./...

# Runs the Windows build's tests of processes, paths and the watcher. It needs Debian on x86-64.
test-wine:
	@$(INSTALL) wine mingw
	sh scripts/test-wine.sh

# Runs compare on a Slurm of one node, which lives only as long as the tests. It needs Debian and root.
test-slurm:
	@$(INSTALL) clingo slurm
	sh scripts/with-slurm.sh go test -count=1 -tags slurm -run Slurm -v ./cmd/nfa-lsp

lint: $(VSCODE)/node_modules
	@$(INSTALL) golangci-lint nvim lua-language-server selene
	go mod tidy -diff
	golangci-lint run
	GOOS=darwin go vet ./cmd/nfa-lsp ./clingo ./process ./lsp/watch
	GOOS=windows go vet ./cmd/nfa-lsp ./clingo ./process ./lsp/watch
	go vet -tags slurm ./cmd/nfa-lsp
	cd editors/nvim && selene . && VIMRUNTIME="$$(nvim --clean --headless -c 'lua io.write(vim.env.VIMRUNTIME)' -c q)" \
		lua-language-server --check . --checklevel=Hint --logpath="$(CURDIR)/.tools/lua-log" --metapath="$(CURDIR)/.tools/lua-meta"
	cd $(VSCODE) && npm run lint && npm run typecheck

# BENCH picks benchmarks by a regular expression.
BENCH ?= .
bench:
	@$(INSTALL) clingo
	go test -p 1 -run '^$$' -bench '$(BENCH)' -timeout 60m ./...

vsix: $(VSCODE)/node_modules
	cd $(VSCODE) && npm run package

dist:
	@$(INSTALL) zip
	sh scripts/dist.sh $(VERSION)

clean:
	rm -rf bin dist $(VSCODE)/dist

$(VSCODE)/node_modules: $(VSCODE)/package-lock.json
	@$(INSTALL) node
	cd $(VSCODE) && npm ci
	@touch $@

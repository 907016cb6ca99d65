BIN := $(CURDIR)/node_modules/.bin
DATA := $(or $(XDG_DATA_HOME),$(HOME)/.local/share)/baton
CLAUDE := $(or $(CLAUDE_CONFIG_DIR),$(HOME)/.claude)
BUN_VERSION = $(shell node -p 'require("./package.json").devDependencies.bun')
DEV := PATH="$(BIN):$$PATH"

.PHONY: install demo test lint format bench
.DEFAULT_GOAL := test

# The launcher fails when it finds neither runtime. Bun then goes where the launcher looks last.
install: node_modules/.baton-run
	@lib/cli/main.ts --help >/dev/null 2>&1 || { $(MAKE) -s .runtime/bun && mkdir -p "$(DATA)/bin" && \
	  cp .runtime/bun "$(DATA)/bin/bun.new" && mv "$(DATA)/bin/bun.new" "$(DATA)/bin/bun" && \
	  echo "Found no Bun or Deno that works, so put Bun in $(DATA)/bin"; }
	@lib/cli/main.ts install --user
	@link="$(HOME)/.local/bin/baton"; if [ -L "$$link" ] || [ ! -e "$$link" ]; then \
	  mkdir -p "$${link%/*}" && ln -sf "$(CLAUDE)/hooks/baton/lib/cli/main.ts" "$$link" && \
	  echo "The baton command is $$link" && \
	  case ":$$PATH:" in *":$${link%/*}:"*) ;; *) echo "Add $${link%/*} to your PATH to run it by name.";; esac; fi

demo: node_modules/.baton-run
	@bun -e 'process.exit(Bun.semver.order(Bun.version, "1.3.0") < 0 ? 1 : 0)' 2>/dev/null || $(MAKE) -s .runtime/bun
	@PATH="$(CURDIR)/.runtime:$$PATH" bun test/demo/demo.ts

# Vitest runs on Bun, so that unit tests see the runtime that the hooks do. T=PATTERN picks test files.
test: node_modules/.baton-dev test/tools/node_modules/.baton-dev
	@$(DEV) bun test/support/offline.ts bun node_modules/vitest/vitest.mjs run $(T)

lint: node_modules/.baton-dev
	@$(DEV) biome ci --error-on-warnings .
	@$(DEV) tsc
	@for script in lib/launch.sh .ci/run .ci/install-tools; do $(DEV) bun test/support/shellcheck.ts $$script || exit 1; done

format: node_modules/.baton-dev
	@$(DEV) biome check --write .

# B=PATTERN picks benchmark files.
bench: node_modules/.baton-dev
	@$(DEV) bun test/support/offline.ts bun test/bench/run.ts $(B)

node_modules/.baton-dev: package-lock.json
	npm ci --include=dev
	@touch $@ node_modules/.baton-run

test/tools/node_modules/.baton-dev: test/tools/package-lock.json
	npm ci --prefix test/tools
	@touch $@

# Installing and the demo do without the test tools, which take 700 MB.
node_modules/.baton-run: package-lock.json
	npm ci --omit=dev
	@touch $@

.runtime/bun:
	@mkdir -p .runtime
	@if [ -x "$(BIN)/bun" ]; then cp "$(BIN)/bun" $@; else \
	  echo '{ "dependencies": { "bun": "$(BUN_VERSION)" }, "allowScripts": { "bun": true } }' > .runtime/package.json && \
	  npm install --prefix .runtime --no-package-lock && cp .runtime/node_modules/.bin/bun $@; fi

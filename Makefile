.PHONY: run build test race stress interop bench lint notices dist install uninstall

PREFIX ?= /usr/local
LINT_VERSION := v2.15.0
LINT := .tools/golangci-lint-$(LINT_VERSION)/golangci-lint

run: build
	bin/werkbaum $(ARGS)

# Without the tags, the caret of a text field keeps the whole window repainting,
# and Fyne holds a copy of its emoji font for each style of text.
build:
	@scripts/need build
	go build -tags no_animations,no_emoji -o bin/werkbaum ./cmd/werkbaum

# Never from the cache: it cannot see that the real-window tests build the whole program.
test:
	@scripts/need build test
	go test -count 1 -timeout 15m ./...

# The tests that need no display, with the race detector. It would pause a second at the end of
# each process that a test starts, and OpenGL's bindings would take it minutes to compile.
race:
	@scripts/need build test
	GORACE=atexit_sleep_ms=0 go test -race -count 1 -timeout 20m \
		$$(go list ./... | grep -v -e /test/e2e -e /test/bench -e /ui/native -e /cmd/)

stress:
	@scripts/need build test
	go test ./test/powercut -long -v -timeout 0
	go test ./internal/ui -run Monkey -long -timeout 0
	go test ./test/stress -long -v -timeout 0

# Other people's programs read what we write, and talk to our servers.
interop:
	@scripts/need build interop
	@scripts/interop-tools
	go test -tags interop -count 1 -timeout 30m ./test/interop $(ARGS)

bench:
	@scripts/need build test
	go run ./test/bench/table $(ONLY)

lint: $(LINT)
	@scripts/need build
	@unformatted=$$(gofmt -l .); test -z "$$unformatted" || { echo "Not formatted: $$unformatted"; exit 1; }
	$(LINT) run ./...

$(LINT):
	GOBIN=$(abspath $(@D)) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

notices:
	go run ./packaging/notices

dist: notices
	@scripts/need build dist
	packaging/dist

install: bin/staged
	PREFIX="$(PREFIX)" DESTDIR="$(DESTDIR)" bin/staged/install

uninstall: bin/staged
	PREFIX="$(PREFIX)" DESTDIR="$(DESTDIR)" bin/staged/install --remove

bin/staged: build
	rm -rf $@
	packaging/linux/stage bin/werkbaum $@/usr
	cp packaging/linux/install $@

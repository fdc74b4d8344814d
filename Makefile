VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
GOLANGCI_LINT ?= golangci-lint

.PHONY: build assets test lint clean

build:
	CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.version=$(VERSION)" -o bin/ ./cmd/kebiao

# What the checks need from npm: the type checker, and the libraries that tests load.
node_modules: package.json package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
	@touch node_modules

# The font, the runtime and the models, in the user's cache folder. Nothing is downloaded twice.
assets:
	go run ./cmd/kebiao setup

test: $(if $(shell command -v npm),node_modules assets)
	go test ./...

lint: node_modules
	@unformatted="$$(gofmt -l .)" || exit 1; \
	if [ -n "$$unformatted" ]; then echo "gofmt would change:"; echo "$$unformatted"; exit 1; fi
	go vet ./...
	GOOS=windows go vet ./...
	GOOS=darwin go vet ./...
	$(GOLANGCI_LINT) run ./...
	npx --no-install tsc
	go mod tidy -diff

clean:
	rm -rf bin dist

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
GOLANGCI_LINT ?= golangci-lint

.PHONY: build install dist assets test lint bench clean

build:
	CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.version=$(VERSION)" -o bin/ ./cmd/kebiao

# What the checks need from npm: the type checker, the linter, and the libraries that tests load.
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
	$(GOLANGCI_LINT) run ./...
	npx --no-install tsc
	npx --no-install tsc -p internal/web
	npx --no-install tsc -p internal/mcpserver/testdata
	npx --no-install biome check --error-on-warnings
	go mod tidy -diff

# go install puts the program in GOBIN. Without npm, all works but pictures and, on some systems, PDF and PNG output.
install:
	CGO_ENABLED=0 go install -trimpath -ldflags "-s -w -X main.version=$(VERSION)" ./cmd/kebiao
	$(if $(shell command -v npm),CGO_ENABLED=0 go run -trimpath ./cmd/kebiao setup,@echo "npm is missing, so the font and the OCR models were not installed: see docs/installing.md")

# All six archives, or those of PLATFORMS="windows/amd64 linux/arm64".
dist:
	go run ./internal/dist -version $(VERSION) $(PLATFORMS)

# docs/speed.md has the set-up. PEER is a Python with pdfplumber, and with RapidOCR if MODELS is given.
PEER ?= python3
CORPUS ?= ../shared/corpus
bench: build
	go run ./bench/pdf -python $(PEER) bin/kebiao $(or $(wildcard $(CORPUS)/*/input.pdf),testdata/课程表.pdf)
	go run ./bench/batch bin/kebiao
	$(if $(MODELS),python3 bench/ocr.py bin/kebiao $(CORPUS) --python $(PEER) --models $(MODELS))

clean:
	rm -rf bin dist

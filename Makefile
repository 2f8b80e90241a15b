GOLANGCI_LINT := github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

.PHONY: run build test lint generate

# Serves the playground, and prints its address.
run: build
	./sandstore serve

build:
	go build -o sandstore ./cmd/sandstore

test:
	go test ./...

lint: web/node_modules
	go vet ./...
	GOOS=wasip1 GOARCH=wasm go vet ./cmd/guest/...
	go run $(GOLANGCI_LINT) run
	npm --prefix web run --silent check

# Rebuilds the pages and the WebAssembly guest. A test fails when the guest is stale.
generate:
	go generate ./...

web/node_modules: web/package-lock.json
	npm --prefix web ci --no-audit --no-fund
	touch $@

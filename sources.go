// Package sources ties the C library to the Go module. Import bindings/go/tercel instead.
package sources

import "embed"

// Go knows only of the C files in a package's own folder. Embedding lib/ makes `go mod vendor`
// copy it and the build cache notice its changes. The linker drops the data.
//
//go:embed lib
var _ embed.FS

// Rebuild writes the compressed guest and the hash of its sources into the
// current folder. It is run by "go generate ./runtime/sandbox".
package main

import (
	"log"
	"os"

	"github.com/klauspost/compress/zstd"

	"github.com/sandstore/sandstore/runtime/sandbox/internal/guestbuild"
)

func main() {
	log.SetFlags(0)
	if err := rebuild(); err != nil {
		log.Fatal(err)
	}
}

func rebuild() error {
	hash, err := guestbuild.SourceHash(guestbuild.Guest)
	if err != nil {
		return err
	}
	wasm, err := guestbuild.Build(guestbuild.Guest)
	if err != nil {
		return err
	}
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBestCompression), zstd.WithEncoderConcurrency(1))
	if err != nil {
		return err
	}
	if err := os.WriteFile("guest.wasm.zst", encoder.EncodeAll(wasm, nil), 0o644); err != nil {
		return err
	}
	return os.WriteFile(guestbuild.HashFile, []byte(hash+"\n"), 0o644)
}

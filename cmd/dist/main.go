// Dist builds the archives of a release, and their checksums. "make dist" runs
// it from the root of the repository, after bundling the editor.
//
// Each archive holds one folder with the binary, the manual, the licence, and the
// licences of all that the binary bundles (licences.go). The same commit and Go
// version give the same bytes.
package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const binaryPackage = "./cmd/sandstore"

// target is a platform, in Go's words.
type target struct{ os, arch string }

// file is a member of an archive.
type file struct {
	name string
	mode fs.FileMode
	data []byte
}

func main() {
	log.SetFlags(0)
	version := flag.String("version", "dev", "the release's `name`")
	out := flag.String("out", "dist", "the `folder` to write to")
	flag.Parse()
	if err := release(*version, *out, flag.Args()); err != nil {
		log.Fatal("dist: ", err)
	}
}

func release(version, out string, platforms []string) error {
	if len(platforms) == 0 {
		return errors.New("name the targets, such as linux/amd64")
	}
	if _, err := os.Stat("web/editor/dist/bundle.js"); err != nil {
		return fmt.Errorf(`the editor is not bundled; run "make dist": %w`, err)
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	var sums []byte
	for _, platform := range platforms {
		goos, arch, ok := strings.Cut(platform, "/")
		if !ok {
			return fmt.Errorf("the target %q is not of the form linux/amd64", platform)
		}
		files, err := target{goos, arch}.contents(version)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		folder := fmt.Sprintf("sandstore-%s-%s-%s", version, goos, arch)
		name, pack := folder+".tar.gz", packTar
		if goos == "windows" {
			name, pack = folder+".zip", packZip
		}
		var archive bytes.Buffer
		if err := pack(&archive, folder, files); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(out, name), archive.Bytes(), 0o666); err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive.Bytes()), name)
		log.Print(filepath.Join(out, name))
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums, 0o666)
}

func (t target) contents(version string) ([]file, error) {
	licences, err := t.licences()
	if err != nil {
		return nil, err
	}
	binary, err := t.build(version)
	if err != nil {
		return nil, err
	}
	files := []file{binary, {"THIRD-PARTY-LICENSES.txt", 0o644, licences}}
	for _, pattern := range []string{"LICENSE", "*.md", "docs/*"} {
		names, _ := filepath.Glob(pattern) // the patterns are well formed
		for _, name := range names {
			if info, err := os.Stat(name); err == nil && info.IsDir() {
				continue
			}
			data, err := os.ReadFile(name)
			if err != nil {
				return nil, err
			}
			files = append(files, file{filepath.ToSlash(name), 0o644, data})
		}
	}
	return files, nil
}

func (t target) build(version string) (file, error) {
	binary := file{name: "sandstore", mode: 0o755}
	if t.os == "windows" {
		binary.name += ".exe"
	}
	scratch, err := os.MkdirTemp("", "sandstore-dist")
	if err != nil {
		return binary, err
	}
	defer os.RemoveAll(scratch)
	path := filepath.Join(scratch, binary.name)
	if _, err = t.goTool("build", "-trimpath", "-ldflags=-s -w -X main.release="+version, "-o", path, binaryPackage); err == nil {
		binary.data, err = os.ReadFile(path)
	}
	return binary, err
}

// goTool runs the go command for the target, and returns its output.
func (t target) goTool(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS="+t.os, "GOARCH="+t.arch, "CGO_ENABLED=0"), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}

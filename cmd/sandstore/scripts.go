package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sandstore/sandstore/sim"
)

const (
	stdinPath   = "-"
	maxFileSize = 64 << 20
)

// readScripts reads the files, the folders and the standard input that paths name.
func readScripts(ctx context.Context, paths []string, stdin io.Reader) ([]sim.Source, error) {
	var scripts []sim.Source
	for _, path := range paths {
		if path == stdinPath {
			text, err := readStdin(ctx, stdin)
			if err != nil {
				return nil, err
			}
			scripts = append(scripts, sim.Source{Name: "stdin", Text: text})
			continue
		}
		files, err := scriptFiles(path)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			text, err := readFile(file)
			if err != nil {
				return nil, err
			}
			scripts = append(scripts, sim.Source{Name: filepath.ToSlash(filepath.Clean(file)), Text: text})
		}
	}
	return scripts, nil
}

// scriptFiles returns a file itself, or the server scripts under a folder, sorted.
func scriptFiles(root string) ([]string, error) {
	info, err := os.Stat(root)
	switch {
	case err != nil:
		return nil, unreadable(root, err)
	case !info.IsDir() && strings.HasSuffix(root, ".project.json"):
		return nil, fmt.Errorf("cannot run %s: Rojo projects are not supported; name the scripts, or their folder", root)
	case !info.IsDir():
		return []string{root}, nil
	}
	var files []string
	// The final separator makes the walk enter a root that is a symbolic link.
	err = filepath.WalkDir(root+string(filepath.Separator), func(file string, entry fs.DirEntry, err error) error {
		hidden := strings.HasPrefix(filepath.Base(file), ".") && filepath.Clean(file) != filepath.Clean(root)
		switch {
		case err != nil:
			return unreadable(file, err)
		case hidden && entry.IsDir():
			return fs.SkipDir
		case !hidden && !entry.IsDir() && isServerScript(entry.Name()):
			files = append(files, file)
		}
		return nil
	})
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("%s holds no .luau or .lua scripts for a server", root)
	}
	return files, err
}

func isServerScript(name string) bool {
	ext := path.Ext(name)
	role := path.Ext(strings.TrimSuffix(name, ext))
	return (ext == ".luau" || ext == ".lua") && !slices.Contains([]string{".client", ".scenario", ".d"}, role)
}

// readStdin gives up on Ctrl+C, which does not end a read of the terminal.
func readStdin(ctx context.Context, stdin io.Reader) (string, error) {
	var text string
	done := make(chan error, 1)
	go func() {
		var err error
		text, err = readText("stdin", stdin)
		done <- err
	}()
	select {
	case err := <-done:
		return text, err
	case <-ctx.Done():
		return "", exitStatus(statusInterrupted)
	}
}

func readFile(name string) (string, error) {
	f, err := os.Open(name)
	if err != nil {
		return "", unreadable(name, err)
	}
	defer func() { _ = f.Close() }() // it was only read
	return readText(name, f)
}

// readText decodes by the byte order mark. Without one it keeps every byte, since
// a Luau string may hold any.
func readText(name string, r io.Reader) (string, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), maxFileSize+1))
	if err == nil && len(text) > maxFileSize {
		err = fmt.Errorf("it is larger than the limit of %d MB", maxFileSize>>20)
	}
	if err != nil {
		return "", unreadable(name, err)
	}
	return string(text), nil
}

func unreadable(name string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("cannot read %s: %w", name, err)
}

package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const preface = `Sandstore bundles the works below, each under its own licence.

Roblox engine reference

The names and numbers of Roblox's classes, members, enums and colours are taken from
the engine reference in https://github.com/Roblox/creator-docs, by Roblox Corporation,
and reduced to tables. It is licensed under Creative Commons Attribution 4.0
International, https://creativecommons.org/licenses/by/4.0/, and comes without
warranties. Roblox Corporation does not endorse Sandstore.
`

// works holds, by the name of a bundled work, the folders in which its licences may lie.
type works map[string][]string

var licenceName = regexp.MustCompile(`(?i)^([a-z0-9]+[-_])?(licen[cs]e|copying|copyright|notice|patents)([-_][\w-]+)?(\.md|\.txt)?$`)

// licences returns the text of all that the target's binary bundles. A work without a licence is an error.
func (t target) licences() ([]byte, error) {
	bundled := works{}
	toolchain, err := t.goTool("env", "GOVERSION", "GOROOT")
	if err != nil {
		return nil, err
	}
	version, root, _ := strings.Cut(toolchain, "\n")
	bundled["Go, "+version] = []string{root}
	if err := bundled.addModules(t, binaryPackage); err != nil {
		return nil, err
	}
	if err := bundled.addModules(target{"wasip1", "wasm"}, "./cmd/guest"); err != nil {
		return nil, err
	}
	if err := bundled.addNPM("web"); err != nil {
		return nil, err
	}
	return bundled.text()
}

// addModules adds the modules that a program links. A package may have a licence of its own.
func (w works) addModules(t target, program string) error {
	const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}\t{{$.Dir}}{{end}}{{end}}"
	listed, err := t.goTool("list", "-deps", "-f", format, program)
	for line := range strings.Lines(listed) {
		if fields := strings.Split(strings.TrimSpace(line), "\t"); len(fields) == 3 {
			for dir := fields[2]; strings.HasPrefix(dir, fields[1]); dir = filepath.Dir(dir) {
				w[fields[0]] = append(w[fields[0]], dir)
			}
		}
	}
	return err
}

// addNPM adds the packages of a lock file, but for the tools that only build.
func (w works) addNPM(folder string) error {
	text, err := os.ReadFile(filepath.Join(folder, "package-lock.json"))
	if err != nil {
		return err
	}
	var lock struct {
		Packages map[string]struct {
			Version string
			Dev     bool
		}
	}
	err = json.Unmarshal(text, &lock)
	for path, p := range lock.Packages {
		if path != "" && !p.Dev {
			w[strings.TrimPrefix(path, "node_modules/")+" "+p.Version] = []string{filepath.Join(folder, path)}
		}
	}
	return err
}

func (w works) text() ([]byte, error) {
	text := []byte(preface)
	for _, name := range slices.Sorted(maps.Keys(w)) {
		before, dirs := len(text), slices.Compact(slices.Sorted(slices.Values(w[name])))
		for _, dir := range dirs {
			entries, err := os.ReadDir(dir)
			if err != nil {
				return nil, err
			}
			for _, entry := range entries {
				if entry.IsDir() || !licenceName.MatchString(entry.Name()) {
					continue
				}
				path := filepath.Join(dir, entry.Name())
				licence, err := os.ReadFile(path)
				if err != nil {
					return nil, err
				}
				within := filepath.ToSlash(strings.TrimPrefix(path, dirs[0]))[1:]
				text = fmt.Appendf(text, "\n%s\n%s: %s\n\n%s", strings.Repeat("=", 80), name, within, licence)
			}
		}
		if len(text) == before {
			return nil, fmt.Errorf("%s has no licence file in %s", name, dirs[0])
		}
	}
	return text, nil
}

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/sandstore/sandstore/sim/language"
)

var (
	codeBlock    = regexp.MustCompile("(?ms)^ *```(\\w*)\n(.*?)^ *```$")
	markdownLink = regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`)
	heading      = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor  = regexp.MustCompile(`[^\pL\d _-]`)
	shellCommand = regexp.MustCompile(`(?m)^(?:\$ )?sandstore ([^#|>\n]*)(?:> (\S+))?`)
	shellWord    = regexp.MustCompile(`'[^']*'|\S+`)
)

func eachDoc(t *testing.T, check func(t *testing.T, path, text string)) {
	root := must(filepath.Abs("../.."))
	paths := slices.Concat(must(filepath.Glob(root+"/*.md")), must(filepath.Glob(root+"/*/*.md")))
	if len(paths) == 0 {
		t.Fatal("no docs")
	}
	for _, path := range paths {
		t.Run(must(filepath.Rel(root, path)), func(t *testing.T) { check(t, path, string(must(os.ReadFile(path)))) })
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestDocsLinkToWhatExists(t *testing.T) {
	eachDoc(t, func(t *testing.T, path, text string) {
		for _, link := range markdownLink.FindAllStringSubmatch(codeBlock.ReplaceAllString(text, ""), -1) {
			target := path
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(path), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Error(err)
			} else if link[2] != "" && !slices.Contains(anchors(string(must(os.ReadFile(target)))), link[2]) {
				t.Errorf("%s has no heading for #%s", target, link[2])
			}
		}
	})
}

func anchors(text string) (all []string) {
	for _, match := range heading.FindAllStringSubmatch(text, -1) {
		all = append(all, strings.ReplaceAll(strings.ToLower(notInAnchor.ReplaceAllString(match[1], "")), " ", "-"))
	}
	return all
}

// TestDocsSamplesWork compiles each page's Luau, reads its settings files, and runs its commands in order.
func TestDocsSamplesWork(t *testing.T) {
	examples, files := must(filepath.Abs("../../examples")), must(txtar.ParseFile("testdata/docs/files.txt"))
	eachDoc(t, func(t *testing.T, _, text string) {
		t.Chdir(t.TempDir())
		must(0, txtar.Write(files, "."))
		must(0, os.CopyFS("examples", os.DirFS(examples)))
		if r := sandstore(t.Context(), "", "run", "fill.luau", "--data", "game.db"); r.status != 0 {
			t.Fatal(r.stderr)
		}
		for _, block := range codeBlock.FindAllStringSubmatch(text, -1) {
			switch kind, code := block[1], block[2]; kind {
			case "luau":
				if problem := language.Check(code); problem != nil {
					t.Errorf("%+v in:\n%s", *problem, code)
				}
			case "toml":
				must(0, os.WriteFile("sample.toml", []byte(code), 0o600))
				if r := sandstore(t.Context(), "", "limits", "--config", "sample.toml"); r.status != 0 {
					t.Errorf("%s in:\n%s", r.stderr, code)
				}
			default:
				runCommands(t, code, kind == "console")
			}
		}
	})
}

// runCommands requires that no command is misused. In a transcript, the lines after one must be its
// output, where … stands for any lines.
func runCommands(t *testing.T, code string, transcript bool) {
	for _, match := range shellCommand.FindAllStringSubmatch(code, -1) {
		args := shellWord.FindAllString(match[1], -1)
		for i := range args {
			args[i] = strings.Trim(args[i], "'")
		}
		if args[0] == "serve" || slices.Contains(args, "--url") || slices.Contains(args, "--watch") {
			args = append(args, "--help") // it would not end, or needs a server; its flags are still parsed
		}
		r := sandstore(t.Context(), "", args...)
		if r.status == statusUsage {
			t.Errorf("%s: %s", match[0], r.stderr)
		}
		if match[2] != "" {
			must(0, os.WriteFile(match[2], []byte(r.stdout), 0o600))
		}
		if transcript {
			_, shown, _ := strings.Cut(code, "\n")
			if !regexp.MustCompile("(?s)" + strings.ReplaceAll(regexp.QuoteMeta(shown), "…\n", ".*")).MatchString(r.stdout + r.stderr) {
				t.Errorf("%s gave:\n%s%s", match[0], r.stdout, r.stderr)
			}
		}
	}
}

package disk

import (
	"bufio"
	"bytes"
	"context"
	"database/sql"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/sandstore/sandstore/stores"
	"github.com/sandstore/sandstore/stores/wire"
)

var (
	kills = flag.Int("kills", 20, "how often to kill a process that writes")
	start = wire.TimeOf(time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC))
)

const writerVariable = "SANDSTORE_TEST_WRITER"

// TestMain doubles as another process: one that counts up in two keys of a data
// file and prints each number that it has committed.
func TestMain(m *testing.M) {
	path := os.Getenv(writerVariable)
	if path == "" {
		os.Exit(m.Run())
	}
	f, err := Open(path, wire.DefaultLimits())
	for n := counter(f, "a") + 1; err == nil; n++ {
		put(f, "a", strconv.Itoa(n))
		put(f, "padding", padding(n%50*1000))
		put(f, "b", strconv.Itoa(n))
		if err = f.Commit(start); err == nil {
			_, err = fmt.Println(n)
		}
	}
	fmt.Println(err)
	os.Exit(1)
}

func writer(t *testing.T, path string) (*exec.Cmd, *bufio.Scanner) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, os.Args[0])
	cmd.Env = append(os.Environ(), writerVariable+"="+path)
	out, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	return cmd, bufio.NewScanner(out)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t testing.TB, path string) *File {
	t.Helper()
	f, err := Open(path, wire.DefaultLimits())
	must(t, err)
	t.Cleanup(func() { must(t, f.Close()) })
	return f
}

func padding(size int) string { return `"` + strings.Repeat("p", size) + `"` }

func put(f *File, key, value string) {
	req := wire.Request{Op: wire.OpSet, Access: wire.Free, Name: "S", Scope: "global", Key: key, Value: value}
	f.Universe().Apply(start, &req, new(wire.Reply))
}

func counter(f *File, key string) int {
	if f == nil {
		return 0
	}
	entry, _ := f.Universe().Peek(start, stores.Place{Name: "S", Scope: "global"}, key)
	n, _ := strconv.Atoi(entry.Value)
	return n
}

// folder returns the name and content of each file beside path.
func folder(t *testing.T, path string) map[string]string {
	entries, err := os.ReadDir(filepath.Dir(path))
	must(t, err)
	files := map[string]string{}
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join(filepath.Dir(path), entry.Name()))
		must(t, err)
		files[entry.Name()] = string(content)
	}
	return files
}

func TestAnyFileNameWorks(t *testing.T) {
	names := []string{"my saves.db", "100%25 #1.db", "данные 저장.db", "a&b=c;d+e"}
	if runtime.GOOS != "windows" {
		names = append(names, "what?mode=ro", ":memory:", "file:x")
	}
	for _, name := range names {
		t.Chdir(t.TempDir())
		f := open(t, name)
		if _, saved := f.Clock(); saved || f.Dirty() {
			t.Errorf("%s is not new", name)
		}
		put(f, "a", "7")
		must(t, f.Commit(start))
		must(t, f.Commit(start.Add(time.Hour)))
		must(t, f.Close())
		if files := folder(t, name); len(files) != 1 || files[name] == "" {
			t.Errorf("%s is not the only one of %d files", name, len(files))
		}
		f = open(t, name)
		if clock, _ := f.Clock(); counter(f, "a") != 7 || clock != start.Add(time.Hour) {
			t.Errorf("%s holds %d at %s", name, counter(f, "a"), clock)
		}
	}
}

func TestLookingWritesNothing(t *testing.T) {
	path := copyFixture(t)
	before := folder(t, path)
	f := open(t, path)
	clock, _ := f.Clock()
	counter(f, "a")
	must(t, f.Commit(clock))
	must(t, f.Close())
	if !maps.Equal(folder(t, path), before) {
		t.Error("the file has changed")
	}
}

func TestABadPathNamesItsCause(t *testing.T) {
	dir := t.TempDir()
	if _, err := Open(dir, wire.DefaultLimits()); err == nil || !strings.HasSuffix(err.Error(), dir+": it is not a regular file") {
		t.Errorf("a folder gives %v", err)
	}
	if _, err := Open(filepath.Join(dir, "missing", "u.db"), wire.DefaultLimits()); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("a missing folder gives %v", err)
	}
}

func TestASecondUserIsRefused(t *testing.T) {
	path := copyFixture(t)
	f := open(t, path)
	if _, err := Open(path, wire.DefaultLimits()); !errors.Is(err, ErrInUse) {
		t.Errorf("a second Open gives %v", err)
	}
	other, lines := writer(t, path)
	if lines.Scan(); lines.Text() != "cannot open the data file "+path+": it is in use by another process" {
		t.Errorf("a second process says %q", lines.Text())
	}
	_, _ = other.Process.Kill(), other.Wait()
	must(t, f.Close())
	open(t, path)
}

func TestARefusedFileIsLeftUntouched(t *testing.T) {
	execute := func(statements string) func(*testing.T, string) {
		return func(t *testing.T, path string) {
			db, err := sql.Open("sqlite", path)
			must(t, err)
			_, err = db.Exec(statements)
			must(t, errors.Join(err, db.Close()))
		}
	}
	edit := func(change func([]byte) []byte) func(*testing.T, string) {
		return func(t *testing.T, path string) {
			content, err := os.ReadFile(path)
			must(t, errors.Join(err, os.WriteFile(path, change(content), 0o644)))
		}
	}
	for name, c := range map[string]struct {
		spoil func(*testing.T, string)
		want  error
	}{
		"short text":     {edit(func([]byte) []byte { return []byte("x") }), ErrForeign},
		"script":         {edit(func([]byte) []byte { return bytes.Repeat([]byte("print(1)\n"), 99) }), ErrForeign},
		"other database": {execute("PRAGMA application_id = 0; PRAGMA journal_mode = WAL"), ErrForeign},
		"newer":          {execute("PRAGMA user_version = 2"), ErrNewer},
		"no table":       {execute("DROP TABLE records"), ErrDamaged},
		"no clock":       {execute("DELETE FROM state"), ErrDamaged},
		"edited clock":   {execute("UPDATE state SET json = '{}'"), ErrDamaged},
		"cut":            {edit(func(b []byte) []byte { return b[:len(b)/2] }), ErrDamaged},
		"header only":    {edit(func(b []byte) []byte { return b[:headerSize] }), ErrDamaged},
		"wiped page":     {edit(func(b []byte) []byte { clear(b[len(b)-4096:]); return b }), ErrDamaged},
		"changed value":  {edit(func(b []byte) []byte { return bytes.ReplaceAll(b, []byte(`"coins":2`), []byte(`"coins":3`)) }), ErrDamaged},
	} {
		t.Run(name, func(t *testing.T) {
			path := copyFixture(t)
			c.spoil(t, path)
			before := folder(t, path)
			for range 2 { // the first refusal leaves no lock
				if _, err := Open(path, wire.DefaultLimits()); !errors.Is(err, c.want) {
					t.Errorf("got %v, want %v", err, c.want)
				}
			}
			if !maps.Equal(folder(t, path), before) {
				t.Error("the folder has changed")
			}
		})
	}
}

func TestAFullDiskLosesNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "u.db")
	f := open(t, path)
	allow := func(pages int) { // SQLite reports this limit as it does a full disk
		_, err := f.conn.ExecContext(t.Context(), fmt.Sprint("PRAGMA max_page_count = ", pages))
		must(t, err)
	}
	allow(10)
	put(f, "a", "1")
	put(f, "padding", padding(100_000))
	if err := f.Commit(start); !errors.Is(err, ErrFull) || err.Error() != "cannot write the data file "+path+": the disk is full" {
		t.Errorf("got %v", err)
	}
	allow(1000)
	must(t, f.Commit(start))
	must(t, f.Close())
	if counter(open(t, path), "a") != 1 {
		t.Error("the second commit lacks what the first could not write")
	}
}

func TestAKillLosesNoCommit(t *testing.T) {
	dir, random := t.TempDir(), rand.New(rand.NewPCG(1, 1))
	for i := range *kills {
		path := filepath.Join(dir, fmt.Sprint(i/5, ".db"))
		cmd, lines := writer(t, path)
		reported := 0
		note := func() {
			n, err := strconv.Atoi(lines.Text())
			must(t, err)
			reported = n
		}
		if i%5 != 0 && lines.Scan() { // the first kill of each file may hit its creation
			note()
		}
		time.Sleep(time.Duration(random.IntN(10_000)) * time.Microsecond)
		must(t, cmd.Process.Kill())
		for lines.Scan() {
			note()
		}
		_ = cmd.Wait() // it was killed
		f := open(t, path)
		if a, b := counter(f, "a"), counter(f, "b"); a != b || a < reported || a > reported+1 {
			t.Fatalf("kill %d: the file holds %d and %d after %d was reported", i, a, b, reported)
		}
		must(t, f.Close())
	}
}

// BenchmarkCommit writes groups of small values durably.
func BenchmarkCommit(b *testing.B) {
	for _, group := range []int{1, 32, 1000} {
		b.Run(fmt.Sprint(group), func(b *testing.B) {
			f, n := open(b, filepath.Join(b.TempDir(), "u.db")), 0
			for b.Loop() {
				for range group {
					n++
					put(f, strconv.Itoa(n%10_000), "1")
				}
				must(b, f.Commit(start))
			}
			b.ReportMetric(float64(n)/b.Elapsed().Seconds(), "writes/s")
		})
	}
}

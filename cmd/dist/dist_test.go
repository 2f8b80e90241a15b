package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"os"
	"strings"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestLicencesCoverWhatIsLinked(t *testing.T) {
	t.Chdir("../..")
	bundled := works{}
	check(t, bundled.addModules(target{"linux", "amd64"}, binaryPackage))
	text, err := bundled.text()
	check(t, err)
	for part, want := range map[string]bool{
		"Roblox Corporation": true, "\ngithub.com/tetratelabs/wazero v": true, ": NOTICE\n": true, "xxhash/LICENSE.txt": true,
		"\ngithub.com/yuin/gopher-lua v": false, "\ngithub.com/chromedp": false,
	} {
		if bytes.Contains(text, []byte(part)) != want {
			t.Errorf("the licences hold %q: %t", part, !want)
		}
	}
}

func TestEveryBundledPackageNeedsALicence(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.MkdirAll("node_modules/view", 0o777))
	check(t, os.WriteFile("package-lock.json", []byte(`{"packages": {"": {},
		"node_modules/view": {"version": "1.0.0"}, "node_modules/bundler": {"version": "2.0.0", "dev": true}}}`), 0o666))
	bundled := works{}
	check(t, bundled.addNPM("."))
	if _, err := bundled.text(); err == nil || !strings.Contains(err.Error(), "view 1.0.0 has no licence") {
		t.Errorf("got %v", err)
	}
	check(t, os.WriteFile("node_modules/view/LICENSE", []byte("terms"), 0o666))
	if text, err := bundled.text(); err != nil || !bytes.HasSuffix(text, []byte("view 1.0.0: LICENSE\n\nterms")) {
		t.Errorf("got %s, %v", text, err)
	}
}

func TestArchivesKeepTheBinaryExecutable(t *testing.T) {
	files := []file{{"sandstore", 0o755, []byte("code")}}
	expect := func(name string, mode fs.FileMode, member io.Reader) {
		if data, err := io.ReadAll(member); err != nil || name != "v1/sandstore" || mode != 0o755 || string(data) != "code" {
			t.Errorf("got %s %v %q, %v", name, mode, data, err)
		}
	}

	var packed bytes.Buffer
	check(t, packTar(&packed, "v1", files))
	plain, err := gzip.NewReader(&packed)
	check(t, err)
	tarball := tar.NewReader(plain)
	header, err := tarball.Next()
	check(t, err)
	expect(header.Name, header.FileInfo().Mode(), tarball)

	packed.Reset()
	check(t, packZip(&packed, "v1", files))
	zipped, err := zip.NewReader(bytes.NewReader(packed.Bytes()), int64(packed.Len()))
	check(t, err)
	member, err := zipped.File[0].Open()
	check(t, err)
	expect(zipped.File[0].Name, zipped.File[0].Mode(), member)
}

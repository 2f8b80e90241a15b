package main

import (
	"errors"
	"io"
	"strings"
	"testing"
)

func write(w io.Writer, text string) { _, _ = io.WriteString(w, text) }

func TestOutputKeepsOrderAndWaitsForTheCommit(t *testing.T) {
	var terminal strings.Builder
	o := &output{commit: func() error { terminal.WriteString("(commit)"); return nil }}
	stdout, stderr := o.stream(&terminal), o.stream(&terminal)
	long := strings.Repeat("x", outputBuffer)
	write(stdout, "a")
	write(stderr, "b")
	write(stdout, long)
	write(stderr, "c")
	if err := o.release(); err != nil {
		t.Fatal(err)
	}
	requireSame(t, "output", terminal.String(), "(commit)ab"+long+"(commit)c")
}

func TestNothingIsReleasedAfterAFailedCommit(t *testing.T) {
	var terminal strings.Builder
	full := errors.New("the disk is full")
	o := &output{commit: func() error { return full }}
	stdout := o.stream(&terminal)
	write(stdout, strings.Repeat("saved", outputBuffer))
	o.commit = nil
	write(stdout, "saved")
	if err := o.release(); !errors.Is(err, full) || terminal.Len() > 0 {
		t.Errorf("got %v, and %d bytes of output", err, terminal.Len())
	}
}

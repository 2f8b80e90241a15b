package main

import (
	"fmt"
	"io"
)

// outputBuffer is how much output is held before it is released unasked.
const outputBuffer = 64 << 10

// output buffers standard output and standard error together, so that they keep
// their order. Nothing leaves it until commit has made the writes before it
// durable. After an error, nothing leaves it at all.
type output struct {
	commit func() error
	text   []byte
	spans  []span
	err    error
}

// span says that the text up to end goes to one stream.
type span struct {
	to  *stream
	end int
}

type stream struct {
	output *output
	file   io.Writer
}

// stream returns a writer whose text reaches file through o.
func (o *output) stream(file io.Writer) io.Writer { return &stream{o, file} }

func (s *stream) Write(p []byte) (int, error) {
	o := s.output
	if o.err != nil {
		return 0, o.err
	}
	if last := len(o.spans) - 1; last < 0 || o.spans[last].to != s {
		o.spans = append(o.spans, span{to: s})
	}
	o.text = append(o.text, p...)
	o.spans[len(o.spans)-1].end = len(o.text)
	if len(o.text) >= outputBuffer {
		return len(p), o.release()
	}
	return len(p), nil
}

// release commits, and then writes all that is held.
func (o *output) release() error {
	if o.err == nil && o.commit != nil {
		o.err = o.commit()
	}
	start := 0
	for _, s := range o.spans {
		if o.err != nil {
			break
		}
		if _, err := s.to.file.Write(o.text[start:s.end]); err != nil {
			o.err = fmt.Errorf("cannot write the output: %w", err)
		}
		start = s.end
	}
	o.text, o.spans = o.text[:0], o.spans[:0]
	return o.err
}

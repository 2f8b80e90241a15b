//go:build !unix

package sandbox

// Without mmap nothing is reserved, and the memory grows on Go's heap.

func reserve(int) ([]byte, error) { return nil, nil }

func release([]byte) {}

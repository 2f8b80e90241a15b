//go:build unix

package sandbox

import "syscall"

// reserve maps address space for the whole limit. Pages cost nothing until the
// guest touches them, growing never copies, and Go's collector does not count
// them.
func reserve(size int) ([]byte, error) {
	return syscall.Mmap(-1, 0, size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
}

func release(bytes []byte) {
	_ = syscall.Munmap(bytes) // fails only for a range that is not mapped
}

package core

// #include <stddef.h>
// #include <stdint.h>
import "C"

import (
	"io"
	"runtime/cgo"
	"unsafe"
)

// A source is a caller's reader, and how it failed.
type source struct {
	reader   io.Reader
	err      error
	panicked any
}

// tercelGoFill holds a panic back, since the library must return to wipe its secrets.
//
//export tercelGoFill
func tercelGoFill(handle C.uintptr_t, out *C.uint8_t, n C.size_t) (failed C.int) {
	s := cgo.Handle(handle).Value().(*source)
	failed = 1
	defer func() { s.panicked = recover() }()
	buffer := make([]byte, n) // a reader may keep its argument, and out is on C's stack
	defer clear(buffer)
	if _, s.err = io.ReadFull(s.reader, buffer); s.err == nil {
		copy(unsafe.Slice((*byte)(out), n), buffer)
		failed = 0
	}
	return failed
}

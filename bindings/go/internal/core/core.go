// Package core is the C library, call for call. The C files here include the sources of lib/.
package core

/*
#cgo CFLAGS: -O2 -g0 -fno-strict-aliasing
#cgo CFLAGS: -I${SRCDIR}/../../../../lib -I${SRCDIR}/../../../../lib/include
#cgo windows LDFLAGS: -lbcrypt
#include "calls.h"
*/
import "C"

import (
	"sync"
	"unsafe"

	_ "tercel.invalid/tercel.git" // lib/ itself
)

func (r Result) Error() string { return C.GoString(C.tercel_result_text(C.tercel_result(r))) }

func check(result C.tercel_result) error {
	if result == C.TERCEL_OK {
		return nil
	}
	return Result(result)
}

func (o Options) c() C.tercel_options {
	return C.tercel_options{
		form: C.tercel_form(o.Form), input: C.tercel_input(o.Input), flags: C.uint32_t(o.Flags),
		context: start(o.Context), context_len: size(o.Context),
	}
}

func (s *Scheme) id() C.tercel_scheme { return C.tercel_scheme(s.number) }

func (s *Scheme) size(kind C.tercel_size_kind) int { return int(C.tercel_size(s.id(), kind)) }

// largest is the greatest of these sizes in any scheme.
func largest(kinds ...C.tercel_size_kind) (most int) {
	for _, scheme := range Schemes {
		for _, kind := range kinds {
			most = max(most, scheme.size(kind))
		}
	}
	return most
}

func start(b []byte) *C.uint8_t {
	if len(b) == 0 {
		return nil
	}
	return (*C.uint8_t)(&b[0])
}

func size(b []byte) C.size_t { return C.size_t(len(b)) }

// aligned returns memory that stays aligned, since Go does not move what is on its heap.
//
//go:noinline
func aligned(n int) []byte {
	b := make([]byte, n+C.TERCEL_ALIGNMENT)
	skip := int(-uintptr(unsafe.Pointer(&b[0])) % C.TERCEL_ALIGNMENT)
	return b[skip : skip+n]
}

// A workPool lends work memory. The library leaves no secret in it.
type workPool struct{ sync.Pool }

func newWorkPool(kinds ...C.tercel_size_kind) *workPool {
	n := largest(kinds...)
	return &workPool{sync.Pool{New: func() any { work := aligned(n); return &work }}}
}

func (p *workPool) take() *[]byte { return p.Get().(*[]byte) }

var (
	verifyWork = newWorkPool(C.TERCEL_SIZE_VERIFY_WORK, C.TERCEL_SIZE_VERIFY_BATCH_WORK)
	batchWork  = newWorkPool(C.TERCEL_SIZE_SIGN_BATCH_WORK)
	secretWork = newWorkPool(C.TERCEL_SIZE_KEYGEN_WORK, C.TERCEL_SIZE_KEY_WORK,
		C.TERCEL_SIZE_SIGN_WORK, C.TERCEL_SIZE_SIGN_PREPARED_WORK)
)

package core

// #include "calls.h"
import "C"

import (
	"bytes"
	"runtime"
	"unsafe"
)

// pinFor pins what the C state refers to, until the owner's end or its collection.
func pinFor[T any](owner *T, parts ...[]byte) *runtime.Pinner {
	pins := new(runtime.Pinner)
	for _, part := range parts {
		if len(part) > 0 {
			pins.Pin(&part[0])
		}
	}
	runtime.AddCleanup(owner, (*runtime.Pinner).Unpin, pins)
	return pins
}

// Only the pins hold the key, since fmt would print a field.
type signStream struct {
	state  *C.tercel_sign_stream
	scheme *Scheme
	pins   *runtime.Pinner
}

// StartSigning is tercel_sign_start. The stream is wiped when it is finished or collected.
func StartSigning(k Key, o Options) (Stream, error) {
	s := &signStream{state: new(C.tercel_sign_stream), scheme: k.Scheme}
	s.pins = pinFor(s, k.Data)
	runtime.AddCleanup(s, func(state *C.tercel_sign_stream) { clear(state.opaque[:]) }, s.state)
	return s, check(C.go_sign_start(s.state, k.private(), o.c()))
}

func (s *signStream) Update(piece []byte) error {
	defer runtime.KeepAlive(s)
	return check(C.tercel_sign_update(s.state, start(piece), size(piece)))
}

func (s *signStream) Finish() ([]byte, error) {
	defer runtime.KeepAlive(s)
	defer s.pins.Unpin()
	signature := signatureBuffer(s.scheme)
	var made C.size_t
	work := secretWork.take()
	defer secretWork.Put(work)
	err := check(C.tercel_sign_finish(start(signature), size(signature), &made, s.state,
		unsafe.Pointer(start(*work)), size(*work)))
	return signature[:made], err
}

type verifyStream struct {
	state *C.tercel_verify_stream
	pins  *runtime.Pinner
}

// StartVerifying is tercel_verify_start, on a copy of the signature.
func StartVerifying(k Key, signature []byte, o Options) (Stream, error) {
	signature = bytes.Clone(signature)
	s := &verifyStream{state: new(C.tercel_verify_stream)}
	s.pins = pinFor(s, k.Data, signature)
	return s, check(C.go_verify_start(s.state, start(signature), size(signature), k.public(), o.c()))
}

func (s *verifyStream) Update(piece []byte) error {
	defer runtime.KeepAlive(s)
	return check(C.tercel_verify_update(s.state, start(piece), size(piece)))
}

func (s *verifyStream) Finish() ([]byte, error) {
	defer runtime.KeepAlive(s)
	defer s.pins.Unpin()
	work := verifyWork.take()
	defer verifyWork.Put(work)
	return nil, check(C.tercel_verify_finish(s.state, unsafe.Pointer(start(*work)), size(*work)))
}

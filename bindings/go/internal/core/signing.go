package core

// #include "calls.h"
import "C"

import (
	"crypto/rand"
	"fmt"
	"io"
	"runtime"
	"runtime/cgo"
	"unsafe"
)

func signatureBuffer(s *Scheme) []byte { return make([]byte, s.size(C.TERCEL_SIZE_SIGNATURE_MAX)) }

// Sign is tercel_sign. A nil reader is the system's source.
func Sign(k Key, message []byte, o Options, reader io.Reader) ([]byte, error) {
	var handle cgo.Handle
	var random *source
	if reader != nil && reader != rand.Reader {
		random = &source{reader: reader}
		handle = cgo.NewHandle(random)
		defer handle.Delete()
	}
	signature := signatureBuffer(k.Scheme)
	work := secretWork.take()
	defer secretWork.Put(work)
	made := C.go_sign(start(signature), size(signature), k.private(), start(message), size(message),
		o.c(), C.uintptr_t(handle), start(*work), size(*work))
	switch {
	case random != nil && random.panicked != nil:
		panic(random.panicked)
	case random != nil && random.err != nil:
		return nil, fmt.Errorf("%w: %w", check(made.result), random.err)
	case made.result != C.TERCEL_OK:
		return nil, check(made.result)
	}
	return signature[:made.len], nil
}

// Verify is tercel_verify.
func Verify(k Key, message, signature []byte, o Options) error {
	work := verifyWork.take()
	defer verifyWork.Put(work)
	return check(C.go_verify(start(signature), size(signature), k.public(), start(message),
		size(message), o.c(), start(*work), size(*work)))
}

// pinned pins what is at the pointer, for a C structure to refer to.
func pinned[T any](pins *runtime.Pinner, pointer *T) *T {
	pins.Pin(pointer)
	return pointer
}

func (item *Item) pin(pins *runtime.Pinner) *C.tercel_options {
	for _, b := range [...][]byte{item.Key.Data, item.Message, item.Signature, item.Options.Context} {
		if len(b) > 0 {
			pins.Pin(&b[0])
		}
	}
	options := item.Options.c()
	return pinned(pins, &options)
}

// SignBatch is tercel_sign_batch, with the system's randomness.
func SignBatch(items []*Item) {
	var pins runtime.Pinner
	defer pins.Unpin()
	batch := make([]C.tercel_sign_item, len(items))
	for i, item := range items {
		item.Signature = signatureBuffer(item.Key.Scheme)
		key := item.Key.private()
		batch[i] = C.tercel_sign_item{
			options: item.pin(&pins), key: pinned(&pins, &key), result: C.TERCEL_ERR_FAULT,
			signature: start(item.Signature), signature_capacity: size(item.Signature),
			message: start(item.Message), message_len: size(item.Message),
		}
	}
	work := batchWork.take()
	defer batchWork.Put(work)
	C.tercel_sign_batch(unsafe.SliceData(batch), C.size_t(len(batch)), nil,
		unsafe.Pointer(start(*work)), size(*work))
	for i, item := range items {
		item.Signature, item.Err = item.Signature[:batch[i].signature_len], check(batch[i].result)
	}
}

// VerifyBatch is tercel_verify_batch.
func VerifyBatch(items []*Item) {
	var pins runtime.Pinner
	defer pins.Unpin()
	batch := make([]C.tercel_verify_item, len(items))
	for i, item := range items {
		key := item.Key.public()
		batch[i] = C.tercel_verify_item{
			options: item.pin(&pins), key: pinned(&pins, &key), result: C.TERCEL_ERR_FAULT,
			signature: start(item.Signature), signature_len: size(item.Signature),
			message: start(item.Message), message_len: size(item.Message),
		}
	}
	work := verifyWork.take()
	defer verifyWork.Put(work)
	C.tercel_verify_batch(unsafe.SliceData(batch), C.size_t(len(batch)),
		unsafe.Pointer(start(*work)), size(*work))
	for i, item := range items {
		item.Err = check(batch[i].result)
	}
}

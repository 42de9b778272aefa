package core

// #include "calls.h"
import "C"

import "unsafe"

func (k Key) private() C.tercel_private_key {
	return C.tercel_private_key{scheme: k.Scheme.id(), data: unsafe.Pointer(start(k.Data)),
		len: size(k.Data), prepared: C.bool(k.Prepared)}
}

func (k Key) public() C.tercel_public_key { return C.tercel_public_key(k.private()) }

// Generate returns an encoded key pair: that of a seed of any length, or for nil a fresh one.
func Generate(s *Scheme, seed []byte) (private, public []byte, err error) {
	private, public = make([]byte, s.PrivateKeySize()), make([]byte, s.PublicKeySize())
	work := secretWork.take()
	defer secretWork.Put(work)
	if seed == nil {
		return private, public, check(C.tercel_keygen(start(private), size(private), start(public),
			size(public), s.id(), nil, unsafe.Pointer(start(*work)), size(*work)))
	}
	return private, public, check(C.tercel_hazmat_keygen_from_seed(start(private), size(private),
		start(public), size(public), s.id(), start(seed), size(seed), unsafe.Pointer(start(*work)),
		size(*work)))
}

// DerivePublic checks an encoded private key in full, and returns its public key.
func DerivePublic(k Key) ([]byte, error) {
	public := make([]byte, k.Scheme.PublicKeySize())
	work := secretWork.take()
	defer secretWork.Put(work)
	return public, check(C.go_derive(start(public), size(public), k.private(), start(*work), size(*work)))
}

// PreparePrivate checks and prepares an encoded private key, for the engine of that flag or for 0
// the default.
func PreparePrivate(k Key, engine uint32) (Key, error) {
	data := aligned(k.Scheme.size(C.TERCEL_SIZE_PREPARED_PRIVATE_KEY))
	work := secretWork.take()
	defer secretWork.Put(work)
	result := C.go_prepare_private(start(data), size(data), k.private(), C.uint32_t(engine),
		start(*work), size(*work))
	return Key{k.Scheme, data, true}, check(result)
}

// PreparePublic checks and prepares an encoded public key.
func PreparePublic(k Key) (Key, error) {
	data := aligned(k.Scheme.size(C.TERCEL_SIZE_PREPARED_PUBLIC_KEY))
	return Key{k.Scheme, data, true}, check(C.go_prepare_public(start(data), size(data), k.public()))
}

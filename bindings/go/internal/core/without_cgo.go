//go:build !cgo

package core

import (
	"bytes"
	"io"
)

var resultTexts = map[Result]string{
	SignatureInvalid:   "the signature is not valid for this key and message",
	SignatureMalformed: "the signature is malformed",
	SignatureForm:      "the signature is in another form than was asked for",
	KeyMalformed:       "the key is malformed",
	badForm:            "the scheme has no such signature form",
	badOption:          "the scheme does not offer this option",
	longContext:        "the context is longer than 255 bytes",
	badDigestLength:    "the digest has the wrong length",
	doesNotFit:         "the signature is too long for this form",
}

func (r Result) Error() string { return resultTexts[r] }

// PreparePublic only checks the key: plain Go has no faster shape for it.
func PreparePublic(k Key) (Key, error) {
	_, err := k.Scheme.Coefficients(k.Data)
	return k, err
}

// Verify gives tercel_verify's result.
func Verify(k Key, message, signature []byte, o Options) error {
	return plainVerify(k, message, signature, o)
}

// VerifyBatch verifies one item after another.
func VerifyBatch(items []*Item) {
	for _, item := range items {
		item.Err = Verify(item.Key, item.Message, item.Signature, item.Options)
	}
}

// StartVerifying gives tercel_verify_start's result.
func StartVerifying(k Key, signature []byte, o Options) (Stream, error) {
	return startPlain(k, bytes.Clone(signature), o)
}

// Generate needs cgo.
func Generate(*Scheme, []byte) (private, public []byte, err error) { return nil, nil, ErrNeedsCgo }

// DerivePublic needs cgo.
func DerivePublic(Key) ([]byte, error) { return nil, ErrNeedsCgo }

// PreparePrivate needs cgo.
func PreparePrivate(Key, uint32) (Key, error) { return Key{}, ErrNeedsCgo }

// Sign needs cgo.
func Sign(Key, []byte, Options, io.Reader) ([]byte, error) { return nil, ErrNeedsCgo }

// StartSigning needs cgo.
func StartSigning(Key, Options) (Stream, error) { return nil, ErrNeedsCgo }

// SignBatch needs cgo.
func SignBatch(items []*Item) {
	for _, item := range items {
		item.Err = ErrNeedsCgo
	}
}

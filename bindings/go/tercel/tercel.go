// Package tercel makes and verifies Falcon and provisional FN-DSA signatures.
//
// Keys come from this package's functions; the zero value is no key. They are safe for use by
// several goroutines. The FN-DSA schemes are not FIPS 206.
//
// Without cgo the package verifies in plain Go, and private keys give [ErrNeedsCgo].
package tercel

import (
	"errors"
	"fmt"

	"tercel.invalid/tercel.git/bindings/go/internal/core"
)

// Errors to test for with [errors.Is].
var (
	// ErrSignature means that a signature is malformed, or is not for this key and message.
	ErrSignature = errors.New("tercel: invalid signature")
	// ErrSignatureForm means that a signature is well formed, but in another form than the options
	// ask for. It is an ErrSignature too.
	ErrSignatureForm = fmt.Errorf("%w: it is in another form than was asked for", ErrSignature)
	// ErrPassphrase means that a key file is encrypted, and that its passphrase is missing or wrong.
	// It is an ErrKey too.
	ErrPassphrase = keyError("it is encrypted, and the passphrase is missing or wrong")
	// ErrNeedsCgo is what a build without cgo gives for any use of a private key.
	ErrNeedsCgo = core.ErrNeedsCgo
	// ErrKey means that a key or key file is damaged, of another kind, or destroyed.
	ErrKey = errors.New("tercel: unusable key")
)

func keyError(format string, a ...any) error {
	return fmt.Errorf("%w: %s", ErrKey, fmt.Sprintf(format, a...))
}

// explain gives an error of the C library its public kind.
func explain(err error) error {
	switch err {
	case nil:
		return nil
	case core.SignatureInvalid:
		return ErrSignature
	case core.SignatureMalformed:
		return fmt.Errorf("%w: malformed", ErrSignature)
	case core.SignatureForm:
		return ErrSignatureForm
	case ErrNeedsCgo:
		return err
	case core.KeyMalformed, core.KeyInvalid, core.KeyHash:
		return keyError("%v", err)
	}
	return fmt.Errorf("tercel: %w", err)
}

// Scheme is the name of a scheme at one size, such as "falcon-512".
type Scheme string

// Schemes lists every scheme.
func Schemes() (all []Scheme) {
	for _, scheme := range core.Schemes {
		all = append(all, Scheme(scheme.Name))
	}
	return all
}

func (s Scheme) find() (*core.Scheme, error) {
	for _, scheme := range core.Schemes {
		if scheme.Name == string(s) {
			return scheme, nil
		}
	}
	if len(s) >= minSeedSize { // it may be a seed or a key, given in the wrong place
		return nil, errors.New("tercel: unknown scheme")
	}
	return nil, fmt.Errorf("tercel: unknown scheme %q", string(s))
}

// SignatureForm returns the form of a well-formed signature, without verifying it.
func (s Scheme) SignatureForm(signature []byte) (Form, error) {
	found, err := s.find()
	if err != nil {
		return 0, err
	}
	decoded, err := found.Decode(signature)
	return Form(decoded.Form), explain(err)
}

// ConvertSignature returns the same signature in another form, without verifying it.
func (s Scheme) ConvertSignature(signature []byte, form Form) ([]byte, error) {
	found, err := s.find()
	if err != nil {
		return nil, err
	}
	converted, err := found.Convert(signature, int32(form))
	return converted, explain(err)
}

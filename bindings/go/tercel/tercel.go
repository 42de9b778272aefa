// Package tercel makes and verifies Falcon and provisional FN-DSA signatures.
//
// Keys come from this package's functions; the zero value is no key. They are safe for use by
// several goroutines. The FN-DSA schemes are not FIPS 206.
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
		return fmt.Errorf("%w: malformed, or in another form", ErrSignature)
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
	return nil, fmt.Errorf("tercel: unknown scheme %.40q", string(s))
}

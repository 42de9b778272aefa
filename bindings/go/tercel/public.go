package tercel

import (
	"bytes"
	"crypto"
	"crypto/sha256"
	"fmt"

	"tercel.invalid/tercel.git/bindings/go/internal/core"
)

// PublicKey verifies signatures.
type PublicKey struct {
	encoded []byte
	key     core.Key
	padded  bool // it came under a padded OID
}

var errNoKey = keyError("it is nil, or was not made by this package")

func lacksHeader(header byte) error {
	return keyError("it lacks its header: put the byte %#02x before it", header)
}

func checkedPublicKey(scheme *core.Scheme, encoded []byte, padded bool) *PublicKey {
	return &PublicKey{encoded, core.Key{Scheme: scheme, Data: encoded}, padded}
}

// NewPublicKey checks and copies a raw key, as [PublicKey.Bytes] gives it.
func NewPublicKey(scheme Scheme, raw []byte) (*PublicKey, error) {
	found, err := scheme.find()
	if err != nil {
		return nil, err
	}
	if len(raw) == found.PublicKeySize()-1 {
		return nil, lacksHeader(found.LogN)
	}
	key := checkedPublicKey(found, bytes.Clone(raw), false)
	if _, err := core.PreparePublic(key.key); err != nil {
		return nil, explain(err)
	}
	return key, nil
}

func (k *PublicKey) missing() bool { return k == nil || k.key.Scheme == nil }

// Scheme returns the key's scheme.
func (k *PublicKey) Scheme() Scheme { return Scheme(k.key.Scheme.Name) }

// Bytes returns a copy of the raw key, which does not name its scheme.
func (k *PublicKey) Bytes() []byte { return bytes.Clone(k.encoded) }

// Fingerprint returns "sha256:" and the raw key's digest in hex, as the tool shows it.
func (k *PublicKey) Fingerprint() string { return fmt.Sprintf("sha256:%x", sha256.Sum256(k.encoded)) }

// MarshalText returns [PublicKey.PEM]. It has a value receiver to cover a field of either type.
func (k PublicKey) MarshalText() ([]byte, error) {
	if k.missing() {
		return nil, errNoKey
	}
	return k.PEM(), nil
}

// UnmarshalText is [ParsePublicKey]. It is the only call that changes a key.
func (k *PublicKey) UnmarshalText(text []byte) error {
	parsed, err := ParsePublicKey(text)
	if err == nil {
		*k = *parsed
	}
	return err
}

// Equal reports whether other is the same key of the same scheme.
func (k *PublicKey) Equal(other crypto.PublicKey) bool {
	o, ok := other.(*PublicKey)
	return ok && o != nil && k.key.Scheme == o.key.Scheme && bytes.Equal(k.encoded, o.encoded)
}

// Prepare returns the same key in a larger shape that verifies faster.
func (k *PublicKey) Prepare() (*PublicKey, error) {
	if k.missing() {
		return nil, errNoKey
	}
	prepared, err := core.PreparePublic(core.Key{Scheme: k.key.Scheme, Data: k.encoded})
	if err != nil {
		return nil, explain(err)
	}
	return &PublicKey{k.encoded, prepared, k.padded}, nil
}

// Verify returns nil if the signature is valid, and [ErrSignature] if it is not. Other errors are
// about the key or the options.
func (k *PublicKey) Verify(message, signature []byte, options *Options) error {
	if k.missing() {
		return errNoKey
	}
	return explain(core.Verify(k.key, message, signature, options.forKey(k)))
}

package tercel

import (
	"bytes"
	"crypto"
	"errors"
	"fmt"
	"io"
	"runtime"
	"sync"

	"tercel.invalid/tercel.git/bindings/go/internal/core"
)

const minSeedSize = 32

// PrivateKey signs, and implements [crypto.Signer]. It is wiped by [PrivateKey.Destroy], or else
// when it is collected.
type PrivateKey struct {
	public *PublicKey
	secret **secret // two pointers deep, where fmt prints an address under every verb
}

// A secret is shared by all copies of a PrivateKey. Its users count themselves, rather than hold a
// read lock, so that a batch can use many keys, and one key twice, while another is destroyed.
type secret struct {
	mutex      sync.Mutex
	users      int
	destroyed  bool
	encoded    []byte
	key        core.Key
	forEngines map[Engine]core.Key // a prepared key serves one engine, so each gets its own
}

func newPrivateKey(public *PublicKey, encoded []byte, key core.Key) *PrivateKey {
	s := &secret{encoded: encoded, key: key, forEngines: map[Engine]core.Key{}}
	runtime.AddCleanup(s, func(parts [2][]byte) { clear(parts[0]); clear(parts[1]) },
		[2][]byte{encoded, key.Data})
	return &PrivateKey{public, &s}
}

// borrow keeps the secret whole until its release.
func (k *PrivateKey) borrow() (*secret, error) {
	if k == nil || k.secret == nil {
		return nil, errNoKey
	}
	s := *k.secret
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.destroyed {
		return nil, keyError("it was destroyed")
	}
	s.users++
	return s, nil
}

func (s *secret) release() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.users--; s.destroyed && s.users == 0 {
		clear(s.encoded)
		clear(s.key.Data)
		for _, key := range s.forEngines {
			clear(key.Data)
		}
	}
}

// keyFor returns the borrowed key in the shape that serves the options' engine.
func (s *secret) keyFor(options *Options) (core.Key, error) {
	if options == nil || options.Engine == 0 || !s.key.Prepared {
		return s.key, nil
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if key, ok := s.forEngines[options.Engine]; ok {
		return key, nil
	}
	key, err := core.PreparePrivate(core.Key{Scheme: s.key.Scheme, Data: s.encoded}, uint32(options.Engine))
	if err == nil {
		s.forEngines[options.Engine] = key
		runtime.AddCleanup(s, func(data []byte) { clear(data) }, key.Data)
	}
	return key, explain(err)
}

// Destroy wipes the key, as soon as the calls that are using it have returned. Later calls give
// [ErrKey]. A key from [PrivateKey.Prepare] is a copy, to be destroyed on its own.
func (k *PrivateKey) Destroy() {
	if s, err := k.borrow(); err == nil {
		s.mutex.Lock()
		s.destroyed = true
		s.mutex.Unlock()
		s.release()
	}
}

func generate(scheme Scheme, seed []byte) (*PrivateKey, error) {
	found, err := scheme.find()
	if err != nil {
		return nil, err
	}
	private, public, err := core.Generate(found, seed)
	if err != nil {
		return nil, explain(err)
	}
	key := core.Key{Scheme: found, Data: private}
	return newPrivateKey(checkedPublicKey(found, public, false), private, key), nil
}

// GenerateKey makes a key from the operating system's randomness.
func GenerateKey(scheme Scheme) (*PrivateKey, error) { return generate(scheme, nil) }

// NewKeyFromSeed returns the key that the Falcon reference derives from a seed of 32 bytes or more.
// Use each seed for one scheme only. FN-DSA has no seeded keys.
func NewKeyFromSeed(scheme Scheme, seed []byte) (*PrivateKey, error) {
	if len(seed) < minSeedSize {
		return nil, fmt.Errorf("tercel: a seed has at least %d bytes", minSeedSize)
	}
	return generate(scheme, seed)
}

// NewPrivateKey checks a raw key in full, and copies it.
func NewPrivateKey(scheme Scheme, raw []byte) (*PrivateKey, error) {
	found, err := scheme.find()
	if err != nil {
		return nil, err
	}
	if len(raw) == found.PrivateKeySize()-1 {
		return nil, lacksHeader(privateHeader + found.LogN)
	}
	key := core.Key{Scheme: found, Data: bytes.Clone(raw)}
	public, err := core.DerivePublic(key)
	if err != nil {
		clear(key.Data)
		return nil, explain(err)
	}
	return newPrivateKey(checkedPublicKey(found, public, false), key.Data, key), nil
}

// Scheme returns the key's scheme.
func (k *PrivateKey) Scheme() Scheme { return k.public.Scheme() }

// PublicKey returns the key that verifies this one's signatures.
func (k *PrivateKey) PublicKey() *PublicKey { return k.public }

// Public is [PrivateKey.PublicKey] for [crypto.Signer].
func (k *PrivateKey) Public() crypto.PublicKey { return k.public }

// Equal reports whether other is a private key with the same public key.
func (k *PrivateKey) Equal(other crypto.PrivateKey) bool {
	o, ok := other.(*PrivateKey)
	return ok && o != nil && k.public.Equal(o.public)
}

// String names the scheme, and shows nothing secret.
func (k *PrivateKey) String() string { return fmt.Sprintf("%s private key", k.Scheme()) }

// MarshalText refuses, so that JSON and its like neither hold the key nor silently drop it. It has
// a value receiver to cover a field of either type.
func (PrivateKey) MarshalText() ([]byte, error) {
	return nil, errors.New("tercel: a private key is not marshalled: use EncryptedPEM or PEM")
}

// Bytes returns a copy of the raw key, for the caller to clear. It refuses deterministic Falcon,
// whose raw key would pass for a Falcon key.
func (k *PrivateKey) Bytes() ([]byte, error) {
	s, err := k.borrow()
	if err != nil {
		return nil, err
	}
	defer s.release()
	if s.key.Scheme.Revision == core.FalconDet {
		return nil, fmt.Errorf("tercel: a %s is never written raw: use DER or PEM", k)
	}
	return bytes.Clone(s.encoded), nil
}

// Prepare returns a copy of the key in a larger shape that signs faster.
func (k *PrivateKey) Prepare() (*PrivateKey, error) {
	s, err := k.borrow()
	if err != nil {
		return nil, err
	}
	defer s.release()
	prepared, err := core.PreparePrivate(core.Key{Scheme: s.key.Scheme, Data: s.encoded}, 0)
	if err != nil {
		return nil, explain(err)
	}
	return newPrivateKey(k.public, bytes.Clone(s.encoded), prepared), nil
}

// Sign signs the whole message, as Ed25519 does. The options are nil, an [*Options], or for FN-DSA
// the [crypto.Hash] that made the message a digest. A nil random is the operating system's.
func (k *PrivateKey) Sign(random io.Reader, message []byte, opts crypto.SignerOpts) ([]byte, error) {
	options, err := signerOptions(opts)
	if err != nil {
		return nil, err
	}
	s, err := k.borrow()
	if err != nil {
		return nil, err
	}
	defer s.release()
	key, err := s.keyFor(options)
	if err != nil {
		return nil, err
	}
	signature, err := core.Sign(key, message, options.forKey(k.public), random)
	return signature, explain(err)
}

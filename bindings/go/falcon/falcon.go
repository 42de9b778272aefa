// Package falcon has the names, types and behaviour of github.com/algorand/falcon, which is
// deterministic Falcon-1024. A program switches to it by changing that one import.
//
// Without cgo, GenerateKey and SignCompressed fail, and all else works.
package falcon

import (
	"errors"
	"fmt"
	"slices"

	"tercel.invalid/tercel.git/bindings/go/internal/core"
)

// The sizes are in bytes.
const (
	PublicKeySize      = 1793
	PrivateKeySize     = 2305
	CurrentSaltVersion = 0
	CTSignatureSize    = 1538
	SignatureMaxSize   = 1423
	N                  = 1024 // the degree of the polynomials
)

// Each function's errors wrap one of these.
var (
	ErrKeygenFail             = errors.New("falcon: no key could be made")
	ErrSignFail               = errors.New("falcon: no signature could be made")
	ErrVerifyFail             = errors.New("falcon: the signature does not verify")
	ErrConvertFail            = errors.New("falcon: the signature cannot be converted")
	ErrPubkeyCoefficientsFail = errors.New("falcon: the public key has no coefficients")
	ErrS1CoefficientsFail     = errors.New("falcon: there is no short s1")
	ErrS2CoefficientsFail     = errors.New("falcon: the signature has no s2")
)

// PublicKey is an encoded public key.
type PublicKey [PublicKeySize]byte

// PrivateKey is an encoded private key.
type PrivateKey [PrivateKeySize]byte

// CompressedSignature is a signature of variable length, up to SignatureMaxSize.
type CompressedSignature []byte

// CTSignature is a signature of fixed length.
type CTSignature [CTSignatureSize]byte

var scheme = core.Schemes[slices.IndexFunc(core.Schemes, func(s *core.Scheme) bool {
	return s.Name == "falcon-det-1024"
})]

func wrap(kind, cause error) error {
	if cause == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", kind, cause)
}

// copied is needed because cgo refuses a key that lies in a struct beside pointers.
func copied(key []byte) core.Key { return core.Key{Scheme: scheme, Data: slices.Clone(key)} }

// GenerateKey returns the key pair of a seed. It takes any length, but the key is only as secret as
// the seed, which should be 32 random bytes or more.
func GenerateKey(seed []byte) (PublicKey, PrivateKey, error) {
	if seed == nil {
		seed = []byte{} // nil would ask for a fresh key
	}
	private, public, err := core.Generate(scheme, seed)
	if err != nil {
		return PublicKey{}, PrivateKey{}, wrap(ErrKeygenFail, err)
	}
	defer clear(private)
	return PublicKey(public), PrivateKey(private), nil
}

// SignCompressed returns the key's one signature of the message.
func (sk *PrivateKey) SignCompressed(msg []byte) (CompressedSignature, error) {
	key := copied(sk[:])
	defer clear(key.Data)
	signature, err := core.Sign(key, msg, core.Options{Form: core.FormCompressed}, nil)
	return signature, wrap(ErrSignFail, err)
}

// ConvertToCT returns the same signature in its other form, without verifying it.
// Like Algorand's, it ignores bytes after the signature, which Verify refuses.
func (sig *CompressedSignature) ConvertToCT() (CTSignature, error) {
	whole := withoutTail(*sig)
	if _, err := decode(whole, core.FormCompressed); err != nil {
		return CTSignature{}, wrap(ErrConvertFail, err)
	}
	converted, err := scheme.Convert(whole, core.FormCT)
	if err != nil {
		return CTSignature{}, wrap(ErrConvertFail, err)
	}
	return CTSignature(converted), nil
}

// After two bytes of header, each of N values has 8 bits, and then zeros that a one ends.
func withoutTail(sig []byte) []byte {
	at := 16
	for range N {
		at += 8
		for at < 8*len(sig) && sig[at/8]<<(at%8)&0x80 == 0 {
			at++
		}
		at++
	}
	return sig[:min(len(sig), (at+7)/8)]
}

func decode(signature []byte, form int32) ([]int32, error) {
	decoded, err := scheme.Decode(signature)
	if err == nil && decoded.Form != form {
		return nil, core.SignatureForm
	}
	return decoded.S2, err
}

func (pk *PublicKey) verify(signature, msg []byte, form int32) error {
	return wrap(ErrVerifyFail, core.Verify(copied(pk[:]), msg, signature, core.Options{Form: form}))
}

// Verify returns nil only for a valid compressed signature.
func (pk *PublicKey) Verify(signature CompressedSignature, msg []byte) error {
	return pk.verify(signature, msg, core.FormCompressed)
}

// VerifyCTSignature returns nil only for a valid signature of fixed length.
func (pk *PublicKey) VerifyCTSignature(signature CTSignature, msg []byte) error {
	return pk.verify(signature[:], msg, core.FormCT)
}

// SaltVersion returns the second byte, or 0 if there is none.
func (sig CompressedSignature) SaltVersion() byte {
	if len(sig) < 2 {
		return 0
	}
	return sig[1]
}

// SaltVersion returns the second byte.
func (sig *CTSignature) SaltVersion() byte { return sig[1] }

func narrowed[T int16 | uint16](values []int32) (out [N]T) {
	for i, value := range values {
		out[i] = T(value)
	}
	return out
}

// Coefficients returns h.
func (pk *PublicKey) Coefficients() ([N]uint16, error) {
	h, err := scheme.Coefficients(pk[:])
	return narrowed[uint16](h), wrap(ErrPubkeyCoefficientsFail, err)
}

// S2Coefficients returns s2.
func (sig *CTSignature) S2Coefficients() ([N]int16, error) {
	s2, err := decode(sig[:], core.FormCT)
	return narrowed[int16](s2), wrap(ErrS2CoefficientsFail, err)
}

// HashToPointCoefficients returns the point c of a message, under that version's fixed nonce.
func HashToPointCoefficients(msg []byte, saltVersion byte) [N]uint16 {
	return narrowed[uint16](scheme.HashToPoint(scheme.FixedNonce(saltVersion), msg))
}

// S1Coefficients returns c - s2 h, centred, or an error if (s1, s2) is too long for a signature.
func S1Coefficients(h [N]uint16, c [N]uint16, s2 [N]int16) ([N]int16, error) {
	const q = 12289
	var wide [3][N]int32
	for i := range N {
		wide[0][i], wide[1][i], wide[2][i] = int32(h[i]%q), int32(c[i]%q), int32(s2[i])
	}
	s1, short := scheme.ShortS1(wide[0][:], wide[1][:], wide[2][:])
	if !short {
		return [N]int16{}, wrap(ErrS1CoefficientsFail, core.SignatureInvalid)
	}
	return narrowed[int16](s1), nil
}

package core

import "errors"

// ErrNeedsCgo is the error of every call that has no counterpart in plain Go.
var ErrNeedsCgo = errors.New("tercel: signing and private keys need cgo: build with CGO_ENABLED=1")

// Result is a tercel_result other than success.
type Result int32

// The results that callers tell apart, or that plain Go gives.
const (
	SignatureInvalid   Result = 1
	SignatureMalformed Result = 2
	KeyMalformed       Result = 3
	KeyInvalid         Result = 4
	KeyHash            Result = 5
	badForm            Result = 7
	badOption          Result = 8
	longContext        Result = 9
	badDigestLength    Result = 10
	doesNotFit         Result = 20
	SignatureForm      Result = 23
)

// The header's constants for Options.
const (
	FormCompressed         = 1
	FormPadded             = 2
	FormCT                 = 3
	FormAny                = 4
	FormCompressedOrPadded = 5
	InputMu                = 0x100
	ParallelGenerator      = 0x1
	PlainSampler           = 0x2
	FixedPoint             = 0x4
	Reference              = 0x8
	Rounding               = 0x10
)

// Options is tercel_options.
type Options struct {
	Form, Input int32
	Flags       uint32
	Context     []byte
}

// Scheme is a line of schemes.def.
type Scheme struct {
	Name     string
	number   int32
	Revision *Revision
	LogN     byte

	compressedSize, paddedSize, ctSize int
}

// PublicKeySize is that of a header byte and n fields of 14 bits.
func (s *Scheme) PublicKeySize() int { return 1 + 14<<s.LogN/8 }

// PrivateKeySize is that of a header byte, f, g and F, and perhaps the public key's hash.
func (s *Scheme) PrivateKeySize() int {
	size := 1 + (2*(15-int(s.LogN))+8)<<s.LogN/8
	if s.Revision.bindsKey {
		size += muSize
	}
	return size
}

// DefaultForm is compressed if the scheme has that form.
func (s *Scheme) DefaultForm() int32 {
	if s.compressedSize == 0 {
		return FormPadded
	}
	return FormCompressed
}

// formSize is the longest signature of a form, or 0 if the scheme lacks it.
func (s *Scheme) formSize(form int32) int {
	if form < FormCompressed || form > FormCT {
		return 0
	}
	return [...]int{s.compressedSize, s.paddedSize, s.ctSize}[form-FormCompressed]
}

// Key is a private or public key, encoded or prepared.
type Key struct {
	Scheme   *Scheme
	Data     []byte
	Prepared bool
}

// Item is one member of a batch. A batch call sets Err, and SignBatch sets Signature too.
type Item struct {
	Key                Key
	Message, Signature []byte
	Options            Options
	Err                error
}

// A Stream takes a message in pieces. Finish is its last call; a verifying one gives no bytes.
type Stream interface {
	Update(piece []byte) error
	Finish() ([]byte, error)
}

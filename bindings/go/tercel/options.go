package tercel

import (
	"bytes"
	"crypto"
	"fmt"
	"math"

	"tercel.invalid/tercel.git/bindings/go/internal/core"
)

// Form is an encoding of a signature. Zero means the key's own: [Padded] for FN-DSA and for a key
// under a padded OID, and otherwise [Compressed].
type Form int32

// The forms. Anyone can convert a signature between them.
const (
	Compressed Form = core.FormCompressed // of variable length; not for FN-DSA
	Padded     Form = core.FormPadded     // of fixed length; not for deterministic Falcon
	CT         Form = core.FormCT         // hides the message from timing; not for FN-DSA
	AnyForm    Form = core.FormAny        // verification accepts each form of the scheme

	// CompressedOrPadded makes verification accept exactly what PQClean does.
	CompressedOrPadded Form = core.FormCompressedOrPadded
)

// Input says what the bytes given as the message are. Zero means the message itself; the rest are
// for FN-DSA.
type Input int32

// A digest of the message, numbered by the last arc of the hash's OID; or μ.
const (
	SHA256     Input = 1
	SHA384     Input = 2
	SHA512     Input = 3
	SHA512_256 Input = 6
	SHA3_256   Input = 8
	SHA3_384   Input = 9
	SHA3_512   Input = 10
	SHAKE128   Input = 11           // 32 bytes
	SHAKE256   Input = 12           // 64 bytes
	Mu         Input = core.InputMu // the message representative, which covers the context
)

var digests = map[crypto.Hash]Input{
	0: 0, crypto.SHA256: SHA256, crypto.SHA384: SHA384, crypto.SHA512: SHA512,
	crypto.SHA512_256: SHA512_256, crypto.SHA3_256: SHA3_256, crypto.SHA3_384: SHA3_384,
	crypto.SHA3_512: SHA3_512,
}

// Engine is a way of sampling a signature. Every verifier accepts the signatures of each. Zero
// means [Rounding] for Falcon, and otherwise [Reference].
type Engine uint32

// The engines. Deterministic Falcon has only the reference's.
const (
	Rounding   Engine = core.Rounding   // the fastest
	Reference  Engine = core.Reference  // gives the known answers
	FixedPoint Engine = core.FixedPoint // uses no floats; not FIPS 206's arithmetic
)

// Options says how to sign or verify. Nil means the defaults, and an option that the key's scheme
// lacks is an error. So is, in verification, one that says how a signature is made.
type Options struct {
	Form    Form
	Engine  Engine
	Input   Input
	Context []byte // FN-DSA: up to 255 bytes

	// ParallelGenerator makes FN-DSA signing faster. The signature verifies everywhere, but is not
	// the known answer.
	ParallelGenerator bool

	// PlainSampler makes SamplerZ judge every trial exactly: the same bytes, more slowly.
	PlainSampler bool
}

// HashFunc implements [crypto.SignerOpts]. It is zero unless Input is a [crypto.Hash]'s digest.
func (o *Options) HashFunc() crypto.Hash {
	for hash, input := range digests {
		if o != nil && input == o.Input {
			return hash
		}
	}
	return 0
}

func signerOptions(opts crypto.SignerOpts) (*Options, error) {
	if own, ok := opts.(*Options); ok || opts == nil {
		return own, nil
	}
	input, ok := digests[opts.HashFunc()]
	if !ok {
		return nil, fmt.Errorf("tercel: no scheme signs a digest under %v", opts.HashFunc())
	}
	return &Options{Input: input}, nil
}

func (o *Options) forKey(key *PublicKey) core.Options {
	options := core.Options{Form: key.key.Scheme.DefaultForm()}
	if key.padded {
		options.Form = core.FormPadded
	}
	if o == nil {
		return options
	}
	if o.Form != 0 {
		options.Form = int32(o.Form)
	}
	switch o.Engine {
	case 0, Rounding, Reference, FixedPoint:
		options.Flags = uint32(o.Engine)
	default:
		options.Flags = math.MaxUint32 // which every call refuses
	}
	if o.ParallelGenerator {
		options.Flags |= core.ParallelGenerator
	}
	if o.PlainSampler {
		options.Flags |= core.PlainSampler
	}
	// A copy, since cgo refuses a context that lies in a struct beside pointers.
	options.Input, options.Context = int32(o.Input), bytes.Clone(o.Context)
	return options
}

package core

import "crypto/sha3"

// Verification in plain Go, for builds without cgo. A test holds it to the C library's results.
// Its time depends on the message, in the ct form too.

// Revision is what verification needs of a folder of lib/revision.
type Revision struct {
	littleEndian, keyInNTTForm bool
	bindsKey                   bool // the message becomes mu, with a context and the key's hash
	s1Limit, s2Limit           int32
	compressedTag, ctTag       byte
}

// The revisions.
var (
	Falcon    = &Revision{s1Limit: q / 2, s2Limit: 2047, compressedTag: 0x30, ctTag: 0x50}
	FalconDet = &Revision{s1Limit: q / 2, s2Limit: 2047, compressedTag: 0xB0, ctTag: 0xD0}
	FNDSAPre1 = &Revision{littleEndian: true, keyInNTTForm: true, bindsKey: true,
		s1Limit: 840, s2Limit: 840, compressedTag: 0x30}
)

// normBounds are on the squared norm, inclusive, for n = 512 and n = 1024.
var normBounds = [2]int64{34034726, 70265242}

const muSize = 64

// digestSizes are by the last arc of the hash's OID.
var digestSizes = map[int32]int{1: 32, 2: 48, 3: 64, 6: 32, 8: 32, 9: 48, 10: 64, 11: 32, 12: 64, InputMu: muSize}

func (s *Scheme) checkOptions(o Options) error {
	switch hasContext := len(o.Context) > 0; {
	case s.formSize(o.Form) == 0 && o.Form != FormAny && o.Form != FormCompressedOrPadded:
		return badForm
	case o.Flags != 0, o.Input != 0 && digestSizes[o.Input] == 0, o.Input == InputMu && hasContext,
		!s.Revision.bindsKey && (o.Input != 0 || hasContext):
		return badOption
	case len(o.Context) > 255:
		return longContext
	}
	return nil
}

func absorbed(parts ...[]byte) *sha3.SHAKE {
	sponge := sha3.NewSHAKE256()
	for _, part := range parts {
		sponge.Write(part)
	}
	return sponge
}

// FixedNonce is deterministic Falcon's: version || logn || "FALCON_DET" || zeros.
func (s *Scheme) FixedNonce(version byte) []byte {
	nonce := make([]byte, nonceSize)
	nonce[0], nonce[1] = version, s.LogN
	copy(nonce[2:], "FALCON_DET")
	return nonce
}

// HashToPoint hashes the parts, and keeps each 16-bit value below 5q.
func (s *Scheme) HashToPoint(parts ...[]byte) []int32 { return s.point(absorbed(parts...)) }

func (s *Scheme) point(sponge *sha3.SHAKE) []int32 {
	c := make([]int32, 0, 1<<s.LogN)
	for block := make([]byte, sponge.BlockSize()); len(c) < cap(c); {
		sponge.Read(block)
		bits := bitStream{data: block, littleEndian: s.Revision.littleEndian}
		for bits.at < 8*len(block) && len(c) < cap(c) {
			if value := bits.read(16); value < 5*q {
				c = append(c, value%q)
			}
		}
	}
	return c
}

type plainStream struct {
	key         Key
	signature   []byte
	form, input int32
	sponge      *sha3.SHAKE
	length      int64
	mu          []byte // the message, if that is mu
}

func startPlain(k Key, signature []byte, o Options) (*plainStream, error) {
	s := k.Scheme
	if len(k.Data) != s.PublicKeySize() || k.Data[0] != s.LogN {
		return nil, KeyMalformed
	} else if err := s.checkOptions(o); err != nil {
		return nil, err
	}
	parsed, _, err := s.parse(signature)
	if err != nil {
		return nil, err
	}
	v := &plainStream{key: k, signature: signature, form: o.Form, input: o.Input}
	switch {
	case s.Revision == FalconDet:
		v.sponge = absorbed(s.FixedNonce(parsed.nonce[0]))
	case !s.Revision.bindsKey:
		v.sponge = absorbed(parsed.nonce)
	case o.Input == 0:
		v.sponge = absorbed(sha3.SumSHAKE256(k.Data, muSize), []byte{0, byte(len(o.Context))}, o.Context)
	default:
		oid := []byte{6, 9, 0x60, 0x86, 0x48, 1, 0x65, 3, 4, 2, byte(o.Input)}
		v.sponge = absorbed(sha3.SumSHAKE256(k.Data, muSize), []byte{1, byte(len(o.Context))}, o.Context, oid)
	}
	return v, nil
}

func (v *plainStream) Update(piece []byte) error {
	if v.length += int64(len(piece)); v.input != InputMu {
		v.sponge.Write(piece)
	} else if v.length <= muSize {
		v.mu = append(v.mu, piece...)
	}
	return nil
}

func (v *plainStream) Finish() ([]byte, error) {
	s := v.key.Scheme
	if v.input != 0 && v.length != int64(digestSizes[v.input]) {
		return nil, badDigestLength
	}
	h, err := s.Coefficients(v.key.Data)
	if err != nil {
		return nil, err
	}
	d, err := s.Decode(v.signature)
	if err != nil {
		return nil, err
	} else if !v.accepts(d.Form) {
		return nil, SignatureForm
	}
	if s.Revision.bindsKey {
		if v.input != InputMu {
			v.mu = make([]byte, muSize)
			v.sponge.Read(v.mu)
		}
		v.sponge = absorbed(d.nonce, v.mu)
	}
	if _, short := s.ShortS1(h, s.point(v.sponge), d.S2); !short {
		return nil, SignatureInvalid
	}
	return nil, nil
}

func (v *plainStream) accepts(form int32) bool {
	switch v.form {
	case FormCompressedOrPadded:
		return form != FormCT
	case FormCompressed: // a padded signature that needs no padding is compressed too
		return form != FormCT && v.signature[len(v.signature)-1] != 0
	}
	return v.form == FormAny || v.form == form
}

func plainVerify(k Key, message, signature []byte, o Options) error {
	v, err := startPlain(k, signature, o)
	if err == nil {
		_ = v.Update(message) // which never fails
		_, err = v.Finish()
	}
	return err
}

package core

import "slices"

// The encodings of public keys and signatures, in plain Go. All that they hold is public.

const (
	nonceSize   = 40
	ctFieldBits = 12
)

// A bitStream reads or writes fields. Its order is that of the bits in a byte and in a field.
type bitStream struct {
	data         []byte
	at           int
	littleEndian bool
}

func (b *bitStream) shift(width, i int) int {
	if b.littleEndian {
		return i
	}
	return width - 1 - i
}

// read gives zeros past the end.
func (b *bitStream) read(width int) (field int32) {
	var window uint32
	for i := range 3 {
		if b.at/8+i < len(b.data) {
			window |= uint32(b.data[b.at/8+i]) << (8 * b.shift(3, i))
		}
	}
	if b.littleEndian {
		window >>= b.at % 8
	} else {
		window >>= 24 - b.at%8 - width
	}
	b.at += width
	return int32(window & (1<<width - 1))
}

func (b *bitStream) write(width int, field int32) {
	for i := range width {
		if b.at%8 == 0 {
			b.data = append(b.data, 0)
		}
		b.data[b.at/8] |= byte(field>>b.shift(width, i)&1) << b.shift(8, b.at%8)
		b.at++
	}
}

// Coefficients returns the n residues that a public key holds.
func (s *Scheme) Coefficients(key []byte) ([]int32, error) {
	if len(key) != s.PublicKeySize() || key[0] != s.LogN {
		return nil, KeyMalformed
	}
	bits := bitStream{data: key[1:], littleEndian: s.Revision.littleEndian}
	h := make([]int32, 1<<s.LogN)
	for i := range h {
		if h[i] = bits.read(14); h[i] >= q {
			return nil, KeyMalformed
		}
	}
	return h, nil
}

// Decoded is a well-formed signature.
type Decoded struct {
	Form  int32
	S2    []int32
	nonce []byte // or deterministic Falcon's version byte
}

func (s *Scheme) header(form int32) byte {
	if form == FormCT {
		return s.Revision.ctTag + s.LogN
	}
	return s.Revision.compressedTag + s.LogN
}

// parse checks the header and the length. A signature of the padded length counts as padded.
func (s *Scheme) parse(signature []byte) (d Decoded, body []byte, err error) {
	start := 1 + nonceSize
	if s.Revision == FalconDet {
		start = 2
	}
	switch {
	case len(signature) <= start:
		return d, nil, SignatureMalformed
	case signature[0] == s.header(FormCT) && len(signature) == s.ctSize:
		d.Form = FormCT
	case signature[0] != s.header(FormCompressed):
		return d, nil, SignatureMalformed
	case len(signature) == s.paddedSize:
		d.Form = FormPadded
	case len(signature) <= s.compressedSize:
		d.Form = FormCompressed
	default:
		return d, nil, SignatureMalformed
	}
	d.nonce = signature[1:start]
	return d, signature[start:], nil
}

// Decode accepts only the one encoding of some s2 in one of the scheme's forms.
func (s *Scheme) Decode(signature []byte) (Decoded, error) {
	d, body, err := s.parse(signature)
	if err != nil {
		return Decoded{}, err
	}
	bits := bitStream{data: body, littleEndian: s.Revision.littleEndian}
	d.S2 = make([]int32, 1<<s.LogN)
	for i := range d.S2 {
		var negative, size int32
		if d.Form == FormCT {
			field := bits.read(ctFieldBits)
			negative = field >> (ctFieldBits - 1)
			size = max(field-negative<<ctFieldBits, negative<<ctFieldBits-field)
		} else { // a sign, 7 low bits, and the high bits as a run of zeros that a one ends
			negative, size = bits.read(1), bits.read(7)
			for size <= s.Revision.s2Limit && bits.read(1) == 0 {
				size += 128
			}
		}
		if size > s.Revision.s2Limit || size == 0 && negative == 1 {
			return Decoded{}, SignatureMalformed
		}
		d.S2[i] = size * (1 - 2*negative)
	}
	if d.Form == FormCompressed && (bits.at+7)/8 != len(body) {
		return Decoded{}, SignatureMalformed
	}
	for bits.at < 8*len(body) {
		if bits.read(8) != 0 {
			return Decoded{}, SignatureMalformed
		}
	}
	return d, nil
}

// Convert gives tercel_convert_signature's result.
func (s *Scheme) Convert(signature []byte, form int32) ([]byte, error) {
	d, err := s.Decode(signature)
	if err != nil {
		return nil, err
	} else if s.formSize(form) == 0 {
		return nil, badForm
	}
	start := slices.Concat([]byte{s.header(form)}, d.nonce)
	bits := bitStream{start, 8 * len(start), s.Revision.littleEndian}
	for _, value := range d.S2 {
		if form == FormCT {
			bits.write(ctFieldBits, value)
			continue
		}
		size := max(value, -value)
		bits.write(1, value>>31)
		bits.write(7, size)
		bits.write(int(size>>7), 0)
		bits.write(1, 1)
	}
	if len(bits.data) > s.formSize(form) {
		return nil, doesNotFit
	} else if form == FormPadded {
		return append(bits.data, make([]byte, s.paddedSize-len(bits.data))...), nil
	}
	return bits.data, nil
}

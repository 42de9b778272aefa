package tercel

import (
	"bytes"
	"crypto/x509/pkix"
	"encoding/asn1"
	"slices"
)

// An algorithm without an OID is that of a labelled key.
type algorithm struct {
	oid    asn1.ObjectIdentifier
	scheme Scheme
	padded bool
}

const privateHeader = 0x50

// oid is nil for a scheme that has none, and whose files are labelled with its name.
func (k *PublicKey) oid() asn1.ObjectIdentifier {
	for _, known := range oids {
		if known.scheme == k.Scheme() && known.padded == k.padded {
			return known.oid
		}
	}
	return nil
}

var errDamaged = keyError("the DER is damaged, or is not a key of this kind")

// decode reports whether der is exactly one value of out's type.
func decode(der []byte, out any) bool {
	rest, err := asn1.Unmarshal(der, out)
	return err == nil && len(rest) == 0
}

func encode(value any) []byte {
	der, err := asn1.Marshal(value)
	if err != nil {
		panic(err) // every type given has an encoding
	}
	return der
}

// fields returns those of a SEQUENCE, or none for anything else. Decoding into a struct instead
// would pass over extra fields.
func fields(der []byte) (all []asn1.RawValue) {
	if !decode(der, &all) {
		return nil
	}
	return all
}

func identifier(field asn1.RawValue) (oid asn1.ObjectIdentifier, parameters asn1.RawValue, ok bool) {
	parts := fields(field.FullBytes)
	if len(parts) == 2 {
		parameters = parts[1]
	}
	ok = (len(parts) == 1 || len(parts) == 2) && decode(parts[0].FullBytes, &oid)
	return oid, parameters, ok
}

// identify reads an AlgorithmIdentifier, or the scheme's name in a labelled key.
func identify(field asn1.RawValue) (algorithm, error) {
	var name Scheme
	if field.Tag == asn1.TagUTF8String && decode(field.FullBytes, (*string)(&name)) {
		hasOID := func(f algorithm) bool { return f.scheme == name }
		if !slices.Contains(Schemes(), name) || slices.ContainsFunc(oids, hasOID) {
			return algorithm{}, keyError("this is a key of the unknown scheme %.40q", name)
		}
		return algorithm{scheme: name}, nil
	}
	oid, parameters, ok := identifier(field)
	if !ok {
		return algorithm{}, errDamaged
	}
	for _, known := range oids {
		if known.oid.Equal(oid) {
			if p := parameters.FullBytes; p != nil && !bytes.Equal(p, asn1.NullBytes) {
				return algorithm{}, errDamaged
			}
			return known, nil
		}
	}
	return algorithm{}, keyError("this is a key of another algorithm, %.60s", oid)
}

// withHeader restores the first byte, kind + log2(n), that some layouts leave out.
func withHeader(kind byte, scheme Scheme, parts ...[]byte) []byte {
	logN := map[Scheme]byte{Falcon512: 9, Falcon1024: 10}[scheme]
	return slices.Concat(append([][]byte{{kind + logN}}, parts...)...)
}

// unwrap reads SEQUENCE { OCTET STRING h } as a raw public key.
func unwrap(der []byte, scheme Scheme) ([]byte, bool) {
	var h []byte
	parts := fields(der)
	ok := len(parts) == 1 && decode(parts[0].FullBytes, &h)
	return withHeader(0, scheme, h), ok
}

func publicFromDER(der []byte) (*PublicKey, error) {
	inside, err := keyOfCertificate(der)
	if err != nil {
		return nil, err
	} else if inside != nil {
		der = inside
	}
	parts := fields(der)
	var bits asn1.BitString
	if len(parts) != 2 || !decode(parts[1].FullBytes, &bits) || bits.BitLength%8 != 0 {
		return nil, errDamaged
	}
	id, err := identify(parts[0])
	if err != nil {
		return nil, err
	}
	raw := bits.Bytes
	if unwrapped, ok := unwrap(raw, id.scheme); ok && id.oid != nil {
		raw = unwrapped
	}
	key, err := NewPublicKey(id.scheme, raw)
	if err == nil {
		key.padded = id.padded
	}
	return key, err
}

func privateFromDER(der, passphrase []byte) (*PrivateKey, error) {
	parts := fields(der)
	if len(parts) == 2 && parts[0].Tag == asn1.TagSequence {
		plain, err := decrypt(parts[0], parts[1], passphrase)
		if err != nil {
			return nil, err
		}
		defer clear(plain)
		// One wrong passphrase in 256 gives valid padding, but not DER.
		if parts = fields(plain); parts == nil {
			return nil, ErrPassphrase
		}
	}
	if len(parts) < 2 {
		return nil, errDamaged
	}
	var version int
	isPKCS8 := len(parts) > 2 && decode(parts[0].FullBytes, &version) && (version == 0 || version == 1)
	if isPKCS8 {
		parts = parts[1:]
	}
	id, err := identify(parts[0])
	if err != nil {
		return nil, err
	}
	var body []byte
	if isPKCS8 != (id.oid != nil) || !decode(parts[1].FullBytes, &body) || !isPKCS8 && len(parts) > 2 {
		return nil, errDamaged
	} else if !isPKCS8 {
		return NewPrivateKey(id.scheme, body)
	}
	return fromPKCS8(id, body, parts[2:])
}

// fromPKCS8 reads the four layouts of the body.
func fromPKCS8(id algorithm, body []byte, optional []asn1.RawValue) (*PrivateKey, error) {
	scheme, err := id.scheme.find()
	if err != nil {
		return nil, err
	}
	var stored [][]byte
	for _, field := range optional {
		if field.Class != asn1.ClassContextSpecific || field.Tag > 1 {
			return nil, errDamaged
		} else if field.Tag == 1 {
			public, whole := bytes.CutPrefix(field.Bytes, []byte{0})
			if !whole {
				return nil, errDamaged
			} else if len(public) == scheme.PublicKeySize()-1 {
				public = withHeader(0, id.scheme, public)
			}
			stored = append(stored, public)
		}
	}
	var bc struct {
		Version    int
		F, G, BigF []byte
	}
	raw := body
	if pair := []byte(nil); decode(body, &pair) {
		if raw = pair[:min(len(pair), scheme.PrivateKeySize())]; len(pair) > len(raw) {
			stored = append(stored, pair[len(raw):])
		}
	} else if decode(body, &bc) {
		parts := fields(body)
		if bc.Version != 0 || len(parts) > 5 || len(bc.F) != len(bc.G) || len(bc.BigF) != 1<<scheme.LogN {
			return nil, errDamaged
		} else if len(parts) == 5 {
			public, ok := unwrap(parts[4].FullBytes, id.scheme)
			if !ok {
				return nil, errDamaged
			}
			stored = append(stored, public)
		}
		raw = withHeader(privateHeader, id.scheme, bc.F, bc.G, bc.BigF)
		defer clear(raw)
	}
	return matching(id, raw, stored...)
}

// matching checks a raw private key, and every public key that was stored with it.
func matching(id algorithm, raw []byte, stored ...[]byte) (*PrivateKey, error) {
	key, err := NewPrivateKey(id.scheme, raw)
	if err != nil {
		return nil, err
	}
	for _, public := range stored {
		if !bytes.Equal(public, key.public.encoded) {
			key.Destroy()
			return nil, keyError("the stored public key does not match the private key")
		}
	}
	key.public.padded = id.padded
	return key, nil
}

func (k *PublicKey) identifier() any {
	if oid := k.oid(); oid != nil {
		return pkix.AlgorithmIdentifier{Algorithm: oid}
	}
	return asn1.RawValue{Tag: asn1.TagUTF8String, Bytes: []byte(k.Scheme())}
}

// DER returns a SubjectPublicKeyInfo, or a labelled key for a scheme that has no OID.
func (k *PublicKey) DER() []byte {
	return encode([]any{k.identifier(), asn1.BitString{Bytes: k.encoded, BitLength: 8 * len(k.encoded)}})
}

// DER returns PKCS#8, or a labelled key for a scheme that has no OID, for the caller to clear.
func (k *PrivateKey) DER() ([]byte, error) {
	s, err := k.borrow()
	if err != nil {
		return nil, err
	}
	defer s.release()
	if k.public.oid() == nil {
		return encode([]any{k.public.identifier(), s.encoded}), nil
	}
	pair := slices.Concat(s.encoded, k.public.encoded)
	defer clear(pair)
	body := encode(pair)
	defer clear(body)
	return encode([]any{0, k.public.identifier(), body}), nil
}

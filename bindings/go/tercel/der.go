package tercel

import (
	"bytes"
	"crypto/x509/pkix"
	"encoding/asn1"
	"slices"
)

type falconOID struct {
	arc    int // under Open Quantum Safe's 1.3.9999.3
	scheme Scheme
	padded bool
}

// The current generation comes first, and is the one written.
var falconOIDs = []falconOID{
	{11, Falcon512, false}, {14, Falcon1024, false}, {16, Falcon512, true}, {19, Falcon1024, true},
	{6, Falcon512, false}, {9, Falcon1024, false}, {1, Falcon512, false}, {4, Falcon1024, false},
}

func (f falconOID) oid() asn1.ObjectIdentifier { return asn1.ObjectIdentifier{1, 3, 9999, 3, f.arc} }

// oid is nil for a scheme that has none, and whose files are labelled with its name.
func (k *PublicKey) oid() asn1.ObjectIdentifier {
	for _, known := range falconOIDs {
		if known.scheme == k.Scheme() && known.padded == k.padded {
			return known.oid()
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

// identify reads an AlgorithmIdentifier, or the scheme's name in a labelled key, whose arc is 0.
func identify(field asn1.RawValue) (falconOID, error) {
	var name Scheme
	if field.Tag == asn1.TagUTF8String && decode(field.FullBytes, (*string)(&name)) {
		hasOID := func(f falconOID) bool { return f.scheme == name }
		if !slices.Contains(Schemes(), name) || slices.ContainsFunc(falconOIDs, hasOID) {
			return falconOID{}, keyError("this is a key of the unknown scheme %.40q", name)
		}
		return falconOID{scheme: name}, nil
	}
	var id pkix.AlgorithmIdentifier
	if !decode(field.FullBytes, &id) {
		return falconOID{}, errDamaged
	}
	if id.Algorithm.Equal(asn1.ObjectIdentifier{1, 2, 840, 113549, 1, 5, 13}) {
		return falconOID{}, keyError("it is encrypted; `tercel convert key --no-passphrase` opens it")
	}
	for _, known := range falconOIDs {
		if known.oid().Equal(id.Algorithm) {
			if p := id.Parameters.FullBytes; p != nil && !bytes.Equal(p, asn1.NullBytes) {
				return falconOID{}, errDamaged
			}
			return known, nil
		}
	}
	return falconOID{}, keyError("this is a key of another algorithm, %.60s", id.Algorithm)
}

// withHeader restores the first byte, kind + log2(n), that some layouts leave out.
func withHeader(kind byte, scheme Scheme, parts ...[]byte) []byte {
	logN := map[Scheme]byte{Falcon512: 9, Falcon1024: 10}[scheme]
	return slices.Concat(append([][]byte{{kind + logN}}, parts...)...)
}

// ParsePublicKey reads a PEM or DER public key file.
func ParsePublicKey(file []byte) (*PublicKey, error) {
	der, err := derOf(file, "PUBLIC")
	if err != nil {
		return nil, err
	}
	defer clear(der) // it may be a private key, given by mistake
	var fields []asn1.RawValue
	if !decode(der, &fields) || len(fields) != 2 {
		return nil, errDamaged
	}
	id, err := identify(fields[0])
	if err != nil {
		return nil, err
	}
	var bits asn1.BitString
	if !decode(fields[1].FullBytes, &bits) || bits.BitLength%8 != 0 {
		return nil, errDamaged
	}
	raw := bits.Bytes
	if wrapped := (struct{ H []byte }{}); id.arc != 0 && decode(raw, &wrapped) {
		raw = withHeader(0, id.scheme, wrapped.H)
	}
	key, err := NewPublicKey(id.scheme, raw)
	if err == nil {
		key.padded = id.padded
	}
	return key, err
}

// ParsePrivateKey reads an unencrypted PEM or DER private key file, and checks the key in full.
func ParsePrivateKey(file []byte) (*PrivateKey, error) {
	der, err := derOf(file, "PRIVATE")
	if err != nil {
		return nil, err
	}
	defer clear(der)
	var fields []asn1.RawValue
	if !decode(der, &fields) || len(fields) < 2 {
		return nil, errDamaged
	}
	var version int
	isPKCS8 := len(fields) > 2 && decode(fields[0].FullBytes, &version) && (version == 0 || version == 1)
	if isPKCS8 {
		fields = fields[1:]
	}
	id, err := identify(fields[0])
	if err != nil {
		return nil, err
	}
	var body []byte
	if isPKCS8 != (id.arc != 0) || !decode(fields[1].FullBytes, &body) {
		return nil, errDamaged
	}
	if !isPKCS8 && len(fields) == 2 {
		return NewPrivateKey(id.scheme, body)
	} else if !isPKCS8 {
		return nil, errDamaged
	}
	return fromPKCS8(id, body, fields[2:])
}

// fromPKCS8 reads the four layouts of the body, and checks every stored public key.
func fromPKCS8(id falconOID, body []byte, optional []asn1.RawValue) (*PrivateKey, error) {
	var stored [][]byte
	for _, field := range optional {
		if field.Class != asn1.ClassContextSpecific || field.Tag > 1 {
			return nil, errDamaged
		} else if field.Tag == 1 {
			stored = append(stored, bytes.TrimPrefix(field.Bytes, []byte{0}))
		}
	}
	scheme, err := id.scheme.find()
	if err != nil {
		return nil, err
	}
	var bouncyCastle struct {
		Version    int
		F, G, BigF []byte
		Public     struct{ H []byte } `asn1:"optional"`
	}
	raw := body
	if decode(body, &raw) && len(raw) > scheme.PrivateKeySize {
		raw, stored = raw[:scheme.PrivateKeySize], append(stored, raw[scheme.PrivateKeySize:])
	} else if bc := &bouncyCastle; decode(body, bc) && bc.Version == 0 {
		raw = withHeader(0x50, id.scheme, bc.F, bc.G, bc.BigF)
		defer clear(raw)
		if bc.Public.H != nil {
			stored = append(stored, withHeader(0, id.scheme, bc.Public.H))
		}
	}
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

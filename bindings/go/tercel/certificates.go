package tercel

import (
	"bytes"
	"encoding/asn1"
	"slices"
)

// crypto/x509 refuses certificates that OpenSSL reads, and only their key is wanted here.

const (
	integerTag   = 0x02
	bitStringTag = 0x03
	sequenceTag  = 0x30
	zerothTag    = 0xA0
	maxNesting   = 32
)

var signedData = encode(asn1.ObjectIdentifier{1, 2, 840, 113549, 1, 7, 2})

// next reads one value. encoding/asn1 lacks BER's indefinite length, which CMS messages use.
func next(ber []byte, depth int) (value asn1.RawValue, ok bool) {
	if len(ber) < 2 || ber[1] != 0x80 {
		_, err := asn1.Unmarshal(ber, &value)
		return value, err == nil
	}
	end := 2
	for !bytes.HasPrefix(ber[end:], []byte{0, 0}) {
		if depth == maxNesting {
			return value, false
		} else if value, ok = next(ber[end:], depth+1); !ok {
			return value, false
		}
		end += len(value.FullBytes)
	}
	return asn1.RawValue{Bytes: ber[2:end], FullBytes: ber[:end+2]}, true
}

// children returns a value's fields and their tags, or none if one is damaged.
func children(parent asn1.RawValue) (all []asn1.RawValue, tags []byte) {
	for rest := parent.Bytes; len(rest) > 0; {
		value, ok := next(rest, 0)
		if !ok {
			return nil, nil
		}
		all, tags, rest = append(all, value), append(tags, rest[0]), rest[len(value.FullBytes):]
	}
	return all, tags
}

// onlyInZeroth returns the one value that a parent's field [0] holds.
func onlyInZeroth(parent asn1.RawValue) (only asn1.RawValue, ok bool) {
	all, tags := children(parent)
	if at := slices.Index(tags, zerothTag); at >= 0 {
		if inner, _ := children(all[at]); len(inner) == 1 {
			return inner[0], true
		}
	}
	return only, false
}

// keyOfCertificate returns the SubjectPublicKeyInfo of a certificate, a request or CMS signed data,
// or nil for anything else.
func keyOfCertificate(ber []byte) ([]byte, error) {
	value, _ := next(ber, 0)
	if bytes.HasPrefix(value.Bytes, signedData) {
		content, _ := onlyInZeroth(value)
		var ok bool
		if value, ok = onlyInZeroth(content); !ok {
			return nil, keyError("the CMS message has no certificate, or several")
		}
	}
	outer, tags := children(value)
	if !bytes.Equal(tags, []byte{sequenceTag, sequenceTag, bitStringTag}) {
		return nil, nil
	}
	all, tags := children(outer[0])
	if len(tags) > 0 && tags[0] == zerothTag { // the version
		all, tags = all[1:], tags[1:]
	}
	certificate := []byte{integerTag, sequenceTag, sequenceTag, sequenceTag, sequenceTag, sequenceTag}
	if bytes.HasPrefix(tags, certificate) {
		return all[5].FullBytes, nil
	} else if bytes.Equal(bytes.TrimSuffix(tags, []byte{zerothTag}), certificate[:3]) { // a request
		return all[2].FullBytes, nil
	}
	return nil, keyError("this is signed, but is no certificate or request")
}

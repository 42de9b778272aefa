package tercel

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/hex"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// From a file to its key, by the rule of docs/guide/key-files.md.

const maxKeyFile = 1 << 20

var (
	begin       = []byte("-----BEGIN ")
	hexMarks    = regexp.MustCompile(`0[xX]|\\x|[:,-]`)
	blanks      = regexp.MustCompile(`[ \t]`)
	publicLabel = regexp.MustCompile(`(PUBLIC KEY|CERTIFICATE REQUEST|^PKCS7|^CMS)$`)
)

// ParsePublicKey reads a public key, or that of a certificate, which it does not validate. The file
// is PEM, or DER or a raw Falcon key as bytes, hex or base64.
func ParsePublicKey(file []byte) (*PublicKey, error) {
	return reader[*PublicKey]{false, publicFromDER, publicFromRaw, (*PublicKey).Bytes}.read(file, true)
}

// ParsePrivateKey reads an unencrypted private key file, and checks the key in full.
func ParsePrivateKey(file []byte) (*PrivateKey, error) { return parsePrivate(file, nil) }

// ParseEncryptedPrivateKey is [ParsePrivateKey] for a file that may be encrypted.
func ParseEncryptedPrivateKey(file, passphrase []byte) (*PrivateKey, error) {
	if passphrase == nil {
		passphrase = []byte{}
	}
	return parsePrivate(file, passphrase)
}

func parsePrivate(file, passphrase []byte) (*PrivateKey, error) {
	fromDER := func(der []byte) (*PrivateKey, error) { return privateFromDER(der, passphrase) }
	return reader[*PrivateKey]{private: true, fromDER: fromDER, fromRaw: privateFromRaw}.read(file, true)
}

// A reader reads one half of a key pair.
type reader[K interface{ Scheme() Scheme }] struct {
	private          bool
	fromDER, fromRaw func([]byte) (K, error)
	bytesOf          func(K) []byte // for the public half, of which a file may hold copies
}

func startsAsDER(file []byte) bool {
	return len(file) > 1 && file[0] == 0x30 && 0x80 <= file[1] && file[1] <= 0x84
}

func (r reader[K]) read(file []byte, mayBeDigits bool) (none K, err error) {
	if len(file) == 0 || len(file) > maxKeyFile {
		return none, keyError("the file is empty, or larger than 1 MiB")
	} else if startsAsDER(file) {
		return r.readBinary(file)
	}
	// Decoding cannot fail: what is malformed becomes U+FFFD.
	text, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), file)
	defer clear(text)
	lines := bytes.FieldsFunc(text, func(r rune) bool { return r == '\r' || r == '\n' })
	for i, line := range lines {
		lines[i] = bytes.Trim(line, " \t\u00A0\uFEFF\x1A")
	}
	lines = slices.DeleteFunc(lines, func(line []byte) bool { return len(line) == 0 })
	if slices.ContainsFunc(lines, func(line []byte) bool { return bytes.Contains(line, begin) }) {
		return r.readPEM(lines)
	}
	spelt := fromDigits(lines)
	defer clear(spelt)
	if mayBeDigits && len(spelt) > 0 {
		return r.read(spelt, false)
	}
	return r.readBinary(file)
}

// fromDigits gives nothing if the text is neither hex nor base64.
func fromDigits(lines [][]byte) []byte {
	joined := bytes.Join(slices.DeleteFunc(lines, func(line []byte) bool { return line[0] == '#' }), nil)
	digits := bytes.Trim(blanks.ReplaceAll(joined, nil), `"'`)
	bare := hexMarks.ReplaceAll(digits, nil)
	defer func() { clear(joined); clear(digits); clear(bare) }()
	if spelt, err := hex.AppendDecode(nil, bare); err == nil {
		return spelt
	}
	for _, alphabet := range []*base64.Encoding{base64.RawStdEncoding, base64.RawURLEncoding} {
		if spelt, err := alphabet.AppendDecode(nil, bytes.TrimRight(digits, "=")); err == nil {
			return spelt
		}
	}
	return nil
}

// A raw key may start as DER does, and an editor may have added a line break to either.
func (r reader[K]) readBinary(file []byte) (none K, refusal error) {
	ways := []func([]byte) (K, error){r.fromDER, r.fromRaw}
	if !startsAsDER(file) {
		ways = ways[1:]
	}
	for _, end := range []string{"", "\n", "\r\n"} {
		for _, way := range ways {
			if whole, found := bytes.CutSuffix(file, []byte(end)); found {
				key, err := way(whole)
				if err == nil {
					return key, nil
				}
				refusal = cmp.Or(refusal, err)
			}
		}
	}
	return none, refusal
}

func (r reader[K]) wanted(blocks []block) (wanted []block) {
	pastCertificate := false // the rest of a chain are its issuers
	for _, b := range blocks {
		isCertificate := strings.HasSuffix(b.label, "CERTIFICATE")
		if r.private && strings.HasSuffix(b.label, "PRIVATE KEY") ||
			!r.private && (publicLabel.MatchString(b.label) || isCertificate && !pastCertificate) {
			wanted = append(wanted, b)
		}
		pastCertificate = pastCertificate || isCertificate
	}
	return slices.CompactFunc(wanted, func(a, b block) bool { return slices.EqualFunc(a.lines, b.lines, bytes.Equal) })
}

func (r reader[K]) readPEM(lines [][]byte) (none K, err error) {
	blocks, err := blocksOf(lines)
	if err != nil {
		return none, err
	}
	wanted := r.wanted(blocks)
	errSeveral := keyError("the file holds several keys")
	if len(wanted) == 0 {
		half := map[bool]string{true: "private", false: "public"}[r.private]
		return none, keyError("expected a %s key, but this is a PEM %.40q", half, blocks[0].label)
	} else if r.private && len(wanted) > 1 {
		return none, errSeveral
	}
	first, err := r.readBlock(wanted[0])
	if err != nil {
		return none, err
	}
	for _, b := range wanted[1:] {
		if other, err := r.readBlock(b); err != nil {
			return none, err
		} else if other.Scheme() != first.Scheme() || !bytes.Equal(r.bytesOf(other), r.bytesOf(first)) {
			return none, errSeveral
		}
	}
	return first, nil
}

func (r reader[K]) readBlock(b block) (none K, err error) {
	der, err := b.decode()
	if err != nil {
		return none, err
	}
	defer clear(der)
	key, err := r.fromDER(der)
	if err != nil {
		return none, err
	}
	for _, word := range strings.Split(strings.ToLower(b.label), " ") {
		if named := Scheme(word); named != key.Scheme() && slices.Contains(Schemes(), named) {
			return none, keyError("the PEM label says %s, but this is a key of %s", named, key.Scheme())
		}
	}
	return key, nil
}

// A raw key is Falcon's, of the size that its length fits, with or without its header.

func publicFromRaw(raw []byte) (*PublicKey, error) {
	for _, name := range []Scheme{Falcon512, Falcon1024} {
		switch scheme, _ := name.find(); len(raw) {
		case scheme.PublicKeySize():
			return NewPublicKey(name, raw)
		case scheme.PublicKeySize() - 1:
			return NewPublicKey(name, withHeader(0, name, raw))
		}
	}
	return nil, unrecognised(raw)
}

func privateFromRaw(raw []byte) (*PrivateKey, error) {
	for _, name := range []Scheme{Falcon512, Falcon1024} {
		scheme, _ := name.find()
		switch size := scheme.PrivateKeySize(); len(raw) {
		case size:
			return NewPrivateKey(name, raw)
		case size - 1:
			whole := withHeader(privateHeader, name, raw)
			defer clear(whole)
			return NewPrivateKey(name, whole)
		case size + scheme.PublicKeySize():
			return matching(algorithm{scheme: name}, raw[:size], raw[size:])
		}
	}
	return nil, unrecognised(raw)
}

func unrecognised(file []byte) error {
	const text = "this is neither PEM, DER, hex, base64 nor a raw key of this kind"
	if slices.Contains(file, 0) {
		return keyError(text + "; if it is text, it has zero bytes: save it as UTF-8")
	}
	return keyError(text)
}

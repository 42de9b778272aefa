package tercel

import (
	"bytes"
	"encoding/base64"
	"encoding/pem"
	"regexp"
	"strings"
)

const maxKeyFile = 1 << 20

// encoding/pem reads no block that is indented, on one line or after a byte-order mark.
var (
	pemBlock   = regexp.MustCompile(`-----BEGIN ([A-Z0-9 -]{1,64}?)-----([^-]*)-----END `)
	pemSpacing = regexp.MustCompile(`\s|\\[rn]`)
)

// derOf returns a copy of the DER of a file's one key of this kind: "PRIVATE" or "PUBLIC".
func derOf(file []byte, kind string) ([]byte, error) {
	if len(file) > maxKeyFile {
		return nil, keyError("the file is larger than 1 MiB")
	}
	if len(file) > 1 && file[0] == 0x30 && file[1] > 0x80 {
		return bytes.Clone(file), nil
	}
	text := bytes.ReplaceAll(file, []byte{0}, nil) // UTF-16 becomes ASCII
	defer clear(text)
	var bodies [][]byte
	found := "neither DER nor a whole PEM block; `tercel convert key` reads more"
	for _, block := range pemBlock.FindAllSubmatch(text, -1) {
		found = "a PEM " + string(block[1])
		if strings.HasSuffix(found, kind+" KEY") {
			bodies = append(bodies, block[2])
		}
	}
	if len(bodies) == 0 {
		return nil, keyError("expected a %s key, but this is %s", strings.ToLower(kind), found)
	} else if len(bodies) > 1 {
		return nil, keyError("the file holds several keys")
	}
	digits := pemSpacing.ReplaceAll(bodies[0], nil)
	defer clear(digits)
	der, err := base64.StdEncoding.AppendDecode(nil, digits)
	if err != nil {
		clear(der)
		return nil, keyError("the PEM block is damaged")
	}
	return der, nil
}

func pemOf(key *PublicKey, kind string, der []byte) []byte {
	label := kind + " KEY"
	if key.oid() == nil {
		label = strings.ToUpper(string(key.Scheme())) + " " + label
	}
	return pem.EncodeToMemory(&pem.Block{Type: label, Bytes: der})
}

// PEM returns the key as the tool writes it.
func (k *PublicKey) PEM() []byte { return pemOf(k, "PUBLIC", k.DER()) }

// PEM returns the key as the tool writes it without a passphrase, for the caller to clear.
func (k *PrivateKey) PEM() ([]byte, error) {
	der, err := k.DER()
	if err != nil {
		return nil, err
	}
	defer clear(der)
	return pemOf(k.public, "PRIVATE", der), nil
}

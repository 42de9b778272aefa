package tercel

import (
	"bytes"
	"encoding/pem"
	"strings"
)

// A block is a PEM block that is not yet decoded.
type block struct {
	label string
	lines [][]byte // from BEGIN to END
}

// blocksOf finds the blocks. One that is cut short spoils the file, where encoding/pem would take
// the next in its place.
func blocksOf(lines [][]byte) (blocks []block, err error) {
	dashes := []byte("-----")
	for at := 0; at < len(lines); at++ {
		label, begins := bytes.CutPrefix(lines[at], begin)
		if label, ends := bytes.CutSuffix(label, dashes); begins && ends {
			first := at
			for at++; at < len(lines) && !bytes.HasPrefix(lines[at], dashes); {
				at++
			}
			if at == len(lines) || string(lines[at]) != "-----END "+string(label)+"-----" {
				return nil, keyError("a PEM block lacks its END line")
			}
			blocks = append(blocks, block{string(label), lines[first : at+1]})
		}
	}
	if blocks == nil {
		return nil, keyError("a PEM block's BEGIN must stand on its own line")
	}
	return blocks, nil
}

func (b block) decode() ([]byte, error) {
	text := bytes.Join(b.lines, []byte{'\n'})
	defer clear(text)
	decoded, _ := pem.Decode(text)
	for _, line := range b.lines[1 : len(b.lines)-1] {
		if bytes.ContainsAny(line, " \t:") {
			decoded = nil
		}
	}
	if decoded == nil {
		return nil, keyError("the PEM block is damaged")
	}
	return decoded.Bytes, nil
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

// EncryptedPEM returns the key as the tool writes it under a passphrase, which must not be empty.
func (k *PrivateKey) EncryptedPEM(passphrase []byte) ([]byte, error) {
	der, err := k.EncryptedDER(passphrase)
	if err != nil {
		return nil, err
	}
	return pemOf(k.public, "ENCRYPTED PRIVATE", der), nil
}

// PEM returns the key as the tool writes it without a passphrase, for the caller to clear.
func (k *PrivateKey) PEM() ([]byte, error) {
	der, err := k.DER()
	if err != nil {
		return nil, err
	}
	defer clear(der)
	return pemOf(k.public, "PRIVATE", der), nil
}

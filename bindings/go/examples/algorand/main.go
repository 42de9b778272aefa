// Algorand reads an account's 25 words from standard input, and prints its Falcon address.
package main

import (
	"crypto/sha512"
	"encoding/base32"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"slices"
	"strings"
	"unicode"

	"filippo.io/edwards25519"
	"github.com/cosmos/go-bip39"
	"tercel.invalid/tercel.git/bindings/go/tercel"
)

func hash(parts ...[]byte) []byte {
	input := slices.Concat(parts...)
	defer clear(input)
	sum := sha512.Sum512_256(input)
	return sum[:]
}

// entropyOf reads 24 words of 11 bits, least significant first, and a 25th that checks them.
// Numbers and punctuation between the words are passed over.
func entropyOf(text string) ([]byte, error) {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
	if len(words) != 25 {
		return nil, fmt.Errorf("an account has 25 words, not %d", len(words))
	}
	packed := make([]byte, 35)
	for i, word := range words {
		value := slices.Index(bip39.WordList, word)
		if value < 0 {
			return nil, fmt.Errorf("word %d is not in the word list", i+1)
		}
		for bit := range 11 {
			packed[(11*i+bit)/8] |= byte(value>>bit&1) << ((11*i + bit) % 8)
		}
	}
	entropy := packed[:32]
	if sum := hash(entropy); packed[32] != 0 || packed[33] != sum[0] || packed[34] != sum[1]&7 {
		return nil, errors.New("the checksum fails: a word is wrong or out of place")
	}
	return entropy, nil
}

// addressOf takes the lowest salt whose address is no Edwards25519 point, so that no Ed25519 key
// can ever spend from it.
func addressOf(key *tercel.PublicKey) (string, error) {
	for salt := range 256 {
		address := hash([]byte("PQAf1"), []byte{byte(salt)}, key.Bytes())
		if _, err := new(edwards25519.Point).SetBytes(address); err != nil {
			checked := append(address, hash(address)[28:]...)
			return base32.StdEncoding.WithPadding(base32.NoPadding).EncodeToString(checked), nil
		}
	}
	return "", errors.New("no salt gives an address")
}

func restore(words string) (string, error) {
	entropy, err := entropyOf(words)
	if err != nil {
		return "", err
	}
	defer clear(entropy)
	seed := hash([]byte("PQKf1"), entropy)
	defer clear(seed)
	key, err := tercel.NewKeyFromSeed(tercel.FalconDet1024, seed)
	if err != nil {
		return "", err
	}
	defer key.Destroy()
	return addressOf(key.PublicKey())
}

func main() {
	log.SetFlags(0)
	words, err := io.ReadAll(io.LimitReader(os.Stdin, 1<<16))
	if err != nil {
		log.Fatal(err)
	}
	address, err := restore(string(words))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(address)
}

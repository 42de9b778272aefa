package main

// The addresses are those of go-algorand's tests.

import (
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/cosmos/go-bip39"
	"tercel.invalid/tercel.git/bindings/go/tercel"
)

func TestRestore(t *testing.T) {
	entropy := make([]byte, 32)
	for i := range entropy {
		entropy[i] = byte(i + 1)
	}
	sum := hash(entropy)
	bigEndian := slices.Concat(entropy, []byte{0}, sum[:2])
	slices.Reverse(bigEndian)
	var words []string
	for number := new(big.Int).SetBytes(bigEndian); len(words) < 25; number.Rsh(number, 11) {
		words = append(words, bip39.WordList[new(big.Int).And(number, big.NewInt(2047)).Int64()])
	}
	t.Log(words)
	for _, text := range []string{strings.Join(words, " "), "\ufeff" + strings.ToUpper(strings.Join(words, ",\r\n2. "))} {
		if got, err := restore(text); got != "ZEJ4BLG3XWAUUZQGCEDJLYIC6D2NCWHRSX5DJMDPE54PXXR7G3PCQTARXU" {
			t.Errorf("got %q, %v", got, err)
		}
	}
	for cause, wrong := range map[string][]string{
		"25 words": words[1:], "word 25": append(words[:24:24], "tercel"), "checksum": append(words[:24:24], "zoo"),
	} {
		if _, err := restore(strings.Join(wrong, " ")); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %s", err, cause)
		}
	}
}

func TestLowestSaltOffTheCurve(t *testing.T) {
	for first, want := range map[byte]string{
		3: "KJGJA2DTCQH6LT2I2OH2YO5GIIBFC6JHX5O6UPA5ZZ5ZURFT3LHKMTRCEM", // salt 0
		1: "GYBWVYVQIQF6CO7BUMG4UQ66DQYHASFOCA2P7PBYOIPKGWUZIBX4KA3TP4", // salt 1
	} {
		key, err := tercel.NewKeyFromSeed(tercel.FalconDet1024, append([]byte{first}, make([]byte, 31)...))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := addressOf(key.PublicKey()); got != want {
			t.Errorf("got %q, %v", got, err)
		}
	}
}

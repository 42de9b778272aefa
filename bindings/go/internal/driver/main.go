// Driver answers the requests of tests/interop/bindings, whose conftest.py describes them.
package main

import (
	"bufio"
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"tercel.invalid/tercel.git/bindings/go/tercel"
)

// A refusal carries one of the package's errors to answer. Any other panic ends the driver.
type refusal struct{ error }

func must[T any](value T, err error) T {
	if err != nil {
		panic(refusal{err})
	}
	return value
}

var forms = map[string]tercel.Form{
	"compressed": tercel.Compressed, "padded": tercel.Padded, "ct": tercel.CT, "any": tercel.AnyForm,
	"compressed-or-padded": tercel.CompressedOrPadded,
}

func inPieces(stream io.Writer, message []byte) {
	for piece := range slices.Chunk(message, 50) {
		must(stream.Write(piece))
	}
}

func options(a [][]byte) *tercel.Options {
	inputs := map[string]tercel.Input{
		"sha-256": tercel.SHA256, "sha-384": tercel.SHA384, "sha-512": tercel.SHA512,
		"sha-512/256": tercel.SHA512_256, "sha3-256": tercel.SHA3_256, "sha3-384": tercel.SHA3_384,
		"sha3-512": tercel.SHA3_512, "shake128": tercel.SHAKE128, "shake256": tercel.SHAKE256,
		"mu": tercel.Mu,
	}
	engines := map[string]tercel.Engine{
		"rounding": tercel.Rounding, "reference": tercel.Reference, "fixed-point": tercel.FixedPoint,
	}
	return &tercel.Options{Form: forms[string(a[4])], Input: inputs[string(a[5])], Context: a[6],
		ParallelGenerator: string(a[7]) == "parallel", PlainSampler: string(a[7]) == "plain",
		Engine: engines[string(a[7])]}
}

func sign(a [][]byte) []byte {
	key := must(tercel.ParsePrivateKey(a[1]))
	var random io.Reader
	if len(a[3]) > 0 {
		random = bytes.NewReader(a[3])
	}
	switch string(a[0]) {
	case "prepared":
		key = must(key.Prepare())
	case "stream":
		signer := must(key.NewSigner(options(a)))
		inPieces(signer, a[2])
		return must(signer.Sign())
	case "batch":
		item := tercel.SignItem{Key: key, Message: a[2], Options: options(a)}
		return must(tercel.SignBatch([]tercel.SignItem{item, item, item}))[2]
	}
	return must(key.Sign(random, a[2], options(a)))
}

func verify(a [][]byte) []byte {
	key := must(tercel.ParsePublicKey(a[1]))
	if string(a[0]) == "prepared" {
		key = must(key.Prepare())
	}
	err := key.Verify(a[2], a[3], options(a))
	if string(a[0]) == "batch" {
		item := tercel.VerifyItem{Key: key, Message: a[2], Signature: a[3], Options: options(a)}
		err = tercel.VerifyBatch([]tercel.VerifyItem{item, item, item})[2]
	} else if string(a[0]) == "stream" {
		var verifier *tercel.Verifier
		if verifier, err = key.NewVerifier(a[3], options(a)); err == nil {
			inPieces(verifier, a[2])
			err = verifier.Verify()
		}
	}
	if errors.Is(err, tercel.ErrSignature) {
		return []byte("invalid")
	}
	return must([]byte("valid"), err)
}

func run(command string, a [][]byte) (results [][]byte) {
	files := func(key *tercel.PrivateKey, err error) [][]byte {
		return [][]byte{must(must(key, err).DER()), must(key.PEM()), key.PublicKey().DER()}
	}
	publicFiles := func(key *tercel.PublicKey, err error) [][]byte {
		return [][]byte{must(key, err).DER(), key.PEM(), key.Bytes(), []byte(key.Fingerprint())}
	}
	switch scheme := tercel.Scheme(a[0]); command {
	case "generate":
		return files(tercel.GenerateKey(scheme))
	case "from-seed":
		return files(tercel.NewKeyFromSeed(scheme, a[1]))
	case "raw-private":
		return files(tercel.NewPrivateKey(scheme, a[1]))
	case "raw-public":
		return publicFiles(tercel.NewPublicKey(scheme, a[1]))
	case "encrypt":
		key := must(tercel.ParsePrivateKey(a[0]))
		return [][]byte{must(key.EncryptedDER(a[1])), must(key.EncryptedPEM(a[1]))}
	case "convert":
		old := []string{"compressed", "padded", "ct"}[must(scheme.SignatureForm(a[1]))-1]
		return [][]byte{must(scheme.ConvertSignature(a[1], forms[string(a[2])])), []byte(old)}
	case "read-private":
		if len(a) > 1 {
			return files(tercel.ParseEncryptedPrivateKey(a[0], a[1]))
		}
		return files(tercel.ParsePrivateKey(a[0]))
	case "read-public":
		return publicFiles(tercel.ParsePublicKey(a[0]))
	case "export-raw":
		return [][]byte{must(must(tercel.ParsePrivateKey(a[0])).Bytes())}
	case "sign":
		return [][]byte{sign(a)}
	case "verify":
		return [][]byte{verify(a)}
	}
	for _, scheme := range tercel.Schemes() {
		results = append(results, []byte(scheme))
	}
	return results
}

func answer(words []string) (reply string) {
	defer func() {
		if failure := recover(); failure != nil {
			reply = "error " + failure.(refusal).Error()
		}
	}()
	var arguments [][]byte
	for _, word := range words[1:] {
		arguments = append(arguments, must(hex.DecodeString(word)))
	}
	reply = "ok"
	for _, result := range run(words[0], arguments) {
		reply += " " + hex.EncodeToString(result)
	}
	return reply
}

func main() {
	lines := bufio.NewScanner(os.Stdin)
	lines.Buffer(nil, 1<<26)
	for lines.Scan() {
		fmt.Println(answer(strings.Split(lines.Text(), " ")))
	}
}

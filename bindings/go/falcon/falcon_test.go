//go:build cgo

package falcon

import (
	"bytes"
	"encoding/hex"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func expect(t *testing.T, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func errorOf[T any](_ T, err error) error { return err }

// An account holds its keys beside pointers, as a node's does.
type account struct {
	name    *string
	public  PublicKey
	private PrivateKey
}

func newAccount(seed []byte) *account {
	public, private, err := GenerateKey(seed)
	return must(&account{new(string), public, private}, err)
}

func TestAlgorandsKnownAnswers(t *testing.T) {
	folder := os.Getenv("TERCEL_VECTORS")
	if folder == "" {
		t.Skip("TERCEL_VECTORS is not set")
	}
	record, checked := map[string][]byte{}, 0
	for line := range strings.Lines(string(must(os.ReadFile(filepath.Join(folder, "falcon/algorand-det1024.rsp"))))) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), " =")
		record[name], _ = hex.DecodeString(strings.TrimSpace(value))
		if name == "sig_ct" && len(record[name]) > 0 {
			private, public := PrivateKey(record["sk"]), PublicKey(record["pk"])
			signature := must(private.SignCompressed(record["msg"]))
			fixed := must(signature.ConvertToCT())
			if !bytes.Equal(signature, record["sig"]) || !bytes.Equal(fixed[:], record["sig_ct"]) {
				t.Errorf("case %d has another signature", checked)
			}
			expect(t, public.VerifyCTSignature(fixed, record["msg"]), nil)
			checked++
		}
	}
	if checked == 0 {
		t.Error("there was no case")
	}
}

func TestEachCallTakesItsOneForm(t *testing.T) {
	a, message := newAccount([]byte("a short seed")), []byte("message")
	signature := must(a.private.SignCompressed(message))
	fixed := must(signature.ConvertToCT())
	expect(t, a.public.Verify(signature, message), nil)
	expect(t, a.public.VerifyCTSignature(fixed, message), nil)
	expect(t, a.public.VerifyCTSignature(fixed, nil), ErrVerifyFail)
	for _, wrong := range []CompressedSignature{nil, signature[:1], signature[:len(signature)-1], fixed[:]} {
		expect(t, a.public.Verify(wrong, message), ErrVerifyFail)
		expect(t, errorOf(wrong.ConvertToCT()), ErrConvertFail)
	}
	for _, tail := range [][]byte{{0}, {0xFF}, make([]byte, SignatureMaxSize)} {
		longer := append(signature, tail...)
		expect(t, a.public.Verify(longer, message), ErrVerifyFail)
		if must(longer.ConvertToCT()) != fixed {
			t.Error("a tail changed the conversion")
		}
	}
	expect(t, errorOf(new(CTSignature).S2Coefficients()), ErrS2CoefficientsFail)
	expect(t, errorOf(new(PublicKey).Coefficients()), ErrPubkeyCoefficientsFail)
	expect(t, errorOf(new(PrivateKey).SignCompressed(nil)), ErrSignFail)
	if signature[1] = 7; signature.SaltVersion() != 7 || signature[:1].SaltVersion() != 0 {
		t.Error("a wrong salt version")
	}
	if newAccount(nil).public != newAccount([]byte{}).public {
		t.Error("an empty seed has no fixed key")
	}
}

func TestTheCoefficientsSatisfyTheEquation(t *testing.T) {
	a, message := newAccount(nil), []byte("message")
	signature := must(a.private.SignCompressed(message))
	fixed := must(signature.ConvertToCT())
	h, s2 := must(a.public.Coefficients()), must(fixed.S2Coefficients())
	c := HashToPointCoefficients(message, CurrentSaltVersion)
	s1 := must(S1Coefficients(h, c, s2))
	for k := range N {
		sum := int(s1[k]) - int(c[k])
		for i := range N { // x^N = -1
			sum += int(s2[i]) * int(h[(k-i+N)%N]) * (1 | (k-i)>>31)
		}
		if sum%12289 != 0 {
			t.Fatalf("s1 + s2 h differs from c at %d", k)
		}
	}
	expect(t, errorOf(S1Coefficients(h, HashToPointCoefficients(message, 1), s2)), ErrS1CoefficientsFail)
}

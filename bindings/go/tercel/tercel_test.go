package tercel

// What is particular to Go. tests/interop/bindings has the known answers and the key files.

import (
	"bytes"
	"crypto"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/iotest"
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

var message = []byte("message")

func TestSigner(t *testing.T) {
	digest := sha256.Sum256(message)
	var signer crypto.Signer = must(GenerateKey(FNDSAPre1_512))
	public := signer.Public().(*PublicKey)
	expect(t, public.Verify(message, must(signer.Sign(rand.Reader, message, crypto.Hash(0))), nil), nil)
	signature := must(signer.Sign(rand.Reader, digest[:], crypto.SHA256))
	expect(t, public.Verify(digest[:], signature, &Options{Input: SHA256}), nil)
	expect(t, public.Verify(digest[:], signature, nil), ErrSignature)
	if _, err := signer.Sign(nil, digest[:], crypto.MD5); err == nil {
		t.Error("signed under MD5")
	}
	if _, err := must(GenerateKey(Falcon512)).Sign(nil, digest[:], crypto.SHA256); err == nil {
		t.Error("Falcon took a pre-hash")
	}
}

func TestFailingReader(t *testing.T) {
	key := must(GenerateKey(Falcon512))
	_, err := key.Sign(iotest.ErrReader(io.ErrClosedPipe), message, nil)
	expect(t, err, io.ErrClosedPipe)
	defer func() {
		if recover() == nil {
			t.Error("the reader's panic was lost")
		}
	}()
	_, _ = key.Sign((*bytes.Reader)(nil), message, nil)
}

func TestMixedBatches(t *testing.T) {
	var keys []*PrivateKey
	for _, scheme := range Schemes() {
		key := must(GenerateKey(scheme))
		keys = append(keys, key, must(key.Prepare()))
	}
	items := make([]SignItem, itemsPerCall+3)
	for i := range items {
		items[i] = SignItem{Key: keys[i/3%len(keys)], Message: make([]byte, i)}
	}
	checks := make([]VerifyItem, len(items))
	for i, signature := range must(SignBatch(items)) {
		checks[i] = VerifyItem{Key: items[i].Key.PublicKey(), Message: items[i].Message, Signature: signature}
	}
	checks[1].Message, checks[5].Key, checks[itemsPerCall+1].Signature = message, nil, nil
	for i, err := range VerifyBatch(checks) {
		expect(t, err, map[int]error{1: ErrSignature, 5: ErrKey, itemsPerCall + 1: ErrSignature}[i])
	}
	items[2].Options = &Options{Context: message}
	if _, err := SignBatch(items[:4]); err == nil || !strings.Contains(err.Error(), "item 2") {
		t.Errorf("got %v", err)
	}
	if len(must(SignBatch(nil)))+len(VerifyBatch(nil)) != 0 {
		t.Error("an empty batch has results")
	}
}

func TestVerifyAll(t *testing.T) {
	key := must(GenerateKey(Falcon512))
	good := VerifyItem{Key: key.PublicKey(), Message: message, Signature: must(key.Sign(nil, message, nil))}
	forged, otherForm := good, good
	forged.Message, otherForm.Options = nil, &Options{Form: CT}
	expect(t, VerifyAll([]VerifyItem{good, good}), nil)
	expect(t, VerifyAll(nil), ErrSignature)
	expect(t, VerifyAll([]VerifyItem{good, forged}), ErrSignature)
	expect(t, VerifyAll([]VerifyItem{good, otherForm}), ErrSignatureForm)
	expect(t, ErrSignatureForm, ErrSignature)
}

func TestOnlyPublicKeysMarshal(t *testing.T) {
	key := must(GenerateKey(FNDSAPre1_512))
	type record struct {
		Pointer *PublicKey
		Value   PublicKey
	}
	var read record
	expect(t, json.Unmarshal(must(json.Marshal(record{key.PublicKey(), *key.PublicKey()})), &read), nil)
	if !key.PublicKey().Equal(read.Pointer) || !key.PublicKey().Equal(&read.Value) {
		t.Error("the key changed")
	}
	for _, private := range []any{key, *key} {
		if text, err := json.Marshal(private); err == nil {
			t.Errorf("a private key gave %s", text)
		}
	}
}

func TestStreamsEndOnceAndSurviveCollection(t *testing.T) {
	key := must(GenerateKey(Falcon512))
	signer, late := must(key.NewSigner(nil)), must(key.NewSigner(nil))
	must(key.NewSigner(nil)) // abandoned
	runtime.GC()
	verifier := must(key.PublicKey().NewVerifier(must(signer.Sign()), nil))
	runtime.GC()
	expect(t, verifier.Verify(), nil)
	expect(t, verifier.Verify(), errFinished)
	key.Destroy()
	_, err := late.Sign()
	expect(t, err, ErrKey)
}

func TestAContextMayLieBesidePointers(t *testing.T) {
	holder := &struct {
		key     *PrivateKey
		context [4]byte
	}{key: must(GenerateKey(FNDSAPre1_512))}
	options := &Options{Context: holder.context[:]}
	expect(t, holder.key.PublicKey().Verify(nil, must(holder.key.Sign(nil, nil, options)), options), nil)
}

func TestGoroutinesShareAKeyThatIsDestroyed(t *testing.T) {
	key := must(must(GenerateKey(Falcon512)).Prepare())
	public := must(key.PublicKey().Prepare())
	var started, finished sync.WaitGroup
	for range 8 {
		started.Add(1)
		finished.Add(1)
		go func() {
			defer finished.Done()
			for round := 0; ; round++ {
				if round == 20 {
					started.Done()
					runtime.GC()
				}
				signature, err := key.Sign(nil, message, nil)
				_, batchErr := SignBatch([]SignItem{{Key: key}, {Key: key}})
				if err != nil || batchErr != nil {
					expect(t, batchErr, ErrKey)
					return
				}
				expect(t, public.Verify(message, signature, nil), nil)
			}
		}()
	}
	started.Wait()
	key.Destroy()
	finished.Wait()
	for _, part := range [][]byte{(*key.secret).encoded, (*key.secret).key.Data} {
		if len(part) == 0 || !bytes.Equal(part, make([]byte, len(part))) {
			t.Error("the key was not wiped")
		}
	}
}

func TestMissingKeysAndSeeds(t *testing.T) {
	_, err := new(PrivateKey).Sign(nil, message, nil)
	expect(t, err, ErrKey)
	expect(t, new(PublicKey).Verify(message, message, nil), ErrKey)
	if _, err := NewKeyFromSeed(Falcon512, nil); err == nil {
		t.Error("a nil seed gave a key")
	}
}

func TestPrintingShowsNoSecret(t *testing.T) {
	key := must(GenerateKey(Falcon512))
	secret := must(key.Bytes())[1:9]
	signer := must(key.NewSigner(nil))
	for _, holder := range []any{key, *key, signer, *signer, SignItem{Key: key}} {
		for _, verb := range []string{"%v", "%+v", "%#v", "%d", "%x", "%s", "%q"} {
			for _, as := range []string{verb, "%v"} { // a verb that does not fit falls back on %v
				if strings.Contains(fmt.Sprintf(verb, holder), strings.Trim(fmt.Sprintf(as, secret), `[]"`)) {
					t.Errorf("%s of a %T shows the key", verb, holder)
				}
			}
		}
	}
}

func TestAPreparedKeyServesEachEngineAndWipesThem(t *testing.T) {
	key := must(must(GenerateKey(Falcon512)).Prepare())
	for _, engine := range []Engine{Rounding, Reference, FixedPoint} {
		options := &Options{Engine: engine}
		stream := must(key.NewSigner(options))
		must(stream.Write(message))
		batch := must(SignBatch([]SignItem{{Key: key, Message: message, Options: options}}))
		for _, signature := range append(batch, must(stream.Sign())) {
			expect(t, key.PublicKey().Verify(message, signature, nil), nil)
		}
	}
	for _, signer := range []*PrivateKey{key, must(GenerateKey(Falcon512))} {
		if _, err := signer.Sign(nil, message, &Options{Engine: 2}); err == nil {
			t.Error("signed with an unknown engine")
		}
	}
	key.Destroy()
	made := (*key.secret).forEngines
	for _, engine := range []Engine{Rounding, Reference, FixedPoint} {
		if data := made[engine].Data; len(data) == 0 || !bytes.Equal(data, make([]byte, len(data))) {
			t.Error("not wiped for engine", engine)
		}
	}
}

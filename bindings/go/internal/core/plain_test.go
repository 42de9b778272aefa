//go:build cgo

package core

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func mutated(random *rand.Rand, original []byte) []byte {
	b := bytes.Clone(original)
	switch at := random.IntN(len(b)); random.IntN(8) {
	case 0:
		b[at] ^= 1 << random.IntN(8)
	case 1:
		b[len(b)-1-at%4] ^= 1 << random.IntN(8)
	case 2:
		b[at%2] ^= 1 << random.IntN(8)
	case 3:
		b = b[:len(b)-1-at%3]
	case 4:
		b = append(b, make([]byte, 1+at%40)...)
	case 5:
		clear(b[at:min(len(b), at+3)])
	}
	return b
}

func TestPlainGoGivesTheResultsOfC(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	seen := map[error]bool{}
	for _, s := range Schemes {
		private, public, err := Generate(s, nil)
		if err != nil {
			t.Fatal(err)
		}
		for range 400 {
			message := make([]byte, 64)
			o := Options{Form: s.DefaultForm()}
			if s.Revision.bindsKey {
				o.Input = []int32{0, 3, 12, InputMu}[random.IntN(4)]
				o.Context = message[:random.IntN(2)*int(^o.Input>>8&1)]
			}
			signature := must(Sign(Key{s, private, false}, message, o, nil))
			if converted, err := s.Convert(signature, 1+random.Int32N(3)); err == nil {
				signature = converted
			}
			key := Key{s, public, false}
			o.Form = 1 + random.Int32N(6)
			switch random.IntN(12) {
			case 0:
				key.Data = mutated(random, public)
			case 1:
				o.Input, o.Context = random.Int32N(13), make([]byte, 128*random.IntN(3))
			case 2:
				message[0]++
			default:
				signature = mutated(random, signature)
			}
			want := Verify(key, message, signature, o)
			if got := plainVerify(key, message, signature, o); got != want {
				t.Fatalf("%s, %+v: C gives %v, and Go %v, for %x", s.Name, o, want, got, signature)
			}
			seen[want] = true
		}
	}
	for _, result := range []error{nil, SignatureInvalid, SignatureMalformed, SignatureForm, KeyMalformed, badForm, badOption} {
		if !seen[result] {
			t.Errorf("no case gave %v", result)
		}
	}
}

// With s2 = 0, s1 is the point itself.
func TestTheBoundsAreInclusive(t *testing.T) {
	for _, s := range Schemes {
		c := make([]int32, 1<<s.LogN)
		isShort := func() bool {
			_, short := s.ShortS1(slices.Repeat([]int32{1}, len(c)), c, make([]int32, len(c)))
			return short
		}
		for i, left := 0, []int32{34034726, 70265242}[s.LogN-9]; left > 0; i++ {
			for c[i] = 840; c[i]*c[i] > left; {
				c[i]--
			}
			left -= c[i] * c[i]
		}
		atTheBound := isShort()
		if c[len(c)-1] = q - 1; !atTheBound || isShort() {
			t.Errorf("%s has another bound on the norm", s.Name)
		}
		clear(c)
		if c[0] = q - 841; isShort() == s.Revision.bindsKey {
			t.Errorf("%s has another bound on a coefficient", s.Name)
		}
	}
}

func TestTheSizesAreThoseOfC(t *testing.T) {
	for _, s := range Schemes {
		if s.PublicKeySize() != s.size(1) || s.PrivateKeySize() != s.size(2) {
			t.Errorf("%s has other sizes in C", s.Name)
		}
	}
}

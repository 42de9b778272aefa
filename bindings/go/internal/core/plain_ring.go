package core

import (
	"math/bits"
	"sync"
)

// Arithmetic in Z_q[x] / (x^n + 1), on public values. A residue is from 0 to q - 1.

const q = 12289

// roots holds 7^rev(i), where 7 has order 2048 and rev reverses 10 bits. Both sizes use it.
var roots = sync.OnceValue(func() (table *[1024]uint32) {
	table = new([1024]uint32)
	for i, power := uint16(0), uint32(1); i < 1024; i, power = i+1, power*7%q {
		table[bits.Reverse16(i)>>6] = power
	}
	return table
})

func times(a int32, b uint32) int32 { return int32(uint32(a) * b % q) }

// reduced takes a value from -q to q - 1.
func reduced(a int32) int32 { return a + q&(a>>31) }

// ntt replaces a by its values at the odd powers of a root of order 2n, in bit-reversed order.
func ntt(a []int32) {
	table := roots()
	for blocks, half := 1, len(a)/2; half > 0; blocks, half = 2*blocks, half/2 {
		for block := range blocks {
			root := table[blocks+block]
			for i := 2 * half * block; i < 2*half*block+half; i++ {
				product := times(a[i+half], root)
				a[i], a[i+half] = reduced(a[i]+product-q), reduced(a[i]-product)
			}
		}
	}
}

// inverseNTT uses that the inverse of a block's root is minus the root of its mirror image.
func inverseNTT(a []int32) {
	table := roots()
	for blocks, half := len(a)/2, 1; blocks > 0; blocks, half = blocks/2, 2*half {
		for block := range blocks {
			root := table[2*blocks-1-block]
			for i := 2 * half * block; i < 2*half*block+half; i++ {
				a[i], a[i+half] = reduced(a[i]+a[i+half]-q), times(reduced(a[i+half]-a[i]), root)
			}
		}
	}
	for i := range a {
		a[i] = times(a[i], uint32(q-(q-1)/len(a))) // 1/n, since n divides q - 1
	}
}

// ShortS1 returns c - s2 h, centred, and whether (s1, s2) is short enough to be a signature.
// h is as the public key holds it, and is overwritten. h and c are residues.
func (s *Scheme) ShortS1(h, c, s2 []int32) (s1 []int32, short bool) {
	s1 = make([]int32, len(s2))
	for i, value := range s2 {
		s1[i] = reduced(value % q)
	}
	ntt(s1)
	if !s.Revision.keyInNTTForm {
		ntt(h)
	}
	for i := range s1 {
		s1[i] = times(s1[i], uint32(h[i]))
	}
	inverseNTT(s1)
	var squaredNorm int64
	var largest int32
	for i := range s1 {
		if s1[i] = reduced(c[i] - s1[i]); s1[i] > q/2 {
			s1[i] -= q
		}
		squaredNorm += int64(s1[i])*int64(s1[i]) + int64(s2[i])*int64(s2[i])
		largest = max(largest, s1[i], -s1[i])
	}
	return s1, squaredNorm <= normBounds[s.LogN-9] && largest <= s.Revision.s1Limit
}

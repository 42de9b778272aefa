// Bench prints the time of a Go call over that of the same call in a loop of C.
package main

/*
#cgo CFLAGS: -O2 -I${SRCDIR}/../../../../lib/include
#include <tercel/tercel.h>

#define SCHEME TERCEL_FALCON_512
static _Alignas(TERCEL_ALIGNMENT) uint8_t work[TERCEL_SIGN_WORK_BYTES(SCHEME)];
static _Alignas(TERCEL_ALIGNMENT) uint8_t memory[TERCEL_PREPARED_PRIVATE_KEY_BYTES(SCHEME)];
static const tercel_options options = {.form = TERCEL_FORM_COMPRESSED};
static const uint8_t message[32];
static tercel_private_key prepared;

static int prepare(const uint8_t *private_key) {
    const tercel_private_key key = {SCHEME, private_key, TERCEL_PRIVATE_KEY_BYTES(SCHEME), false};
    return tercel_prepare_private_key(&prepared, memory, sizeof memory, &key, work, sizeof work);
}

static int sign_times(int count) {
    uint8_t out[TERCEL_SIGNATURE_MAX_BYTES(SCHEME)];
    size_t len;
    int failed = 0;
    while (count-- > 0) {
        failed |= tercel_sign(out, sizeof out, &len, &prepared, message, sizeof message, &options,
                              NULL, work, sizeof work);
    }
    return failed;
}

static int verify_times(int count, const uint8_t *public_key, const uint8_t *signature, size_t len) {
    const tercel_public_key key = {SCHEME, public_key, TERCEL_PUBLIC_KEY_BYTES(SCHEME), false};
    int failed = 0;
    while (count-- > 0) {
        failed |= tercel_verify(signature, len, &key, message, sizeof message, &options, work,
                                sizeof work);
    }
    return failed;
}
*/
import "C"

import (
	"fmt"
	"log"
	"slices"
	"time"

	"tercel.invalid/tercel.git/bindings/go/tercel"
)

const rounds = 101

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func succeed(result C.int) {
	if result != 0 {
		log.Fatalf("the C call failed with %d", result)
	}
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func compare(name string, calls int, inGo func(), inC func(calls C.int) C.int) {
	var ours, theirs, ratios []float64
	for round := range rounds {
		start := time.Now()
		for range calls {
			inGo()
		}
		middle := time.Now()
		succeed(inC(C.int(calls)))
		theirs = append(theirs, time.Since(middle).Seconds()*1e6/float64(calls))
		ours = append(ours, middle.Sub(start).Seconds()*1e6/float64(calls))
		ratios = append(ratios, ours[round]/theirs[round])
	}
	fmt.Printf("go.falcon-512.%[1]s.overhead\t%.3[2]f\ngo.falcon-512.%[1]s.us\t%.2[3]f\ngo.falcon-512.%[1]s.c-us\t%.2[4]f\n",
		name, median(ratios), median(ours), median(theirs))
}

func main() {
	key := must(must(tercel.GenerateKey(tercel.Falcon512)).Prepare())
	message := make([]byte, 32)
	signature, public := must(key.Sign(nil, message, nil)), key.PublicKey().Bytes()
	succeed(C.prepare((*C.uint8_t)(&must(key.Bytes())[0])))

	compare("verify", 1000, func() { must(0, key.PublicKey().Verify(message, signature, nil)) },
		func(calls C.int) C.int {
			return C.verify_times(calls, (*C.uint8_t)(&public[0]), (*C.uint8_t)(&signature[0]), C.size_t(len(signature)))
		})
	compare("sign-prepared", 200, func() { must(key.Sign(nil, message, nil)) },
		func(calls C.int) C.int { return C.sign_times(calls) })
}

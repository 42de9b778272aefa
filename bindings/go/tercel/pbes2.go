package tercel

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/des"
	"crypto/rand"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/asn1"
	"errors"
	"hash"
	"slices"

	"golang.org/x/crypto/pbkdf2"
	"golang.org/x/crypto/scrypt"
)

// Encrypted keys: EncryptedPrivateKeyInfo under PBES2 (RFC 8018).

const (
	maxIterations = 10_000_000
	maxScryptCost = 1 << 23
)

var (
	oidPBES2  = asn1.ObjectIdentifier{1, 2, 840, 113549, 1, 5, 13}
	oidPBKDF2 = asn1.ObjectIdentifier{1, 2, 840, 113549, 1, 5, 12}
	oidScrypt = asn1.ObjectIdentifier{1, 3, 6, 1, 4, 1, 11591, 4, 11}
	oidAES256 = asn1.ObjectIdentifier{2, 16, 840, 1, 101, 3, 4, 1, 42}

	errUnsupported = keyError("it is encrypted in an unsupported way")
	errCostly      = keyError("its encryption costs more than the limit")
)

var ciphers = map[string]struct {
	keySize, blockSize int
	new                func(key []byte) (cipher.Block, error)
}{
	"2.16.840.1.101.3.4.1.2":  {16, aes.BlockSize, aes.NewCipher},
	"2.16.840.1.101.3.4.1.22": {24, aes.BlockSize, aes.NewCipher},
	oidAES256.String():        {32, aes.BlockSize, aes.NewCipher},
	"1.2.840.113549.3.7":      {24, des.BlockSize, des.NewTripleDESCipher},
}

var hashes = map[string]func() hash.Hash{
	"1.2.840.113549.2.7": sha1.New, "1.2.840.113549.2.8": sha256.New224, "1.2.840.113549.2.9": sha256.New,
	"1.2.840.113549.2.10": sha512.New384, "1.2.840.113549.2.11": sha512.New,
	"1.2.840.113549.2.12": sha512.New512_224, "1.2.840.113549.2.13": sha512.New512_256,
}

// derive checks the costs before it asks for a passphrase, which is nil if there is none.
func derive(kdf asn1.RawValue, passphrase []byte, size int) ([]byte, error) {
	oid, parameters, _ := identifier(kdf)
	rest := fields(parameters.FullBytes)
	var salt []byte
	if len(rest) == 0 || !decode(rest[0].FullBytes, &salt) {
		return nil, errUnsupported
	}
	var counts []int
	var count int64
	for rest = rest[1:]; len(rest) > 0 && decode(rest[0].FullBytes, &count) && count > 0; rest = rest[1:] {
		counts = append(counts, int(min(count, maxIterations+1)))
	}
	// The key's length may follow the costs.
	costs := func(n int) bool { return len(counts) == n || len(counts) == n+1 && counts[n] == size }
	digest := sha1.New
	if len(rest) == 1 {
		prf, _, _ := identifier(rest[0])
		digest = hashes[prf.String()]
	}
	isScrypt := oid.Equal(oidScrypt) && costs(3) && len(rest) == 0
	switch isPBKDF2 := oid.Equal(oidPBKDF2) && costs(1) && len(rest) <= 1 && digest != nil; {
	case isPBKDF2 && counts[0] > maxIterations, isScrypt && counts[0] > maxScryptCost/counts[1]/counts[2]:
		return nil, errCostly
	case !isPBKDF2 && !isScrypt:
		return nil, errUnsupported
	case passphrase == nil:
		return nil, ErrPassphrase
	case isPBKDF2:
		return pbkdf2.Key(passphrase, salt, counts[0], size, digest), nil
	}
	key, err := scrypt.Key(passphrase, salt, counts[0], counts[1], counts[2], size)
	if err != nil {
		return nil, errUnsupported
	}
	return key, nil
}

// cbc returns the keyed cipher and the IV that an AlgorithmIdentifier describes.
func cbc(algorithm asn1.RawValue, passphrase []byte) (block cipher.Block, iv []byte, err error) {
	oid, parameters, _ := identifier(algorithm)
	steps := fields(parameters.FullBytes)
	if !oid.Equal(oidPBES2) || len(steps) != 2 {
		return nil, nil, errUnsupported
	}
	oid, parameters, _ = identifier(steps[1])
	chosen, known := ciphers[oid.String()]
	if !known || !decode(parameters.FullBytes, &iv) || len(iv) != chosen.blockSize {
		return nil, nil, errUnsupported
	}
	key, err := derive(steps[0], passphrase, chosen.keySize)
	if err != nil {
		return nil, nil, err
	}
	defer clear(key)
	block, err = chosen.new(key)
	return block, iv, err
}

func padding(length int) []byte { return bytes.Repeat([]byte{byte(length)}, length) }

func decrypt(algorithm, data asn1.RawValue, passphrase []byte) ([]byte, error) {
	var text []byte
	if !decode(data.FullBytes, &text) {
		return nil, errDamaged
	}
	block, iv, err := cbc(algorithm, passphrase)
	if err != nil {
		return nil, err
	} else if len(text) == 0 || len(text)%len(iv) != 0 {
		return nil, errDamaged
	}
	plain := make([]byte, len(text))
	cipher.NewCBCDecrypter(block, iv).CryptBlocks(plain, text)
	last := int(plain[len(plain)-1])
	if last == 0 || last > len(iv) || !bytes.HasSuffix(plain, padding(last)) {
		clear(plain)
		return nil, ErrPassphrase
	}
	return plain[:len(plain)-last], nil
}

// EncryptedDER returns [PrivateKey.DER], encrypted as the tool does it. The passphrase must not be
// empty.
func (k *PrivateKey) EncryptedDER(passphrase []byte) ([]byte, error) {
	if len(passphrase) == 0 {
		return nil, errors.New("tercel: an empty passphrase protects nothing")
	}
	plain, err := k.DER()
	if err != nil {
		return nil, err
	}
	defer clear(plain)
	random := make([]byte, 32)
	rand.Read(random) // which ends the program if it fails
	kdf := []any{oidScrypt, []any{random[:16], 1 << 14, 8, 5}}
	algorithm := asn1.RawValue{FullBytes: encode([]any{oidPBES2, []any{kdf, []any{oidAES256, random[16:]}}})}
	block, iv, err := cbc(algorithm, passphrase)
	if err != nil {
		return nil, err
	}
	text := slices.Concat(plain, padding(len(iv)-len(plain)%len(iv)))
	cipher.NewCBCEncrypter(block, iv).CryptBlocks(text, text)
	return encode([]any{algorithm, text}), nil
}

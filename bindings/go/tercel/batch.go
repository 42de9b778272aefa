package tercel

import (
	"fmt"
	"slices"

	"tercel.invalid/tercel.git/bindings/go/internal/core"
)

// itemsPerCall bounds the memory that is pinned at once.
const itemsPerCall = 256

// SignItem is a message for [SignBatch].
type SignItem struct {
	Key     *PrivateKey
	Message []byte
	Options *Options
}

// VerifyItem is a signature for [VerifyBatch].
type VerifyItem struct {
	Key                *PublicKey
	Message, Signature []byte
	Options            *Options
}

// SignBatch signs the items in the lanes of one core. They may differ in key, scheme and options.
// If an item fails, it returns that item's error and no signatures.
func SignBatch(items []SignItem) ([][]byte, error) {
	batch := make([]*core.Item, len(items))
	for i, item := range items {
		s, err := item.Key.borrow()
		if err != nil {
			return nil, fmt.Errorf("%w (item %d)", err, i)
		}
		defer s.release()
		key, err := s.keyFor(item.Options)
		if err != nil {
			return nil, fmt.Errorf("%w (item %d)", err, i)
		}
		batch[i] = &core.Item{Key: key, Message: item.Message, Options: item.Options.forKey(item.Key.public)}
	}
	for part := range slices.Chunk(batch, itemsPerCall) {
		core.SignBatch(part)
	}
	signatures := make([][]byte, len(items))
	for i, item := range batch {
		if item.Err != nil {
			return nil, fmt.Errorf("%w (item %d)", explain(item.Err), i)
		}
		signatures[i] = item.Signature
	}
	return signatures, nil
}

// VerifyAll returns nil only if there is an item and all are valid. Otherwise it returns the first
// item's error, or for no items an [ErrSignature].
func VerifyAll(items []VerifyItem) error {
	if len(items) == 0 {
		return fmt.Errorf("%w: there is none to verify", ErrSignature)
	}
	for i, err := range VerifyBatch(items) {
		if err != nil {
			return fmt.Errorf("%w (item %d)", err, i)
		}
	}
	return nil
}

// VerifyBatch returns what [PublicKey.Verify] would for each item, using the lanes of one core.
// For one verdict, call [VerifyAll].
func VerifyBatch(items []VerifyItem) []error {
	batch := make([]core.Item, len(items))
	var usable []*core.Item
	for i, item := range items {
		if !item.Key.missing() {
			batch[i] = core.Item{Key: item.Key.key, Message: item.Message, Signature: item.Signature,
				Options: item.Options.forKey(item.Key)}
			usable = append(usable, &batch[i])
		}
	}
	for part := range slices.Chunk(usable, itemsPerCall) {
		core.VerifyBatch(part)
	}
	results := make([]error, len(items))
	for i, item := range items {
		if results[i] = explain(batch[i].Err); item.Key.missing() {
			results[i] = errNoKey
		}
	}
	return results
}

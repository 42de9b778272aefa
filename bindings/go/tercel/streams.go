package tercel

import (
	"errors"

	"tercel.invalid/tercel.git/bindings/go/internal/core"
)

var errFinished = errors.New("tercel: the stream is finished, or was never started")

// A Signer signs a message that is written to it in pieces. It serves one goroutine at a time.
type Signer struct {
	key    *PrivateKey
	stream core.Stream
}

// NewSigner starts a signature, with the operating system's randomness.
func (k *PrivateKey) NewSigner(options *Options) (*Signer, error) {
	s, err := k.borrow()
	if err != nil {
		return nil, err
	}
	defer s.release()
	key, err := s.keyFor(options)
	if err != nil {
		return nil, err
	}
	stream, err := core.StartSigning(key, options.forKey(k.public))
	if err != nil {
		return nil, explain(err)
	}
	return &Signer{k, stream}, nil
}

// borrow keeps the key, to which the stream refers, whole for one call.
func (w *Signer) borrow() (*secret, error) {
	if w.stream == nil {
		return nil, errFinished
	}
	return w.key.borrow()
}

// Write adds to the message.
func (w *Signer) Write(piece []byte) (int, error) {
	s, err := w.borrow()
	if err != nil {
		return 0, err
	}
	defer s.release()
	return update(w.stream, piece)
}

// Sign ends the stream, and returns the signature of all that was written.
func (w *Signer) Sign() ([]byte, error) {
	s, err := w.borrow()
	if err != nil {
		return nil, err
	}
	defer s.release()
	signature, err := w.stream.Finish()
	if w.stream = nil; err != nil {
		return nil, explain(err)
	}
	return signature, nil
}

// A Verifier verifies a message that is written to it in pieces. It serves one goroutine at a time.
type Verifier struct{ stream core.Stream }

// NewVerifier starts a verification. It gives [ErrSignature] at once for a wrong length or header.
func (k *PublicKey) NewVerifier(signature []byte, options *Options) (*Verifier, error) {
	if k.missing() {
		return nil, errNoKey
	}
	stream, err := core.StartVerifying(k.key, signature, options.forKey(k))
	if err != nil {
		return nil, explain(err)
	}
	return &Verifier{stream}, nil
}

// Write adds to the message.
func (w *Verifier) Write(piece []byte) (int, error) {
	if w.stream == nil {
		return 0, errFinished
	}
	return update(w.stream, piece)
}

// Verify ends the stream, and returns what [PublicKey.Verify] would for all that was written.
func (w *Verifier) Verify() error {
	if w.stream == nil {
		return errFinished
	}
	_, err := w.stream.Finish()
	w.stream = nil
	return explain(err)
}

func update(stream core.Stream, piece []byte) (int, error) {
	if err := stream.Update(piece); err != nil {
		return 0, explain(err)
	}
	return len(piece), nil
}

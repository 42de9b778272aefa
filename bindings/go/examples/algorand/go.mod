module algorand

go 1.24.0

replace tercel.invalid/tercel.git => ../../../..

require (
	filippo.io/edwards25519 v1.2.0
	github.com/cosmos/go-bip39 v1.0.0
	tercel.invalid/tercel.git v0.0.0-00010101000000-000000000000
)

require (
	golang.org/x/crypto v0.48.0 // indirect
	golang.org/x/text v0.34.0 // indirect
)

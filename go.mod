module tercel.invalid/tercel.git

go 1.24.0

require (
	golang.org/x/crypto v0.48.0
	golang.org/x/text v0.34.0
)

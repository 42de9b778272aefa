module tercel.invalid/tercel.git

go 1.24

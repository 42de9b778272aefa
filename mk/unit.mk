# The C unit tests.

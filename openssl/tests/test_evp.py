"""Runs the cases of evp_test.c, each in a process of its own."""


def test_evp_calls(openssl):
    program = str(openssl.modules / "evp_test")
    _, planted_leak, *cases = openssl.run([program])[1].split()
    assert len(cases) >= 7
    for case in cases:
        assert openssl.run([program, case]) == (0, ""), case
    if openssl.is_sanitized:
        assert "LeakSanitizer: detected memory leaks" in openssl.run([program, planted_leak])[1]

"""Runs the cases of evp_test.c, each in a process of its own."""

import pytest


def test_evp_calls(openssl):
    program = str(openssl.modules / "evp_test")
    _, planted_leak, *cases = openssl.run([program])[1].split()
    assert len(cases) >= 7
    for case in cases:
        assert openssl.run([program, case]) == (0, ""), case
    if openssl.is_sanitized:
        assert "LeakSanitizer: detected memory leaks" in openssl.run([program, planted_leak])[1]


@pytest.mark.only("system", "current")
def test_no_thread_handler_outlives_the_context(openssl):
    """The fault would be inside libcrypto, where AddressSanitizer does not look."""
    valgrind = ["/usr/bin/valgrind", "-q", "--error-exitcode=9", "--undef-value-errors=no"]
    case = [openssl.modules / "evp_test", "a_thread_outlives_its_context"]
    assert openssl.run(valgrind + case) == (0, "")


@pytest.mark.only("system")
def test_a_host_with_its_own_copy_of_libcrypto(openssl):
    program = openssl.modules / "evp_test_static"
    for case in ["copied_streams_agree", "a_thread_outlives_its_context"]:
        assert openssl.run([program, case]) == (0, ""), case

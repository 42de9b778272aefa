"""nginx with the directives of docs/guide/openssl.md, a Falcon certificate and an ECDSA one."""

import os
import re
import socket
import subprocess
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
NGINX = ROOT / "build/env/nginx/bin/nginx"
DIRECTIVES = re.search("```nginx\n(.*?)```", (ROOT / "docs/guide/openssl.md").read_text(), re.S)[1]
CONFIG = """
daemon off; master_process off; user root root; pid nginx.pid; events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; scgi_temp_path .;
    uwsgi_temp_path .;
    server {{ listen unix:tls ssl; return 200; {} }}
}}
"""


def is_listening():
    with socket.socket(socket.AF_UNIX) as probe:
        return probe.connect_ex("tls") == 0


@pytest.mark.parametrize(
    "left_out, chosen",
    [(None, "falcon512"), ("ssl_prefer_server_ciphers", "ecdsa"), ("ssl_conf_command", "ecdsa")],
)
@pytest.mark.only("current")
def test_falcon_is_chosen_only_with_both_directives(openssl, left_out, chosen):
    if not NGINX.exists():
        pytest.skip("nginx is missing: run 'make setup AREAS=nginx'")
    openssl.new_root("root", "ed25519")
    openssl.issue("falcon", "falcon512", "root")
    openssl.issue("ecdsa", "EC -pkeyopt group:P-256", "root")
    Path("nginx.conf").write_text(CONFIG.format(re.sub(f"{left_out} [^;]*;", "", DIRECTIVES)))

    # This nginx links OpenSSL 3, and so takes the module that was built for the system's.
    modules = {"OPENSSL_MODULES": os.environ["OPENSSL_BUILD"] + "/system"}
    command = [NGINX, "-p", Path.cwd(), "-c", "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command, env=openssl.env | modules) as server:
        try:
            while not is_listening():
                assert server.poll() is None
                time.sleep(0.02)
            connect = "s_client -unix tls -verify_return_error -CAfile root.crt"
            assert f"Peer signature type: {chosen}" in openssl(connect)
            openssl.env["OPENSSL_CONF"] = os.devnull
            assert "Peer signature type: ecdsa" in openssl(connect)
        finally:
            server.kill()

"""Keys and signatures go both ways between the tool and other Falcon libraries.

Each peer takes `COMMAND SIZE FORM`, in a folder with fixed file names:
keygen writes peer.key and peer.pub, sign writes message.sig, and verify prints its verdict.
"""

from pathlib import Path

import pytest

# Each peer's program, and the options that write its private and its public keys.
PEERS = {
    "bouncy-castle": (
        'java -XX:TieredStopAtLevel=1 -cp "$PEERS:$PEERS/bcprov-jdk18on.jar" BouncyCastle',
        "--encoding der --layout bc",
        "--encoding der",
    ),
    "liboqs": ('"$PEERS/liboqs"', "--encoding raw", "--encoding raw"),
    "noble": ('node "$PEERS/noble.mjs"', "--encoding raw", "--encoding raw"),
}
CASES = [
    (peer, size, form)
    for peer in PEERS
    for size in (512, 1024)
    for form in ("compressed", "padded")
    if (peer, form) != ("bouncy-castle", "padded")
]


@pytest.mark.parametrize("key_from", ["tercel", "peer"])
@pytest.mark.parametrize("peer, size, form", CASES)
def test_each_side_signs_for_the_other(shell, peer, size, form, key_from):
    program, private, public = PEERS[peer]

    def ask(command):
        return shell(f"{program} {command} {size} {form}").strip()

    def export(source, name):
        shell(f"tercel convert key {source} --no-passphrase {private} -o {name}.key")
        shell(f"tercel convert key {source} --public {public} -o {name}.pub")

    if key_from == "peer":
        ask("keygen")
        export("peer.key", "again")
        shell("cmp peer.key again.key; cmp peer.pub again.pub")
    else:
        shell(f"tercel keygen --scheme falcon-{size} --no-passphrase -o own")
        export("own.key", "peer")

    Path("message").write_bytes(bytes(range(256)))
    ask("sign")
    shell(f"tercel verify -p peer.pub --format {form} message")

    Path("message").write_bytes(b"another message")
    shell("tercel verify -p peer.pub message", status=1)
    assert ask("verify") == "invalid"

    shell(f"tercel sign -k peer.key --format {form} message")
    assert ask("verify") == "valid"

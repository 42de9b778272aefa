// @noble/post-quantum as a peer, on raw keys. test_peers.py describes the commands.
import { readFileSync as load, writeFileSync as store } from "node:fs";
import * as falcon from "@noble/post-quantum/falcon.js";

const [command, size, form] = process.argv.slice(2);
const scheme = falcon[`falcon${size}${form === "padded" ? "padded" : ""}`];

if (command === "keygen") {
  const { secretKey, publicKey } = scheme.keygen();
  store("peer.key", secretKey);
  store("peer.pub", publicKey);
} else if (command === "sign") {
  store("message.sig", scheme.sign(load("message"), load("peer.key")));
} else {
  const valid = scheme.verify(load("message.sig"), load("message"), load("peer.pub"));
  console.log(valid ? "valid" : "invalid");
}

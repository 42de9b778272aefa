import { setUpSigning } from "./signing.js";
import { setUpSpeed } from "./speed.js";
import { setUpVerifying } from "./verifying.js";

setUpVerifying();
setUpSigning();
setUpSpeed();

// A file that misses its slot would replace the page, and the key made in it.
for (const name of ["dragover", "drop"]) {
  document.addEventListener(name, (event) => {
    if (!(event.target instanceof HTMLInputElement)) event.preventDefault();
  });
}

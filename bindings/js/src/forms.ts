// The encodings of a signature. Neither call verifies it.
import {
  Size,
  check,
  core,
  put,
  reserve,
  room,
  schemeNumber,
  scoped,
  take,
  wordAt,
} from "./core.js";
import { checkBytes, checkNoMore, lookUp } from "./errors.js";
import { type Form, forms } from "./options.js";
import type { Scheme } from "./scheme.js";

/** The form of a well-formed signature. One that is both compressed and padded counts as padded. */
export function signatureForm(scheme: Scheme, signature: Uint8Array, ...extra: []): Form {
  checkNoMore(extra);
  return scoped(() => {
    const [form, given] = [reserve(4), put(checkBytes(signature, "signature"))];
    check(core.tercel_signature_form(form, schemeNumber(scheme), ...given));
    return [...forms].find(([, number]) => number === wordAt(form))![0] as Form;
  });
}

/** The same signature in another form. */
export function convertSignature(
  scheme: Scheme,
  signature: Uint8Array,
  form: Form,
  ...extra: []
): Uint8Array<ArrayBuffer> {
  checkNoMore(extra);
  const [number, wanted] = [schemeNumber(scheme), lookUp(forms, form, "form")];
  return scoped(() => {
    const [out, length] = [room(number, Size.Signature), reserve(4)];
    const given = put(checkBytes(signature, "signature"));
    check(core.tercel_convert_signature(...out, length, number, ...given, wanted));
    return take(out[0], wordAt(length));
  });
}

// Finds the key of a certificate, a request or CMS signed data. Nothing is validated.
import { type AsnType, BitString, Constructed, Integer, ObjectIdentifier, Sequence } from "asn1js";
import { type Field, fieldsOf, isTagged } from "./asn1.js";
import { TercelError } from "./errors.js";

const SIGNED_DATA = "1.2.840.113549.1.7.2";

/** The one value that the parent's field [0] holds. */
function onlyInZeroth(parent: Field): AsnType {
  const zeroth = fieldsOf(parent).find((field) => isTagged(field, 0));
  const [only, another] = zeroth instanceof Constructed ? zeroth.valueBlock.value : [];
  if (!only || another) throw new TercelError("the CMS message has no certificate, or several");
  return only;
}

const letterOf = (field: Field) =>
  field instanceof Sequence ? "S" : field instanceof Integer ? "I" : isTagged(field, 0) ? "0" : "?";

/** The SubjectPublicKeyInfo, or nothing if the value is none of the three. */
export function keyOfCertificate(value: AsnType): Field {
  const [kind] = fieldsOf(value);
  const isCms = kind instanceof ObjectIdentifier && kind.getValue() === SIGNED_DATA;
  const [signed, , signature, more] = fieldsOf(isCms ? onlyInZeroth(onlyInZeroth(value)) : value);
  if (!(signature instanceof BitString) || more) return undefined;
  const fields = fieldsOf(signed).filter((field, i) => i > 0 || !isTagged(field, 0)); // the version
  const shape = fields.map(letterOf).join("");
  if (shape.startsWith("ISSSSS")) return fields[5];
  if (shape === "ISS" || shape === "ISS0") return fields[2];
  throw new TercelError("this is signed, but is no certificate or request");
}

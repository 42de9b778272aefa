// asn1js, with one error for every value of the wrong shape.
import {
  type AsnType,
  BitString,
  Constructed,
  Integer,
  ObjectIdentifier,
  OctetString,
  Sequence,
  fromBER,
} from "asn1js";
import { TercelError } from "./errors.js";

export type Field = AsnType | undefined;

export function damaged(): never {
  throw new TercelError("the DER is damaged, or is not a key of this kind");
}

/** The value that the bytes start with, in BER. */
export function first(ber: Uint8Array): AsnType {
  try {
    const { offset, result } = fromBER(ber);
    return offset === -1 ? damaged() : result;
  } catch {
    return damaged();
  }
}

/** Whether every length is in its one shortest form, and no string is in pieces. */
function isDer(value: AsnType): boolean {
  const { idBlock, lenBlock } = value;
  const digits = lenBlock.length < 0x80 ? 0 : Math.ceil(lenBlock.length.toString(16).length / 2);
  const isShortest = !lenBlock.isIndefiniteForm && lenBlock.blockLength === 1 + digits;
  if (!(value instanceof Constructed)) return isShortest && !idBlock.isConstructed;
  const inner = value.valueBlock.value;
  const length = inner.reduce((sum, field) => sum + field.blockLength, 0);
  return isShortest && idBlock.isConstructed && length === lenBlock.length && inner.every(isDer);
}

/** The value that is all of the bytes, in DER. */
export function decode(der: Uint8Array): AsnType {
  const value = first(der);
  return value.blockLength === der.length && isDer(value) ? value : damaged();
}

export function fieldsOf(field: Field, most = Infinity): AsnType[] {
  const fields = field instanceof Sequence ? field.valueBlock.value : damaged();
  return fields.length <= most ? fields : damaged();
}

export const octetsOf = (field: Field) =>
  field instanceof OctetString ? field.valueBlock.valueHexView : damaged();

export const bitsOf = (field: Field) =>
  field instanceof BitString && field.valueBlock.unusedBits === 0
    ? field.valueBlock.valueHexView
    : damaged();

/** NaN for anything but an integer from 0 up in its shortest form, and Infinity for a long one. */
export function countOf(field: Field): number {
  const digits = field instanceof Integer ? field.valueBlock.valueHexView : [];
  const [high = 0x80, next = 0x80] = digits;
  if (high >= 0x80 || (high === 0 && next < 0x80)) return NaN;
  return digits.length > 6 ? Infinity : Number((field as Integer).toBigInt());
}

/** An AlgorithmIdentifier. */
export function identifierOf(field: Field): [oid: string, parameters: Field] {
  const [oid, parameters] = fieldsOf(field, 2);
  if (!(oid instanceof ObjectIdentifier)) damaged();
  // An arc that starts with the byte 80 is not in its shortest form.
  const arcs = oid.valueBeforeDecodeView.subarray(2);
  if (arcs.some((byte, i) => byte === 0x80 && (arcs[i - 1] ?? 0) < 0x80)) damaged();
  return [oid.getValue(), parameters];
}

const CONTEXT_SPECIFIC = 3;

/** Whether the field is [number]. */
export const isTagged = (field: Field, number: number) =>
  field?.idBlock.tagClass === CONTEXT_SPECIFIC && field.idBlock.tagNumber === number;

export const sequence = (...value: AsnType[]) => new Sequence({ value });
export const octets = (valueHex: Uint8Array) => new OctetString({ valueHex });
export const integer = (value: number) => new Integer({ value });
export const identifier = (value: string, ...parameters: AsnType[]) =>
  sequence(new ObjectIdentifier({ value }), ...parameters);
export const encode = (value: AsnType) => new Uint8Array(value.toBER());

// Unpacks the engine. LZMA makes it a quarter smaller than gzip does, and browsers have no decoder for it. The decoders
// on npm would take back much of that, and take several times as long. The build checks this one on every engine.

/** The chance of a 0 bit, out of 2048, in each of `count` contexts. */
const chances = (count: number): Uint16Array => new Uint16Array(count).fill(1024);

class RangeDecoder {
  readonly #input: Uint8Array;
  #position: number;
  #range = 0xffffffff;
  #code: number;

  constructor(input: Uint8Array, start: number) {
    this.#input = input;
    this.#code = new DataView(input.buffer, input.byteOffset).getUint32(start + 1);
    this.#position = start + 5;
  }

  /** With no context, 0 and 1 are equally likely. */
  bit(contexts?: Uint16Array, index = 0): number {
    const bound = contexts ? (this.#range >>> 11) * contexts[index] : this.#range >>> 1;
    const bit = this.#code >= bound ? 1 : 0;
    this.#range = bit && contexts ? this.#range - bound : bound;
    this.#code -= bit * bound;
    if (contexts) contexts[index] += bit ? -(contexts[index] >> 5) : (2048 - contexts[index]) >> 5;
    if (this.#range < 1 << 24) {
      this.#range *= 256;
      this.#code = this.#code * 256 + this.#input[this.#position++];
    }
    return bit;
  }

  /** A number whose bits each depend on those before: the highest first, or the lowest. */
  tree(contexts: Uint16Array, offset: number, bits: number, lowestFirst = false): number {
    let [node, reversed] = [1, 0];
    for (let index = 0; index < bits; index++) {
      const bit = this.bit(contexts, offset + node);
      node = node * 2 + bit;
      reversed |= bit << index;
    }
    return lowestFirst ? reversed : node - (1 << bits);
  }
}

/** Decodes a `.lzma` file whose header states its size. */
export function unpack(packed: Uint8Array): Uint8Array<ArrayBuffer> {
  const [literalBits, literalPositionBits, positionBits] = [
    packed[0] % 9,
    Math.floor(packed[0] / 9) % 5,
    Math.floor(packed[0] / 45),
  ];
  const output = new Uint8Array(new DataView(packed.buffer, packed.byteOffset).getUint32(5, true));
  const decoder = new RangeDecoder(packed, 13);
  const [isMatch, isLongRepeat, isRepeat, slots, middleBits, lowBits, matchLengths, repeatLengths] = [
    192, 192, 48, 256, 128, 16, 514, 514,
  ].map(chances);
  const literals = chances(0x300 << (literalBits + literalPositionBits));
  const distances = [0, 0, 0, 0];
  let [at, state] = [0, 0];

  const readLiteral = (): number => {
    const offset =
      0x300 * (((at & ((1 << literalPositionBits) - 1)) << literalBits) + ((output[at - 1] ?? 0) >> (8 - literalBits)));
    // After a match, the byte that would have continued it is a context for as long as the bits agree.
    let expected = state < 7 ? -1 : output[at - distances[0] - 1];
    let node = 1;
    for (let shift = 7; shift >= 0; shift--) {
      const expectedBit = (expected >> shift) & 1;
      const bit = decoder.bit(literals, offset + (expected < 0 ? 0 : (1 + expectedBit) << 8) + node);
      if (bit !== expectedBit) expected = -1;
      node = node * 2 + bit;
    }
    return node - 256;
  };
  const readLength = (contexts: Uint16Array, phase: number): number => {
    if (!decoder.bit(contexts, 0)) return 2 + decoder.tree(contexts, 2 + phase * 8, 3);
    return decoder.bit(contexts, 1)
      ? 18 + decoder.tree(contexts, 258, 8)
      : 10 + decoder.tree(contexts, 130 + phase * 8, 3);
  };
  const readDistance = (length: number): number => {
    const slot = decoder.tree(slots, Math.min(length - 2, 3) * 64, 6);
    if (slot < 4) return slot;
    const bits = (slot >> 1) - 1;
    const base = (2 | (slot & 1)) << bits;
    if (slot < 14) return base + decoder.tree(middleBits, base - slot, bits, true);
    let high = 0;
    for (let index = 4; index < bits; index++) high = high * 2 + decoder.bit();
    return base + high * 16 + decoder.tree(lowBits, 0, 4, true);
  };

  while (at < output.length) {
    const phase = at & ((1 << positionBits) - 1);
    if (!decoder.bit(isMatch, state * 16 + phase)) {
      output[at] = readLiteral();
      at++;
      state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
      continue;
    }
    let length = 1;
    if (!decoder.bit(isRepeat, state)) {
      length = readLength(matchLengths, phase);
      distances.unshift(readDistance(length));
      distances.pop();
      state = state < 7 ? 7 : 10;
    } else {
      let which = 0;
      while (which < 3 && decoder.bit(isRepeat, 12 * (which + 1) + state)) which++;
      if (which > 0) distances.unshift(...distances.splice(which, 1));
      if (which > 0 || decoder.bit(isLongRepeat, state * 16 + phase)) length = readLength(repeatLengths, phase);
      state = state >= 7 ? 11 : length === 1 ? 9 : 8;
    }
    for (const end = at + length; at < end; at++) output[at] = output[at - distances[0] - 1];
  }
  return output;
}

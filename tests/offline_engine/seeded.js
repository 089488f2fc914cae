import { createCipheriv, createHash } from "node:crypto";

/** A `random` function that gives the same numbers for the same seed. */
export function seeded(seed) {
  const stream = createCipheriv("aes-256-ctr", createHash("sha256").update(String(seed)).digest(), Buffer.alloc(16));
  let block = Buffer.alloc(0);
  let used = 0;
  return () => {
    if (used === block.length) [block, used] = [stream.update(Buffer.alloc(1024)), 0];
    used += 4;
    return block.readUInt32LE(used - 4) / 2 ** 32;
  };
}

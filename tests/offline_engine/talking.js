// The other end of tests/support/node.py.

import { once } from "node:events";
import { readFileSync } from "node:fs";

export const question = () => JSON.parse(readFileSync(0, "utf8"));

export async function answer(value) {
  if (!process.stdout.write(`${JSON.stringify(value)}\n`)) await once(process.stdout, "drain");
}

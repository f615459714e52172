# Masks and shifts. (ushr -1 1) is the greatest value of its sort.

- name: and-zero
  vars: {x: int|long}
  match: (bit-and x 0)
  result: 0

- name: and-ones
  vars: {x: int|long}
  match: (bit-and x -1)
  result: x

- name: and-self
  vars: {x: int|long}
  match: (bit-and x x)
  result: x

- name: or-zero
  vars: {x: int|long}
  match: (bit-or x 0)
  result: x

- name: or-ones
  vars: {x: int|long}
  match: (bit-or x -1)
  result: -1

- name: or-self
  vars: {x: int|long}
  match: (bit-or x x)
  result: x

- name: xor-zero
  vars: {x: int|long}
  match: (bit-xor x 0)
  result: x

- name: xor-self
  vars: {x: int|long}
  match: (bit-xor x x)
  result: 0

- name: xor-twice
  vars: {x y: int|long}
  match: (bit-xor (bit-xor x y) y)
  result: x

- name: and-absorbs
  vars: {x y: int|long}
  match: (bit-and x (bit-or x y))
  result: x

- name: or-absorbs
  vars: {x y: int|long}
  match: (bit-or x (bit-and x y))
  result: x

# Constant masks.
- name: join-ands
  vars: {x: int|long, c d: const int|long}
  match: (bit-and (bit-and x c) d)
  result: (bit-and x (bit-and c d))

- name: join-ors
  vars: {x: int|long, c d: const int|long}
  match: (bit-or (bit-or x c) d)
  result: (bit-or x (bit-or c d))

- name: join-xors
  vars: {x: int|long, c d: const int|long}
  match: (bit-xor (bit-xor x c) d)
  result: (bit-xor x (bit-xor c d))

- name: mask-drops-set-bits
  vars: {x: int|long, c d: const int|long}
  match: (bit-and (bit-or x c) d)
  when: (eq (bit-and c d) 0)
  result: (bit-and x d)

- name: mask-keeps-set-bits
  vars: {x: int|long, c d: const int|long}
  match: (bit-and (bit-or x c) d)
  when: (eq (bit-and c d) d)
  result: d

- name: mask-keeps-all
  why: c ends in a run of ones, and x has no other bits. This covers the (bit-and b 1) of a boolean.
  vars: {x: int|long, c: const int|long}
  match: (bit-and x c)
  when: (and (not (lt (bit-and c (bit-xor (add c 1) -1)) x)) (not (lt x 0)))
  result: x

- name: mask-keeps-none
  why: x is below the lowest bit of c.
  vars: {x: int|long, c: const int|long}
  match: (bit-and x c)
  when: (and (lt x (bit-and c (neg c))) (not (lt x 0)))
  result: 0

- name: mask-below-shift
  vars: {x: int|long, c: const int|long, u: const int}
  match: (bit-and (shl x u) c)
  when: (eq (ushr c u) 0)
  result: 0

# Shifts by a constant.
- name: shl-by-zero
  vars: {x: int|long}
  match: (shl x 0)
  result: x

- name: shr-by-zero
  vars: {x: int|long}
  match: (shr x 0)
  result: x

- name: ushr-by-zero
  vars: {x: int|long}
  match: (ushr x 0)
  result: x

- name: shl-zero
  vars: {c: const int|long, i: int}
  match: (shl c i)
  when: (eq c 0)
  result: c

- name: shr-sign
  vars: {c: const int|long, i: int}
  match: (shr c i)
  when: (or (eq c 0) (eq c -1))
  result: c

- name: ushr-zero
  vars: {c: const int|long, i: int}
  match: (ushr c i)
  when: (eq c 0)
  result: c

- name: shr-all-out
  vars: {x: int|long, u: const int}
  match: (shr x u)
  when: (and (lt x (shl 1 u)) (not (lt x 0)))
  result: 0

- name: ushr-all-out
  vars: {x: int|long, u: const int}
  match: (ushr x u)
  when: (and (lt x (shl 1 u)) (not (lt x 0)))
  result: 0

# A shift masks its distance by itself.
- name: shl-int-by-masked
  vars: {x i: int}
  match: (shl x (bit-and i 31))
  result: (shl x i)

- name: shr-int-by-masked
  vars: {x i: int}
  match: (shr x (bit-and i 31))
  result: (shr x i)

- name: ushr-int-by-masked
  vars: {x i: int}
  match: (ushr x (bit-and i 31))
  result: (ushr x i)

- name: shl-long-by-masked
  vars: {x: long, i: int}
  match: (shl x (bit-and i 63))
  result: (shl x i)

- name: shr-long-by-masked
  vars: {x: long, i: int}
  match: (shr x (bit-and i 63))
  result: (shr x i)

- name: ushr-long-by-masked
  vars: {x: long, i: int}
  match: (ushr x (bit-and i 63))
  result: (ushr x i)

# Casts that change nothing, and arithmetic that need not have been widened.

- name: byte-fits
  vars: {x: int}
  match: (to-byte x)
  when: (and (lt x 128) (lt -129 x))
  result: x

- name: short-fits
  vars: {x: int}
  match: (to-short x)
  when: (and (lt x 32768) (lt -32769 x))
  result: x

- name: char-fits
  vars: {x: int}
  match: (to-char x)
  when: (and (lt x 65536) (lt -1 x))
  result: x

- name: int-fits
  vars: {w: long}
  match: (to-long (to-int w))
  when: (and (lt w 2147483648) (lt -2147483649 w))
  result: w

# Only the low bits matter.
- name: byte-of-short
  vars: {x: int}
  match: (to-byte (to-short x))
  result: (to-byte x)

- name: byte-of-char
  vars: {x: int}
  match: (to-byte (to-char x))
  result: (to-byte x)

- name: short-of-char
  vars: {x: int}
  match: (to-short (to-char x))
  result: (to-short x)

- name: char-of-short
  vars: {x: int}
  match: (to-char (to-short x))
  result: (to-char x)

- name: byte-of-masked
  vars: {x: int}
  match: (to-byte (bit-and x 0xff))
  result: (to-byte x)

- name: short-of-masked
  vars: {x: int}
  match: (to-short (bit-and x 0xffff))
  result: (to-short x)

- name: char-of-masked
  vars: {x: int}
  match: (to-char (bit-and x 0xffff))
  result: (to-char x)

- name: mask-of-byte
  vars: {x: int, c: const int}
  match: (bit-and (to-byte x) c)
  when: (eq (ushr c 8) 0)
  result: (bit-and x c)

- name: mask-of-short
  vars: {x: int, c: const int}
  match: (bit-and (to-short x) c)
  when: (eq (ushr c 16) 0)
  result: (bit-and x c)

- name: mask-of-char
  vars: {x: int, c: const int}
  match: (bit-and (to-char x) c)
  result: (bit-and x (to-char c))

# Widening and back.
- name: int-of-widened
  vars: {x: int}
  match: (to-int (to-long x))
  result: x

- name: int-of-widened-sum
  vars: {x y: int}
  match: (to-int (add (to-long x) (to-long y)))
  result: (add x y)

- name: int-of-widened-difference
  vars: {x y: int}
  match: (to-int (sub (to-long x) (to-long y)))
  result: (sub x y)

- name: int-of-widened-product
  vars: {x y: int}
  match: (to-int (mul (to-long x) (to-long y)))
  result: (mul x y)

- name: int-of-widened-offset
  vars: {x: int, l: const long}
  match: (to-int (add (to-long x) l))
  result: (add x (to-int l))

- name: int-of-widened-mask
  vars: {x: int, l: const long}
  match: (to-int (bit-and (to-long x) l))
  result: (bit-and x (to-int l))

# Comparisons of widened ints.
- name: widened-equal
  vars: {x y: int}
  match: (eq (to-long x) (to-long y))
  result: (eq x y)

- name: widened-below
  vars: {x y: int}
  match: (lt (to-long x) (to-long y))
  result: (lt x y)

- name: widened-equal-constant
  vars: {x: int, l: const long}
  match: (eq (to-long x) l)
  when: (eq (to-long (to-int l)) l)
  result: (eq x (to-int l))

- name: widened-below-constant
  vars: {x: int, l: const long}
  match: (lt (to-long x) l)
  when: (eq (to-long (to-int l)) l)
  result: (lt x (to-int l))

- name: widened-above-constant
  vars: {x: int, l: const long}
  match: (lt l (to-long x))
  when: (eq (to-long (to-int l)) l)
  result: (lt (to-int l) x)

# Comparisons of integers: what can be taken from both sides is, and a constant stands alone.
# (ushr -1 1) is the greatest value of its sort, and (shl 1 -1) the least.

# Equations, which hold through overflow.
- name: equal-offset
  vars: {x: int|long|integer, c d: const int|long|integer}
  match: (eq (add x c) d)
  result: (eq x (sub d c))

- name: equal-complement
  vars: {x: int|long|integer, c d: const int|long|integer}
  match: (eq (sub c x) d)
  result: (eq x (sub c d))

- name: equal-negation
  vars: {x: int|long|integer, c: const int|long|integer}
  match: (eq (neg x) c)
  result: (eq x (neg c))

- name: equal-negations
  vars: {x y: int|long|integer}
  match: (eq (neg x) (neg y))
  result: (eq x y)

- name: difference-is-zero
  vars: {x y: int|long|integer}
  match: (eq (sub x y) 0)
  result: (eq x y)

- name: equal-sums
  vars: {x y z: int|long|integer}
  match: (eq (add x y) (add x z))
  result: (eq y z)

- name: equal-own-sum
  vars: {x y: int|long|integer}
  match: (eq (add x y) x)
  result: (eq y 0)

- name: equal-own-difference
  vars: {x y: int|long|integer}
  match: (eq (sub x y) x)
  result: (eq y 0)

- name: xor-is-zero
  vars: {x y: int|long}
  match: (eq (bit-xor x y) 0)
  result: (eq x y)

- name: equal-flipped
  vars: {x: int|long, c d: const int|long}
  match: (eq (bit-xor x c) d)
  result: (eq x (bit-xor c d))

# Inequalities, where nothing overflows.
- name: offset-below
  vars: {x: int|long, c d: const int|long}
  match: (lt (add x c) d)
  when: (and (eq (lt (sub d c) d) (lt 0 c))
    (ite (lt 0 c) (not (lt (sub (ushr -1 1) c) x)) (not (lt x (sub (shl 1 -1) c)))))
  result: (lt x (sub d c))

- name: offset-above
  vars: {x: int|long, c d: const int|long}
  match: (lt d (add x c))
  when: (and (eq (lt (sub d c) d) (lt 0 c))
    (ite (lt 0 c) (not (lt (sub (ushr -1 1) c) x)) (not (lt x (sub (shl 1 -1) c)))))
  result: (lt (sub d c) x)

- name: difference-is-negative
  vars: {x y: int|long}
  match: (lt (sub x y) 0)
  when: (and (not (lt x 0)) (not (lt y 0)))
  result: (lt x y)

- name: difference-is-positive
  vars: {x y: int|long}
  match: (lt 0 (sub x y))
  when: (and (not (lt x 0)) (not (lt y 0)))
  result: (lt y x)

# Tests of the sign bit, as in (offset | length) < 0.
- name: either-is-negative
  vars: {x y: int|long}
  match: (lt (bit-or x y) 0)
  result: (or (lt x 0) (lt y 0))

- name: both-are-negative
  vars: {x y: int|long}
  match: (lt (bit-and x y) 0)
  result: (and (lt x 0) (lt y 0))

- name: complement-is-negative
  vars: {x: int|long}
  match: (lt (bit-xor x -1) 0)
  result: (not (lt x 0))

# The jumps that follow lcmp.
- name: compare-self
  vars: {x: int|long}
  match: (compare x x)
  result: 0

- name: compare-is-zero
  vars: {x y: int|long}
  match: (eq (compare x y) 0)
  result: (eq x y)

- name: compare-is-negative
  vars: {x y: int|long}
  match: (lt (compare x y) 0)
  result: (lt x y)

- name: compare-is-positive
  vars: {x y: int|long}
  match: (lt 0 (compare x y))
  result: (lt y x)

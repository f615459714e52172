# Floats. Few laws of arithmetic survive rounding, signed zeros and NaN, so these are comparisons.

# The jumps that follow fcmpl and fcmpg, which differ only on NaN.
- name: fcmpl-is-zero
  vars: {x y: float|double}
  match: (eq (fcmpl x y) 0)
  result: (feq x y)

- name: fcmpl-is-negative
  vars: {x y: float|double}
  match: (lt (fcmpl x y) 0)
  result: (not (fle y x))

- name: fcmpl-is-positive
  vars: {x y: float|double}
  match: (lt 0 (fcmpl x y))
  result: (flt y x)

- name: fcmpg-is-zero
  vars: {x y: float|double}
  match: (eq (fcmpg x y) 0)
  result: (feq x y)

- name: fcmpg-is-negative
  vars: {x y: float|double}
  match: (lt (fcmpg x y) 0)
  result: (flt x y)

- name: fcmpg-is-positive
  vars: {x y: float|double}
  match: (lt 0 (fcmpg x y))
  result: (not (fle x y))

# Tests for NaN.
- name: below-itself
  vars: {x: float|double}
  match: (flt x x)
  result: false

- name: at-most-itself
  vars: {x: float|double}
  match: (fle x x)
  result: (feq x x)

- name: negation-is-number
  vars: {x: float|double}
  match: (feq (fneg x) (fneg x))
  result: (feq x x)

- name: widened-is-number
  vars: {f: float}
  match: (feq (to-double f) (to-double f))
  result: (feq f f)

- name: whole-is-float
  vars: {x: int|long}
  match: (feq (to-float x) (to-float x))
  result: true

- name: whole-is-double
  vars: {x: int|long}
  match: (feq (to-double x) (to-double x))
  result: true

# Bits and back.
- name: bits-of-float-of-bits
  vars: {i: int}
  match: (float-bits (bits-float i))
  result: i

- name: bits-of-double-of-bits
  vars: {w: long}
  match: (double-bits (bits-double w))
  result: w

- name: float-of-own-bits
  vars: {f: float}
  match: (bits-float (float-bits f))
  result: f

- name: double-of-own-bits
  vars: {x: double}
  match: (bits-double (double-bits x))
  result: x

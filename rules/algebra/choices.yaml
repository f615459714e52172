# Choices that have a name of their own, and booleans, which the JVM holds as (ite p 1 0).

- name: choose-lesser
  vars: {x y: int|long|integer}
  match: (ite (lt x y) x y)
  result: (min x y)

- name: choose-greater
  vars: {x y: int|long|integer}
  match: (ite (lt x y) y x)
  result: (max x y)

- name: choose-magnitude
  vars: {x: int|long|integer}
  match: (ite (lt x 0) (neg x) x)
  result: (abs x)

- name: choose-magnitude-of-positive
  vars: {x: int|long|integer}
  match: (ite (lt 0 x) x (neg x))
  result: (abs x)

- name: choose-between-equals
  vars: {x y: int|long|integer}
  match: (ite (eq x y) x y)
  result: y

# Choices that the path has made already.
- name: min-is-known
  vars: {x y: int|long|integer}
  match: (min x y)
  when: (not (lt y x))
  result: x

- name: max-is-known
  vars: {x y: int|long|integer}
  match: (max x y)
  when: (not (lt x y))
  result: x

- name: min-twice
  vars: {x y: int|long|integer}
  match: (min (min x y) y)
  result: (min x y)

- name: max-twice
  vars: {x y: int|long|integer}
  match: (max (max x y) y)
  result: (max x y)

- name: abs-of-nonnegative
  vars: {x: int|long|integer}
  match: (abs x)
  when: (not (lt x 0))
  result: x

- name: abs-of-nonpositive
  vars: {x: int|long|integer}
  match: (abs x)
  when: (not (lt 0 x))
  result: (neg x)

- name: abs-twice
  vars: {x: int|long|integer}
  match: (abs (abs x))
  result: (abs x)

- name: abs-of-negation
  vars: {x: int|long|integer}
  match: (abs (neg x))
  result: (abs x)

- name: abs-is-zero
  vars: {x: int|long|integer}
  match: (eq (abs x) 0)
  result: (eq x 0)

# Booleans.
- name: and-flags
  vars: {p q: bool}
  match: (bit-and (ite p 1 0) (ite q 1 0))
  result: (ite (and p q) 1 0)

- name: or-flags
  vars: {p q: bool}
  match: (bit-or (ite p 1 0) (ite q 1 0))
  result: (ite (or p q) 1 0)

- name: xor-flags
  vars: {p q: bool}
  match: (bit-xor (ite p 1 0) (ite q 1 0))
  result: (ite (not (eq p q)) 1 0)

- name: equal-flags
  vars: {p q: bool}
  match: (eq (ite p 1 0) (ite q 1 0))
  result: (eq p q)

- name: flag-of-flag
  vars: {i: int}
  match: (ite (not (eq i 0)) 1 0)
  when: (and (not (lt i 0)) (lt i 2))
  result: i

- name: flag-of-one
  vars: {i: int}
  match: (ite (eq i 1) 1 0)
  when: (and (not (lt i 0)) (lt i 2))
  result: i

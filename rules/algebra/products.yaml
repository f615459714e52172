# Products and quotients. They are never turned into shifts, so that they read as in the source.

- name: times-zero
  vars: {x: int|long|integer}
  match: (mul x 0)
  result: 0

- name: times-one
  vars: {x: int|long|integer}
  match: (mul x 1)
  result: x

- name: times-minus-one
  vars: {x: int|long|integer}
  match: (mul x -1)
  result: (neg x)

- name: join-factors
  vars: {x: int|long|integer, c d: const int|long|integer}
  match: (mul (mul x c) d)
  result: (mul x (mul c d))

- name: scale-negation
  vars: {x: int|long|integer, c: const int|long|integer}
  match: (mul (neg x) c)
  result: (mul x (neg c))

- name: add-multiples
  vars: {x: int|long|integer, c d: const int|long|integer}
  match: (add (mul x c) (mul x d))
  result: (mul x (add c d))

- name: add-one-more
  vars: {x: int|long|integer, c: const int|long|integer}
  match: (add (mul x c) x)
  result: (mul x (add c 1))

- name: subtract-one-less
  vars: {x: int|long|integer, c: const int|long|integer}
  match: (sub (mul x c) x)
  result: (mul x (sub c 1))

- name: divide-by-one
  vars: {x: int|long|integer}
  match: (div x 1)
  result: x

- name: divide-by-minus-one
  vars: {x: int|long|integer}
  match: (div x -1)
  result: (neg x)

- name: divide-zero
  vars: {x: int|long|integer}
  match: (div 0 x)
  result: 0

- name: remainder-by-one
  vars: {x: int|long|integer}
  match: (rem x 1)
  result: 0

- name: remainder-by-minus-one
  vars: {x: int|long|integer}
  match: (rem x -1)
  result: 0

- name: remainder-of-zero
  vars: {x: int|long|integer}
  match: (rem 0 x)
  result: 0

- name: divide-smaller
  vars: {x y: int|integer}
  match: (div x y)
  when: (and (lt x y) (not (lt x 0)))
  result: 0

- name: remainder-of-smaller
  vars: {x y: int|integer}
  match: (rem x y)
  when: (and (lt x y) (not (lt x 0)))
  result: x

# Sums. A constant is added last, as (add x c), except in (sub c x); negation becomes subtraction.
# Other operands keep the order of the source. All of this holds through overflow.

- name: add-zero
  vars: {x: int|long|integer}
  match: (add x 0)
  result: x

- name: subtract-constant
  vars: {x: int|long|integer, c: const int|long|integer}
  match: (sub x c)
  result: (add x (neg c))

- name: subtract-from-zero
  vars: {x: int|long|integer}
  match: (sub 0 x)
  result: (neg x)

# Cancellation.
- name: subtract-self
  vars: {x: int|long|integer}
  match: (sub x x)
  result: 0

- name: cancel-addend
  vars: {x y: int|long|integer}
  match: (sub (add x y) x)
  result: y

- name: cancel-subtrahend
  vars: {x y: int|long|integer}
  match: (add (sub x y) y)
  result: x

- name: cancel-into-negation
  vars: {x y: int|long|integer}
  match: (sub x (add x y))
  result: (neg y)

- name: cancel-minuend
  vars: {x y: int|long|integer}
  match: (sub (sub x y) x)
  result: (neg y)

- name: subtract-own-difference
  vars: {x y: int|long|integer}
  match: (sub x (sub x y))
  result: y

- name: cancel-common-addend
  vars: {x y z: int|long|integer}
  match: (sub (add x y) (add x z))
  result: (sub y z)

- name: cancel-common-subtrahend
  vars: {x y z: int|long|integer}
  match: (sub (sub x z) (sub y z))
  result: (sub x y)

- name: telescope
  vars: {x y z: int|long|integer}
  match: (add (sub x y) (sub y z))
  result: (sub x z)

- name: cancel-across-sum
  vars: {x y z: int|long|integer}
  match: (add (add x y) (sub z y))
  result: (add x z)

# Negation.
- name: negate-twice
  vars: {x: int|long|integer}
  match: (neg (neg x))
  result: x

- name: negate-difference
  vars: {x y: int|long|integer}
  match: (neg (sub x y))
  result: (sub y x)

- name: negate-offset
  vars: {x: int|long|integer, c: const int|long|integer}
  match: (neg (add x c))
  result: (sub (neg c) x)

- name: add-negation
  vars: {x y: int|long|integer}
  match: (add x (neg y))
  result: (sub x y)

- name: subtract-negation
  vars: {x y: int|long|integer}
  match: (sub x (neg y))
  result: (add x y)

# Constants move outwards, where they meet.
- name: join-offsets
  vars: {x: int|long|integer, c d: const int|long|integer}
  match: (add (add x c) d)
  result: (add x (add c d))

- name: offset-complement
  vars: {x: int|long|integer, c d: const int|long|integer}
  match: (add (sub c x) d)
  result: (sub (add c d) x)

- name: lift-offset-from-left
  vars: {x y: int|long|integer, c: const int|long|integer}
  match: (add (add x c) y)
  ordered: true
  result: (add (add x y) c)

- name: lift-offset-from-right
  vars: {x y: int|long|integer, c: const int|long|integer}
  match: (add x (add y c))
  ordered: true
  result: (add (add x y) c)

- name: lift-complement-from-addend
  vars: {x y: int|long|integer, c: const int|long|integer}
  match: (add x (sub c y))
  result: (add (sub x y) c)

- name: lift-offset-from-minuend
  vars: {x y: int|long|integer, c: const int|long|integer}
  match: (sub (add x c) y)
  result: (add (sub x y) c)

- name: lift-offset-from-subtrahend
  vars: {x y: int|long|integer, c: const int|long|integer}
  match: (sub x (add y c))
  result: (sub (sub x y) c)

- name: lift-complement-from-subtrahend
  vars: {x y: int|long|integer, c: const int|long|integer}
  match: (sub x (sub c y))
  result: (sub (add x y) c)

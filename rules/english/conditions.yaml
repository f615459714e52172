# How conditions read in a sentence. Inside an expression they stay Java, unless their precedence
# says that they are Java already.

- name: is-array-class
  vars: {c: ref}
  match: (eq (component c) null)
  text: "!{c}.isArray()"
  negated: "{c}.isArray()"

- name: is-null
  vars: {x: ref}
  match: (eq x null)
  text: "{x} is null"
  negated: "{x} is not null"
  precedence: 8

- name: is-negative
  vars: {x: int|long}
  match: (lt x 0)
  text: "{x} is negative"
  precedence: 8

- name: outside-array
  vars: {i: int, a: ref}
  match: (or (lt i 0) (not (lt i (length a))))
  text: "{i} is outside {a}"
  negated: "{i} is an index of {a}"
  precedence: 8

- name: outside-text
  vars: {i: int, s: text}
  match: (or (lt i 0) (not (lt i (text-length s))))
  text: "{i} is outside {s}"
  negated: "{i} is an index of {s}"
  precedence: 8

- name: empty-array
  vars: {a: ref}
  match: (eq (length a) 0)
  text: "{a} is empty"
  negated: "{a} is not empty"
  precedence: 8

- name: nonempty-array
  vars: {a: ref}
  match: (lt 0 (length a))
  text: "{a} is not empty"
  negated: "{a} is empty"
  precedence: 8

- name: empty-text
  vars: {s: text}
  match: (eq (text-length s) 0)
  text: "{s} is empty"
  negated: "{s} is not empty"
  precedence: 8

- name: nonempty-text
  vars: {s: text}
  match: (lt 0 (text-length s))
  text: "{s} is not empty"
  negated: "{s} is empty"
  precedence: 8

- name: is-even
  vars: {x: int|long}
  match: (eq (rem x 2) 0)
  text: "{x} is even"
  negated: "{x} is odd"
  precedence: 8

- name: is-a-number
  vars: {x: float|double}
  match: (feq x x)
  text: "{x} is not NaN"
  negated: "{x} is NaN"
  precedence: 8

- name: can-hold
  vars: {a x: ref}
  match: (can-store a x)
  text: "{a} can hold {x}"
  negated: "{a} cannot hold {x}"
  precedence: 10

- name: double-is-a-number
  vars: {x: double}
  match: (feq x x)
  text: "!Double.isNaN({x})"
  negated: "Double.isNaN({x})"

- name: float-is-a-number
  vars: {x: float}
  match: (feq x x)
  text: "!Float.isNaN({x})"
  negated: "Float.isNaN({x})"

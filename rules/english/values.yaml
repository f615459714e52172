# The Java that people write for terms which the operators spell in a longer way.

- name: complement
  vars: {x: int|long}
  match: (bit-xor x -1)
  text: "~{x}"
  precedence: 14

- name: string-of-reference
  vars: {s: ref}
  match: (ite (eq s null) "null" (text-of s))
  text: "String.valueOf({s})"

- name: suffix
  vars: {s: text, i: int}
  match: (substring s i (text-length s))
  text: "{s}.substring({i})"

- name: first-occurrence
  vars: {s t: text}
  match: (text-find s t 0)
  text: "{s}.indexOf({t})"

- name: int-comparison
  vars: {x y: int}
  match: (compare x y)
  text: "Integer.compare({x}, {y})"

- name: double-to-bits
  vars: {x: double}
  match: (ite (feq x x) (double-bits x) 0x7ff8000000000000L)
  text: "Double.doubleToLongBits({x})"

- name: float-to-bits
  vars: {x: float}
  match: (ite (feq x x) (float-bits x) 0x7fc00000)
  text: "Float.floatToIntBits({x})"

# Java narrows through int by itself.
- name: wide-to-byte
  vars: {x: long|float|double}
  match: (to-byte (to-int x))
  text: "(byte) {x}"
  precedence: 13

- name: wide-to-short
  vars: {x: long|float|double}
  match: (to-short (to-int x))
  text: "(short) {x}"
  precedence: 13

- name: wide-to-char
  vars: {x: long|float|double}
  match: (to-char (to-int x))
  text: "(char) {x}"
  precedence: 13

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

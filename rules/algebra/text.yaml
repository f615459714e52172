# Text. Concatenation leans to the left, as Java's + does, with neighbouring literals joined.

- name: append-nothing
  vars: {s: text}
  match: (concat s "")
  result: s

- name: append-to-nothing
  vars: {s: text}
  match: (concat "" s)
  result: s

- name: join-literals
  vars: {s: text, a b: const text}
  match: (concat (concat s a) b)
  result: (concat s (concat a b))

- name: concat-leans-left
  vars: {x y z: text}
  match: (concat x (concat y z))
  result: (concat (concat x y) z)

- name: decimal-of-widened
  vars: {i: int}
  match: (decimal (to-long i))
  result: (decimal i)

- name: text-of-cast-char
  vars: {i: int}
  match: (char-text (to-char i))
  result: (char-text i)

# Lengths.
- name: length-of-concat
  vars: {s t: text}
  match: (text-length (concat s t))
  result: (add (text-length s) (text-length t))

- name: length-of-char
  vars: {i: int}
  match: (text-length (char-text i))
  result: 1

- name: length-of-substring
  vars: {i j: int, s: text}
  match: (text-length (substring s i j))
  when: (not (or (lt i 0) (or (lt j i) (lt (text-length s) j))))
  result: (sub j i)

# Parts.
- name: whole-substring
  vars: {j: int, s: text}
  match: (substring s 0 j)
  when: (not (lt j (text-length s)))
  result: s

- name: empty-substring
  vars: {i j: int, s: text}
  match: (substring s i j)
  when: (not (lt i j))
  result: '""'

- name: substring-of-substring
  vars: {i j n m: int, s: text}
  match: (substring (substring s i j) m n)
  when: (and (not (or (lt i 0) (or (lt j i) (lt (text-length s) j))))
    (not (or (lt m 0) (or (lt n m) (lt (sub j i) n)))))
  result: (substring s (add i m) (add i n))

- name: substring-within-left
  vars: {i j: int, s t: text}
  match: (substring (concat s t) i j)
  when: (not (lt (text-length s) j))
  result: (substring s i j)

- name: char-of-char-text
  vars: {i: int}
  match: (char-at (char-text i) 0)
  result: (to-char i)

- name: char-of-left
  vars: {i: int, s t: text}
  match: (char-at (concat s t) i)
  when: (lt i (text-length s))
  result: (char-at s i)

- name: char-of-right
  vars: {i: int, s t: text}
  match: (char-at (concat s t) i)
  when: (not (lt i (text-length s)))
  result: (char-at t (sub i (text-length s)))

- name: char-of-substring
  vars: {i j k: int, s: text}
  match: (char-at (substring s i j) k)
  when: (not (or (or (lt i 0) (lt j i)) (or (lt k 0) (not (lt k (sub j i))))))
  result: (char-at s (add i k))

# Comparisons.
- name: concat-is-nothing
  vars: {s t: text}
  match: (eq (concat s t) "")
  result: (and (eq s "") (eq t ""))

- name: decimal-is-something
  vars: {x: int|long}
  match: (eq (decimal x) "")
  result: false

- name: char-is-something
  vars: {i: int}
  match: (eq (char-text i) "")
  result: false

- name: equal-after-prefix
  vars: {x y s: text}
  match: (eq (concat s x) (concat s y))
  result: (eq x y)

- name: equal-before-suffix
  vars: {x y s: text}
  match: (eq (concat x s) (concat y s))
  result: (eq x y)

- name: equal-chars
  vars: {i j: int}
  match: (eq (char-text i) (char-text j))
  result: (eq (to-char i) (to-char j))

- name: text-compare-self
  vars: {s: text}
  match: (text-compare s s)
  result: 0

- name: text-compare-is-zero
  vars: {s t: text}
  match: (eq (text-compare s t) 0)
  result: (eq s t)

# The JDK returns "" or the receiver where it can, which makes no difference to the text.
- name: nothing-either-way
  vars: {p: bool, s: text}
  match: (ite p "" s)
  when: (or (not p) (eq s ""))
  result: s

- name: nothing-appended-either-way
  vars: {s t: text}
  match: (ite (eq (text-length t) 0) s (concat s t))
  result: (concat s t)

- name: empty-substring-either-way
  vars: {i j: int, s: text}
  match: (ite (eq i j) "" (substring s i j))
  result: (substring s i j)

- name: whole-substring-either-way
  vars: {i j: int, s: text}
  match: (ite (and (eq i 0) (eq j (text-length s))) s (substring s i j))
  result: (substring s i j)

# The compact form, in which String's own bytecode reads a text.
- name: latin1-byte
  vars: {i: int, s: text}
  match: (text-byte s i)
  when: (eq (text-coder s) 0)
  result: (to-byte (char-at s i))

- name: latin1-char
  vars: {i: int, s: text}
  match: (bit-and (char-at s i) 0xff)
  when: (eq (text-coder s) 0)
  result: (char-at s i)

- name: coder-of-decimal
  vars: {i: int}
  match: (text-coder (decimal i))
  result: 0

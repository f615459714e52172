; --------------------------------------------------------------------------------------- Values
; What comes from the heap or from unknown code is coerced to its type as it is read, so no theorem
; needs a well-formed heap. Each coercion leaves a value of that type as it is.

(defund as-integer (x) (ifix x))
(defund as-text (x) (if (nat-listp x) x nil))
(defund as-fp (w x) (if (or (consp x) (unsigned-byte-p w x)) x 0))

(defmacro as (kind x)
  (case kind
    (boolean `(unsigned 1 (as-integer ,x)))
    (byte `(i8 (as-integer ,x)))
    (char `(u16 (as-integer ,x)))
    (short `(i16 (as-integer ,x)))
    (int `(i32 (as-integer ,x)))
    (long `(i64 (as-integer ,x)))
    (integer `(as-integer ,x))
    (float `(as-fp 32 ,x))
    (double `(as-fp 64 ,x))
    (text `(as-text ,x))
    (bool `(not (not ,x)))
    (otherwise x)))

; Lists and records are lists, and a label is a string. A map is its default and its updates.
(defund const-map (value) (list value))
(defund map-set (map key value) (cons (car map) (acons key value (cdr map))))
(defund map-get (map key)
  (let ((entry (assoc-equal key (cdr map))))
    (if entry (cdr entry) (car map))))

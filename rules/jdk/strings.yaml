# String. Its common methods are operators on text. The rest run from their own bytecode, which
# sees the compact form through the fields below, or from rules/jdk/models.

- opaque: [java.lang.AbstractStringBuilder, java.lang.StringBuilder, java.lang.StringBuffer]
  why: Their models keep a ghost text in place of their fields.

- opaque: java.util.Formatter
  why: It depends on the locale. The model of String.format leaves to it only what it cannot do.

- stub: java.util.Formatter.<clinit>()V
  why: In JDK 17 it compiles a regular expression, which only the open calls use.
  static: true

- field: java.util.Formatter.fsPattern:java.util.regex.Pattern
  value: (native java.util.Formatter.fsPattern)

- field: java.lang.String.value:byte[]
  value: (text-bytes (text-of this))

- field: java.lang.String.coder:byte
  value: (text-coder (text-of this))

- field: java.lang.String.COMPACT_STRINGS:boolean
  value: 1

# Constructors, which ignore their receiver and return the string.
- stub: java.lang.String.<init>()V
  returns: (new (class java.lang.String) "")

- stub: java.lang.String.<init>(Ljava/lang/String;)V
  params: [original]
  cases:
    - when: (eq original null)
      throws: java.lang.NullPointerException
    - returns: (new (class java.lang.String) (text-of original))

- stub: java.lang.String.<init>([BB)V
  params: [value, coder]
  returns: (new (class java.lang.String) (bytes-text heap value coder))

- stub: java.lang.String.<init>([C)V
  params: [value]
  cases:
    - when: (eq value null)
      throws: java.lang.NullPointerException
    - returns: (new (class java.lang.String) (chars-text heap value 0 (length value)))

- stub: java.lang.String.<init>([CII)V
  params: [value, offset, count]
  cases:
    - when: (eq value null)
      throws: java.lang.NullPointerException
    - when: (or (lt offset 0) (or (lt count 0) (lt (sub (length value) count) offset)))
      throws: java.lang.StringIndexOutOfBoundsException
    - returns: (new (class java.lang.String) (chars-text heap value offset count))

- stub: java.lang.String.valueOf(C)Ljava/lang/String;
  static: true
  params: [c]
  returns: (new (class java.lang.String) (char-text c))

- stub:
    - java.lang.String.valueOf(I)Ljava/lang/String;
    - java.lang.String.valueOf(J)Ljava/lang/String;
    - java.lang.Integer.toString(I)Ljava/lang/String;
    - java.lang.Long.toString(J)Ljava/lang/String;
  static: true
  params: [i]
  returns: (new (class java.lang.String) (decimal i))

- stub: java.lang.String.intern()Ljava/lang/String;
  returns: (string (text-of this))

# Parts.
- stub: java.lang.String.length()I
  returns: (text-length (text-of this))

- stub: java.lang.String.isEmpty()Z
  returns: (eq (text-length (text-of this)) 0)

- stub: java.lang.String.charAt(I)C
  params: [index]
  cases:
    - when: (or (lt index 0) (not (lt index (text-length (text-of this)))))
      throws: java.lang.StringIndexOutOfBoundsException
    - returns: (char-at (text-of this) index)

- stub: java.lang.String.substring(II)Ljava/lang/String;
  params: [beginIndex, endIndex]
  let:
    length: (text-length (text-of this))
  cases:
    - when: (or (lt beginIndex 0) (or (lt endIndex beginIndex) (lt length endIndex)))
      throws: java.lang.StringIndexOutOfBoundsException
    - returns: (ite (and (eq beginIndex 0) (eq endIndex length)) this
        (ite (eq beginIndex endIndex) (string "")
        (new (class java.lang.String) (substring (text-of this) beginIndex endIndex))))

- stub: java.lang.String.concat(Ljava/lang/String;)Ljava/lang/String;
  params: [str]
  cases:
    - when: (eq str null)
      throws: java.lang.NullPointerException
    - returns: (ite (eq (text-length (text-of str)) 0) this
        (new (class java.lang.String) (concat (text-of this) (text-of str))))

# Comparing and searching.
- stub: java.lang.String.equals(Ljava/lang/Object;)Z
  params: [anObject]
  returns: (and (instance-of anObject (class java.lang.String))
    (eq (text-of this) (text-of anObject)))

- stub: java.lang.String.hashCode()I
  returns: (text-hash (text-of this))

- stub: java.lang.String.compareTo(Ljava/lang/String;)I
  params: [anotherString]
  cases:
    - when: (eq anotherString null)
      throws: java.lang.NullPointerException
    - returns: (text-compare (text-of this) (text-of anotherString))

- stub: java.lang.String.startsWith(Ljava/lang/String;)Z
  params: [prefix]
  cases:
    - when: (eq prefix null)
      throws: java.lang.NullPointerException
    - returns: (eq (substring (text-of this) 0 (text-length (text-of prefix))) (text-of prefix))

- stub: java.lang.String.startsWith(Ljava/lang/String;I)Z
  params: [prefix, toffset]
  let:
    length: (text-length (text-of prefix))
  cases:
    - when: (and (not (lt toffset 0)) (eq prefix null))
      throws: java.lang.NullPointerException
    - returns: (and (not (or (lt toffset 0) (lt (sub (text-length (text-of this)) length) toffset)))
        (eq (substring (text-of this) toffset (add toffset length)) (text-of prefix)))

- stub: java.lang.String.endsWith(Ljava/lang/String;)Z
  params: [suffix]
  let:
    length: (text-length (text-of this))
  cases:
    - when: (eq suffix null)
      throws: java.lang.NullPointerException
    - returns: (eq (substring (text-of this) (sub length (text-length (text-of suffix))) length)
        (text-of suffix))

- stub: java.lang.String.indexOf(Ljava/lang/String;)I
  params: [str]
  cases:
    - when: (eq str null)
      throws: java.lang.NullPointerException
    - returns: (text-find (text-of this) (text-of str) 0)

- stub: java.lang.String.indexOf(Ljava/lang/String;I)I
  params: [str, fromIndex]
  cases:
    - when: (eq str null)
      throws: java.lang.NullPointerException
    - returns: (text-find (text-of this) (text-of str) fromIndex)

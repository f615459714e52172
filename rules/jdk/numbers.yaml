# Floats and Math.

- stub: java.lang.Float.floatToRawIntBits(F)I
  static: true
  params: [value]
  returns: (float-bits value)

- stub: java.lang.Float.intBitsToFloat(I)F
  static: true
  params: [bits]
  returns: (bits-float bits)

- stub: java.lang.Double.doubleToRawLongBits(D)J
  static: true
  params: [value]
  returns: (double-bits value)

- stub: java.lang.Double.longBitsToDouble(J)D
  static: true
  params: [bits]
  returns: (bits-double bits)

- stub:
    - java.lang.Float.toString(F)Ljava/lang/String;
    - java.lang.Double.toString(D)Ljava/lang/String;
  why: The digits differ between versions of the JDK.
  static: true
  params: [value]
  returns: (new (class java.lang.String) (native $method :text value))

- stub:
    - java.lang.Float.parseFloat(Ljava/lang/String;)F
    - java.lang.Double.parseDouble(Ljava/lang/String;)D
  static: true
  params: [s]
  cases:
    - when: (eq s null)
      throws: java.lang.NullPointerException
    - when: (not (native isFloatingLiteral :bool (text-of s)))
      throws: java.lang.NumberFormatException
    - returns: (native $method (text-of s))

# What IEEE 754 fixes.
- stub: [java.lang.Math.sqrt(D)D, java.lang.StrictMath.sqrt(D)D]
  static: true
  params: [a]
  returns: (fsqrt a)

- stub: [java.lang.Math.floor(D)D, java.lang.StrictMath.floor(D)D]
  static: true
  params: [a]
  returns: (ffloor a)

- stub: [java.lang.Math.ceil(D)D, java.lang.StrictMath.ceil(D)D]
  static: true
  params: [a]
  returns: (fceil a)

- stub: [java.lang.Math.rint(D)D, java.lang.StrictMath.rint(D)D]
  static: true
  params: [a]
  returns: (frint a)

- stub: [java.lang.Math.fma(FFF)F, java.lang.Math.fma(DDD)D]
  static: true
  params: [a, b, c]
  returns: (fma a b c)

# What HotSpot may compute otherwise than the bytecode does.
- stub:
    - java.lang.Math.sin(D)D
    - java.lang.Math.cos(D)D
    - java.lang.Math.tan(D)D
    - java.lang.Math.exp(D)D
    - java.lang.Math.log(D)D
    - java.lang.Math.log10(D)D
    - java.lang.Math.cbrt(D)D
    - java.lang.Math.sinh(D)D
    - java.lang.Math.tanh(D)D
  static: true
  params: [a]
  returns: (native $method a)

- stub: java.lang.Math.pow(DD)D
  static: true
  params: [a, b]
  returns: (native $method a b)

# What is C code in JDK 17.
- stub:
    - java.lang.StrictMath.sin(D)D
    - java.lang.StrictMath.cos(D)D
    - java.lang.StrictMath.tan(D)D
    - java.lang.StrictMath.asin(D)D
    - java.lang.StrictMath.acos(D)D
    - java.lang.StrictMath.atan(D)D
    - java.lang.StrictMath.log(D)D
    - java.lang.StrictMath.log10(D)D
    - java.lang.StrictMath.log1p(D)D
    - java.lang.StrictMath.expm1(D)D
    - java.lang.StrictMath.sinh(D)D
    - java.lang.StrictMath.cosh(D)D
    - java.lang.StrictMath.tanh(D)D
  static: true
  params: [a]
  returns: (native $method a)

- stub: java.lang.StrictMath.atan2(DD)D
  static: true
  params: [y, x]
  returns: (native $method y x)

- stub: [java.lang.Math.random()D, java.lang.StrictMath.random()D]
  static: true
  returns: (any double)
  ensures: (and (fle 0 result) (flt result 1))

# Objects, classes, arrays and boxes.

- opaque: [java.lang.Throwable, java.lang.Class]
  why: The JVM fills in their fields, so their own bytecode would read nothing there.

- field: java.lang.Throwable.jfrTracing:boolean
  why: Flight Recorder is off.
  value: 0

- stub: java.lang.Object.getClass()Ljava/lang/Class;
  returns: (class-of this)

- stub: java.lang.Object.hashCode()I
  returns: (native java.lang.System.identityHashCode this)

- stub: java.lang.System.identityHashCode(Ljava/lang/Object;)I
  static: true
  params: [x]
  returns: (ite (eq x null) 0 (native java.lang.System.identityHashCode :int x))

- stub: java.lang.Object.clone()Ljava/lang/Object;
  let:
    array: (new (class-of this) (length this))
    object: (new (class-of this))
  cases:
    - when: (not (eq (component (class-of this)) null))
      returns: array
      heap: (copy heap array 0 this 0 (length this))
    - when: (instance-of this (class java.lang.Cloneable))
      returns: object
      heap: (clone heap object this)
    - throws: java.lang.CloneNotSupportedException

# Class.
- stub: java.lang.Class.getName()Ljava/lang/String;
  returns: (string (class-name this))

- stub:
    - java.lang.Class.getComponentType()Ljava/lang/Class;
    - java.lang.Class.componentType()Ljava/lang/Class;
  returns: (component this)

- stub: java.lang.Class.isArray()Z
  returns: (not (eq (component this) null))

- stub: java.lang.Class.isPrimitive()Z
  returns: (not (subtype this (class java.lang.Object)))

- stub: java.lang.Class.isInstance(Ljava/lang/Object;)Z
  params: [obj]
  returns: (instance-of obj this)

- stub: java.lang.Class.isAssignableFrom(Ljava/lang/Class;)Z
  params: [cls]
  cases:
    - when: (eq cls null)
      throws: java.lang.NullPointerException
    - returns: (subtype cls this)

- stub: java.lang.Class.cast(Ljava/lang/Object;)Ljava/lang/Object;
  params: [obj]
  cases:
    - when: (or (eq obj null) (instance-of obj this))
      returns: obj
    - throws: java.lang.ClassCastException

- stub: java.lang.Class.getPrimitiveClass(Ljava/lang/String;)Ljava/lang/Class;
  why: Only the initialisers of Integer and its kin call it, each with its own name.
  static: true
  params: [name]
  returns: (ite (eq (text-of name) "boolean") (class boolean)
    (ite (eq (text-of name) "byte") (class byte)
    (ite (eq (text-of name) "char") (class char)
    (ite (eq (text-of name) "short") (class short)
    (ite (eq (text-of name) "int") (class int)
    (ite (eq (text-of name) "long") (class long)
    (ite (eq (text-of name) "float") (class float)
    (ite (eq (text-of name) "double") (class double) (class void)))))))))

- stub:
    - java.lang.Class.isInterface()Z
    - java.lang.Class.isEnum()Z
    - java.lang.Class.isRecord()Z
    - java.lang.Class.isAnnotation()Z
    - java.lang.Class.isSynthetic()Z
    - java.lang.Class.isHidden()Z
    - java.lang.Class.isAnonymousClass()Z
    - java.lang.Class.isLocalClass()Z
    - java.lang.Class.isMemberClass()Z
    - java.lang.Class.getModifiers()I
    - java.lang.Class.getSuperclass()Ljava/lang/Class;
    - java.lang.Class.getEnclosingClass()Ljava/lang/Class;
    - java.lang.Class.getDeclaringClass()Ljava/lang/Class;
    - java.lang.Class.getCanonicalName()Ljava/lang/String;
    - java.lang.Class.getClassLoader()Ljava/lang/ClassLoader;
    - java.lang.Class.getClassLoader0()Ljava/lang/ClassLoader;
    - java.lang.Class.getModule()Ljava/lang/Module;
  returns: (native $method this)

- stub:
    - java.lang.Class.getSimpleName()Ljava/lang/String;
    - java.lang.Class.getPackageName()Ljava/lang/String;
    - java.lang.Class.getTypeName()Ljava/lang/String;
    - java.lang.Class.toString()Ljava/lang/String;
  returns: (new (class java.lang.String) (native $method :text this))

- stub: java.lang.Enum.valueOf(Ljava/lang/Class;Ljava/lang/String;)Ljava/lang/Enum;
  why: Only for a class that is not known. For one that is, see bytespec.model.Enums.
  static: true
  params: [enumClass, name]
  let:
    constant: (native $method :ref enumClass (text-of name))
  cases:
    - when: (eq enumClass null)
      throws: java.lang.NullPointerException
    - when: (and (eq name null)
        (and (subtype enumClass (class java.lang.Enum)) (not (eq enumClass (class java.lang.Enum)))))
      throws: java.lang.NullPointerException
    - when: (or (eq name null) (not (instance-of constant enumClass)))
      throws: java.lang.IllegalArgumentException
    - returns: constant

# Arrays.
- stub: java.lang.reflect.Array.getLength(Ljava/lang/Object;)I
  static: true
  params: [array]
  cases:
    - when: (eq array null)
      throws: java.lang.NullPointerException
    - when: (eq (component (class-of array)) null)
      throws: java.lang.IllegalArgumentException
    - returns: (length array)

- stub: java.lang.reflect.Array.newArray(Ljava/lang/Class;I)Ljava/lang/Object;
  static: true
  params: [componentType, length]
  cases:
    - when: (eq componentType null)
      throws: java.lang.NullPointerException
    - when: (lt length 0)
      throws: java.lang.NegativeArraySizeException
    - when: (eq componentType (class void))
      throws: java.lang.IllegalArgumentException
    - returns: (new (array-type componentType) length)

- stub: java.util.Arrays.copyOf([Ljava/lang/Object;I)[Ljava/lang/Object;
  why: Its bytecode goes through reflection, which hides that the copy has the same class.
  static: true
  params: [original, newLength]
  let:
    fresh: (new (class-of original) newLength)
  cases:
    - when: (eq original null)
      throws: java.lang.NullPointerException
    - when: (lt newLength 0)
      throws: java.lang.NegativeArraySizeException
    - returns: fresh
      heap: (copy heap fresh 0 original 0 (min (length original) newLength))

# Boxes. Boolean's two, and the new objects of Float and Double, come from their own bytecode.
- stub: java.lang.Byte.valueOf(B)Ljava/lang/Byte;
  static: true
  params: [value]
  returns: (box java.lang.Byte value)

- stub: java.lang.Short.valueOf(S)Ljava/lang/Short;
  static: true
  params: [value]
  returns: (box java.lang.Short value)

- stub: java.lang.Character.valueOf(C)Ljava/lang/Character;
  static: true
  params: [value]
  returns: (box java.lang.Character value)

- stub: java.lang.Integer.valueOf(I)Ljava/lang/Integer;
  static: true
  params: [value]
  returns: (box java.lang.Integer value)

- stub: java.lang.Long.valueOf(J)Ljava/lang/Long;
  static: true
  params: [value]
  returns: (box java.lang.Long value)

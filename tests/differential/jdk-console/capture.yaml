- stub: Printing.<clinit>()V
  static: true

- stub: Printing.capture()V
  static: true
  heap: (put java.lang.System.output:text (put java.lang.System.errors:text heap statics "") statics "")

- stub: Printing.captured()Ljava/lang/String;
  static: true
  returns: (string (concat (concat (get java.lang.System.output:text heap statics) "|")
    (get java.lang.System.errors:text heap statics)))

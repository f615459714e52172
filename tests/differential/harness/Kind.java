/** The types of a random program's variables. Node is a class that each program declares. */
enum Kind {
    INT("int"), LONG("long"), BOOLEAN("boolean"), BYTE("byte"), CHAR("char"), SHORT("short"), FLOAT("float"),
    DOUBLE("double"), STRING("String"), NODE("Node"), INTS(INT), LONGS(LONG), BYTES(BYTE), NODES(NODE), GRID(INTS);

    final String java;
    /** Null unless it is an array type. */
    final Kind element;

    Kind(String java) {
        this.java = java;
        this.element = null;
    }

    Kind(Kind element) {
        this.java = element.java + "[]";
        this.element = element;
    }

    boolean isIntegral() { return this == INT || this == LONG || this == BYTE || this == CHAR || this == SHORT; }

    boolean isNumber() { return isIntegral() || this == FLOAT || this == DOUBLE; }

    /** Whether a test can pass one as an argument. */
    boolean isPassable() { return this != NODE && this != NODES; }
}

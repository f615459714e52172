// Switches read as the source has them, not as they are compiled.
// RUN: bytespec spec %s --method 'Switches.*' | FileCheck %s --implicit-check-not ordinal \
// RUN:   --implicit-check-not hashCode --implicit-check-not Error --implicit-check-not OutOfBounds
import java.time.DayOfWeek;

public class Switches {
    enum Size { SMALL, MEDIUM, LARGE }

    // CHECK: if size == Size.SMALL: returns 1.
    static int exhaustive(Size size) { return switch (size) { case SMALL -> 1; case MEDIUM -> 2; case LARGE -> 3; }; }

    // CHECK: if day == DayOfWeek.MONDAY: returns 1.
    static int library(DayOfWeek day) { switch (day) { case MONDAY: return 1; default: return 0; } }

    // CHECK: if word.equals("b"): returns 2.
    static int words(String word) { switch (word) { case "a": return 1; case "b": return 2; default: return 0; } }
}
